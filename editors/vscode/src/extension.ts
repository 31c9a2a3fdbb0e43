// When the server starts and restarts.

import * as vscode from "vscode";

import { DOCUMENTS } from "./documents";
import { Server } from "./server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  function restart(): Promise<void> {
    server ??= new Server(context.extensionPath);
    return server.restart();
  }

  // A window that shows no file of ours runs no server, and is not told that there is none.
  function startFor(document: vscode.TextDocument): void {
    if (server === undefined && vscode.languages.match(DOCUMENTS, document) > 0) {
      void restart();
    }
  }

  context.subscriptions.push(
    vscode.commands.registerCommand("taintconv.restart", restart),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("taintconv.path")) {
        void server?.restart();
      }
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
