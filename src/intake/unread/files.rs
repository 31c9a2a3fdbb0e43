//! Whole files that are not read: programs, templates, and what lies beside a Terraform root.

use std::sync::Arc;

use crate::base::findings::{Concern, Unread};
use crate::base::signs;
use crate::base::source::{Source, Span};
use crate::helm::sources::RENDER_HELMFILE;
use crate::intake::file_kind::FileKind;

/// What to call a file that is not read, and how to get it read.
fn describe(kind: FileKind) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        FileKind::Template
        | FileKind::Data
        | FileKind::TerraformCode
        | FileKind::TerraformVariables => (
            "a template",
            "render it, and pipe the result in, as in: helm template CHART | taintconv check POOLS -",
        ),
        FileKind::Bicep => (
            "a Bicep file",
            "pipe in its ARM template: az bicep build --stdout --file FILE | taintconv validate -",
        ),
        FileKind::Program => (
            "a program, such as one for Pulumi or a CDK",
            "pipe in its output, such as that of `cdk synth` or `cdk8s synth --stdout`, or the running cluster: kubectl get nodes,pods -A -o json",
        ),
        FileKind::ConfigLanguage => (
            "a file in a configuration language that is not read",
            "export it as YAML or JSON, and pipe that in",
        ),
        FileKind::Jsonnet | FileKind::JsonnetLibrary => (
            "Jsonnet that was not evaluated",
            "name the .jsonnet file as an input, with the --ext-str and --jpath that it needs",
        ),
        FileKind::Hcl | FileKind::TerragruntUnit => (
            "an HCL file that no Terragrunt unit reads",
            "pipe in the plan: terragrunt show -json PLAN | taintconv validate -",
        ),
        FileKind::Shell | FileKind::OtherScript => (
            "a script that was not followed",
            "pass it as an argument: taintconv then reads its commands, or says why it cannot",
        ),
        FileKind::Unknown => (
            "a file of an unknown kind",
            "if it is YAML, JSON or a script, name it as an input; otherwise pipe in its output",
        ),
        FileKind::NotDeployed => return None,
    })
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
    if source.name.contains("helmfile") && is_template(&source.text) {
        return with_a_sign(source, "a helmfile's template", RENDER_HELMFILE);
    }
    let kind = FileKind::of(&source.name);
    let (what, remedy) = describe(kind)?;
    let may_hold_commands =
        matches!(kind, FileKind::Shell | FileKind::OtherScript | FileKind::Unknown);
    match with_a_sign(source, what, remedy) {
        None if may_hold_commands => super::commands::of_installer_in(source),
        sign => sign,
    }
}

pub(crate) fn of_template(source: &Arc<Source>) -> Option<Unread> {
    let (what, remedy) = describe(FileKind::Template)?;
    with_a_sign(source, what, remedy)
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

pub(crate) fn of_unused_variables(source: &Arc<Source>) -> Option<Unread> {
    with_a_sign(
        source,
        "a tfvars file that no cluster uses",
        "list it under a cluster's `varFiles` in taintconv.yaml",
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
