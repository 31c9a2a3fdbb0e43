//! A repository with no taintconv.yaml, and which of its clusters the editor hears of.

use std::collections::BTreeSet;
use std::rc::Rc;

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

use super::editor::AWAY;
use super::{Editor, NOTHING, ROOT, VALUES};
use crate::support::Folder;

pub const GIT: (&str, &str) = (".git/HEAD", "");
const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: job}\nspec:\n  nodeSelector: {role: user}\n  containers: [{name: a}]\n";

fn mistyped() -> String {
    VALUES.replace("stats", "stast")
}

pub fn root_of(cluster: &str) -> String {
    ROOT.replace("  node_group_name", &format!("  cluster_name = \"{cluster}\"\n  node_group_name"))
}

#[test]
fn each_open_file_has_the_findings_that_check_gives_it() {
    let (east, west, hub) = (root_of("east"), root_of("west"), mistyped());
    let files = [
        ("east/tf/main.tf", &*east.replace("NO_SCHEDULE", "NoSchedule")),
        ("east/hub-values.yaml", VALUES),
        ("west/tf/main.tf", &west),
        ("west/hub-values.yaml", &hub),
        ("apps/pod.yaml", &POD.replace("user", "nobody")),
        ("tools/pods.py", "pod = V1Pod(spec=V1PodSpec(tolerations=[V1Toleration(key='a')]))\n"),
        GIT,
    ];
    let mut editor = Editor::start(&files);
    let report = editor.folder.report("check --repo .");
    let mut with_findings = 0;
    for (name, _) in &files[..6] {
        let mut wanted = BTreeSet::new();
        for finding in report.list("findings").iter().filter(|own| own["file"] == *name) {
            if finding["rule"] != "unread" && !finding["line"].is_null() {
                wanted.insert(format!("{} {}", finding["rule"], finding["line"]));
            }
        }
        // The editor also marks a taint that strands a pod.
        let is_of_a_taint = |own: &Json| own["message"].as_str().unwrap().starts_with("the taint");
        for error in report.list("findings").into_iter().filter(is_of_a_taint) {
            let taint = &error["related"][0];
            if error["severity"] == "error" && taint["file"] == *name {
                wanted.insert(format!("{} {}", error["rule"], taint["line"]));
            }
        }
        let unread = report.list("unread").into_iter().filter(|own| own["file"] == *name);
        wanted
            .extend(unread.map(|own| format!("\"unread\" {}", own["line"].as_u64().unwrap_or(1))));
        editor.opens(name);
        let shown = editor.shown(name).into_iter().map(|own| {
            format!("{} {}", own["code"], own["range"]["start"]["line"].as_u64().unwrap() + 1)
        });
        assert_eq!(shown.collect::<BTreeSet<_>>(), wanted, "{name}");
        with_findings += usize::from(!wanted.is_empty());
        editor.closes(name);
    }
    assert!(with_findings >= 4, "{}", report.stdout);
}

#[test]
fn the_editors_folder_is_surveyed_unless_it_is_the_users_home() {
    let folder = Rc::new(Folder::with(&[("me/tf/main.tf", ROOT), ("me/values.yaml", &mistyped())]));
    let uri = format!("file://{}", folder.path("me").display());
    let is_judged = |home: &str, initialize| {
        let mut editor = Editor::start_in(folder.clone(), home, initialize);
        editor.opens("me/values.yaml");
        editor.rules("me/values.yaml").contains(&"unschedulable".to_owned())
    };
    assert!(is_judged("other", json!({"workspaceFolders": [{"uri": uri, "name": "me"}]})));
    assert!(is_judged("other", json!({"rootUri": uri})));
    assert!(!is_judged("other", json!({})));
    assert!(!is_judged("me", json!({"rootUri": uri})));
    assert!(!is_judged("me/tf", json!({"rootUri": uri})));
    folder.write("me/.git/HEAD", "");
    assert!(is_judged("other", json!({})));
    assert!(!is_judged("me", json!({})));
}

