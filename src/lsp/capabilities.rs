//! What the server and the editor tell each other at the start.

use std::path::PathBuf;

use gen_lsp_types::{
    ChangeNotifications, CodeActionKind, CodeActionOptions, CodeActionProvider, CompletionOptions,
    DefinitionProvider, HoverProvider, InitializeResult, LspNotificationMethod, LspRequestMethod,
    PositionEncodingKind, ReferencesProvider, RenameOptions, RenameProvider, Save,
    ServerCapabilities, ServerInfo, TextDocumentSync, TextDocumentSyncKind,
    TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use lsp_server::Request;
use serde_json::{Value as Json, json};

use super::protocol::path_of;

pub(super) fn introduction() -> InitializeResult {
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
        references_provider: Some(ReferencesProvider::Bool(true)),
        rename_provider: Some(RenameProvider::RenameOptions(RenameOptions {
            prepare_provider: Some(true),
            ..RenameOptions::default()
        })),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(ChangeNotifications::Bool(true)),
            }),
            ..WorkspaceOptions::default()
        }),
        ..ServerCapabilities::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "taintconv".to_owned(), version }),
    }
}

/// From the parameters of `initialize`. An older editor names only one.
pub(super) fn editors_folders(parameters: &Json) -> Vec<PathBuf> {
    let mut folders = paths_in(&parameters["workspaceFolders"]);
    if folders.is_empty() {
        folders.extend(parameters["rootUri"].as_str().and_then(path_of));
    }
    folders
}

/// Of a list of objects that each have a `uri`.
pub(super) fn paths_in(list: &Json) -> Vec<PathBuf> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(|each| path_of(each["uri"].as_str()?))
        .collect()
}

/// Asks to hear of changes on disk, if the parameters of `initialize` offer that.
pub(super) fn request_to_watch(parameters: &Json) -> Option<Request> {
    let offer = &parameters["capabilities"]["workspace"]["didChangeWatchedFiles"];
    let registration = json!({
        "id": "watch",
        "method": LspNotificationMethod::WorkspaceDidChangeWatchedFiles.as_str(),
        "registerOptions": {"watchers": [{"globPattern": "**/*"}]},
    });
    let method = LspRequestMethod::ClientRegisterCapability.as_str().to_owned();
    (offer["dynamicRegistration"] == true).then(|| {
        Request::new("watch".to_owned().into(), method, json!({"registrations": [registration]}))
    })
}
