//! Suppressing warnings: by `allow` on a record, by a comment in Lua, or under `[lints]`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Finding, Lint};
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem, Severity, normalize_code};
use crate::load::{Declaration, Node};
use crate::model::{Field, Id, Model, Value, key};
use crate::source::Span;

const COMMENT_PREFIX: &str = "varn:";

/// Identifies one code in one `allow`: the file, the offset and the code.
type AllowKey<'a> = (&'a str, u32, Problem);

/// Adds the lints' findings to `found`, drops suppressed warnings, and reports each unused `allow`.
pub fn apply(lint: &Lint<'_>, comments: &[Span], found: &mut Vec<Diagnostic>) {
    let mut allows = Allows {
        own_codes: &lint.subject.declared.rule_codes,
        may_have_other_codes: lint.subject.globals.is_none()
            || lint.subject.declared.has_broken_script,
        ..Allows::default()
    };
    lint.model().iter().for_each(|(id, _)| allows.read_record(lint, id));
    comments.iter().for_each(|comment| allows.read_comment(comment));
    allows.check_levels(lint);

    let (warnings, errors): (Vec<_>, Vec<_>) = found.drain(..).partition(|found| !found.is_error());
    *found = errors;
    let at_load = warnings.into_iter().map(|diagnostic| Finding {
        about: allows.record_at(diagnostic.span()).into_iter().collect(),
        diagnostic,
    });
    // A line of Lua that failed during loading already has an error, so it gets no warning as well.
    let failed: BTreeSet<_> =
        found.iter().map(|error| (error.file().to_owned(), error.line())).collect();
    let is_new = |Finding { diagnostic, about }: &Finding| {
        !about.is_empty() || !failed.contains(&(diagnostic.file().to_owned(), diagnostic.line()))
    };
    let findings: Vec<Finding> =
        at_load.chain(lint.findings.take().into_iter().filter(is_new)).collect();
    let silenced = lints_at_level(lint.model(), "allow");
    let mut used = BTreeSet::new();
    let mut kept = Vec::new();
    for Finding { diagnostic, about } in findings {
        let matching_allows = allows.matching_allows(&diagnostic, &about);
        if matching_allows.is_empty() {
            kept.push(diagnostic);
        }
        used.extend(matching_allows);
    }
    // A value that several records inherit is reported only once.
    kept.sort_by(|a, b| duplicate_key(a).cmp(&duplicate_key(b)));
    kept.dedup_by(|a, b| duplicate_key(a) == duplicate_key(b));

    // An adventure with errors skips some lints, so an `allow` may only appear to be unused.
    let unused = allows
        .all
        .iter()
        .filter(|(key, _)| lint.is_complete && failed.is_empty() && !used.contains(*key));
    kept.extend(unused.map(|((.., problem), span)| {
        let message = format!("there is no `{}` here to allow", problem.code());
        Diagnostic::new(Problem::UnusedAllow, message, "remove it").at(span)
    }));
    kept.append(&mut allows.invalid);
    found.extend(kept.into_iter().filter(|found| !silenced.contains(found.code())));
}

/// Makes errors of the warnings that `[lints]` denies.
pub fn deny(model: &Model, found: &mut [Diagnostic]) {
    let denied = lints_at_level(model, "deny");
    found.iter_mut().filter(|found| denied.contains(found.code())).for_each(Diagnostic::deny);
}

fn duplicate_key(found: &Diagnostic) -> (Option<(&str, u32)>, Problem, &str) {
    (found.span().map(Span::sort_key), found.problem(), found.custom_message())
}

fn lints_at_level(model: &Model, level: &str) -> BTreeSet<String> {
    let lints_at_level = model.get(Id::ADVENTURE, key::LINTS).table().into_iter().flatten();
    let codes =
        lints_at_level.filter(|(_, own)| own.str() == Some(level)).map(|(code, _)| code.to_value());
    codes.filter_map(|code| code.str().map(normalize_code)).collect()
}

