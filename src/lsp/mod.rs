//! The language server. It reads through an overlay of unsaved text, and writes and runs nothing.

mod actions;
mod completion;
mod diagnostics;
mod navigation;
mod project;
mod protocol;
mod transport;

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use diagnostics::Published;
use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CodeActionProvider, CompletionOptions, DefinitionProvider,
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    HoverProvider, InitializeResult, LspNotificationMethod, LspRequestMethod, PositionEncodingKind,
    Save, ServerCapabilities, ServerInfo, TextDocumentSync, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use project::Project;
use serde_json::{Value as Json, from_value, json, to_value};

/// Not every editor tells of changes on disk, so an idle server looks for itself.
const LOOK_AT_THE_DISK_AFTER: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Server {
    project: Project,
    published: Published,
    is_initialized: bool,
    is_shut_down: bool,
}

/// Returns whether the editor ended the session in good order.
pub(crate) fn serve(input: impl BufRead + Send + 'static, output: &mut impl Write) -> bool {
    let mut server = Server::default();
    server.run(input, output).is_ok() && server.is_shut_down
}

impl Server {
    fn run(
        &mut self,
        input: impl BufRead + Send + 'static,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let incoming = transport::listen(input);
        loop {
            let first = match incoming.recv_timeout(LOOK_AT_THE_DISK_AFTER) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            if first.is_none() {
                self.project.look_at_the_disk();
            }
            // Keystrokes that came during the last check get one check together.
            for message in first.into_iter().chain(incoming.try_iter()) {
                match message {
                    Ok(Message::Notification(note))
                        if note.method == LspNotificationMethod::Exit.as_str() =>
                    {
                        return Ok(());
                    }
                    Ok(Message::Notification(note)) => drop(self.notice(note)),
                    Ok(Message::Request(request)) => {
                        self.publish(output)?;
                        Message::Response(self.respond(request)).write(output)?;
                    }
                    Ok(Message::Response(_)) => {}
                    Err(fault) => transport::refuse(&fault, output)?,
                }
            }
            self.publish(output)?;
        }
    }

    fn publish(&mut self, output: &mut impl Write) -> io::Result<()> {
        // A fault of ours on one text must not end the editor's session.
        let work = || {
            if self.project.refresh() { self.published.update(&self.project) } else { Vec::new() }
        };
        for parameters in catch_unwind(AssertUnwindSafe(work)).unwrap_or_default() {
            let method = LspNotificationMethod::TextDocumentPublishDiagnostics;
            Message::Notification(Notification::new(method.into(), parameters)).write(output)?;
        }
        Ok(())
    }

    /// A notification has no answer, so a malformed one is dropped.
    fn notice(&mut self, note: Notification) -> serde_json::Result<()> {
        if !self.is_initialized {
            return Ok(());
        }
        let parameters = with_defaults(note.params);
        match LspNotificationMethod::from(note.method.as_str()) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document: opened } = from_value(parameters)?;
                self.project.open(&opened.uri.0, Some(opened.version.into()), opened.text);
            }
            LspNotificationMethod::TextDocumentDidChange => self.change(from_value(parameters)?),
            LspNotificationMethod::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = from_value(parameters)?;
                self.project.close(&text_document.uri.0);
            }
            LspNotificationMethod::TextDocumentDidSave
            | LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                self.project.look_at_the_disk()
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, changed: DidChangeTextDocumentParams) {
        let uri = &changed.text_document.text_document_identifier.uri.0;
        let Some(old) = self.project.text_of(uri) else { return };
        let text = changed.content_changes.into_iter().fold(old.to_owned(), protocol::after_change);
        self.project.open(uri, Some(changed.text_document.version.into()), text);
    }

    fn respond(&mut self, request: Request) -> Response {
        let refusal = |code: ErrorCode, message: String| {
            Response::new_err(request.id.clone(), code as i32, message)
        };
        if self.is_shut_down {
            return refusal(ErrorCode::InvalidRequest, "the server has been shut down".to_owned());
        }
        if !self.is_initialized && request.method != LspRequestMethod::Initialize.as_str() {
            return refusal(ErrorCode::ServerNotInitialized, "send `initialize` first".to_owned());
        }
        match catch_unwind(AssertUnwindSafe(|| {
            self.answer(&request.method, request.params.clone())
        })) {
            Ok(Ok(Some(result))) => Response::new_ok(request.id.clone(), result),
            Ok(Ok(None)) => {
                refusal(ErrorCode::MethodNotFound, format!("there is no method {}", request.method))
            }
            Ok(Err(fault)) => refusal(ErrorCode::InvalidParams, fault.to_string()),
            Err(_) => refusal(ErrorCode::InternalError, "taintconv has a bug".to_owned()),
        }
    }

    fn answer(&mut self, method: &str, parameters: Json) -> serde_json::Result<Option<Json>> {
        let (project, parameters) = (&self.project, with_defaults(parameters));
        let result = match LspRequestMethod::from(method) {
            LspRequestMethod::Initialize => {
                self.is_initialized = true;
                to_value(introduction())
            }
            LspRequestMethod::Shutdown => {
                self.is_shut_down = true;
                Ok(Json::Null)
            }
            LspRequestMethod::TextDocumentCodeAction => {
                to_value(actions::at(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentCompletion => {
                to_value(completion::at(project, &from_value(parameters)?).unwrap_or_default())
            }
            LspRequestMethod::TextDocumentHover => {
                to_value(navigation::hover(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentDefinition => {
                to_value(navigation::definition(project, &from_value(parameters)?))
            }
            _ => return Ok(None),
        };
        result.map(Some)
    }
}

/// The protocol requires some fields that no answer depends on. A client that leaves them out, or
/// passes on another server's odd diagnostics, is still served.
fn with_defaults(mut parameters: Json) -> Json {
    let Some(fields) = parameters.as_object_mut() else { return parameters };
    fields.insert("context".to_owned(), json!({"diagnostics": []}));
    if let Some(document) = fields.get_mut("textDocument").and_then(Json::as_object_mut) {
        document.insert("languageId".to_owned(), "".into());
        if document.get("version").is_none_or(Json::is_null) {
            document.insert("version".to_owned(), 0.into());
        }
    }
    parameters
}

fn introduction() -> InitializeResult {
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(TextDocumentSync::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            save: Some(Save::Bool(true)),
            ..TextDocumentSyncOptions::default()
        })),
        code_action_provider: Some(CodeActionProvider::CodeActionOptions(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QuickFix]),
            ..CodeActionOptions::default()
        })),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some([":", "\"", " "].map(str::to_owned).to_vec()),
            ..CompletionOptions::default()
        }),
        hover_provider: Some(HoverProvider::Bool(true)),
        definition_provider: Some(DefinitionProvider::Bool(true)),
        ..ServerCapabilities::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "taintconv".to_owned(), version }),
    }
}
