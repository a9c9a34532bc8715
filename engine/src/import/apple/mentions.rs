//! Finds the lines of a disk's game that deal with each record, going by the variables of Eamon's stock program.

use std::collections::{BTreeMap, BTreeSet};

use super::basic::{Line, Program, Token};
use super::layout::{ARTIFACTS, Version};
use super::tables::Tables;
use crate::import::adventure::{Number, Sort};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Record(Sort, Number),
    /// A test of the number that an exit holds.
    Exit(Number),
    ExitsAbove(Number),
    ExitsBelow(Number),
    /// A jump to the lines that end the game.
    Ending,
}

/// The path of each listing, with numbers of its lines.
type Places = BTreeMap<String, BTreeSet<u16>>;

#[derive(Default)]
pub struct Mentions(BTreeMap<Subject, Places>);

impl Mentions {
    /// Each program comes with the path of its listing.
    pub fn find<'a>(
        games: impl Iterator<Item = (&'a Program, &'a String)>,
        version: Version,
        tables: &Tables,
    ) -> Self {
        let mut by_name = BTreeMap::<String, Vec<Number>>::new();
        for (&number, artifact) in tables.artifacts.iter().filter(|(_, it)| it.name.len() > 2) {
            by_name.entry(artifact.name.trim().to_uppercase()).or_default().push(number);
        }
        let mut mentions = Self::default();
        for (program, path) in games {
            for line in &program.lines {
                let named = line
                    .conditions()
                    .flatten()
                    .filter_map(|token| by_name.get(token.text()?))
                    .flatten();
                let named = named.map(|&number| Subject::Record(Sort::Artifact, number));
                let effects = effects(program, line, version)
                    .into_iter()
                    .map(|number| Subject::Record(Sort::Effect, number));
                for subject in named
                    .chain(effects)
                    .chain(elements(line))
                    .chain(comparisons(line))
                    .chain(ending(line, version))
                    .chain(reversal(line))
                {
                    mentions
                        .0
                        .entry(subject)
                        .or_default()
                        .entry(path.clone())
                        .or_default()
                        .insert(line.number);
                }
            }
        }
        mentions
    }

    /// As "basic/main-pgm.txt lines 3070 and 3080".
    pub fn of(&self, subject: Subject) -> Option<String> {
        self.0.get(&subject).map(in_words)
    }

    /// The tests of an exit's own number or else, as a weaker lead, of the ranges that hold it.
    pub fn of_exit(&self, code: Number) -> Option<String> {
        let holds = |subject: &Subject| match *subject {
            Subject::ExitsAbove(bound) => code > bound && (bound > 1 || code < 0),
            Subject::ExitsBelow(bound) => code < bound && bound <= 0,
            _ => false,
        };
        self.of(Subject::Exit(code)).or_else(|| {
            let mut all = Places::new();
            for (path, lines) in
                self.0.iter().filter(|(subject, _)| holds(subject)).flat_map(|(_, places)| places)
            {
                all.entry(path.clone()).or_default().extend(lines);
            }
            (!all.is_empty()).then(|| in_words(&all))
        })
    }

    pub fn of_records(&self) -> BTreeMap<(Sort, Number), String> {
        let records = self.0.iter().filter_map(|(subject, places)| match *subject {
            Subject::Record(sort, number) => Some(((sort, number), in_words(places))),
            _ => None,
        });
        records.collect()
    }
}

fn in_words(places: &Places) -> String {
    let of_one = |(path, lines): (&String, &BTreeSet<u16>)| {
        let numbers: Vec<String> = lines.iter().map(u16::to_string).collect();
        format!("{path} {} {}", if lines.len() == 1 { "line" } else { "lines" }, numbers.join(", "))
    };
    places.iter().map(of_one).collect::<Vec<_>>().join("; ")
}

/// Such as `AD%(12,4)`.
fn elements(line: &Line) -> impl Iterator<Item = Subject> {
    let statements = line
        .statements()
        .filter(|statement| !statement.first().is_some_and(|token| token.is("DIM")));
    statements.flat_map(|statement| statement.windows(4)).filter_map(|tokens| {
        let sort = match tokens[0].variable()?.as_str() {
            "AD%" | "A%" | "AN$" | "A$" => Sort::Artifact,
            "MD%" | "M%" | "MN$" | "M$" => Sort::Monster,
            _ => return None,
        };
        Some(Subject::Record(sort, tokens[2].number()?))
            .filter(|_| tokens[1].is("(") && (tokens[3].is(",") || tokens[3].is(")")))
    })
}

