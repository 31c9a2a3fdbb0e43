//! Commands that no codec took.

use std::sync::Arc;

use super::data::{LIVE_NODES, LIVE_PODS};
use crate::base::findings::{Concern, Unread};
use crate::base::signs;
use crate::base::source::{ShellCommand, Source, Span, Value};

/// The words by which a command makes pools. They stand in this order, with any others between.
const POOL_MAKERS: [&[&str]; 7] = [
    &["eksctl", "create", "nodegroup"],
    &["doctl", "node-pool", "create"],
    &["rosa", "create", "machinepool"],
    &["kops", "create", "ig"],
    &["kops", "create", "instancegroup"],
    &["oci", "node-pool", "create"],
    &["scw", "pool", "create"],
];

const INSTALLERS: [&[&str]; 2] = [&["helm", "install"], &["helm", "upgrade"]];

const INSTALLS: &str = "a command that installs a Helm chart";
const GIVE_ITS_VALUES: &str = "pass the chart's values with -f, or run `helm template` with the same arguments and pipe in the result";

/// Their arguments are for people, or for a search.
const TALKERS: [&str; 7] = ["echo", "printf", "grep", "jq", "yq", "sed", "awk"];

pub(super) fn examine(command: &ShellCommand) -> Option<Unread> {
    let words: Vec<String> = command.words.iter().map(Value::partial_text).collect();
    if TALKERS.contains(&words.first()?.as_str()) || has_in_order(&words, &["kubectl", "get"]) {
        return None;
    }
    let is_any_of =
        |patterns: &[&[&str]]| patterns.iter().any(|pattern| has_in_order(&words, pattern));
    let stated = signs::in_text(&words.join(" ")).map(|sign| sign.concern);
    let (concern, what, remedy) = if is_any_of(&INSTALLERS) {
        (stated.unwrap_or(Concern::Pods), INSTALLS, GIVE_ITS_VALUES)
    } else if is_any_of(&POOL_MAKERS) || stated == Some(Concern::Pools) {
        (Concern::Pools, "a command that makes or taints pools", LIVE_NODES)
    } else {
        (stated?, "a command that places pods", LIVE_PODS)
    };
    Some(Unread::new(concern, what, &command.span, remedy))
}

/// For a Makefile or the like, whose commands are not followed.
pub(super) fn of_installer_in(source: &Arc<Source>) -> Option<Unread> {
    let text = &source.text;
    let is_in_a_comment =
        |start: usize| text[..start].rsplit('\n').next().is_some_and(|line| line.contains('#'));
    let commands = INSTALLERS.map(|words| words.join(" "));
    let mut found = commands.iter().flat_map(|words| text.match_indices(words.as_str()));
    let (start, words) = found.find(|(start, _)| !is_in_a_comment(*start))?;
    let place = Span::new(source, start..start + words.len());
    Some(Unread::new(Concern::Pods, INSTALLS, &place, GIVE_ITS_VALUES))
}

fn has_in_order(words: &[String], pattern: &[&str]) -> bool {
    let mut rest = words.iter().map(|word| word.rsplit('/').next().unwrap_or_default());
    pattern.iter().all(|wanted| rest.any(|word| word == *wanted))
}
