//! What the server costs when nobody types, as Linux counts it.

use std::time::Duration;

use super::surveys::GIT;
use super::{Editor, ROOT, VALUES};

/// The server's own, and those of the processes that it has started.
fn process_ids(editor: &Editor) -> Vec<String> {
    let server = editor.server.id().to_string();
    let all = std::fs::read_dir("/proc").unwrap().flatten();
    let ids = all.map(|entry| entry.file_name().to_string_lossy().into_owned());
    ids.filter(|id| *id == server || counters(id).get(1) == Some(&server)).collect()
}

/// The fields of proc_pid_stat(5), from the third on.
fn counters(id: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    text.rsplit(')').next().unwrap().split_whitespace().map(str::to_owned).collect()
}

fn total(editor: &Editor, fields: &[usize]) -> u64 {
    let of_process = |id: &String| -> u64 {
        let counters = counters(id);
        fields.iter().map(|field| counters[field - 3].parse::<u64>().unwrap()).sum()
    };
    process_ids(editor).iter().map(of_process).sum()
}

fn assert_at_rest(editor: &Editor) {
    let (user_and_system_time, resident_pages) = ([14, 15], [24]);
    let before = total(editor, &user_and_system_time);
    std::thread::sleep(Duration::from_secs(2));
    let hundredths = total(editor, &user_and_system_time) - before;
    assert!(hundredths <= 5, "it took {hundredths}0 ms in two seconds");
    assert!(total(editor, &resident_pages) < 50_000);
}

#[test]
fn it_is_idle_in_a_large_repository_and_still_sees_the_open_clusters_files_change() {
    let mut editor = Editor::start(&[("tf/main.tf", ROOT), ("values.yaml", VALUES), GIT]);
    for number in 0..10_000 {
        std::fs::create_dir_all(editor.folder.path(&format!("data/{number}"))).unwrap();
    }
    editor.opens("values.yaml");
    assert!(editor.marked_files().is_empty());
    assert_at_rest(&editor);
    editor.folder.write("tf/main.tf", ROOT.replace("stats", "geography"));
    editor.wait_for("values.yaml", "unschedulable");
}

#[cfg(feature = "jsonnet")]
mod jsonnet {
    use serde_json::json;

    use super::*;

    const PLAN: &str = "version: 1\nclusters: [{name: a, pools: [pools.jsonnet], releases: [{name: hub, chart: jupyterhub, values: [values.yaml]}]}]\n";
    const POOLS: &str = "{version: 1, pools: [{name: 'core'}, {name: 'user', labels: {role: 'user'}, taints: [import 'taint.libsonnet']}]}";

    fn editor() -> Editor {
        let mut editor = Editor::start(&[
            ("taintconv.yaml", PLAN),
            ("pools.jsonnet", POOLS),
            ("taint.libsonnet", "'course=geo:NoSchedule'"),
            ("values.yaml", VALUES),
        ]);
        editor.opens("pools.jsonnet");
        assert!(editor.rules("values.yaml").contains(&"unschedulable".to_owned()));
        editor
    }

    #[test]
    fn it_comes_to_rest_after_a_runaway_however_many_keystrokes_that_had() {
        let mut editor = editor();
        let doubling = "std.foldl(function(list, _) list + list, std.range(1, 40), [1])";
        let start = json!({"line": 0, "character": 0});
        let document = json!({"uri": editor.uri("pools.jsonnet")});
        let params = json!({"textDocument": document, "range": {"start": start, "end": start}});
        let request = json!({"id": 2, "method": "textDocument/codeAction", "params": params});
        for spaces in 0..20 {
            editor.types("pools.jsonnet", &format!("{doubling}{}", " ".repeat(spaces)));
            editor.send(&request.to_string());
        }
        assert_eq!(editor.rules("pools.jsonnet"), ["limit"]);
        let content_modified = -32801;
        assert!(editor.errors.len() >= 15, "{:?}", editor.errors);
        assert!(editor.errors.iter().all(|code| *code == content_modified));

        // This one calls no function, so no check within the language could stop it.
        let pairs: String = (0..50).map(|n| format!("local a{} = [a{n}, a{n}];", n + 1)).collect();
        editor.types("pools.jsonnet", &format!("local a0 = 1; {pairs} a50"));
        assert_eq!(editor.rules("pools.jsonnet"), ["limit"]);
        editor.types("pools.jsonnet", POOLS);
        assert_eq!(editor.marked_files(), ["values.yaml"]);
        assert_at_rest(&editor);
        let ids = process_ids(&editor);
        assert!(ids.len() <= 2, "{ids:?}");
        drop(editor);
        let has_ended = |id: &String| counters(id).first().is_none_or(|state| state == "Z");
        Editor::start(&[]).wait_until(|_| ids.iter().all(has_ended));
    }

    #[test]
    fn an_error_in_an_import_keeps_its_place() {
        let mut editor = editor();
        editor.types("taint.libsonnet", "local taint = {};\n  taint.key");
        let shown = editor.shown("taint.libsonnet");
        assert_eq!(shown[0]["message"], "a: there is no field `key`");
        assert_eq!(shown[0]["range"]["start"], json!({"line": 1, "character": 2}));
    }
}
