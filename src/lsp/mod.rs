//! The language server. It reads through an overlay of unsaved text, and writes nothing.
//!
//! `project` has the open documents. Each is part of a `repository`, whose `clusters` are judged, or
//! has a `lone` check. `watch` tells them of changes on disk. The other modules answer the editor.

mod actions;
mod capabilities;
mod clusters;
mod completion;
mod cursor;
mod diagnostics;
mod home;
mod hover;
mod lone;
mod project;
mod protocol;
mod references;
mod rename;
mod repository;
mod shown;
mod transport;
mod watch;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use capabilities::paths_in;
use diagnostics::Published;
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LspNotificationMethod, LspRequestMethod, MessageType, RenameParams, ShowMessageParams,
    WorkspaceEdit,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use project::Project;
use serde_json::{Value as Json, from_value, json, to_value};

/// Not every editor tells of changes on disk, so the server looks for itself.
const LOOK_AROUND_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Server {
    project: Project,
    published: Published,
    /// It may be sent only once the editor says that it is initialized.
    request_to_watch: Option<Request>,
    /// What goes out with the next diagnostics.
    outbox: Vec<Message>,
    is_initialized: bool,
    is_shut_down: bool,
}

/// Why a request gets no result.
struct Refusal(ErrorCode, String);

impl From<serde_json::Error> for Refusal {
    fn from(fault: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, fault.to_string())
    }
}

impl Refusal {
    /// The editor shows the reason to its user.
    fn because(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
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
        let mut looked = Instant::now();
        loop {
            let patience = LOOK_AROUND_EVERY.saturating_sub(looked.elapsed());
            let first = match incoming.recv_timeout(patience) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            // Keystrokes that came during the last check get one check together.
            let mut waiting = VecDeque::from_iter(first);
            loop {
                waiting.extend(incoming.try_iter());
                match waiting.pop_front() {
                    Some(Ok(Message::Notification(note)))
                        if note.method == LspNotificationMethod::Exit.as_str() =>
                    {
                        return Ok(());
                    }
                    Some(Ok(Message::Notification(note))) => drop(self.notice(note)),
                    Some(Ok(Message::Request(request))) => {
                        let is_overtaken = waiting.iter().flatten().any(is_a_keystroke);
                        self.take_up(request, is_overtaken, output)?;
                    }
                    Some(Ok(Message::Response(_))) => {}
                    Some(Err(fault)) => transport::refuse(&fault, output)?,
                    None => break,
                }
            }
            self.publish(output)?;
            if looked.elapsed() >= LOOK_AROUND_EVERY {
                self.project.look_around();
                self.publish(output)?;
                looked = Instant::now();
            }
        }
    }

    /// Editors ask for quick fixes after each keystroke. Were each answered after a slow check of its
    /// own, those checks would pile up.
    fn take_up(
        &mut self,
        request: Request,
        is_overtaken: bool,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let is_about_a_text = request.method.starts_with("textDocument/");
        if is_overtaken && is_about_a_text && self.project.is_behind_the_typing() {
            let (code, message) = (ErrorCode::ContentModified, "the text has changed since");
            let refusal = Response::new_err(request.id, code as i32, message.to_owned());
            return Message::Response(refusal).write(output);
        }
        if request.method == LspRequestMethod::TextDocumentRename.as_str() {
            self.project.catch_up();
        }
        self.publish(output)?;
        Message::Response(self.respond(request)).write(output)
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
        self.outbox.drain(..).try_for_each(|message| message.write(output))
    }

