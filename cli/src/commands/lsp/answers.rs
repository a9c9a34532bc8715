//! The engine's answers, in the protocol's types.

use std::collections::{BTreeMap, HashMap};

use lsp_types::request::{
    CodeActionRequest, Completion, GotoDefinition, HoverRequest, References, Request,
};
use lsp_types::{
    CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, Diagnostic, DiagnosticSeverity,
    Documentation, Hover, HoverContents, Location, MarkupContent, MarkupKind, NumberOrString,
    Position, PublishDiagnosticsParams, Range, TextEdit, WorkspaceEdit,
};
use serde_json::Value;
use varn_engine::editor::{self, Place};

use super::uri;
use super::workspace::{View, Workspace};
use crate::output;

/// The result of a request, or `None` for a method that Varn does not know.
///
/// Only the parameters that Varn uses are parsed, so that an editor may leave out the others.
pub fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Option<Value> {
    let respond: fn(View<'_>, &str, &Value) -> Option<Value> = match method {
        Completion::METHOD => completions,
        HoverRequest::METHOD => hover,
        GotoDefinition::METHOD => definition,
        References::METHOD => references,
        CodeActionRequest::METHOD => quick_fixes,
        _ => return None,
    };
    let view = uri::of_document(params).and_then(|uri| workspace.view_of(&uri));
    Some(view.and_then(|(view, file)| respond(view, &file, params)).unwrap_or_default())
}

/// What to publish for each file whose findings are not what the editor has.
pub fn changed_diagnostics(workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
    let nothing_in = |uri| PublishDiagnosticsParams::new(uri, Vec::new(), None);
    let mut now = BTreeMap::new();
    for view in workspace.views() {
        for (found, place) in view.analysis.findings() {
            let Some(uri) = view.uri_of(&place.file) else { continue };
            let file = now.entry(uri.as_str().to_owned()).or_insert_with(|| nothing_in(uri));
            file.diagnostics.push(diagnostic(found, &place));
        }
    }
    let before = std::mem::replace(&mut workspace.published, now);
    let now = &workspace.published;
    let cleared = before.iter().filter(|&(uri, _)| !now.contains_key(uri));
    let cleared = cleared.map(|(_, file)| nothing_in(file.uri.clone()));
    let changed = now.iter().filter(|&(uri, file)| before.get(uri) != Some(file));
    cleared.chain(changed.map(|(_, file)| file.clone())).collect()
}

fn completions(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let item = |word: editor::Completion| CompletionItem {
        kind: Some(match word.sort {
            "function" => CompletionItemKind::FUNCTION,
            "field" => CompletionItemKind::FIELD,
            "id" => CompletionItemKind::VARIABLE,
            _ => CompletionItemKind::ENUM_MEMBER,
        }),
        documentation: Some(Documentation::MarkupContent(markdown(&word.meaning))),
        text_edit: Some(TextEdit::new(range(&word.place), word.text).into()),
        label: word.label,
        ..CompletionItem::default()
    };
    let words = view.analysis.completions(file, cursor(params)?);
    serde_json::to_value(words.into_iter().map(item).collect::<Vec<_>>()).ok()
}

fn hover(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let text = view.analysis.hover(file, cursor(params)?).filter(|text| !text.is_empty())?;
    serde_json::to_value(Hover { contents: HoverContents::Markup(markdown(&text)), range: None })
        .ok()
}

fn definition(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let place = view.analysis.definition(file, cursor(params)?)?;
    serde_json::to_value(location(view, &place)?).ok()
}

fn references(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let at = cursor(params)?;
    let wants_declaration = params["context"]["includeDeclaration"] == true;
    let declaration = view.analysis.definition(file, at).filter(|_| wants_declaration);
    let places = declaration.into_iter().chain(view.analysis.references(file, at));
    serde_json::to_value(places.filter_map(|place| location(view, &place)).collect::<Vec<_>>()).ok()
}

fn quick_fixes(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let selection: Range = serde_json::from_value(params["range"].clone()).ok()?;
    let lines = selection.start.line as usize..=selection.end.line as usize;
    let is_selected = |place: &Place| place.file == file && lines.contains(&place.start.line);
    let mut actions = Vec::new();
    for (found, place) in view.analysis.findings().filter(|(_, place)| is_selected(place)) {
        for repair in view.analysis.repairs(found) {
            let edit = |place| TextEdit::new(range(place), repair.text.clone());
            let edits = repair.places.iter().map(edit).collect();
            actions.push(CodeAction {
                title: repair.title,
                kind: Some(CodeActionKind::QUICKFIX),
                is_preferred: Some(repair.is_certain),
                diagnostics: Some(vec![diagnostic(found, &place)]),
                edit: Some(WorkspaceEdit::new(HashMap::from([(view.uri_of(file)?, edits)]))),
                ..CodeAction::default()
            });
        }
    }
    serde_json::to_value(actions).ok()
}

fn diagnostic(found: &varn_engine::Diagnostic, place: &Place) -> Diagnostic {
    Diagnostic {
        range: range(place),
        severity: Some(match output::is_error(found) {
            true => DiagnosticSeverity::ERROR,
            false => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(found.code().into())),
        source: Some("varn".into()),
        message: format!("{}\nhelp: {}", output::message_with_cell(found), found.help()),
        ..Diagnostic::default()
    }
}

fn cursor(params: &Value) -> Option<editor::Position> {
    let at: Position = serde_json::from_value(params["position"].clone()).ok()?;
    Some(editor::Position { line: at.line as usize, column: at.character as usize })
}

fn range(place: &Place) -> Range {
    let position = |at: editor::Position| Position::new(at.line as u32, at.column as u32);
    Range::new(position(place.start), position(place.end))
}

fn location(view: View<'_>, place: &Place) -> Option<Location> {
    Some(Location::new(view.uri_of(&place.file)?, range(place)))
}

fn markdown(text: &str) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: text.into() }
}
