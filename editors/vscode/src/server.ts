// The one language server of a window.

import { inspect } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { DOCUMENTS } from "./documents";
import { findProgram } from "./program";

export class Server {
  private readonly log = vscode.window.createOutputChannel("taintconv", { log: true });
  private client: LanguageClient | undefined;
  /** A client cannot be stopped while it starts, so each step waits for the one before. */
  private lastStep = Promise.resolve();

  constructor(private readonly extensionFolder: string) {}

  restart(): Promise<void> {
    this.lastStep = this.lastStep
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void this.report(error));
    return this.lastStep;
  }

  async dispose(): Promise<void> {
    await this.lastStep;
    await this.stop();
    this.log.dispose();
  }

  private async start(): Promise<void> {
    const { isTrusted, workspaceFolders } = vscode.workspace;
    // VS Code hides an untrusted workspace's value: see `restrictedConfigurations` in package.json.
    const setting = vscode.workspace.getConfiguration("taintconv").get<unknown>("path") ?? "";
    if (typeof setting !== "string") {
      throw new Error("The setting taintconv.path must be one string. Correct it, or clear it.");
    }
    const { command, cwd, version } = await findProgram({
      setting,
      extensionFolder: this.extensionFolder,
      trustedFolder: isTrusted ? workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
    this.log.info(`Starting ${version} from ${command}`);
    this.client = new LanguageClient(
      "taintconv",
      { command, args: ["lsp"], options: { cwd } },
      { documentSelector: DOCUMENTS, outputChannel: this.log },
    );
    await this.client.start();
  }

  private async stop(): Promise<void> {
    try {
      await this.client?.dispose();
    } catch (error) {
      // The client kills a server that does not answer, so the next one can still start.
      this.log.warn(inspect(error));
    }
    this.client = undefined;
  }

  private async report(error: unknown): Promise<void> {
    this.log.error(inspect(error));
    const message = error instanceof Error ? error.message : String(error);
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again", "Show Log");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "taintconv.path");
    } else if (choice === "Try Again") {
      await this.restart();
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}
