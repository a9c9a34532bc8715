//! The engine's answers, in the protocol's shapes.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use varn_engine::Diagnostic;
use varn_engine::editor::{Completion, Place, Position};

use super::workspace::{View, Workspace};
use crate::output;

/// There is none for a method that Varn does not know.
pub fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Option<Value> {
    let respond: fn(View<'_>, &str, &Value) -> Option<Value> = match method {
        "textDocument/completion" => completions,
        "textDocument/hover" => hover,
        "textDocument/definition" => definition,
        "textDocument/references" => references,
        "textDocument/codeAction" => quick_fixes,
        _ => return None,
    };
    let view = params["textDocument"]["uri"].as_str().and_then(|uri| workspace.view_of(uri));
    Some(view.and_then(|(view, file)| respond(view, &file, params)).unwrap_or_default())
}

/// What to publish for each file whose findings are not what the editor has.
pub fn changed_diagnostics(workspace: &mut Workspace) -> Vec<Value> {
    let mut now = BTreeMap::<String, Vec<Value>>::new();
    for view in workspace.views() {
        for (found, place) in view.analysis.findings() {
            now.entry(view.uri_of(&place.file)).or_default().push(diagnostic(found, &place));
        }
    }
    let before = std::mem::replace(&mut workspace.published, now);
    let cleared = before
        .keys()
        .filter(|uri| !workspace.published.contains_key(*uri))
        .map(|uri| json!({ "uri": uri, "diagnostics": [] }));
    let changed = workspace.published.iter().filter(|&(uri, found)| before.get(uri) != Some(found));
    cleared.chain(changed.map(|(uri, found)| json!({ "uri": uri, "diagnostics": found }))).collect()
}

fn completions(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let item = |word: Completion| {
        let kind = match word.sort {
            "function" => 3,
            "field" => 5,
            "id" => 6,
            _ => 20,
        };
        json!({
            "label": word.label,
            "kind": kind,
            "documentation": markdown(&word.meaning),
            "textEdit": { "range": range(&word.place), "newText": word.text },
        })
    };
    Some(
        view.analysis
            .completions(file, position(&params["position"])?)
            .into_iter()
            .map(item)
            .collect(),
    )
}

fn hover(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let text = view
        .analysis
        .hover(file, position(&params["position"])?)
        .filter(|text| !text.is_empty())?;
    Some(json!({ "contents": markdown(&text) }))
}

fn definition(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    Some(location(view, &view.analysis.definition(file, position(&params["position"])?)?))
}

fn references(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let at = position(&params["position"])?;
    let declaration = view
        .analysis
        .definition(file, at)
        .filter(|_| params["context"]["includeDeclaration"] == true);
    Some(
        declaration
            .into_iter()
            .chain(view.analysis.references(file, at))
            .map(|place| location(view, &place))
            .collect(),
    )
}

fn quick_fixes(view: View<'_>, file: &str, params: &Value) -> Option<Value> {
    let lines = position(&params["range"]["start"])?.line..=position(&params["range"]["end"])?.line;
    let mut actions = Vec::new();
    for (found, place) in view
        .analysis
        .findings()
        .filter(|(_, place)| place.file == file && lines.contains(&place.start.line))
    {
        for repair in view.analysis.repairs(found) {
            let edits: Vec<Value> = repair
                .places
                .iter()
                .map(|place| json!({ "range": range(place), "newText": repair.text }))
                .collect();
            actions.push(json!({
                "title": repair.title,
                "kind": "quickfix",
                "isPreferred": repair.is_certain,
                "diagnostics": [diagnostic(found, &place)],
                "edit": { "changes": { view.uri_of(file): edits } },
            }));
        }
    }
    Some(actions.into())
}

fn diagnostic(found: &Diagnostic, place: &Place) -> Value {
    json!({
        "range": range(place),
        "severity": if output::is_error(found) { 1 } else { 2 },
        "code": found.code(),
        "source": "varn",
        "message": format!("{}\nhelp: {}", found.message(), found.help()),
    })
}

fn position(given: &Value) -> Option<Position> {
    let number = |key: &str| usize::try_from(given[key].as_u64()?).ok();
    Some(Position { line: number("line")?, column: number("character")? })
}

fn range(place: &Place) -> Value {
    let [start, end] =
        [place.start, place.end].map(|at| json!({ "line": at.line, "character": at.column }));
    json!({ "start": start, "end": end })
}

fn location(view: View<'_>, place: &Place) -> Value {
    json!({ "uri": view.uri_of(&place.file), "range": range(place) })
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}
