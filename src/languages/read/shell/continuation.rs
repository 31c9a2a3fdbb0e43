//! Lines that were meant to continue a command, and do not. The command then runs without them.

use crate::base::findings::{Finding, Rule, Severity};
use crate::base::source::{ShellCommand, Span, Value};
use crate::languages::read::looks_like_taint;

const TOOLS: [&str; 7] = ["gcloud", "az", "aws", "kubectl", "eksctl", "kubelet", "bootstrap.sh"];

/// Takes such lines out, and gives a finding for each command that has lost some.
pub(super) fn take_strays(commands: &mut Vec<ShellCommand>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    // The command that the next line could continue, and where the last line of it ends.
    let mut open: Option<(Span, Span)> = None;
    commands.retain(|command| {
        let end = command.words.last().map(|word| written(word).end()).unwrap_or_default();
        let first = command.words[0].partial_text();
        let is_an_argument = first.starts_with("--") || looks_like_taint(&first);
        match open.take() {
            Some((start, previous)) if is_an_argument && follows(&previous, &command.span) => {
                findings.push(stray(command, &start));
                open = Some((start, end));
                false
            }
            _ => {
                let is_a_tool = TOOLS.contains(&first.rsplit('/').next().unwrap_or_default());
                open = is_a_tool.then(|| (command.span.clone(), end));
                true
            }
        }
    });
    findings
}

fn written(word: &Value) -> &Span {
    &word.known_part().unwrap_or(word).span
}

/// Whether `next` starts a later line, with no blank line between.
fn follows(previous: &Span, next: &Span) -> bool {
    let between = || next.source()?.text.get(previous.range()?.end..next.range()?.start);
    between().is_some_and(|text| {
        let lines: Vec<&str> = text.split('\n').collect();
        lines.len() > 1 && lines[1..lines.len() - 1].iter().all(|line| !line.trim().is_empty())
    })
}

fn stray(line: &ShellCommand, command: &Span) -> Finding {
    let is_about_placement = |word: &Value| {
        let text = word.partial_text();
        text.contains("taint") || text.contains("label") || looks_like_taint(&text)
    };
    let severity =
        if line.words.iter().any(is_about_placement) { Severity::Error } else { Severity::Warning };
    Finding::new(
        Rule::MisplacedKey,
        &line.span,
        "this line is not part of the command above, which runs without it",
    )
    .with_related(command, "the command")
    .with_help("end each line of the command with `\\`, with no space or comment after it")
    .with_severity(severity)
}