#[test]
fn it_reports_only_on_the_clusters_of_the_open_files() {
    let (east, west, hub) = (root_of("east"), root_of("west"), mistyped());
    let mut editor = Editor::start(&[
        ("east/tf/main.tf", &east),
        ("east/hub-values.yaml", &hub),
        ("west/tf/main.tf", &west),
        ("west/hub-values.yaml", &hub),
        GIT,
    ]);
    editor.opens("east/tf/main.tf");
    assert_eq!(editor.marked_files(), ["east/hub-values.yaml", "east/tf/main.tf"]);
    editor.opens("west/hub-values.yaml");
    let both = ["east/hub-values.yaml", "east/tf/main.tf", "west/hub-values.yaml"];
    assert_eq!(editor.marked_files(), both);
    editor.closes("east/tf/main.tf");
    assert_eq!(editor.marked_files(), ["west/hub-values.yaml"]);

    editor.opens("west/tf/main.tf");
    editor.all_shown();
    editor.heard.clear();
    editor.types("west/tf/main.tf", &format!("{west}# changes no finding\n"));
    editor.all_shown();
    let told: Vec<_> =
        editor.heard.iter().filter_map(|own| own["params"]["uri"].as_str()).collect();
    assert_eq!(told, [editor.uri("west/tf/main.tf")]);

    editor.closes("west/tf/main.tf");
    editor.closes("west/hub-values.yaml");
    assert_eq!(editor.marked_files(), NOTHING);
}

#[test]
fn it_sees_folders_come_and_go_that_nobody_tells_it_of() {
    let mut editor = Editor::start(&[("values.yaml", &mistyped()), ("infra/README.md", ""), GIT]);
    editor.opens("values.yaml");
    assert!(!editor.rules("values.yaml").contains(&"unschedulable".to_owned()));
    editor.folder.write("infra/aws/tf/main.tf", ROOT);
    editor.wait_for("values.yaml", "unschedulable");
    editor.folder.write("apps/batch/pod.yaml", POD);
    editor.wait_for("apps/batch/pod.yaml", "unschedulable");
    std::fs::remove_dir_all(editor.folder.path("apps")).unwrap();
    editor.wait_until(|editor| editor.marked_files() == ["values.yaml"]);
}

#[test]
fn it_asks_for_the_editors_watcher_and_heeds_it_at_once() {
    let folder = Folder::with(&[("tf/main.tf", ROOT), GIT]);
    let offer = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut editor = Editor::start_in(folder.into(), AWAY, json!({"capabilities": offer}));
    editor.opens("tf/main.tf");
    assert_eq!(editor.marked_files(), NOTHING);
    assert!(editor.heard.iter().any(|own| own["method"] == "client/registerCapability"));
    let fitting = POD.replace("role: user", "");
    for (text, kind, marked) in [(POD, 1, &["apps/pod.yaml", "tf/main.tf"][..]), (&fitting, 2, &[])]
    {
        editor.folder.write("apps/pod.yaml", text);
        let changes = json!({"changes": [{"uri": editor.uri("apps/pod.yaml"), "type": kind}]});
        editor.tell("workspace/didChangeWatchedFiles", changes);
        assert_eq!(editor.marked_files(), marked);
    }
}

#[test]
fn a_file_joins_the_survey_once_it_has_its_first_pod_or_pool() {
    let mut editor = Editor::start(&[("tf/main.tf", ""), ("pod.yaml", ""), GIT]);
    editor.opens("pod.yaml");
    editor.opens("tf/main.tf");
    assert_eq!(editor.marked_files(), NOTHING);
    editor.types("tf/main.tf", ROOT);
    editor.types("pod.yaml", POD);
    editor.wait_for("pod.yaml", "unschedulable");
}

#[test]
fn an_example_that_the_survey_leaves_out_is_checked_by_itself() {
    let example = ROOT.replace("NO_SCHEDULE", "NoSchedule");
    let mut editor = Editor::start(&[("tf/main.tf", ROOT), ("examples/main.tf", &example), GIT]);
    editor.opens("examples/main.tf");
    assert_eq!(editor.rules("examples/main.tf"), ["effect-spelling"]);
}

#[test]
#[cfg(unix)]
fn a_repository_may_be_opened_through_a_link() {
    let hub = mistyped();
    let mut editor = Editor::start(&[
        ("real/tf/main.tf", ROOT),
        ("real/values.yaml", VALUES),
        ("real/.git", ""),
    ]);
    std::os::unix::fs::symlink("real", editor.folder.path("link")).unwrap();
    editor.opens("link/values.yaml");
    assert_eq!(editor.marked_files(), NOTHING);
    editor.types("link/values.yaml", &hub);
    assert_eq!(editor.marked_files(), ["link/values.yaml"]);
}

#[test]
fn a_file_that_is_opened_with_unsaved_text_joins_the_survey_at_once() {
    let mut editor = Editor::start(&[("tf/main.tf", ROOT), ("pod.yaml", ""), GIT]);
    editor.opens("tf/main.tf");
    assert_eq!(editor.marked_files(), NOTHING);
    editor.types("pod.yaml", POD);
    assert_eq!(editor.rules("pod.yaml"), ["unschedulable"]);
}
