//! The protocol, spoken to the real `varn lsp`.

use std::io::BufReader;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Cave, PATIENCE, VARN, WEAPONS, has};

struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
}

impl Editor {
    fn start() -> Self {
        let mut server = Command::new(VARN)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let input = server.stdin.take().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(serde_json::to_value(message).unwrap());
            }
        });
        let mut editor = Self { server, input, messages };
        assert_eq!(
            editor.ask("initialize", json!({ "capabilities": {} }))["result"]["capabilities"]["hoverProvider"],
            true
        );
        editor.tell("initialized", json!({}));
        editor
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        self.until(|message| message["id"] == 1)
    }

    fn ask_at(&mut self, method: &str, uri: &str, (line, character): (u32, u32)) -> Value {
        let at = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": uri }, "position": at, "range": { "start": at, "end": at }, "context": { "includeDeclaration": true } });
        self.ask(&format!("textDocument/{method}"), params)["result"].take()
    }

    fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.messages.recv_timeout(PATIENCE).unwrap())
            .find(is_wanted)
            .unwrap()
    }

    fn diagnostics(&self, uri: &str) -> Value {
        self.until(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "version": 1, "languageId": "", "text": text } }),
        );
    }

    fn change(&mut self, uri: &str, text: &str) {
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text }] }),
        );
    }
}

