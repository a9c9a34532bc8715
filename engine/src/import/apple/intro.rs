//! The story that the opening program prints, and whom its remarks credit.

use super::basic::{Line, Program, Token};
use super::disk::{Disk, FileType};
use super::reflow::Reflow;
use super::text_file::TextFile;

/// It stands for the player's name, and counts as a word when the case is changed.
pub const PLAYER: &str = "\u{3A9}";
/// A line with any of these is about the machine.
const PROMPTS: [&str; 16] = [
    "ANY KEY",
    "PRESS ",
    "HIT RETURN",
    "SPACE BAR",
    "SPACEBAR",
    "-COLUMN",
    "80 COL",
    "DISKETTE",
    " DISK",
    "Y/N",
    "LOADING",
    "ONE MOMENT",
    "PLEASE WAIT",
    "TO CONTINUE",
    "CAPS LOCK",
    "THIS PROGRAM",
];
/// Version 7's opening program lists what is new in that version before this line.
const FIRST_OWN_LINE: u16 = 1000;
/// In lines. A shorter program that has the game's arrays only fills them.
const SHORTEST_GAME: usize = 200;
/// Of an intro that is kept in text files.
const MOST_FILES: usize = 12;
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 2000;
/// A paragraph is ended once it has this many characters.
const LONGEST_PARAGRAPH: usize = 4000;

/// Its paragraphs: what the opening program prints, or else the text files that are named as an intro.
pub fn read(disk: &Disk<'_>, programs: &[Program], title: &str, reflow: &Reflow) -> Vec<String> {
    let mut screen = Screen { reflow, title, paragraphs: vec![String::new()], row: Vec::new() };
    for line in opening_lines(programs, title) {
        line.unconditional().for_each(|statement| screen.run(statement));
    }
    screen.end_row();
    if screen.paragraphs.iter().all(String::is_empty) {
        let files = disk
            .names(FileType::Text)
            .filter(|name| name.contains("INTRO"))
            .filter_map(|name| TextFile::read(disk, name));
        for file in files.take(MOST_FILES) {
            file.lines().take(MOST_LINES).for_each(|line| {
                screen.print(&[Token::Text(
                    line.chars()
                        .take(LONGEST_LINE)
                        .collect::<String>()
                        .trim_end_matches('*')
                        .into(),
                )])
            });
        }
    }
    screen.paragraphs.retain(|paragraph| paragraph.contains(char::is_alphabetic));
    screen.paragraphs
}

/// There are none if the opening program is also the game.
fn opening_lines<'a>(programs: &'a [Program], title: &str) -> Vec<&'a Line> {
    let runs_game = |program: &&Program| program.texts().any(|text| text.contains("RUN MAIN PGM"));
    let opening = programs
        .iter()
        .find(|program| program.name == title.to_uppercase())
        .or_else(|| programs.iter().find(runs_game));
    let Some(program) = opening.filter(|it| !it.is_game() || it.lines.len() < SHORTEST_GAME) else {
        return Vec::new();
    };
    let is_stock = |line: &Line| {
        line.tokens
            .iter()
            .filter_map(Token::text)
            .any(|text| text.contains("7.0") || text.contains("7.1"))
    };
    let has_stock_text =
        program.lines.iter().take_while(|line| line.number < FIRST_OWN_LINE).any(is_stock);
    let first = if has_stock_text {
        program.lines.partition_point(|line| line.number < FIRST_OWN_LINE)
    } else {
        0
    };
    longest_path(program, first)
}

/// The lines that would be run if every forward branch were taken the way that tells the most.
fn longest_path(program: &Program, first: usize) -> Vec<&Line> {
    let count = program.lines.len();
    // For each line: how much text there is from there on, and the line that comes next.
    let mut best = vec![(0, count); count + 1];
    for (place, line) in program.lines.iter().enumerate().rev() {
        let forward = |tokens: &[Token]| match tokens {
            [Token::Word("ONERR"), ..] => None,
            [.., word, target] if word.is("GOTO") || word.is("THEN") => {
                program.place_of(target.number()?).filter(|&target| target > place)
            }
            _ => None,
        };
        let ends = |statement: &[Token]| {
            statement.iter().any(|token| {
                token.is("END")
                    || token.is("RETURN")
                    || token.text().is_some_and(|text| {
                        text.trim_start_matches(char::is_control).starts_with("RUN ")
                    })
            })
        };
        let plain = if line.unconditional().any(ends) {
            count
        } else {
            line.unconditional().find_map(forward).unwrap_or(place + 1)
        };
        let next = line
            .statements()
            .filter_map(forward)
            .chain([plain])
            .max_by_key(|&next| best[next].0)
            .unwrap_or(count);
        let own: usize = line.unconditional().flatten().filter_map(Token::text).map(str::len).sum();
        best[place] = (own + best[next].0, next);
    }
    std::iter::successors(Some(first), |&place| best.get(place).map(|it| it.1))
        .map_while(|place| program.lines.get(place))
        .collect()
}

