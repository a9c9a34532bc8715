//! The sentence for a blow, or for several like ones.

use super::template::number_word;
use super::{Line, Narrator};
use crate::event::{Arg, BlowReport, Fact, NounPhrase, ammo_type_of, fact};
use crate::model::{
    AttackStyle, BLOW_PARAMS, Field, Force, Id, Msg, Noun, Text, Value, Voice, key,
};
use crate::text::capitalised;
use crate::world::Band;

impl Narrator<'_> {
    /// Whether one sentence can tell of both.
    pub(super) fn are_alike(&self, first: &BlowReport, next: &BlowReport) -> bool {
        let name = |id: Option<Id>| id.map(|id| self.world.get(id, key::NAME));
        let is_ordinary = |blow: &BlowReport| !blow.is_critical && self.own_text(blow).is_none();
        first.defender == next.defender
            && !first.is_deadly
            && first.style == next.style
            && name(Some(first.attacker)) == name(Some(next.attacker))
            && name(first.weapon) == name(next.weapon)
            && is_ordinary(first)
            && is_ordinary(next)
    }

    pub(super) fn blows(&self, blows: &[&BlowReport]) -> String {
        let amounts: Vec<String> = blows
            .iter()
            .filter_map(|blow| Some(blow.damage.filter(|&damage| damage > 0)?.to_string()))
            .collect();
        let (words, stop) = match blows {
            [] => return String::new(),
            [blow] => match self.own_text(blow) {
                Some((owner, template)) if template.contains("{damage}") => {
                    return self.own_sentence(owner, &template, &self.blow_args(blow));
                }
                Some((owner, template)) => {
                    let sentence = self.own_sentence(owner, &template, &self.blow_args(blow));
                    let words = sentence.trim_end_matches(['.', '!']);
                    (words.to_owned(), sentence[words.len()..].to_owned())
                }
                None => (self.fact(&self.one_blow(blow)), ".".into()),
            },
            _ => (self.fact(&self.several_blows(blows, amounts.len())), ".".into()),
        };
        let words = match self.shows_numbers && !amounts.is_empty() && !words.is_empty() {
            true => text!(self, WithDamage, words, amounts.join(", ")),
            false => words,
        };
        capitalised(&words) + &stop
    }

    fn one_blow(&self, blow: &BlowReport) -> Fact {
        use AttackStyle::*;
        let words = Arg::Fact(
            Fact { msg: Msg::Blow(blow.style, blow.force), args: self.blow_args(blow) }.into(),
        );
        let attacker = blow.names[0].clone();
        let whole = match (blow.damage, blow.style) {
            (None, Shoot | Hurl) => {
                Arg::Fact(fact!(self.world, ShotMisses, words, attacker).into())
            }
            (None, Slash | Chop | Bash | Thrust | Punch) => {
                Arg::Fact(fact!(self.world, BlowMisses, words, attacker).into())
            }
            (None, _) => Arg::Fact(fact!(self.world, BodyMisses, words, attacker).into()),
            (Some(0), _) => Arg::Fact(fact!(self.world, BlowAbsorbed, words, attacker).into()),
            _ => words,
        };
        match (blow.band, whole) {
            (Band::Close, whole) => fact!(self.world, BlowFromClose, whole),
            (Band::Optimal, Arg::Fact(whole)) => (*whole).clone(),
            (_, whole) => fact!(self.world, BlowFromFar, whole, blow.distance),
        }
    }

    fn several_blows(&self, blows: &[&BlowReport], hits: usize) -> Fact {
        let first = blows[0];
        let is_one = blows.iter().all(|blow| blow.attacker == first.attacker)
            && !matches!(first.names[0], Arg::Member(_));
        let attacker = match &first.names[0] {
            Arg::Unseen(_) => first.names[0].clone(),
            name if is_one => name.clone(),
            _ => Arg::Thing(first.attacker, 2),
        };
        let mut args = self.blow_args(first);
        args[0] = attacker.clone();
        let words = Arg::Fact(Fact { msg: Msg::Blow(first.style, Force::Tries), args }.into());
        let times = |count: usize| match count {
            1 => Arg::Phrase(Msg::Once),
            2 => Arg::Phrase(Msg::Twice),
            _ => Arg::Fact(fact!(self.world, Times, number_word(count as i32)).into()),
        };
        let landed = match hits {
            0 => return fact!(self.world, SeveralMiss, words, attacker, times(blows.len())),
            2 if blows.len() == 2 => Arg::Phrase(Msg::BothTimes),
            _ if hits == blows.len() => Arg::Phrase(Msg::EveryTime),
            _ => times(hits),
        };
        fact!(self.world, SeveralHit, words, attacker, times(blows.len()), landed)
    }

    /// In the order of [`BLOW_PARAMS`].
    fn blow_args(&self, blow: &BlowReport) -> Vec<Arg> {
        let shot = blow
            .weapon
            .and_then(|weapon| ammo_type_of(self.world, weapon))
            .map_or_else(|| self.phrase(Msg::Shot), String::from);
        let shot =
            NounPhrase { article: Noun::new(&shot, None).article.into(), words: shot, count: 1 };
        let range = match blow.band {
            Band::Optimal => "optimal",
            Band::Close => "close",
            _ => "far",
        };
        let weapon =
            blow.weapon.map_or(Arg::Phrase(Msg::BareHands), |weapon| Arg::Thing(weapon, 1));
        let numbers =
            [blow.damage.unwrap_or(0).into(), blow.distance.into(), range.into()].map(Arg::Plain);
        blow.names.iter().cloned().chain([weapon, Arg::Named(shot.into())]).chain(numbers).collect()
    }

    /// The `fight_text` of the weapon or, with none, of the attacker.
    fn own_text(&self, blow: &BlowReport) -> Option<(Id, Text)> {
        let keys: &[&str] = match (blow.damage, blow.force) {
            (None, _) => &["miss"],
            (Some(0), _) => &["absorbed"],
            (_, Force::Heavy) if blow.is_deadly => &["kill", "heavy", "hit"],
            _ if blow.is_deadly => &["kill", "hit"],
            (_, Force::Heavy) => &["heavy", "hit"],
            (_, Force::Light) => &["light", "hit"],
            _ => &["hit"],
        };
        let owner = blow.weapon.unwrap_or(blow.attacker);
        let texts = self.world.get(owner, key::FIGHT_TEXT);
        keys.iter().find_map(|&key| Some((owner, texts.at(key).text()?.clone())))
    }

    fn own_sentence(&self, owner: Id, template: &str, args: &[Arg]) -> String {
        let arg = |name: &str| {
            args.get(BLOW_PARAMS.iter().position(|param| param.eq_ignore_ascii_case(name))?)
        };
        self.expand(&self.resolve(Some(owner), template, arg), Voice::Plain, arg)
    }

    /// A monster's own `death` text, in which it is the `{defender}`, or else the stock one.
    pub(super) fn death(&self, died: &Fact) -> Line {
        let victim = died.args.first();
        let own = victim.and_then(Arg::id).and_then(|id| {
            Some((id, self.world.value(id, Field::FIGHT_TEXT).at("death").text()?.clone()))
        });
        let Some(((owner, template), victim)) = own.zip(victim) else { return self.line(died) };
        let mut args = vec![Arg::Plain(Value::from("")); BLOW_PARAMS.len()];
        args[1] = victim.clone();
        Line::plain(capitalised(&self.own_sentence(owner, &template, &args)))
    }
}
