//! After any sequence of edits, the server shows what a fresh one would.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::json;

use super::editor::AWAY;
use super::surveys::{GIT, root_of};
use super::{Editor, VALUES};

const PLAN: &str = "version: 1
clusters:
- name: east
  pools: [east/tf]
  manifests: [east/flux.yaml]
  releases:
  - {name: a, chart: jupyterhub, values: [common.values.yaml, east/a.values.yaml]}
  - {name: b, chart: jupyterhub, values: [common.values.yaml, east/b.values.yaml]}
  - {name: c, chart: jupyterhub, values: [common.values.yaml, east/c.values.yaml]}
- name: west
  pools: [west/tf]
  releases:
  - {name: a, chart: jupyterhub, values: [common.values.yaml, west/a.values.yaml]}
undecided:
- {candidates: [east, west], manifests: [apps/pod.yaml]}
";
const FLUX: &str = "apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: certs, namespace: certs}
spec:
  chart: {spec: {chart: cert-manager}}
  values: {nodeSelector: {role: user}, tolerations: [{key: course, value: stats}]}
";
const POD: &str = "apiVersion: v1
kind: Pod
metadata: {name: job}
spec:
  nodeSelector: {role: user}
  tolerations: [{key: course, value: stats}]
  containers: [{name: a}]
";

/// Each file, with the texts that it may have. It starts with the first.
fn files() -> Vec<(&'static str, Vec<String>)> {
    let variants = |text: &str, changes: &[(&str, &str)]| {
        let changed = changes.iter().map(|(old, new)| text.replace(old, new));
        [text.to_owned()].into_iter().chain(changed).collect::<Vec<_>>()
    };
    let root = |name| {
        let text = root_of(name).replace("  labels", "  instance_types = [\"m5.large\"]\n  labels");
        variants(
            &text,
            &[("stats", "stast"), ("stats", "geo"), ("m5.large", "t3.small"), ("}", "")],
        )
    };
    // One hub's DaemonSet takes the room that the users of the others need.
    let greedy = "prePuller:\n  resources: {requests: {memory: 4Gi}}\nsingleuser:";
    let changes = [("stats", "stast"), ("stats", "geo"), ("singleuser:", greedy), ("key:", "[")];
    let hub = variants(VALUES, &changes);
    let common = "singleuser:\n  memory: {guarantee: 5G}\n";
    vec![
        ("east/tf/main.tf", root("east")),
        ("west/tf/main.tf", root("west")),
        ("east/a.values.yaml", hub.clone()),
        ("east/b.values.yaml", hub.clone()),
        ("east/c.values.yaml", hub.clone()),
        ("west/a.values.yaml", hub),
        ("common.values.yaml", variants(common, &[("5G", "1G"), ("5G", "50G")])),
        ("east/flux.yaml", variants(FLUX, &[("stats", "geo"), ("role: user", "role: usr")])),
        ("apps/pod.yaml", variants(POD, &[("stats", "geo"), ("stats", "art"), ("kind: Pod", "")])),
    ]
}

/// Without a plan, the server is up to date only after a pause or a save.
fn compare_with_fresh_servers(plan: Option<&str>, seed: u64) {
    let files = files();
    let mut first: Vec<(&str, &str)> = files.iter().map(|(name, all)| (*name, &*all[0])).collect();
    first.extend([GIT].into_iter().chain(plan.map(|text| ("taintconv.yaml", text))));
    let mut editor = Editor::start(&first);
    let (mut random, mut results) = (fastrand::Rng::with_seed(seed), BTreeSet::new());
    for step in 0..30 {
        let (name, texts) = random.choice(&files).unwrap();
        let text = random.choice(texts).unwrap();
        match (editor.texts.contains_key(*name), random.u8(..4)) {
            (true, 0) => editor.closes(name),
            (false, 0) => {
                editor.all_shown();
                editor.folder.write(name, text);
                let changes = json!({"changes": [{"uri": editor.uri(name), "type": 2}]});
                editor.tell("workspace/didChangeWatchedFiles", changes);
            }
            _ => editor.types(name, text),
        }
        editor.all_shown();
        if let Some(open) = editor.texts.keys().next().cloned().filter(|_| plan.is_none()) {
            editor.saves(&open);
        }
        let mut fresh = Editor::start_in(editor.folder.clone(), AWAY, json!({}));
        editor.texts.iter().for_each(|(name, text)| fresh.types(name, text));
        let shown = editor.all_shown();
        assert_eq!(shown, fresh.all_shown(), "seed {seed}, step {step}, {name}");
        results.insert(json!(shown).to_string());
    }
    assert!(results.len() > 10, "the edits must matter: {results:#?}");
}

#[test]
fn with_a_plan() {
    compare_with_fresh_servers(Some(PLAN), 1);
}

#[test]
fn with_a_plan_whose_clusters_have_no_guests() {
    compare_with_fresh_servers(PLAN.split("undecided").next(), 2);
}

#[test]
fn with_a_survey() {
    compare_with_fresh_servers(None, 3);
}

#[test]
fn an_edit_of_one_release_reaches_the_others_whose_room_it_takes() {
    let files = files();
    let mut first: Vec<(&str, &str)> = files.iter().map(|(name, all)| (*name, &*all[0])).collect();
    first.push(("taintconv.yaml", PLAN));
    let mut editor = Editor::start(&first);
    let (name, texts) = &files[2];
    editor.opens(name);
    assert!(!json!(editor.all_shown()).to_string().contains("no-room"));
    editor.types(name, &texts[3]);
    let shown = editor.shown("common.values.yaml");
    assert_eq!(shown[0]["code"], "no-room");
    assert!(shown[0]["message"].as_str().unwrap().contains("3 releases"), "{shown:#?}");
}
