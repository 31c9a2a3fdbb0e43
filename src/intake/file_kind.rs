//! What a file's name says of its contents. Every search sorts files by this one table.

use std::path::Path;

use crate::base::system::file_name;
use crate::languages::kustomize;
use crate::languages::terraform;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// YAML or JSON.
    Data,
    Jsonnet,
    Shell,
    TerraformCode,
    TerraformVariables,
    TerragruntUnit,
    Template,
    Bicep,
    Program,
    ConfigLanguage,
    JsonnetLibrary,
    Hcl,
    OtherScript,
    /// Prose, pictures, data sets, logs and old copies. Nothing is deployed from one.
    NotDeployed,
    /// It may be anything, so it is looked through like a template.
    Unknown,
}

/// How names end, in lowercase.
const ENDINGS: [(FileKind, &[&str]); 11] = [
    (FileKind::Data, &[".yaml", ".yml", ".json"]),
    (FileKind::Jsonnet, &[".jsonnet"]),
    (FileKind::Shell, &[".sh", ".bash"]),
    (
        FileKind::Template,
        &[
            ".tpl",
            ".tmpl",
            ".tftpl",
            ".gotmpl",
            ".j2",
            ".jinja",
            ".jinja2",
            ".erb",
            ".template",
            ".envsubst",
            ".in",
        ],
    ),
    (FileKind::Bicep, &[".bicep", ".bicepparam"]),
    (
        FileKind::Program,
        &[
            ".py", ".ts", ".js", ".mjs", ".go", ".cs", ".fs", ".java", ".kt", ".rb", ".star",
            "tiltfile",
        ],
    ),
    (FileKind::ConfigLanguage, &[".cue", ".nix", ".pkl", ".dhall", ".k", ".toml"]),
    (FileKind::JsonnetLibrary, &[".libsonnet"]),
    (FileKind::Hcl, &[".hcl"]),
    (FileKind::OtherScript, &[".zsh", ".ps1", ".mk", "makefile"]),
    (
        FileKind::NotDeployed,
        &[
            ".md",
            ".mdx",
            ".markdown",
            ".rst",
            ".adoc",
            ".txt",
            ".html",
            ".htm",
            ".css",
            ".scss",
            ".pdf",
            ".ipynb",
            "readme",
            "license",
            "changelog",
            ".png",
            ".jpg",
            ".jpeg",
            ".gif",
            ".svg",
            ".ico",
            ".webp",
            ".mp4",
            ".woff",
            ".woff2",
            ".ttf",
            ".drawio",
            ".excalidraw",
            ".zip",
            ".gz",
            ".tgz",
            ".tar",
            ".jar",
            ".whl",
            ".csv",
            ".tsv",
            ".parquet",
            ".sql",
            ".jsonl",
            ".log",
            ".out",
            ".lock",
            ".sum",
            ".map",
            ".snap",
            ".golden",
            ".tfstate",
            ".backup",
            ".bak",
            ".orig",
            ".old",
            ".rej",
            ".diff",
            ".disabled",
            ".example",
            ".sample",
            "~",
        ],
    ),
];

impl FileKind {
    pub fn of(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if terraform::is_module_file(path) {
            return Self::TerraformCode;
        } else if terraform::is_variables_file(path) {
            return Self::TerraformVariables;
        } else if terraform::is_unit_file(path) {
            return Self::TerragruntUnit;
        } else if kustomize::has_its_name(path) {
            return Self::Data;
        } else if path.ends_with(crate::helm::OWN_DESCRIPTION) {
            // It is read with its chart, and its defaults are no values of a release.
            return Self::Unknown;
        }
        let name = file_name(path).to_ascii_lowercase();
        let row =
            ENDINGS.iter().find(|(_, endings)| endings.iter().any(|ending| name.ends_with(ending)));
        row.map_or(Self::Unknown, |(kind, _)| *kind)
    }

    /// Whether a search reads such a file by itself.
    pub fn is_read(self) -> bool {
        matches!(self, Self::Data | Self::Jsonnet | Self::Shell | Self::TerraformVariables)
    }

    pub fn is_terraform(self) -> bool {
        matches!(self, Self::TerraformCode | Self::TerraformVariables | Self::TerragruntUnit)
    }

    /// Whether it is in a language that no reader takes, even if the user names it.
    pub fn is_a_program(self) -> bool {
        matches!(self, Self::Bicep | Self::Program | Self::ConfigLanguage)
    }
}
