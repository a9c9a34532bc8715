//! `varn explain`.

use anstyle::AnsiColor;
use varn_engine::reference;

use crate::failure::Failure;
use crate::output::{self, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// A code from `varn check`; without one, they are all listed
    code: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Some(code) = &args.code else {
        let line = |(code, severity, meaning)| {
            format!("{code:<20}{:<9}{meaning}\n", output::severity_word(severity))
        };
        return Ok(output::print(&reference::codes().map(line).collect::<String>())?);
    };
    let page = reference::explain(code).map_err(Failure::Usage)?;
    let screen = Screen::stdout();
    let mut text = String::new();
    for (place, part) in page.split("```").enumerate() {
        if place % 2 == 0 {
            let unwrapped =
                part.trim_matches('\n').split("\n\n").map(|paragraph| paragraph.replace('\n', " "));
            let paragraphs = unwrapped.filter(|paragraph| !paragraph.is_empty());
            text.extend(paragraphs.map(|paragraph| {
                textwrap::fill(&paragraph, screen.width().unwrap_or(100) - 1) + "\n\n"
            }));
            continue;
        }
        let mut lines = part.lines();
        let file = lines.next().and_then(|fence| fence.split(' ').nth(1));
        text.extend(file.map(|file| format!("  In {file}:\n")));
        for line in lines {
            let style = match line.chars().next() {
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                _ => anstyle::Style::new(),
            };
            text += format!("    {}", screen.paint(style, line)).trim_end();
            text += "\n";
        }
        text += "\n";
    }
    Ok(output::print(&format!("{}\n", text.trim_end()))?)
}
