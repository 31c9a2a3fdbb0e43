//! Whole files that are not read: programs, templates, and what lies beside a Terraform root.

use std::path::Path;
use std::sync::Arc;

use super::signs;
use crate::base::findings::{Concern, Unread};
use crate::base::source::{Source, Span};

/// Files of one language: how their names end, what to call them, and how to get them read.
struct Language {
    endings: &'static [&'static str],
    what: &'static str,
    remedy: &'static str,
}

const TEMPLATE: Language = Language {
    endings: &[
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
    what: "a template",
    remedy: "render it, and pipe the result in, as in: helm template CHART | taintconv check POOLS -",
};

const LANGUAGES: [Language; 8] = [
    TEMPLATE,
    Language {
        endings: &[".bicep", ".bicepparam"],
        what: "a Bicep file",
        remedy: "pipe in its ARM template: az bicep build --stdout --file FILE | taintconv validate -",
    },
    Language {
        endings: &[
            ".py", ".ts", ".js", ".mjs", ".go", ".cs", ".fs", ".java", ".kt", ".rb", ".star",
            "tiltfile",
        ],
        what: "a program, such as one for Pulumi or a CDK",
        remedy: "pipe in what it makes, as from `cdk synth` or `cdk8s synth --stdout`, or what runs: kubectl get nodes,pods -A -o json",
    },
    Language {
        endings: &[".cue", ".nix", ".pkl", ".dhall", ".k", ".toml"],
        what: "a file in a configuration language that is not read",
        remedy: "export it as YAML or JSON, and pipe that in",
    },
    Language {
        endings: &[".jsonnet", ".libsonnet"],
        what: "Jsonnet that was not evaluated",
        remedy: "name the .jsonnet file as an input, with the --ext-str and --jpath that it needs",
    },
    Language {
        endings: &[".hcl"],
        what: "an HCL file that no Terragrunt unit reads",
        remedy: "pipe in the plan: terragrunt show -json PLAN | taintconv validate -",
    },
    Language {
        endings: &[".sh", ".bash", ".zsh", ".ps1", ".mk", "makefile"],
        what: "a script that was not followed",
        remedy: "name it as an input, which reads its commands or says what is in the way",
    },
    Language { endings: &[".yaml", ".yml", ".json", ".tf"], ..TEMPLATE },
];

fn language_of(name: &str) -> Option<&'static Language> {
    let name = name.to_ascii_lowercase();
    LANGUAGES.iter().find(|language| language.endings.iter().any(|ending| name.ends_with(ending)))
}

/// Whether the file is worth a look. Prose and pictures are not.
pub(crate) fn may_be_a_program(path: &Path) -> bool {
    language_of(&path.to_string_lossy()).is_some()
}

/// Whether text that fails to parse has a template engine's marks, which would explain that.
pub(crate) fn is_template(text: &str) -> bool {
    let has_marks = |line: &str| {
        let is_directive = line.trim_start().starts_with("${")
            || line.contains("%{")
            || line.contains("{%")
            || line.contains("<%");
        is_directive
            || line.split_once("{{").is_some_and(|(_, rest)| rest.contains("}}"))
            || (line.contains("${") && line.contains(['[', ',']))
    };
    text.lines().any(has_marks)
}

pub(crate) fn of_program(source: &Arc<Source>) -> Option<Unread> {
    let language = language_of(&source.name)?;
    with_a_sign(source, language.what, language.remedy)
}

pub(crate) fn of_template(source: &Arc<Source>) -> Option<Unread> {
    with_a_sign(source, TEMPLATE.what, TEMPLATE.remedy)
}

pub(crate) fn of_file_beside_a_root(source: &Arc<Source>) -> Option<Unread> {
    if ["openAPIV3Schema", "json-schema.org/"].iter().any(|mark| source.text.contains(mark)) {
        return None;
    }
    with_a_sign(
        source,
        "a file beside or below a Terraform root",
        "pass --recursive to read it, or name it as an input",
    )
}

pub(crate) fn of_locked_file(name: &str) -> Unread {
    Unread::new(
        Concern::Pods,
        "a file that git-crypt has locked",
        &Span::file_named(name),
        "run `git-crypt unlock`",
    )
}

fn with_a_sign(source: &Arc<Source>, what: &str, remedy: &str) -> Option<Unread> {
    if super::is_our_own(&Span::whole(source)) {
        return None;
    }
    let sign = signs::in_text(&source.text)?;
    Some(Unread::new(sign.concern, what, &Span::new(source, sign.place), remedy))
}

/// For a file beside those of a release. It counts if it places pods, or configures a hub's users.
pub(crate) fn of_unused_values(source: &Arc<Source>) -> Option<Unread> {
    let has_line = |start: &str| source.text.lines().any(|line| line.starts_with(start));
    if has_line("kind:") || super::is_our_own(&Span::whole(source)) {
        return None;
    }
    let placement = signs::in_text(&source.text)
        .filter(|sign| sign.concern == Concern::Placement)
        .map(|sign| sign.place);
    let users = source
        .text
        .find("singleuser:")
        .filter(|_| !has_line("sops:"))
        .map(|start| start..start + "singleuser".len());
    let remedy = "list it under a release in taintconv.yaml, or remove it";
    Some(Unread::new(
        Concern::Pods,
        "a values file that no release uses",
        &Span::new(source, placement.or(users)?),
        remedy,
    ))
}
