//! Dice, the streams that roll them, and the rules' rounding.

use std::fmt;

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;

/// `NdS+K`. A plain number has no dice, only the bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// Packed, so that a field's value stays two words.
#[repr(C, packed(2))]
pub(crate) struct Dice {
    pub count: u16,
    pub sides: u32,
    pub bonus: i32,
    /// The count and sides of a second and a third sort of dice, as in `1d8+1d4+2`. An unused one is zeros.
    pub more: [[u8; 2]; 2],
}

const MOST_DICE: i64 = limits::DICE.most as i64;
const MOST_SIDES: i64 = limits::SIDES.most as i64;

impl Dice {
    pub const fn new(count: u16, sides: u32) -> Self {
        Self { count, sides, bonus: 0, more: [[0; 2]; 2] }
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let bad = |help: &str| {
            Diagnostic::new(Problem::BadDice, format!("`{text}` is not a roll of dice"), help)
        };
        let number = |digits: &str, least: i64, most: i64, what: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(bad("write dice as \"2d6\", \"2d6+1\", \"2d6-1\" or a plain number"));
            }
            let value = digits.parse().ok().filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| bad(&format!("{what} must be from {least} to {most}")))
        };
        let plain = text.trim().to_lowercase().replace(['−', '–'], "-");
        if !plain.contains('d') {
            let digits = plain.split(['+', '-']).next().unwrap_or_default();
            if digits.len() > 1
                && digits.len() < plain.len()
                && digits.bytes().all(|byte| byte.is_ascii_digit())
            {
                return Err(bad(&format!("did you mean `{}d{}`?", &plain[..1], &plain[1..])));
            }
            let bonus = number(&plain, 0, MOST_SIDES, "a plain number")? as i32;
            return Ok(Self { bonus, ..Self::new(0, 0) });
        }
        let signs = std::iter::once("+").chain(plain.matches(['+', '-']));
        let mut bonus = 0;
        let mut terms = Vec::new();
        for (sign, term) in signs.zip(plain.split(['+', '-'])) {
            match (term.split_once('d'), sign) {
                (None, "+") => bonus += number(term, 0, MOST_SIDES, "the number added")?,
                (None, _) => bonus -= number(term, 0, MOST_SIDES, "the number added")?,
                (Some((count, sides)), "+") => {
                    let count = if count.trim().is_empty() { "1" } else { count };
                    let count = number(count, 1, MOST_DICE, "the number of dice")?;
                    terms.push((count, number(sides, 1, MOST_SIDES, "the number of sides")?));
                }
                (Some(_), _) => {
                    return Err(bad(
                        "dice can be added, but only a plain number can be taken away",
                    ));
                }
            }
        }
        if bonus.abs() > MOST_SIDES {
            return Err(bad(&format!("the number added must be from 0 to {MOST_SIDES}")));
        }
        let mut dice =
            Self { bonus: bonus as i32, ..Self::new(terms[0].0 as u16, terms[0].1 as u32) };
        for (index, &(count, sides)) in terms[1..].iter().enumerate() {
            let (Some(more), Ok(count), Ok(sides)) =
                (dice.more.get_mut(index), count.try_into(), sides.try_into())
            else {
                return Err(bad(
                    "a sum has up to three sorts of dice; after the first, each is up to 255 dice of 255 sides",
                ));
            };
            *more = [count, sides];
        }
        Ok(dice)
    }

    /// The count and sides of each sort of dice.
    pub fn terms(self) -> impl Iterator<Item = (i64, i64)> {
        let more = self.more.into_iter().map(|[count, sides]| (count.into(), sides.into()));
        std::iter::once((self.count.into(), self.sides.into()))
            .chain(more)
            .filter(|&(count, _)| count > 0)
    }

    /// The sides of each die.
    pub fn each_die(self) -> impl Iterator<Item = usize> {
        self.terms().flat_map(|(count, sides)| std::iter::repeat_n(sides as usize, count as usize))
    }

    #[inline]
    pub fn plus(self, amount: i32) -> Self {
        Self { bonus: self.bonus + amount, ..self }
    }

    /// Twice the average, which is always whole.
    pub fn doubled_mean(self) -> i64 {
        self.least() + self.most()
    }

    pub fn least(self) -> i64 {
        let [[second, _], [third, _]] = self.more;
        i64::from(self.count) + i64::from(second) + i64::from(third) + i64::from(self.bonus)
    }

    pub fn most(self) -> i64 {
        let more: i64 =
            self.more.iter().map(|&[count, sides]| i64::from(count) * i64::from(sides)).sum();
        i64::from(self.count) * i64::from(self.sides) + more + i64::from(self.bonus)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> =
            self.terms().map(|(count, sides)| format!("{count}d{sides}")).collect();
        let bonus = self.bonus;
        match bonus {
            _ if terms.is_empty() => write!(f, "{bonus}"),
            0 => f.write_str(&terms.join("+")),
            _ => write!(f, "{}{bonus:+}", terms.join("+")),
        }
    }
}