/// Such as `IF R2 = -5` and `IF RO = 12`.
fn comparisons(line: &Line) -> impl Iterator<Item = Subject> {
    let tails = line
        .conditions()
        .flat_map(|condition| (0..condition.len()).map(|start| &condition[start..]));
    tails.filter_map(|tokens| {
        let (variable, operator, number) = match tokens {
            [variable, Token::Word(operator), Token::Word("-"), number, ..] => {
                (variable, *operator, -number.number()?)
            }
            [variable, Token::Word(operator), number, ..] => {
                (variable, *operator, number.number()?)
            }
            _ => return None,
        };
        Some(match (variable.variable()?.as_str(), operator) {
            ("R2", "=" | "<>") => Subject::Exit(number),
            ("R2", ">" | ">=") => Subject::ExitsAbove(number - i64::from(operator == ">=")),
            ("R2", "<" | "<=") => Subject::ExitsBelow(number + i64::from(operator == "<=")),
            ("RO" | "R1", "=" | "<>") => Subject::Record(Sort::Room, number),
            ("A", "=" | "<>") => Subject::Record(Sort::Artifact, number),
            ("M" | "DF" | "OF", "=" | "<>") => Subject::Record(Sort::Monster, number),
            _ => return None,
        })
    })
}

/// `R2 = -R2` opens the way that a negative exit stands for.
fn reversal(line: &Line) -> Option<Subject> {
    let is_exit = |token: &Token| token.variable().as_deref() == Some("R2");
    let reverses = |tokens: &[Token]| {
        is_exit(&tokens[0])
            && tokens[1].is("=")
            && (tokens[2].is("ABS") || tokens[2].is("-") && is_exit(&tokens[3]))
    };
    line.tokens.windows(4).any(reverses).then_some(Subject::ExitsBelow(0))
}

fn ending(line: &Line, version: Version) -> Option<Subject> {
    let leaving = if version == Version::Seven { 32000 } else { 2000 };
    let is_jump = |tokens: &[Token]| {
        (tokens[0].is("GOTO") || tokens[0].is("THEN")) && tokens[1].number() == Some(leaving)
    };
    line.tokens.windows(2).any(is_jump).then_some(Subject::Ending)
}

/// An effect is printed by the number of its record, or by its own through a subroutine that adds the offset.
fn effects(program: &Program, line: &Line, version: Version) -> Vec<Number> {
    let room = version.descriptions_of_each() as i64;
    let offset = 2 * room;
    let of_record =
        |record: i64| Some(record - offset).filter(|number| (1..=room).contains(number));
    let read_directly = line.tokens.iter().enumerate().filter_map(|(place, token)| {
        let digits = token.text()?.split_once("DESC,R")?.1;
        digits
            .trim()
            .parse()
            .ok()
            .or_else(|| line.tokens[place..].iter().take(3).find_map(Token::number))
            .and_then(of_record)
    });
    let mut found: Vec<Number> = read_directly.collect();
    let adds_offset = |target: &Token, variable: &Token| {
        let lines = target
            .number()
            .and_then(|number| program.place_of(number))
            .map(|place| &program.lines[place..])
            .unwrap_or_default();
        let is_sum = |tokens: &[Token]| {
            tokens[1].is("+")
                && [(0, 2), (2, 0)].iter().any(|&(a, b)| {
                    tokens[a].variable() == variable.variable()
                        && tokens[b].number() == Some(offset)
                })
        };
        lines.iter().take(3).any(|line| line.tokens.windows(3).any(is_sum))
    };
    let is_followed = line.tokens.iter().any(|token| {
        token.is("GOSUB")
            || token.is("GOTO")
            || token.is("FOR")
            || token.text().is_some_and(|text| text.contains("DESC"))
    });
    for start in (0..line.tokens.len()).filter(|&at| {
        is_followed
            && (at == 0 || [":", "THEN", "FOR"].iter().any(|word| line.tokens[at - 1].is(word)))
    }) {
        let [variable @ Token::Variable(_), Token::Word("="), first, rest @ ..] =
            &line.tokens[start..]
        else {
            continue;
        };
        let last = if let [Token::Word("TO"), last, ..] = rest { last } else { first };
        let (Some(first), Some(last)) = (first.number(), last.number()) else { continue };
        let call = rest.windows(2).find(|pair| pair[0].is("GOSUB") || pair[0].is("GOTO"));
        let numbers = (first..=last).take(room as usize);
        match call.is_some_and(|call| adds_offset(&call[1], variable)) {
            true => found.extend(numbers),
            false => {
                found.extend(numbers.filter(|_| of_record(first).is_some()).filter_map(of_record))
            }
        }
    }
    found
}

/// The room that the set-up code puts the player in. That code is in the thousand lines where the artifacts are read.
pub fn start_room(programs: &[Program]) -> Option<Number> {
    let of_program = |program: &Program| {
        let opens = |line: &&Line| {
            line.tokens.iter().filter_map(Token::text).any(|text| text.contains(ARTIFACTS))
        };
        let thousand = program.lines.iter().find(opens)?.number / 1000;
        let statements = program
            .lines
            .iter()
            .filter(|line| line.number / 1000 == thousand)
            .flat_map(Line::unconditional);
        let rooms = statements.filter_map(|statement| match statement {
            [variable, Token::Word("="), room]
                if matches!(variable.variable()?.as_str(), "RO" | "R1") =>
            {
                room.number()
            }
            _ => None,
        });
        rooms.last()
    };
    programs.iter().filter(|program| program.is_game()).find_map(of_program)
}
