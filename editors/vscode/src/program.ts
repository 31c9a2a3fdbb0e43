// Which taintconv to run. Every answer is an absolute path, so the working directory never picks one.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

const NAME = "taintconv";
const VERSION_TIMEOUT_MS = 20_000;

export interface Places {
  /** The value of `taintconv.path`. */
  setting: string;
  extensionFolder: string;
  /** The workspace's first folder, but only if the workspace is trusted. */
  trustedFolder: string | undefined;
}

export interface Program {
  command: string;
  cwd: string;
  version: string;
}

/** Throws an error whose message tells the user what to do. */
export async function findProgram(places: Places): Promise<Program> {
  const command = places.setting ? fromSetting(places) : bundledOrOnPath(places);
  // A version manager's shim obeys files in its working directory.
  const cwd = places.trustedFolder ?? places.extensionFolder;
  try {
    return { command, cwd, version: await versionOf(command, cwd) };
  } catch (cause) {
    const remedy = places.setting
      ? "Correct the setting taintconv.path, or clear it."
      : "Install taintconv again, or give its path in the setting taintconv.path.";
    throw new Error(`${command} does not run as taintconv. ${remedy}`, { cause });
  }
}

function bundledOrOnPath({ extensionFolder }: Places): string {
  const found = findIn([path.join(extensionFolder, "server"), ...foldersOnPath()], NAME);
  if (found === undefined) {
    throw new Error(
      "The taintconv program was not found. Install it on PATH, or give its path in the setting taintconv.path.",
    );
  }
  return found;
}

function fromSetting({ setting, trustedFolder }: Places): string {
  const named = setting.replace(/^~(?=[/\\])/, homedir);
  if (named === path.basename(named)) {
    return findIn(foldersOnPath(), named) ?? refuse(setting, "is not on PATH. Correct it, or clear it.");
  }
  const start = path.isAbsolute(named) ? "" : trustedFolder;
  if (start === undefined) {
    refuse(setting, "is relative, and no trusted folder is open. Give an absolute path, or trust the folder.");
  }
  const file = path.resolve(start, named);
  return findIn([path.dirname(file)], path.basename(file)) ?? refuse(file, "does not exist. Correct it, or clear it.");
}

function refuse(value: string, fault: string): never {
  throw new Error(`The setting taintconv.path names ${value}, which ${fault}`);
}

/** A relative entry, such as `.` or an empty one, could lead into the workspace. */
function foldersOnPath(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

function findIn(folders: string[], name: string): string | undefined {
  const fileName = process.platform === "win32" && !path.extname(name) ? `${name}.exe` : name;
  return folders.map((folder) => path.join(folder, fileName)).find((file) => existsSync(file));
}

/** Asking first turns a wrong program into one message, where the language client would retry and give several. */
async function versionOf(command: string, cwd: string): Promise<string> {
  const { stdout } = await promisify(execFile)(command, ["--version"], { cwd, timeout: VERSION_TIMEOUT_MS });
  if (!stdout.startsWith(`${NAME} `)) {
    throw new Error(`--version printed ${JSON.stringify(stdout)}`);
  }
  return stdout.trim();
}
