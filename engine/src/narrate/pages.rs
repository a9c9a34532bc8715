//! The title page, the introduction and lists of commands.

use super::line::padded;
use super::{Line, Narrator, PLAYER_ID, Style};
use crate::format::Switch;
use crate::model::{Id, Msg, Value, key};
use crate::world::text::prose;

impl Narrator<'_> {
    pub fn title_page(&self) -> Vec<Line> {
        let author = self.world.get(Id::ADVENTURE, key::AUTHOR);
        let mut lines = vec![Line::new(Style::Heading, self.world.model.title())];
        lines.extend(author.map(|author| Line::plain(text!(self, Byline, author.clone()))));
        lines
    }

    pub fn introduction(&self) -> Vec<Line> {
        let name = match self.world.get(Id::PLAYER, key::NAME).map(|text| text.as_str()) {
            Some(PLAYER_ID) | None => self.phrase(Msg::Adventurer),
            Some(name) => name.into(),
        };
        let paragraphs = self.world.get(Id::ADVENTURE, key::INTRO).members().filter_map(Value::str);
        let filled = |text: &str| {
            if self.world.model.format.has(Switch::Markup) {
                return self
                    .within_limit(
                        prose(self.world, Id::ADVENTURE, &String::from(text).into()).trim_end(),
                    )
                    .into();
            }
            let parts = text.trim_end().split("{player}").flat_map(|part| [name.as_str(), part]);
            parts.skip(1).map(|part| self.within_limit(part)).collect::<String>()
        };
        paragraphs
            .take_while(|_| !self.is_truncated())
            .flat_map(|text| [Line::plain(""), Line::plain(filled(text))])
            .collect()
    }

    /// Two columns, for lists of commands.
    pub fn columns<'x>(rows: impl Iterator<Item = (&'x str, &'x str)>, style: Style) -> Vec<Line> {
        rows.map(|(usage, purpose)| {
            Line::new(style, format!("  {}  {purpose}", padded(usage, 28)).trim_end())
        })
        .collect()
    }
}