    /// A notification has no answer, so a malformed one is dropped.
    fn notice(&mut self, note: Notification) -> serde_json::Result<()> {
        if !self.is_initialized {
            return Ok(());
        }
        let parameters = with_defaults(note.params);
        match LspNotificationMethod::from(note.method.as_str()) {
            LspNotificationMethod::Initialized => {
                self.outbox.extend(self.request_to_watch.take().map(Message::Request));
            }
            LspNotificationMethod::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document: opened } = from_value(parameters)?;
                // Once it is open, a change of its file on disk no longer counts.
                self.project.catch_up();
                self.project.set_text(&opened.uri.0, Some(opened.version.into()), opened.text);
            }
            LspNotificationMethod::TextDocumentDidChange => self.change(from_value(parameters)?),
            LspNotificationMethod::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = from_value(parameters)?;
                self.project.close(&text_document.uri.0);
            }
            LspNotificationMethod::TextDocumentDidSave => self.project.catch_up(),
            LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                paths_in(&parameters["changes"]).iter().for_each(|path| self.project.look_at(path));
            }
            LspNotificationMethod::WorkspaceDidChangeWorkspaceFolders => {
                let event = &parameters["event"];
                self.project
                    .change_folders(paths_in(&event["added"]), &paths_in(&event["removed"]));
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, changed: DidChangeTextDocumentParams) {
        let uri = &changed.text_document.text_document_identifier.uri.0;
        let Some(old) = self.project.text_of(uri) else { return };
        let text = changed.content_changes.into_iter().fold(old.to_owned(), protocol::after_change);
        self.project.set_text(uri, Some(changed.text_document.version.into()), text);
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let has_a_bug = || Refusal(ErrorCode::InternalError, "taintconv has a bug".to_owned());
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
        match answer.unwrap_or_else(|_| Err(has_a_bug())) {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn answer(&mut self, method: &str, parameters: Json) -> Result<Json, Refusal> {
        if self.is_shut_down {
            let message = "the server has been shut down".to_owned();
            return Err(Refusal(ErrorCode::InvalidRequest, message));
        }
        if !self.is_initialized && method != LspRequestMethod::Initialize.as_str() {
            let message = "send `initialize` first".to_owned();
            return Err(Refusal(ErrorCode::ServerNotInitialized, message));
        }
        let (project, parameters) = (&self.project, with_defaults(parameters));
        let result = match LspRequestMethod::from(method) {
            LspRequestMethod::Initialize => {
                self.is_initialized = true;
                self.project.change_folders(capabilities::editors_folders(&parameters), &[]);
                self.request_to_watch = capabilities::request_to_watch(&parameters);
                to_value(capabilities::introduction())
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
                to_value(hover::at(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentDefinition => {
                to_value(references::definition(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentReferences => {
                to_value(references::references(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentPrepareRename => {
                to_value(rename::prepare(project, &from_value(parameters)?))
            }
            LspRequestMethod::TextDocumentRename => {
                to_value(self.rename(&from_value(parameters)?)?)
            }
            _ => {
                let message = format!("there is no method {method}");
                return Err(Refusal(ErrorCode::MethodNotFound, message));
            }
        };
        Ok(result?)
    }

    fn rename(&mut self, request: &RenameParams) -> Result<WorkspaceEdit, Refusal> {
        let renamed = rename::rename(&self.project, request).map_err(Refusal::because)?;
        for message in renamed.remarks {
            let remark = ShowMessageParams { kind: MessageType::Info, message };
            let method = LspNotificationMethod::WindowShowMessage;
            self.outbox.push(Message::Notification(Notification::new(method.into(), remark)));
        }
        Ok(renamed.edit)
    }
}

fn is_a_keystroke(message: &Message) -> bool {
    let change = LspNotificationMethod::TextDocumentDidChange;
    matches!(message, Message::Notification(note) if note.method == change.as_str())
}

/// The protocol requires some fields that no answer depends on. A client that leaves them out, or
/// passes on another server's odd diagnostics, is still served.
fn with_defaults(mut parameters: Json) -> Json {
    let wants_declarations = parameters["context"]["includeDeclaration"] != false;
    let Some(fields) = parameters.as_object_mut() else { return parameters };
    let context = json!({"diagnostics": [], "includeDeclaration": wants_declarations});
    fields.insert("context".to_owned(), context);
    if let Some(document) = fields.get_mut("textDocument").and_then(Json::as_object_mut) {
        document.insert("languageId".to_owned(), "".into());
        if document.get("version").is_none_or(Json::is_null) {
            document.insert("version".to_owned(), 0.into());
        }
    }
    parameters
}