#[derive(Default)]
struct Allows<'a> {
    /// The codes of the adventure's own rules.
    own_codes: &'a [Problem],
    /// Whether a script failed or was not read, so that there may be other rules.
    may_have_other_codes: bool,
    all: BTreeMap<AllowKey<'a>, Span>,
    by_record: BTreeMap<(Id, Problem), AllowKey<'a>>,
    /// By file and line; line 0 is the whole file.
    by_line: BTreeMap<(&'a str, usize, Problem), AllowKey<'a>>,
    /// The source ranges of each record that has an `allow`, from file and start to end and record.
    /// They tell which record a warning from the loader is about.
    record_spans: BTreeMap<(&'a str, u32), (usize, Id)>,
    invalid: Vec<Diagnostic>,
}

impl<'a> Allows<'a> {
    fn read_record(&mut self, lint: &'a Lint<'_>, id: Id) {
        let origin = lint.subject.origins.of(id).filter(|_| lint.is_written(id, Field::ALLOW));
        let Some((origin, node)) =
            origin.and_then(|origin| Some((origin, origin.node(Field::ALLOW)?)))
        else {
            return;
        };
        let members = node.members();
        for (code, span) in
            members.iter().filter_map(|member: &Node| member.as_str().zip(member.span.as_ref()))
        {
            if let Some(key) = self.read_code(code, span, span.clone().narrowed_to(code)) {
                self.by_record.insert((id, key.2), key);
            }
        }
        self.record_spans.extend(
            record_spans(origin.declaration).map(|span| (span.sort_key(), (span.range().end, id))),
        );
    }

    /// `-- varn: allow(code, code)` applies to its own line if that has code, or else to the next
    /// line.
    fn read_comment(&mut self, comment: &'a Span) {
        let Some(words) =
            comment.text().trim_start_matches('-').trim().strip_prefix(COMMENT_PREFIX)
        else {
            return;
        };
        let (verb, codes) = words.trim().split_once(['(', ' ']).unwrap_or((words.trim(), ""));
        let is_alone =
            comment.source.line_span(comment.line()).range().start == comment.range().start;
        let codes = codes
            .split(')')
            .next()
            .unwrap_or_default()
            .split([',', '(', ' '])
            .filter(|code| !code.is_empty());
        let line = match verb {
            "allow" if codes.clone().count() > 0 => comment.line() + usize::from(is_alone),
            "allow-file" if codes.clone().count() > 0 => 0,
            _ => {
                let help =
                    "write -- varn: allow(its-code) for one line, or -- varn: allow-file(its-code)";
                return self.invalid.push(
                    Diagnostic::new(Problem::UnusedAllow, "this comment allows nothing", help)
                        .at(comment),
                );
            }
        };
        for code in codes {
            if let Some(key) = self.read_code(code, comment, comment.clone().narrowed_to(code)) {
                self.by_line.insert((key.0, line, key.2), key);
            }
        }
    }

    fn read_code(&mut self, code: &str, within: &'a Span, span: Span) -> Option<AllowKey<'a>> {
        let problem = self.parse_warning_code(code, Some(&span))?;
        let (path, start) = within.sort_key();
        self.all.insert((path, start, problem), span);
        Some((path, start, problem))
    }

    fn check_levels(&mut self, lint: &Lint<'_>) {
        let node =
            lint.subject.origins.of(Id::ADVENTURE).and_then(|origin| origin.node(Field::LINTS));
        for entry in node.and_then(Node::entries).unwrap_or_default() {
            if *lint.model().get(Id::ADVENTURE, key::LINTS).at(entry.key.clone()) != Value::Nil {
                self.parse_warning_code(entry.name(), entry.key_span.as_ref());
            }
        }
    }

    fn parse_warning_code(&mut self, code: &str, span: Option<&Span>) -> Option<Problem> {
        let own = self.own_codes.iter().copied().find(|own| own.code() == normalize_code(code));
        let known = Problem::warnings().chain(self.own_codes.iter().copied());
        let guess = || Guess::among(code, known.map(Problem::code));
        let mistake = match own.or_else(|| Problem::find(code)) {
            Some(problem) if problem.severity() == Severity::Warning => return Some(problem),
            Some(_) => Diagnostic::new(
                Problem::UnusedAllow,
                format!("`{code}` is an error, which cannot be silenced"),
                "remove it",
            ),
            None => match guess() {
                None if self.may_have_other_codes => return None,
                guess => Diagnostic::new(
                    Problem::UnusedAllow,
                    format!("no warning has the code `{code}`"),
                    "`varn explain` lists the codes",
                )
                .with_guess(guess),
            },
        };
        self.invalid.push(mistake.at(span));
        None
    }

    fn record_at(&self, span: Option<&Span>) -> Option<Id> {
        let (path, start) = span?.sort_key();
        let record_spans: &BTreeMap<(&str, u32), (usize, Id)> = &self.record_spans;
        let (&(other, _), &(end, id)) = record_spans.range(..=(path, start)).next_back()?;
        (other == path && (start as usize) < end).then_some(id)
    }

    fn matching_allows(&self, found: &Diagnostic, about: &[Id]) -> Vec<AllowKey<'a>> {
        let by_line: &BTreeMap<(&str, usize, Problem), AllowKey<'a>> = &self.by_line;
        let on_records = about.iter().filter_map(|&id| self.by_record.get(&(id, found.problem())));
        let lines = found
            .span()
            .filter(|_| !by_line.is_empty())
            .into_iter()
            .flat_map(|span| [0, span.line()].map(|line| (span.source.path.as_str(), line)));
        let in_comments =
            lines.filter_map(|(path, line)| by_line.get(&(path, line, found.problem())));
        on_records.chain(in_comments).copied().collect()
    }
}

fn record_spans(record: &Declaration) -> impl Iterator<Item = &Span> {
    let keys = record
        .entries
        .iter()
        .filter_map(|entry| entry.key_span.as_ref())
        .filter(|key| !key.source.is_csv());
    record
        .entries
        .iter()
        .filter_map(|entry| entry.node.span.as_ref())
        .chain(keys)
        .chain([&record.span])
}