/// One sequence of rolls, the same on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stream(Pcg32);

impl Stream {
    /// The stream for one purpose, unrelated to those of other purposes and seeds.
    #[inline]
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self::joined(seed, &[purpose])
    }

    /// Like [`Stream::new`], with the purpose given in pieces to avoid an allocation.
    #[inline]
    pub fn joined(seed: u64, purpose: &[&str]) -> Self {
        let purpose = purpose.iter().fold(FNV_START, |hash, piece| fnv(hash, piece.as_bytes()));
        Self(Pcg32::new(mix(mix(seed) ^ purpose), mix(purpose)))
    }

    /// Rolls a number from 1 to `sides`.
    #[inline]
    pub fn die(&mut self, sides: i32) -> i32 {
        self.between(1, sides)
    }

    #[inline]
    pub fn percent(&mut self) -> i32 {
        self.die(100)
    }

    #[inline]
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most.max(least))
    }

    pub fn wide_between(&mut self, least: i64, most: i64) -> i64 {
        self.0.random_range(least..=most.max(least))
    }

    /// Rolls a number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// Picks an index into a list of this length. A list of one uses no roll.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        if length > 1 { self.die(length as i32) as usize - 1 } else { 0 }
    }

    #[inline]
    pub fn roll(&mut self, dice: Dice) -> i64 {
        let total: i64 = (0..dice.count).map(|_| i64::from(self.die(dice.sides as i32))).sum();
        let more = if dice.more[0][0] == 0 { 0 } else { self.roll_more(dice) };
        total + more + i64::from(dice.bonus)
    }

    #[cold]
    fn roll_more(&mut self, dice: Dice) -> i64 {
        dice.each_die().skip(dice.count.into()).map(|sides| i64::from(self.die(sides as i32))).sum()
    }
}

/// FNV-1a: a hash that never changes between versions or platforms.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    fnv(FNV_START, bytes)
}

const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;

#[inline]
fn fnv(start: u64, bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.iter().fold(start, step)
}

/// SplitMix64's finaliser, so that neighbouring seeds give unrelated games.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// `numerator / denominator`, rounded half to even. The denominator is positive.
#[inline]
pub(crate) fn round_div(numerator: i64, denominator: i64) -> i64 {
    if denominator > 1 && denominator.count_ones() == 1 {
        let bits = denominator.trailing_zeros();
        return (numerator + denominator / 2 - 1 + (numerator >> bits & 1)) >> bits;
    }
    let floor = numerator.div_euclid(denominator);
    let rest = numerator - floor * denominator;
    floor + i64::from(2 * rest + (floor & 1) > denominator)
}

/// [`round_div`] for the small numbers of most rules.
#[inline]
pub(crate) fn round(numerator: i32, denominator: i32) -> i32 {
    round_div(numerator.into(), denominator.into()) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_as_people_type_them() {
        for (typed, tidy) in [
            ("2d6", "2d6"),
            (" 1D6 + 1 ", "1d6+1"),
            ("d8", "1d8"),
            ("3d4−2", "3d4-2"),
            ("7", "7"),
            ("1000d1000000", "1000d1000000"),
        ] {
            assert_eq!(Dice::parse(typed).unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn other_text_is_not_dice() {
        for typed in ["", "d", "2d", "0d6", "1d0", "1001d6", "1d1000001", "1d6+", "1d6-1d4", "-3"] {
            assert_eq!(Dice::parse(typed).unwrap_err().code(), "bad-dice", "{typed}");
        }
        assert!(Dice::parse("1 0d6").is_err());
        assert!(Dice::parse("99999999999999999999d6").is_err());
    }

    #[test]
    fn halves_round_to_the_even_neighbour() {
        let rounded = [-5, -3, -1, 1, 3, 5].map(|halves| round(halves, 2));
        assert_eq!(rounded, [-2, -2, 0, 0, 2, 2]);
        assert_eq!([round(7, 4), round(5, 4), round(-7, 4)], [2, 1, -2]);
    }

    /// The generator's published sample, scaled by hand. An upgrade of `rand` that changes how
    /// ranges are drawn would change every stored game, and must fail here.
    #[test]
    fn rolls_are_pinned() {
        let published: [u64; 6] =
            [0xA15C_02B7, 0x7B47_F409, 0xBA1D_3330, 0x83D2_F293, 0xBFA4_784B, 0xCBED_606E];
        let mut stream = Stream(Pcg32::new(42, 54));
        for word in published {
            assert_eq!(stream.percent() as u64, ((word * 100) >> 32) + 1);
        }
    }
}
