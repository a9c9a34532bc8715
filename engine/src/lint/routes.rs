//! A route whose transcript is not among the adventure's files.

use super::Lint;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::Node;
use crate::model::{Field, Id, key};

pub fn check(lint: &Lint<'_>) {
    let Some(sources) = lint.subject.sources else { return };
    let node = lint.subject.origins.of(Id::ADVENTURE).and_then(|origin| origin.node(Field::ROUTES));
    for entry in node.and_then(Node::entries).unwrap_or_default() {
        let route = lint.model().get(Id::ADVENTURE, key::ROUTES).at(entry.key.clone());
        let Some(path) = route.at("transcript").str() else { continue };
        if sources.transcripts.contains(path) {
            continue;
        }
        let mut parts = entry.node.entries().into_iter().flatten();
        let written = parts.find(|part| part.node.as_str() == Some(path));
        let message = format!("the route `{}` follows {path}, which does not exist", entry.name());
        let help = "play the route and type /record NAME, which writes tests/NAME.transcript";
        let problem = Diagnostic::new(Problem::MissingTranscript, message, help)
            .with_guess(Guess::among_own(path, sources.transcripts.iter().map(String::as_str)))
            .at(written.and_then(|part| part.node.span.as_ref()));
        lint.report(&[Id::ADVENTURE], problem);
    }
}
