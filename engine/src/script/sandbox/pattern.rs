//! Lua's string patterns, matched under the script's budget. The stock matcher cannot be stopped.

/// Stock Lua's limit, which is safe for the stack.
const MAX_DEPTH: usize = 200;
const MAX_CAPTURES: usize = 32;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Malformed(&'static str),
    OutOfSteps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Position(usize),
    Open(usize),
    Closed(usize, usize),
}

pub struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    pub captures: Vec<Capture>,
    pub steps_left: i64,
}

type Matched = Result<Option<usize>, Failure>;

impl<'a> Matcher<'a> {
    pub fn new(subject: &'a [u8], pattern: &'a [u8], steps_left: i64) -> Self {
        Self { subject, pattern, captures: Vec::new(), steps_left }
    }

    /// Where a match that starts exactly at `start` ends.
    pub fn match_at(&mut self, start: usize) -> Matched {
        self.captures.clear();
        self.match_from(start, 0, 0)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.steps_left -= steps as i64;
        if self.steps_left < 0 { Err(Failure::OutOfSteps) } else { Ok(()) }
    }

    /// Matches the pattern from `p` against the subject from `s`.
    fn match_from(&mut self, mut s: usize, mut p: usize, depth: usize) -> Matched {
        if depth >= MAX_DEPTH {
            return Err(Failure::Malformed("the pattern is too complex"));
        }
        loop {
            self.spend(1)?;
            let next = match self.pattern[p..] {
                [] => return Ok(Some(s)),
                [b'$'] => return Ok((s == self.subject.len()).then_some(s)),
                [b'(', b')', ..] => {
                    return self.start_capture(Capture::Position(s), s, p + 2, depth);
                }
                [b'(', ..] => return self.start_capture(Capture::Open(s), s, p + 1, depth),
                [b')', ..] => return self.end_capture(s, p + 1, depth),
                [b'%', b'b', open, close, ..] => {
                    self.match_balanced(s, open, close)?.map(|end| (end, p + 4))
                }
                [b'%', b'b', ..] => {
                    return Err(Failure::Malformed("%b needs two characters after it"));
                }
                [b'%', b'f', b'[', ..] => {
                    let end = self.class_end(p + 2)?;
                    let in_set = |at: Option<usize>| {
                        in_set(
                            at.and_then(|at| self.subject.get(at)).copied().unwrap_or(0),
                            &self.pattern[p + 3..end - 1],
                        )
                    };
                    (!in_set(s.checked_sub(1)) && in_set(Some(s))).then_some((s, end))
                }
                [b'%', b'f', ..] => return Err(Failure::Malformed("%f needs a [set] after it")),
                [b'%', digit @ b'0'..=b'9', ..] => {
                    self.match_back_reference(s, digit)?.map(|end| (end, p + 2))
                }
                _ => {
                    let end = self.class_end(p)?;
                    match self.pattern.get(end) {
                        Some(b'?' | b'*' | b'-') if !self.class_matches(s, p, end) => {
                            Some((s, end + 1))
                        }
                        Some(b'?') => match self.match_from(s + 1, end + 1, depth + 1)? {
                            None => Some((s, end + 1)),
                            matched => return Ok(matched),
                        },
                        Some(b'*') => return self.match_greedy(s, p, end, 0, depth),
                        Some(b'+') => return self.match_greedy(s, p, end, 1, depth),
                        Some(b'-') => return self.match_lazy(s, p, end, depth),
                        _ => self.class_matches(s, p, end).then_some((s + 1, end)),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (s, p) = next;
        }
    }

    fn match_greedy(
        &mut self,
        s: usize,
        p: usize,
        end: usize,
        least: usize,
        depth: usize,
    ) -> Matched {
        let mut count = 0;
        while self.class_matches(s + count, p, end) {
            self.spend(end - p)?;
            count += 1;
        }
        for count in (least..=count).rev() {
            if let Some(matched) = self.match_from(s + count, end + 1, depth + 1)? {
                return Ok(Some(matched));
            }
        }
        Ok(None)
    }

    fn match_lazy(&mut self, mut s: usize, p: usize, end: usize, depth: usize) -> Matched {
        loop {
            self.spend(end - p)?;
            match self.match_from(s, end + 1, depth + 1)? {
                None if self.class_matches(s, p, end) => s += 1,
                matched => return Ok(matched),
            }
        }
    }

    fn start_capture(&mut self, capture: Capture, s: usize, p: usize, depth: usize) -> Matched {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Failure::Malformed("the pattern has too many captures"));
        }
        self.captures.push(capture);
        let matched = self.match_from(s, p, depth + 1)?;
        if matched.is_none() {
            self.captures.pop();
        }
        Ok(matched)
    }

    fn end_capture(&mut self, s: usize, p: usize, depth: usize) -> Matched {
        let open = |(index, capture): (usize, &Capture)| {
            if let Capture::Open(start) = *capture { Some((index, start)) } else { None }
        };
        let last_open = self.captures.iter().enumerate().rev().find_map(open);
        let (index, start) =
            last_open.ok_or(Failure::Malformed("the pattern has a ) with no ("))?;
        self.captures[index] = Capture::Closed(start, s);
        let matched = self.match_from(s, p, depth + 1)?;
        if matched.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(matched)
    }

    /// `%1`: the same text as an earlier capture.
    fn match_back_reference(&mut self, s: usize, digit: u8) -> Matched {
        match digit.checked_sub(b'1').and_then(|index| self.captures.get(usize::from(index))) {
            Some(&Capture::Closed(start, end)) => {
                self.spend((end - start) / 16)?;
                Ok(self.subject[s..]
                    .starts_with(&self.subject[start..end])
                    .then_some(s + end - start))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(Failure::Malformed("the pattern refers to a capture that it lacks")),
        }
    }

    fn match_balanced(&mut self, s: usize, open: u8, close: u8) -> Matched {
        if self.subject.get(s) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1;
        for at in s + 1..self.subject.len() {
            self.spend(1)?;
            depth +=
                if self.subject[at] == close { -1 } else { i32::from(self.subject[at] == open) };
            if depth == 0 {
                return Ok(Some(at + 1));
            }
        }
        Ok(None)
    }

    /// Where the single-character class that starts at `p` ends.
    fn class_end(&mut self, p: usize) -> Result<usize, Failure> {
        match self.pattern[p..] {
            [b'%'] => Err(Failure::Malformed("the pattern ends with %")),
            [b'%', ..] => Ok(p + 2),
            [b'[', ..] => {
                let first = p + 1 + usize::from(self.pattern.get(p + 1) == Some(&b'^'));
                let mut at = first;
                loop {
                    self.spend(1)?;
                    match self.pattern.get(at) {
                        None => return Err(Failure::Malformed("the pattern has a [ with no ]")),
                        Some(b']') if at > first => return Ok(at + 1),
                        Some(b'%') => at += 2,
                        Some(_) => at += 1,
                    }
                }
            }
            _ => Ok(p + 1),
        }
    }

    fn class_matches(&self, s: usize, p: usize, end: usize) -> bool {
        self.subject.get(s).is_some_and(|&byte| match self.pattern[p..end] {
            [b'.'] => true,
            [b'%', class] => in_class(byte, class),
            [b'[', ref set @ .., b']'] => in_set(byte, set),
            _ => self.pattern[p] == byte,
        })
    }
}

fn in_set(byte: u8, set: &[u8]) -> bool {
    let (is_negated, mut rest) = set.strip_prefix(b"^").map_or((false, set), |rest| (true, rest));
    loop {
        let (is_in, length) = match *rest {
            [] => return is_negated,
            [b'%', class, ..] => (in_class(byte, class), 2),
            // Left over from a range that ends in `%`. Stock Lua pairs it with the closing bracket.
            [b'%'] => (byte == b']', 1),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [literal, ..] => (literal == byte, 1),
        };
        if is_in {
            return !is_negated;
        }
        rest = &rest[length..];
    }
}

fn in_class(byte: u8, class: u8) -> bool {
    let is_in = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0B,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return class == byte,
    };
    is_in != class.is_ascii_uppercase()
}
