//! The reference pages and editor stubs, generated from the engine's own descriptions.

mod explain;
mod lua;
mod schema;
mod stubs;
mod tables;

pub use explain::{codes, explain};
pub use schema::{data_schema, manifest_schema, schemas_for};
pub use stubs::{lua_stubs, world_stubs};

use crate::limits::{self, Limit};
use crate::model::{Msg, Verb};
use crate::parser::{Rule, TOPICS, built_in_rules};

const NOTICE: &str =
    "<!-- Generated from the engine. `VARN_BLESS=1 cargo test reference` writes it again. -->";

/// Each page's file name and its Markdown.
pub fn pages() -> Vec<(&'static str, String)> {
    let pages = [
        ("tables.md", tables::page()),
        ("lua.md", lua::page()),
        ("messages.md", messages_page()),
        ("diagnostics.md", explain::page()),
        ("commands.md", commands_page()),
        ("limits.md", limits_page()),
    ];
    pages.into_iter().map(|(name, text)| (name, format!("{NOTICE}\n{text}"))).collect()
}

fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let row = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let head = row(headings.map(String::from)) + &"|---".repeat(N) + "|\n";
    head + &rows.into_iter().map(row).collect::<String>()
}

fn messages_page() -> String {
    let row = |msg: Msg| {
        [
            format!("`{}`", msg.key()),
            format!("`{}`", msg.template(crate::format::Format::LATEST)),
            msg.params().join(", "),
        ]
    };
    include_str!("messages.md").to_owned()
        + "\n"
        + &table(["Key", "Stock text", "Placeholders"], Msg::stock().map(row))
}

fn limits_page() -> String {
    let section = |(title, all): &(&str, &[Limit])| {
        let rows = all.iter().map(|limit| [limit.amount(), limit.what.into()]);
        format!("\n## {title}\n\n{}", table(["At most", "Where"], rows))
    };
    include_str!("limits.md").to_owned() + &limits::SECTIONS.iter().map(section).collect::<String>()
}

fn commands_page() -> String {
    let players = table(
        ["Command", "Purpose"],
        TOPICS.iter().map(|topic| [topic.usage.into(), topic.purpose.into()]),
    );
    let authors =
        crate::game::AUTHOR_COMMANDS.map(|(usage, purpose)| [format!("`{usage}`"), purpose.into()]);
    let story_row = |&verb: &Verb| {
        let rules = built_in_rules().iter().filter(|rule| rule.verb() == Some(verb));
        let mut words: Vec<String> = Vec::new();
        for word in rules.flat_map(|rule| rule.verbs()).map(|word| word.to_uppercase()) {
            words.extend((!words.contains(&word)).then_some(word));
        }
        let usage = built_in_rules().iter().find(|rule| rule.verb() == Some(verb)).map(Rule::usage);
        [format!("`{}`", verb.name()), usage.unwrap_or_default(), words.join(", ")]
    };
    let actions = table(
        ["Action", "For example", "Its commands can start with"],
        Verb::ALL.iter().filter(|&&verb| verb != Verb::Move).map(story_row),
    );
    format!(
        "# Commands in play\n\n## The player's\n\nFrom format 2, HELP lists only those that the adventure has a use for.\n\n{players}\n\
         ## Actions\n\nThese names are the keys of [`responses`](../stories.md#replies-of-your-own), and each has `before_` and `after_` [events](lua.md#actions). \
         Those from `search` on need format 2.\n\n{actions}\n## The author's\n\nThese take no game time.\n\n{}",
        table(["Command", "Purpose"], authors)
    )
}
