// The documents that the server is told about.

import type { TextDocumentFilter } from "vscode-languageclient/node";

const LANGUAGES = ["yaml", "json", "shellscript", "terraform", "terraform-vars", "jsonnet"];

// Many of these have no language until another extension gives them one. See src/intake/file_kind.rs.
const DATA_AND_CODE = "yaml,yml,json,jsonnet,libsonnet,sh,bash,tf,tofu,tfvars,hcl";
const TEMPLATES = "tpl,tmpl,tftpl,gotmpl,j2,jinja,jinja2,erb,template,envsubst,in";
const PATTERNS = [`**/*.{${DATA_AND_CODE},${TEMPLATES}}`, "**/Kustomization"];

export const DOCUMENTS = [
  ...LANGUAGES.map((language) => ({ scheme: "file", language })),
  ...PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
] satisfies TextDocumentFilter[];
