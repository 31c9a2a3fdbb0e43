// Gathers the extension's files in a temporary folder, and packs them as a .vsix.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const USAGE = "npm run package -- [--binary PATH --target VSCE_TARGET] [--out FILE]";
const EXTENSION = path.dirname(import.meta.dirname);
const REPOSITORY = path.join(EXTENSION, "../..");

/** @param {string[]} parts */
function read(...parts) {
  return fs.readFileSync(path.join(...parts), "utf8");
}

function crateVersion() {
  const version = /^version = "(.+)"/m.exec(read(REPOSITORY, "Cargo.toml"))?.[1];
  if (version === undefined) {
    throw new Error("Cargo.toml gives no version");
  }
  return version;
}

/**
 * The names that `taintconv schema --install` suggests, such as `pools.yaml` and `*.eks.yaml`, are used by other tools' files too.
 * So a schema is registered only for a name that asks for it, such as `gpu.taintconv-eks.json`.
 * @param {"json" | "yaml"} ending
 */
function schemasByName(ending) {
  return fs.readdirSync(path.join(REPOSITORY, "schemas")).map((file) => ({
    fileMatch: `*.taintconv-${path.basename(file, ".schema.json")}.${ending}`,
    url: `./schemas/${file}`,
  }));
}

/** @param {string} stage */
function writeManifest(stage) {
  const manifest = JSON.parse(read(EXTENSION, "package.json"));
  manifest.version = crateVersion();
  manifest.contributes.jsonValidation = schemasByName("json");
  manifest.contributes.yamlValidation.push(...schemasByName("yaml"));
  fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify(manifest, null, 2));
  // vsce warns without this file, though the folder holds only what is to be packed.
  fs.writeFileSync(path.join(stage, ".vscodeignore"), "");
}

/**
 * Writes extension.js, and the licences of the libraries in it.
 * @param {string} stage
 */
async function bundle(stage) {
  const { metafile } = await build({
    absWorkingDir: EXTENSION,
    entryPoints: ["src/extension.ts"],
    outfile: path.join(stage, "extension.js"),
    bundle: true,
    minify: true,
    keepNames: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
    metafile: true,
  });
  const libraries = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(libraries)].map((library) => {
    const licence = fs.readdirSync(path.join(EXTENSION, library)).find((file) => /^licen[cs]e/i.test(file));
    if (licence === undefined) {
      throw new Error(`${library} has no licence file`);
    }
    return `${path.basename(library)}\n\n${read(EXTENSION, library, licence)}`;
  });
  fs.writeFileSync(path.join(stage, "ThirdPartyNotices.txt"), notices.join("\n\n"));
}

/**
 * @param {string} stage
 * @param {string} binary
 * @param {string} target
 */
function addServer(stage, binary, target) {
  const file = path.join(stage, "server", target.startsWith("win32") ? "taintconv.exe" : "taintconv");
  fs.cpSync(binary, file, { dereference: true });
  fs.chmodSync(file, 0o755);
}

/** @param {string} stage */
async function pack(stage) {
  const { binary, target, out } = parseArgs({
    options: { binary: { type: "string" }, target: { type: "string" }, out: { type: "string" } },
  }).values;
  // npm runs a script in the extension's folder, and the user's paths start where the user is.
  const userFolder = process.env.INIT_CWD ?? ".";
  if (binary && target) {
    addServer(stage, path.resolve(userFolder, binary), target);
  } else if (binary !== undefined || target !== undefined) {
    throw new Error("--binary and --target go together, since a binary runs on one platform");
  }
  await bundle(stage);
  writeManifest(stage);
  fs.cpSync(path.join(REPOSITORY, "schemas"), path.join(stage, "schemas"), { recursive: true });
  fs.cpSync(path.join(REPOSITORY, "LICENSE"), path.join(stage, "LICENSE"));
  fs.cpSync(path.join(EXTENSION, "README.md"), path.join(stage, "README.md"));

  // Given a folder, vsce names the file after the version and the target.
  const packagePath = out ? path.resolve(userFolder, out) : EXTENSION;
  fs.mkdirSync(path.dirname(packagePath), { recursive: true });
  await createVSIX({ cwd: stage, packagePath, target, dependencies: false, allowMissingRepository: true });
}

const stage = fs.mkdtempSync(path.join(tmpdir(), "taintconv-vsix-"));
try {
  await pack(stage);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}\nusage: ${USAGE}`);
  process.exitCode = 1;
} finally {
  fs.rmSync(stage, { recursive: true });
}
