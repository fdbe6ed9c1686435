//! The language server, over its standard input and output.

use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{PATIENCE, Project, assert_has};

struct Editor {
    project: Project,
    server: Child,
    messages: Receiver<Message>,
}

impl Editor {
    fn start(project: Project) -> Self {
        let mut server = project.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap()).all(|message| sender.send(message).is_ok())
        });
        let mut editor = Self { project, server, messages };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.path(name).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        let request = Message::from(Request::new(1.into(), method.into(), params));
        request.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.messages.recv_timeout(PATIENCE).unwrap() {
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    fn open(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "rhai", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn diagnostics(&mut self, name: &str) -> Value {
        loop {
            if let Message::Notification(notice) = self.messages.recv_timeout(PATIENCE).unwrap()
                && notice.params["uri"] == self.uri(name)
            {
                return notice.params["diagnostics"].clone();
            }
        }
    }

    /// Asks about the place in `text` that `‸` marks.
    fn ask(&mut self, method: &str, text: &str) -> Value {
        self.open("main.rhai", &text.replace('‸', ""));
        let before = text.split('‸').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let params = json!({ "textDocument": { "uri": self.uri("main.rhai") }, "position": position });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[test]
fn an_unsaved_import_is_checked_as_part_of_its_game() {
    let name = "my parts/vélo.rhai";
    let mut editor = Editor::start(Project::new("let speed = 1;\nimport \"my parts/vélo\";").with(name, ""));
    editor.open(name, "print(speed);\r\nprint(\"😀\" + sped);\r\n");
    let found = editor.diagnostics(name);
    assert_eq!(found.as_array().unwrap().len(), 1, "{found}");
    assert_eq!(
        found[0]["range"],
        json!({ "start": { "line": 1, "character": 13 }, "end": { "line": 1, "character": 17 } })
    );
    assert_has(&found.to_string(), &["did you mean `speed`?"]);
    let document = json!({ "uri": editor.uri(name), "version": 2 });
    editor
        .notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [{ "text": "speed" }] }));
    assert_eq!(editor.diagnostics(name), json!([]));
}

#[test]
fn a_test_file_sees_its_game() {
    let mut editor = Editor::start(Project::new("let score = 0;").with("main.test.rhai", ""));
    editor.open("main.test.rhai", "fn test_it() { step(1); assert_eq(score, 1/2); }");
    let found = editor.diagnostics("main.test.rhai");
    assert_eq!((found.as_array().unwrap().len(), &found[0]["severity"]), (1, &json!(2)), "{found}");
}

#[test]
fn completion_fits_the_place_in_a_file_that_does_not_parse() {
    let mut editor = Editor::start(Project::new("").with("bike.rhai", "fn ride() {}\nprivate fn wobble() {}"));
    let cases: &[(&str, &[&str], &str)] = &[
        (
            "import \"bike\";\nlet top = 1;\nfn a(far) {}\nfn b(near) { let own = 1; if ‸",
            &["ride", "top", "near", "own", "spawn"],
            "far",
        ),
        ("let e = spawn(cube(1));\nfn f() { e.‸", &["pos", "look_at"], "horizon"),
        ("let m = #{ hp: 1 };\nm.h‸", &["hp", "len"], "camera"),
        ("spawn(cube(1), #{ yaw: 1, ‸", &["color"], "alive"),
        ("import \"bike\" as bike;\nbike::‸", &["ride"], "wobble"),
        ("// sp‸", &[], "spawn"),
    ];
    for (text, offered, withheld) in cases {
        let items = editor.ask("completion", text);
        let has = |name: &str| items.as_array().unwrap().iter().any(|item| item["label"] == name);
        assert!(offered.iter().all(|name| has(name)) && !has(withheld), "{text}");
    }
}

#[test]
fn hover_signatures_and_definitions_know_the_api_and_the_imports() {
    let mut editor = Editor::start(Project::new("").with("vélo.rhai", "// Goes forward.\nfn ride(speed) {}"));
    assert_has(
        &editor.ask("hover", "\"😀😀😀😀\"; ‸cube(1);").to_string(),
        &["cube(edge)", "cube(width, height, depth)"],
    );
    assert_has(&editor.ask("hover", "import \"vélo\";\nri‸de(1);").to_string(), &["fn ride(speed)", "Goes forward."]);
    let help = editor.ask("signatureHelp", "text(fixed(1, 2), ‸");
    assert_eq!(
        (&help["activeParameter"], &help["signatures"][0]["parameters"][1]["label"]),
        (&json!(1), &json!([13, 14]))
    );
    let found = editor.ask("definition", "import \"vélo\" as v;\r\nv::ri‸de(1);");
    assert_eq!(found[0]["uri"], editor.uri("vélo.rhai"));
    assert_eq!(found[0]["range"]["start"], json!({ "line": 1, "character": 3 }));
    assert_eq!(editor.ask("definition", "let a = 1;\nfn f(a) { a‸ }")[0]["range"]["start"]["line"], 1);
}

#[test]
fn bad_messages_are_refused_and_the_session_ends_cleanly() {
    let mut editor = Editor::start(Project::new(""));
    editor.notify("textDocument/didOpen", json!(3));
    assert_eq!(editor.request("textDocument/hover", json!({})), Err(-32602));
    assert_eq!(editor.request("textDocument/rename", json!({})), Err(-32601));
    editor.request("shutdown", Value::Null).unwrap();
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn fuzz_the_server_answers_anywhere_in_any_text() {
    let mut editor = Editor::start(Project::new(""));
    crate::fuzz::fuzz(&crate::fuzz::samples(&[".rhai"]), 100, |bytes, random| {
        let mut text = String::from_utf8_lossy(bytes).replace('\r', "");
        text.insert(text.floor_char_boundary(random.usize(..=text.len())), '‸');
        let answers = ["completion", "hover", "signatureHelp", "definition"].map(|method| editor.ask(method, &text));
        !answers[1].is_null()
    });
}
