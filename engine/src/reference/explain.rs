//! A page for each diagnostic code: what it means, why it matters, a sample and the repair.

use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Problem, Severity};

/// Each has a title, then a `## code` section for each code, whose `diff` shows the repair.
const CHAPTERS: [&str; 5] = [
    include_str!("explain/weapons.md"),
    include_str!("explain/monsters.md"),
    include_str!("explain/world.md"),
    include_str!("explain/scripts.md"),
    include_str!("explain/files.md"),
];

/// The page for a diagnostic code, in Markdown. For an unknown code, the error says what may have been meant.
pub fn explain(code: &str) -> Result<String, String> {
    let Some(problem) = Problem::find(code) else {
        let guess = Guess::among(code, Problem::ALL.iter().map(|problem| problem.code()));
        let help = guess.map_or("`varn explain` lists them".into(), |guess| guess.help());
        return Err(format!("there is no code `{}`; {help}", code.escape_debug()));
    };
    let body = CHAPTERS
        .into_iter()
        .flat_map(sections)
        .find(|(own, _)| *own == problem)
        .map_or("", |(_, body)| body);
    Ok(format!("{} ({}): {}\n\n{body}\n", problem.code(), severity(problem), problem.meaning()))
}

/// Every diagnostic code, with its severity and its meaning in a line.
pub fn codes() -> impl Iterator<Item = (&'static str, Severity, &'static str)> {
    let problems = CHAPTERS.into_iter().flat_map(sections).map(|(problem, _)| problem);
    problems.map(|problem| (problem.code(), problem.severity(), problem.meaning()))
}

pub(super) fn page() -> String {
    let mut page = include_str!("diagnostics.md").to_owned();
    for chapter in CHAPTERS {
        page += &format!("\n#{}\n", chapter.lines().next().unwrap_or_default());
        for (problem, body) in sections(chapter) {
            page += &format!(
                "\n### {}\n\n*{}.* {}\n\n{body}\n",
                problem.code(),
                crate::text::capitalised(severity(problem)),
                problem.meaning()
            );
        }
    }
    page
}

fn sections(chapter: &'static str) -> impl Iterator<Item = (Problem, &'static str)> {
    let sections = chapter.split("\n## ").filter_map(|section| section.split_once('\n'));
    sections.filter_map(|(code, body)| Some((Problem::find(code.trim())?, body.trim())))
}

fn severity(problem: Problem) -> &'static str {
    if problem.severity() == Severity::Error { "error" } else { "warning" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_exactly_one_page() {
        let mut explained: Vec<Problem> =
            CHAPTERS.into_iter().flat_map(sections).map(|(problem, _)| problem).collect();
        explained.sort();
        assert_eq!(explained, Problem::ALL);
    }
}
