//! Automatic fixes for diagnostics.

use super::suggest::{Guess, either};
use super::typo::is_typo;
use super::{Diagnostic, Problem};
use crate::source::{Span, has_extension, is_workbook};

/// One edit that would resolve a diagnostic.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub title: String,
    pub span: Span,
    /// Other spans that are replaced with the same text.
    pub repeats: Vec<Span>,
    pub text: String,
    /// Whether `varn check --fix` applies it. An editor offers the uncertain ones too.
    pub is_certain: bool,
}

impl Fix {
    /// A fix that `varn check --fix` applies.
    pub fn certain(span: Span, text: impl Into<String>) -> Self {
        Self { is_certain: true, ..Self::offered(span, text) }
    }

    /// A fix that only an editor offers.
    pub fn offered(span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        let title = format!("change `{}` to `{}`", span.text().trim(), text.trim());
        Self { title, span, repeats: Vec::new(), text, is_certain: false }
    }

    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        std::iter::once(&self.span).chain(&self.repeats)
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }
}

impl Diagnostic {
    pub(crate) fn fixed_by(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.0.fixes.extend(fix.into());
        self
    }

    /// If there is a guess, replaces the help with "did you mean …?" and offers the guess as a fix.
    pub(crate) fn with_guess(mut self, guess: Option<Guess>) -> Self {
        if let Some(guess) = guess {
            self.0.help = super::one_line(&guess.help());
            self.0.guess = Some(guess);
        }
        self
    }

    pub(crate) fn with_more_help(mut self, sentence: String) -> Self {
        let stop = if self.0.help.ends_with(['?', '.']) { "" } else { "." };
        self.0.help = super::one_line(&format!("{}{stop} {sentence}", self.0.help));
        self
    }

    /// A diagnostic for a word that is not in a short list. The help suggests the nearest entry, or
    /// else gives the whole list.
    pub(crate) fn not_one_of<'a>(
        problem: Problem,
        message: String,
        typed: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Self {
        Self::new(problem, message, format!("use {}", either(known.clone())))
            .with_guess(Guess::among(typed, known))
    }

    /// The spelling fixes that follow from the guess, then the fixes that were added explicitly.
    /// None is in a workbook, which only a spreadsheet can write without loss.
    pub(crate) fn fixes(&self) -> Vec<Fix> {
        let spelling_fixes = self.0.guess.as_ref().zip(self.span()).and_then(|(guess, span)| {
            let word = only_occurrence(span, &guess.typed)?;
            let start = word.range().start;
            let fix = move |meant: &String| Fix {
                // A near word that is not a plain typo may be what the author meant.
                is_certain: guess.is_certain && is_typo(&guess.typed, meant),
                ..Fix::offered(word.clone(), meant)
            };
            // `world.old-mill` would be a subtraction.
            let follows_dot =
                span.source.text[..start].ends_with('.') && has_extension(&span.source.path, "lua");
            let is_a_name =
                |meant: &str| meant.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            Some(guess.meant.iter().filter(move |meant| !follows_dot || is_a_name(meant)).map(fix))
        });
        let fixes = spelling_fixes.into_iter().flatten().chain(self.0.fixes.iter().cloned());
        fixes.filter(|fix| !fix.spans().any(|span| is_workbook(&span.source.path))).collect()
    }

    /// Merges a duplicate of this diagnostic. Its fix stays certain only if the duplicate's is too.
    pub(super) fn merge_duplicate(&mut self, repeat: &Self) {
        if let (Some(own), Some(other)) = (&mut self.0.guess, &repeat.0.guess) {
            own.is_certain &= other.is_certain && own.typed == other.typed;
        }
    }
}

/// The span of `word`, if it occurs exactly once. The span of a value computed in Lua is the whole
/// call, where the word may occur twice or not at all.
fn only_occurrence(span: &Span, word: &str) -> Option<Span> {
    let text = span.text();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut whole = text.match_indices(word).map(|(at, _)| at).filter(|&at| {
        !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word)
    });
    let start = span.range().start + whole.next().filter(|_| whole.next().is_none())?;
    Some(span.source.span(start..start + word.len()))
}