fn uri(path: &std::path::Path) -> String {
    format!(
        "file:///{}",
        path.to_str().unwrap().replace('\\', "/").replace(' ', "%20").trim_start_matches('/')
    )
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn a_finding_in_a_workbook_names_its_cell() {
    let cave = Cave::new();
    let book = cave.path("data/book.ods");
    let bytes = include_bytes!("../../../engine/tests/fixtures/workbooks/mistakes.ods");
    std::fs::write(&book, bytes).unwrap();
    let mut editor = Editor::start();
    editor.open(&uri(&book), "PK, as an editor shows it");
    editor.open(&uri(&cave.path(WEAPONS)), &cave.read(WEAPONS));
    has(&editor.diagnostics(&uri(&book)).to_string(), "weapons!B6: ");
}

#[test]
fn unsaved_text_is_checked_mended_completed_and_followed() {
    let cave = Cave::new();
    let mut editor = Editor::start();
    let [new, weapons, monsters, script] =
        ["data/my things.toml", WEAPONS, "data/monsters.toml", "main.lua"]
            .map(|path| uri(&cave.path(path)));

    // The dagger is two UTF-16 units and four bytes, and the é one and two.
    let typed = "item.urn = { name = \"🗡é\", wieght = 2, location = \"goblin\" }\r\n";
    editor.open(&new, typed);
    let found = editor.diagnostics(&new);
    assert_eq!(
        (&found[0]["code"], &found[0]["severity"], &found[0]["range"]),
        (&json!("unknown-field"), &json!(1), &range(0, 27, 33))
    );
    let fixes = editor.ask_at("codeAction", &new, (0, 30));
    assert_eq!(
        fixes[0]["edit"]["changes"][&new],
        json!([{ "range": range(0, 27, 33), "newText": "weight" }])
    );
    editor.change(&new, &typed.replace("wieght", "weight"));
    assert_eq!(editor.diagnostics(&new), json!([]));

    has(
        editor.ask_at("hover", &new, (0, 30))["contents"]["value"].as_str().unwrap(),
        "Default: `1`",
    );
    let offered = editor.ask_at("completion", &new, (0, 53));
    let den = offered.as_array().unwrap().iter().find(|item| item["label"] == "den").unwrap();
    assert_eq!(den["textEdit"], json!({ "range": range(0, 51, 57), "newText": "den" }));
    assert_eq!(
        editor.ask_at("definition", &new, (0, 53)),
        json!({ "uri": monsters, "range": range(2, 9, 15) })
    );
    let places = editor.ask_at("references", &new, (0, 53));
    assert_eq!(
        places
            .as_array()
            .unwrap()
            .iter()
            .map(|place| place["uri"].as_str().unwrap())
            .collect::<Vec<_>>(),
        [&monsters, &new, &weapons]
    );

    // An edit to one file shows in another, and closing it unsaved takes that back.
    let rooms = uri(&cave.path("data/rooms.toml"));
    editor.open(&rooms, &cave.edited("data/rooms.toml", "item.bell", "item.gong"));
    assert_eq!(editor.diagnostics(&script)[0]["code"], "lua-unknown-id");
    assert_eq!(
        editor.ask_at("codeAction", &script, (4, 0))[0]["edit"]["changes"][&script][0]["newText"],
        "  -- varn: allow(lua-unknown-id)\n"
    );
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": rooms } }));
    assert_eq!(editor.diagnostics(&script), json!([]));

    assert_eq!(editor.ask("textDocument/formatting", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask_at("hover", "untitled:1", (900, 900)), Value::Null);
    editor.ask("shutdown", Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_lone_table_is_served_and_a_foreign_file_left_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let mut editor = Editor::start();
    let [foreign, sheet] =
        ["Cargo.toml", "weapons.csv"].map(|name| uri(&scratch.path().join(name)));
    editor.open(&foreign, "[package]\nname = 'other'");
    editor.open(&sheet, "name;type;damage\népée;sword;1d");
    let first = editor.until(|message| message["method"] == "textDocument/publishDiagnostics");
    assert_eq!(
        (&first["params"]["uri"], &first["params"]["diagnostics"][0]["range"]),
        (&json!(sheet), &range(1, 11, 13))
    );
    drop(editor.input);
    assert!(!editor.server.wait().unwrap().success());
}

#[test]
fn a_burst_of_edits_is_checked_a_few_times_and_last_for_its_last_text() {
    let cave = Cave::new();
    let mut editor = Editor::start();
    let file = uri(&cave.path("data/a.toml"));
    editor.open(&file, "");
    for edit in 1..=40 {
        editor.change(&file, &format!("item.a.field{edit} = 1"));
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let is_last = || editor.diagnostics(&file).to_string().contains("`field40`");
    let earlier_checks = std::iter::repeat_with(is_last).take_while(|is_last| !is_last).count();
    // A busy machine may pause the sender now and then.
    assert!(earlier_checks < 10, "{earlier_checks}");
}

#[test]
fn after_shutdown_a_request_is_refused_and_exit_succeeds() {
    let mut editor = Editor::start();
    editor.ask("shutdown", Value::Null);
    editor.tell("$/cancelRequest", json!({ "id": 1 }));
    for method in ["textDocument/hover", "shutdown"] {
        assert_eq!(editor.ask(method, json!({}))["error"]["code"], -32600);
    }
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn each_spelling_of_a_file_uri_is_served_under_that_spelling() {
    let cave = Cave::new();
    let mut editor = Editor::start();
    for (number, start) in ["file:/", "file://localhost/", "FILE:///"].into_iter().enumerate() {
        let file = uri(&cave.path(&format!("data/{number}.toml"))).replace("file:///", start);
        editor.open(&file, &format!("item.a{number}.wieght = 1"));
        assert_eq!(editor.diagnostics(&file)[0]["code"], "unknown-field", "{file}");
    }
}

#[test]
fn a_uri_that_the_editor_did_not_escape_is_served_escaped() {
    let cave = Cave::new();
    let mut editor = Editor::start();
    let folder = uri(&cave.path("data"));
    for (sent, escaped) in [("[é] a", "%5B%C3%A9%5D%20a"), ("100%", "100%25")] {
        editor.open(&format!("{folder}/{sent}.toml"), &format!("item.a{}.wieght = 1", sent.len()));
        let found = editor.diagnostics(&format!("{folder}/{escaped}.toml"));
        assert_eq!(found[0]["code"], "unknown-field", "{sent}");
    }
}

#[test]
fn an_encoding_that_is_not_yet_saved_applies_to_the_tables_on_disk() {
    let cave = Cave::new();
    let mut editor = Editor::start();
    // "меч" in Windows-1251.
    std::fs::write(cave.path("data/items.csv"), b"id,location\nx,\xEC\xE5\xF7").unwrap();
    let [manifest, sheet] = ["adventure.toml", "data/items.csv"].map(|path| uri(&cave.path(path)));
    editor.open(&manifest, &cave.read("adventure.toml"));
    has(&editor.diagnostics(&sheet).to_string(), "assumed-encoding");
    editor.change(&manifest, &format!("encoding = 'cp1251'\n{}", cave.read("adventure.toml")));
    has(&editor.diagnostics(&sheet).to_string(), "nothing has the id `меч`");
}