struct Screen<'a> {
    reflow: &'a Reflow,
    title: &'a str,
    paragraphs: Vec<String>,
    /// What has been printed since the last end of a line. The player's name is between each part and the next.
    row: Vec<String>,
}

impl Screen<'_> {
    fn run(&mut self, statement: &[Token]) {
        match statement {
            [Token::Word("PRINT"), printed @ ..] => self.print(printed),
            [Token::Word("HOME" | "VTAB"), ..] => {
                self.end_row();
                self.paragraphs.push(String::new());
            }
            _ => {}
        }
    }

    fn print(&mut self, printed: &[Token]) {
        let is_disk_command = |token: &Token| {
            token.is("CHR$") || matches!(token.variable().as_deref(), Some("D$" | "DK$"))
        };
        if printed.first().is_some_and(is_disk_command) {
            return;
        }
        self.row.resize(self.row.len().max(1), String::new());
        for token in printed {
            match (token.text(), token.variable().as_deref(), self.row.last_mut()) {
                (Some(text), _, Some(part)) => {
                    part.extend(text.chars().filter(|letter| !letter.is_control()))
                }
                (_, Some("NA$" | "N$" | "NM$"), _) => self.row.push(String::new()),
                // Only running the program could tell what it holds.
                (_, Some(name), Some(part)) if name.ends_with('$') && !part.trim().is_empty() => {
                    *part += "..."
                }
                _ => {}
            }
        }
        if !printed.last().is_some_and(|token| token.is(";")) {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let parts = std::mem::take(&mut self.row);
        let unwrapped = |part: &String| {
            let space = |is_there: bool| if is_there { " " } else { "" };
            format!(
                "{}{}{}",
                space(part.starts_with(' ')),
                self.reflow.unwrap(part),
                space(part.ends_with(' '))
            )
        };
        let row = parts.iter().map(unwrapped).collect::<Vec<_>>().join(PLAYER);
        let (text, capitals) = (row.trim(), row.trim().to_uppercase());
        let is_prompt = text.len() < 120 && PROMPTS.iter().any(|prompt| capitals.contains(prompt));
        let is_story = text.contains(char::is_alphanumeric)
            && !is_prompt
            && capitals != self.title.to_uppercase();
        let Some(last) = self.paragraphs.last_mut().filter(|_| !parts.is_empty()) else { return };
        let is_indented = parts[0].starts_with(' ') && last.ends_with(['.', '!', '?', '\'', ':']);
        match is_story {
            true if last.is_empty() => *last = text.into(),
            true if !is_indented && last.len() < LONGEST_PARAGRAPH => {
                *last = self
                    .reflow
                    .join(format!("{last} "), text)
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            true => self.paragraphs.push(text.into()),
            // Some authors left a blank line after every line.
            false
                if last.ends_with(|letter: char| letter.is_alphabetic() || letter == ',')
                    && last.len() > 30 => {}
            false => self.paragraphs.push(String::new()),
        }
    }
}

/// The name after BY in a program's first remarks. They must also have the title, since the stock programs credit
/// those who wrote them.
pub fn author(programs: &[Program], title: &str) -> Option<String> {
    const FIRST_LINES: usize = 12;
    let letters = |text: &str| {
        text.to_uppercase()
            .trim_start_matches("THE ")
            .replace(|letter: char| !letter.is_ascii_alphabetic(), "")
    };
    let of_program = |program: &Program| {
        let tokens = program.lines.iter().take(FIRST_LINES).flat_map(|line| &line.tokens);
        let remarks = tokens
            .filter_map(|token| if let Token::Raw(remark) = token { Some(remark) } else { None });
        let rows = remarks
            .flat_map(|remark| remark.split(char::is_control))
            .map(|row| row.trim_matches(|letter: char| !letter.is_ascii_alphabetic()));
        let mut rows = rows
            .filter(|row| !row.is_empty())
            .skip_while(|row| !letters(row).contains(&letters(title)))
            .skip(1)
            .take(3);
        let credit = rows.find(|row| row.to_uppercase().split(' ').next() == Some("BY"))?;
        let name = if credit.len() > 2 { &credit[2..] } else { rows.next()? };
        let mut words: Vec<&str> = name.split_whitespace().collect();
        // Two authors' one surname may be on the next line.
        let has_only_first_names = words.len() == 3 && ["AND", "&"].contains(&words[1]);
        words.extend(rows.next().filter(|row| has_only_first_names && !row.contains(' ')));
        Some(words.join(" "))
    };
    programs.iter().filter(|_| !letters(title).is_empty()).find_map(of_program)
}
