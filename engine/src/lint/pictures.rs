//! Pictures that records name, and the adventure does not have.

use super::Lint;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id};
use crate::source::picture_type;

pub fn check(lint: &Lint<'_>) {
    let Some(sources) = lint.subject.sources else { return };
    for (id, _) in lint.model().iter() {
        let field = if id == Id::ADVENTURE { Field::COVER } else { Field::PICTURE };
        let value = lint.model().value(id, field);
        let Some(path) = value.str().filter(|path| !path.is_empty()) else { continue };
        let (message, help) = match picture_type(path) {
            Some("image/png" | "image/jpeg") if sources.pictures.contains(path) => continue,
            Some(_) if sources.pictures.contains(path) && field == Field::PICTURE => continue,
            Some(_) if !sources.pictures.contains(path) => (
                format!("there is no picture {path}"),
                "put it in the adventure's folder, and give its path from there, as in pictures/cave.png",
            ),
            _ if field == Field::COVER => {
                (format!("the cover {path} is not a PNG or JPEG file"), "save it as .png or .jpg")
            }
            _ => (
                format!("{path} is not a sort of picture that every browser shows"),
                "save it as .png, .jpg, .gif, .webp or .svg",
            ),
        };
        let written = lint.subject.origins.of(id).and_then(|origin| origin.node(field));
        let others = sources.pictures.iter().map(String::as_str).filter(|other| *other != path);
        let problem = Diagnostic::new(Problem::MissingPicture, message, help)
            .with_guess(Guess::among_own(path, others))
            .at(written.and_then(|node| node.span.as_ref()));
        lint.report(&[id], problem);
    }
}
