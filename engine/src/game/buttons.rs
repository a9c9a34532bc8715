//! Works out the [`Buttons`] of the moment.

mod stock;

use super::input::Question;
use super::{Game, Reply};
use crate::limits;
use crate::model::{Id, Value, key};
use crate::parser::Parser;
use crate::rules::{Cx, Hook, Outcome};
use crate::source::printable;
use crate::text::capitalised;
use crate::view::{Button, Buttons, Scene};
use stock::Stock;

impl Game {
    /// The commands to offer as buttons, unless the adventure has turned them off. The error of a
    /// `buttons` handler is added to `reply`.
    pub(super) fn buttons(&mut self, scene: &Scene, reply: &mut Reply) -> Option<Buttons> {
        if !self.world.get(Id::ADVENTURE, key::BUTTONS) {
            return None;
        }
        let typed = |labels: &[&str]| {
            labels.iter().map(|label| Button::new(*label, label.to_lowercase())).collect()
        };
        if self.ending().is_some() {
            return Some(Buttons { answers: typed(&["Undo", "Restart"]), ..Buttons::default() });
        }
        if self.has_script_question() {
            let choices = self.world.get(Id::PLAYER, key::ASKED).at("choices");
            let answers = answers(choices.members().filter_map(Value::str).map(plain).collect());
            return Some(Buttons { answers, ..Buttons::default() });
        }
        let rules = self.script.rules();
        let mut buttons =
            Stock::new(&self.world, scene, &Parser::new(&self.world, &rules, &[])).all();
        buttons.answers = match self.pending.as_ref().map(|pending| &pending.question) {
            Some(Question::Confirm(_) | Question::Offer(_)) => typed(&["Yes", "No"]),
            Some(Question::GiveUp(_, options) | Question::Which { options, .. }) => {
                let label = |(number, &id): (usize, &Id)| {
                    Button::new(
                        capitalised(&plain(self.world.text(id, key::NAME))),
                        number.to_string(),
                    )
                };
                (1..).zip(options).map(label).collect()
            }
            _ => Vec::new(),
        };
        if let Err(fault) = self.ask_unnoticed(|cx| add_scripted(cx, &mut buttons))
            && self.told_failures.insert((fault.file().into(), fault.line()))
        {
            reply.diagnostics.push(fault);
        }
        Some(buttons)
    }
}

fn add_scripted(cx: &mut Cx<'_>, buttons: &mut Buttons) -> Outcome {
    if !cx.has_handler(Hook::Buttons) {
        return Ok(());
    }
    let menus =
        [&mut buttons.people, &mut buttons.things, &mut buttons.scenery, &mut buttons.carried];
    let mut lists: Vec<(Id, &mut Vec<Button>)> = (menus.into_iter().flatten())
        .filter_map(|menu| Some((cx.world.directory.find(&menu.id)?, &mut menu.buttons)))
        .collect();
    lists.push((cx.world.here(), &mut buttons.general));
    for (target, list) in lists {
        let Some(answer) = cx.ask(Hook::Buttons, [target.into()])? else { continue };
        for button in answer.get("commands").members().take(limits::BUTTONS.most).map(scripted) {
            list.retain(|other| other.command != button.command);
            list.push(button);
        }
    }
    Ok(())
}

/// A choice is typed as it is written, which reads better in a transcript than its number.
fn answers(choices: Vec<String>) -> Vec<Button> {
    let all: Vec<&str> = choices.iter().map(String::as_str).collect();
    let button = |(place, choice): (usize, &&str)| {
        let can_be_typed = choice.len() < 80 && choice.starts_with(char::is_alphabetic);
        let is_understood = can_be_typed && super::choose_answer(choice, &all) == Some(place);
        Button::new(
            *choice,
            if is_understood { choice.to_string() } else { (place + 1).to_string() },
        )
    };
    all.iter().enumerate().take(limits::BUTTONS.most).map(button).collect()
}

fn scripted(value: &Value) -> Button {
    let command = plain(value.str().or(value.at("command").str()).unwrap_or_default());
    Button::new(value.at("label").str().map_or_else(|| capitalised(&command), plain), command)
}

/// On one line, without the marks of emphasis.
fn plain(text: &str) -> String {
    printable(&crate::narrate::Line::plain(text).text).replace(['\n', '\t'], " ")
}
