//! The language server. Diagnostics come from the checker. The rest works from tokens, so it needs no valid syntax.

mod assist;
mod cursor;
mod outline;
mod protocol;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    Notification as _, PublishDiagnostics,
};
use lsp_types::request::{Completion, GotoDefinition, HoverRequest, Request as _, SignatureHelpRequest};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams,
    TextDocumentPositionParams,
};
use serde_json::{Value, from_value, json};

use self::cursor::{Api, Cursor};
use self::workspace::Workspace;
use super::{check, reference};
use crate::base::{Location, Result, bail, fault};
use crate::script::Machine;

struct Server {
    connection: Connection,
    machine: Machine,
    api: Api,
    workspace: Workspace,
    /// What the editor is showing.
    published: BTreeMap<Location, Vec<lsp_types::Diagnostic>>,
    is_stale: bool,
}

/// Serves one editor on standard input and output, until it leaves.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true },
        "completionProvider": { "triggerCharacters": [".", ":"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "hoverProvider": true,
        "definitionProvider": true,
    });
    connection.initialize(capabilities).map_err(|error| fault!("the editor did not start a session: {error}"))?;
    let machine = reference::machine();
    let (api, workspace) = (Api::of(&machine), Workspace::default());
    Server { connection, machine, api, workspace, published: BTreeMap::new(), is_stale: false }.run()?;
    threads.join().map_err(|error| fault!("lost the editor: {error}"))
}

impl Server {
    fn run(mut self) -> Result<()> {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) => match self.connection.handle_shutdown(&request) {
                    Ok(true) => break,
                    Ok(false) => self.send(self.answer(request)),
                    Err(error) => bail!("the editor did not end its session: {error}"),
                },
                Message::Notification(notice) if notice.method == Exit::METHOD => {
                    bail!("the editor sent `exit` before `shutdown`")
                }
                Message::Notification(notice) => {
                    self.take(notice).unwrap_or_else(|error| eprintln!("ignored a notification: {error}"));
                }
                Message::Response(_) => {}
            }
            // A burst of typing is checked once.
            if self.connection.receiver.is_empty() && std::mem::take(&mut self.is_stale) {
                self.publish();
            }
        }
        Ok(())
    }

    /// If the editor has gone, the next receive ends the server.
    fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).ok();
    }

    fn take(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.set(document.uri, &document.text);
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                if let Some(whole) = content_changes.last() {
                    self.workspace.set(text_document.uri, &whole.text);
                }
            }
            DidCloseTextDocument::METHOD => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let respond: fn(&Cursor) -> Value = match method.as_str() {
            Completion::METHOD => |cursor| json!(cursor.completions()),
            HoverRequest::METHOD => |cursor| json!(cursor.hover()),
            SignatureHelpRequest::METHOD => |cursor| json!(cursor.signatures()),
            GotoDefinition::METHOD => |cursor| json!(cursor.definitions()),
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no `{method}`")),
        };
        match from_value::<TextDocumentPositionParams>(params) {
            Ok(at) => {
                let cursor = Cursor::at(&self.api, &self.workspace, &at);
                Response::new_ok(id, cursor.as_ref().map_or(Value::Null, respond))
            }
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// Checks the game of each open file. Findings in its other files are shown too.
    fn publish(&mut self) {
        let open = || self.workspace.open_files();
        let mut found: BTreeMap<Location, Vec<_>> = open().map(|file| (file.clone(), Vec::new())).collect();
        for suite in open().map(|file| self.workspace.game_of(file).suite).collect::<BTreeSet<_>>() {
            for finding in check::findings(&self.machine, &self.workspace.library(&suite), &suite) {
                let file = finding.place.as_ref().map_or(Some(suite.game.clone()), protocol::file_of);
                let shown = protocol::diagnostic(&finding, &self.workspace);
                let list = file.map(|file| found.entry(file).or_default());
                list.filter(|list| !list.contains(&shown)).into_iter().for_each(|list| list.push(shown.clone()));
            }
        }
        for file in found.keys().chain(self.published.keys()).collect::<BTreeSet<_>>() {
            if let Some(uri) = self.workspace.uri(file).filter(|_| found.get(file) != self.published.get(file)) {
                let params = PublishDiagnosticsParams::new(uri, found.get(file).cloned().unwrap_or_default(), None);
                self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), params));
            }
        }
        self.published = found;
    }
}
