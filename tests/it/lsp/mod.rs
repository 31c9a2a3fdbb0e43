//! The language server, driven as an editor drives it.

mod editor;
mod edits;
mod renaming;
#[cfg(target_os = "linux")]
mod rest;
mod surveys;

use std::io::Write;

use editor::Editor;
use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

const ROOT: &str = "resource \"aws_eks_node_group\" \"user\" {\n  node_group_name = \"user\"\n  labels = { role = \"user\" }\n  taint {\n    key    = \"course\"\n    value  = \"stats\"\n    effect = \"NO_SCHEDULE\"\n  }\n}\nresource \"aws_eks_node_group\" \"core\" {\n  node_group_name = \"core\"\n}\n";
const VALUES: &str = "singleuser:\n  nodeSelector:\n    role: user\n  extraTolerations:\n    - key: course\n      value: stats\n";
const FLEET: &str = "version: 1\nclusters:\n- {name: prod, pools: [tf], releases: [{name: hub, chart: jupyterhub, values: [my values.yaml]}]}\n";

const NOTHING: [&str; 0] = [];

#[test]
fn editing_a_taint_marks_the_values_file_that_it_strands_and_writes_nothing() {
    let mut editor = Editor::of_a_fleet();
    editor.types("tf/main.tf", &ROOT.replace("stats", "geo"));
    let shown = editor.shown("my values.yaml");
    assert_eq!(shown[0]["code"], "unschedulable");
    assert_eq!(shown[0]["relatedInformation"][0]["location"]["uri"], editor.uri("tf/main.tf"));
    assert_eq!(editor.folder.read("tf/main.tf"), ROOT);
    editor
        .tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("tf/main.tf")}}));
    assert_eq!(editor.rules("my values.yaml"), NOTHING);
}

#[test]
fn each_quick_fix_makes_its_finding_go() {
    let mut editor = Editor::of_a_fleet();
    let script = "gcloud container node-pools create a \\\n  --node-taints=a=b:NO_SCHEDULE\n";
    for (name, text, line, title) in [
        ("tf/main.tf", &*ROOT.replace("NO_SCHEDULE", "NoSchedule"), 6, "Write `NO_SCHEDULE`"),
        ("my values.yaml", &VALUES.replace("stats", "stast"), 4, "Write `stats`"),
        ("my values.yaml", &VALUES.replace("role: user", "role: usr"), 2, "Write `user`"),
        (
            "my values.yaml",
            "singleuser:\n  nodeSelector:\n    role: user\n",
            2,
            "Add the toleration",
        ),
        ("list.yaml", "- key: a\n  value: true\n  effect: NoSchedule\n", 1, "Write `\"true\"`"),
        ("up.sh", script, 1, "Ignore effect-spelling"),
    ] {
        editor.types(name, text);
        assert_ne!(editor.rules(name), NOTHING, "{title}");
        editor.fix(name, line, title);
        assert_eq!(editor.rules(name), NOTHING, "{title}");
    }
    assert!(editor.texts["up.sh"].ends_with(script));
}

#[test]
fn positions_count_utf16_units_in_both_directions() {
    let mut editor = Editor::start(&[]);
    editor.types("a.json", "{\"😀é\": 1, \"kind\": \"Node\", \"spec\": {\"taints\": [{\"key\": \"a\", \"effect\": \"Never\"}]}}\r\n");
    let range = editor.shown("a.json")[0]["range"].clone();
    assert_eq!(
        (&range["start"]["character"], &range["end"]["character"]),
        (&json!(70), &json!(77))
    );
    let change = json!({"textDocument": {"uri": editor.uri("a.json")}, "contentChanges": [{"range": range, "text": "\"NoExecute\""}]});
    editor.tell("textDocument/didChange", change);
    assert_eq!(editor.rules("a.json"), NOTHING);
}

#[test]
fn completion_knows_the_files_spelling_and_the_clusters_taints_and_labels() {
    let mut editor = Editor::of_a_fleet();
    let values = "my values.yaml";
    assert_eq!(editor.completions(values, &VALUES.replace("key: course", "key: |")), ["course"]);
    assert_eq!(editor.completions(values, &VALUES.replace("stats", "s|")), ["stats"]);
    assert_eq!(editor.completions(values, &VALUES.replace("role: user", "role: |")), ["user"]);
    assert!(
        editor
            .completions(values, &VALUES.replace("role: user", "ro|"))
            .contains(&"role: user".to_owned())
    );
    assert_eq!(editor.completions(values, &format!("{VALUES}      effect: |"))[1], "NoSchedule");
    assert_eq!(editor.completions(values, &format!("{VALUES}  image:\n    name: |")), NOTHING);
    assert_eq!(
        editor.completions("tf/main.tf", &ROOT.replace("NO_SCHEDULE\"", "|"))[1],
        "NO_SCHEDULE"
    );
    assert_eq!(
        editor.completions("pool.yaml", "name: a\nconfig:\n  taints:\n  - key: a\n    effect: |\n")
            [1],
        "NO_SCHEDULE"
    );
    assert_eq!(
        editor.completions("up.sh", "gcloud container node-pools create a --node-taints=a=b:|")[1],
        "NoSchedule"
    );
}

#[test]
fn hover_and_definition_join_a_toleration_and_its_taint() {
    let mut editor = Editor::of_a_fleet();
    editor.types("my values.yaml", VALUES);
    let pod = editor.at("hover", "my values.yaml", 5, 8)["contents"]["value"].to_string();
    assert!(pod.contains("singleuser") && pod.contains("lands on ` user `"), "{pod}");
    let taint = editor.at("hover", "tf/main.tf", 5, 8)["contents"]["value"].to_string();
    assert!(taint.contains("keeps out 4 pods") && taint.contains("lets in 3 pods"), "{taint}");
    let place = &editor.at("definition", "my values.yaml", 4, 8)[0];
    assert_eq!(
        (&place["uri"], &place["range"]["start"]["line"]),
        (&json!(editor.uri("tf/main.tf")), &json!(3))
    );
}

#[test]
fn it_is_silent_on_unrelated_files_and_outlasts_half_typed_text() {
    let mut editor = Editor::of_a_fleet();
    for (name, text) in [
        ("ci.yaml", "a: 1\na: [\n"),
        ("twice.yaml", "a: 1\na: 2\n"),
        ("dns/main.tf", "resource {"),
        ("x.py", "taints = [1]"),
        ("p.json", "{"),
    ] {
        editor.types(name, text);
        assert_eq!(editor.rules(name), NOTHING, "{name}");
    }
    for (name, text) in
        [("tf/main.tf", ROOT), ("my values.yaml", VALUES), ("taintconv.yaml", FLEET)]
    {
        for end in (0..=text.len()).rev().step_by(7).chain([text.len()]) {
            editor.types(name, &text[..end]);
            for method in ["completion", "codeAction", "definition"] {
                editor.at(method, name, text[..end].matches('\n').count(), 500);
            }
        }
        assert_eq!(editor.rules(name), NOTHING);
    }
    assert_eq!(editor.errors, [0; 0]);
}

#[test]
fn bad_messages_get_errors_and_the_session_goes_on() {
    let mut editor = Editor::start(&[]);
    editor.send("{not json");
    editor.tell("textDocument/didOpen", json!(7));
    editor
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"\xff\xfe\r\n\r\nContent-Length: 99999999999999\r\n\r\n")
        .unwrap();
    editor.ask("textDocument/hover", json!({}));
    editor.ask("no/such", json!({}));
    assert_eq!(editor.errors, [-32700, -32700, -32602, -32601]);
    editor.ask("shutdown", Json::Null);
    editor.tell("exit", Json::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn it_follows_a_change_on_disk_that_nobody_tells_it_of() {
    let mut editor = Editor::of_a_fleet();
    editor.types("my values.yaml", VALUES);
    assert_eq!(editor.rules("my values.yaml"), NOTHING);
    editor.folder.write("tf/main.tf", ROOT.replace("stats", "geography"));
    editor.wait_for("my values.yaml", "unschedulable");
}

fn titles(actions: &Json) -> Vec<&str> {
    actions.as_array().unwrap().iter().map(|action| action["title"].as_str().unwrap()).collect()
}

#[test]
fn a_file_that_sops_has_sealed_gets_no_quick_fix() {
    let mut editor = Editor::of_a_fleet();
    let seal = "sops:\n  mac: ENC[AES256_GCM,data:c2Vj,type:str]\n  version: 3.9.0\n";
    editor.types("my values.yaml", &(VALUES.replace("stats", "stast") + seal));
    assert!(editor.rules("my values.yaml").contains(&"near-miss".to_owned()));
    assert_eq!(titles(&editor.at("codeAction", "my values.yaml", 4, 0)), NOTHING);
}

#[test]
fn no_quick_fix_holds_a_sensitive_value() {
    let mut editor = Editor::of_a_fleet();
    let variable = "variable \"secret\" {\n  sensitive = true\n  default = \"canary\"\n}\n";
    editor.types("tf/main.tf", &(ROOT.replace("\"stats\"", "var.secret") + variable));
    editor.types("my values.yaml", &VALUES.replace("stats", "canery"));
    let actions = editor.at("codeAction", "my values.yaml", 4, 0);
    assert_eq!(titles(&actions), ["Ignore unschedulable here"]);
    assert!(!actions.to_string().contains("canary"));
}

#[test]
#[cfg(unix)]
fn a_file_on_another_host_is_not_taken_for_a_local_one() {
    let mut editor = Editor::of_a_fleet();
    editor.types("my values.yaml", VALUES);
    // Without its slashes, the host is the first folder of the local path.
    let uri = editor.uri("tf/main.tf").replace("file:///", "file://");
    let document = json!({"uri": uri, "version": 1, "text": ROOT.replace("stats", "geo")});
    editor.tell("textDocument/didOpen", json!({"textDocument": document}));
    assert_eq!(editor.rules("my values.yaml"), NOTHING);
}

#[test]
fn a_file_keeps_its_diagnostics_when_the_editor_spells_its_uri_another_way() {
    let mut editor = Editor::of_a_fleet();
    editor.types("tf/main.tf", &ROOT.replace("stats", "geo"));
    assert_eq!(editor.marked_files(), ["my values.yaml", "tf/main.tf"]);
    let uri = editor.uri("my values.yaml").replace("values", "%76alues");
    let document = json!({"uri": uri, "version": 1, "text": VALUES});
    for method in ["textDocument/didOpen", "textDocument/didClose"] {
        editor.tell(method, json!({"textDocument": document}));
        editor.all_shown();
        let mut told = editor.heard.iter().filter_map(|own| own["params"].get("diagnostics"));
        assert_eq!(told.next_back().unwrap()[0]["code"], "unschedulable", "{method}");
    }
}

#[test]
fn a_taint_that_strands_a_pod_is_marked_while_its_file_is_open() {
    let mut editor = Editor::of_a_fleet();
    editor.types("tf/main.tf", &ROOT.replace("stats", "geo"));
    let shown = editor.shown("tf/main.tf");
    assert_eq!((&shown[0]["code"], shown.len()), (&json!("unschedulable"), 1));
    assert_eq!(shown[0]["relatedInformation"][0]["location"]["uri"], editor.uri("my values.yaml"));
    let line = shown[0]["range"]["start"]["line"].as_u64().unwrap();
    assert!((3..=5).contains(&line), "{line}");
    let actions = editor.at("codeAction", "tf/main.tf", line as usize, 0).to_string();
    assert!(actions.contains("Add the toleration to `singleuser") && !actions.contains("Ignore"));
    editor.types("tf/main.tf", ROOT);
    assert_eq!(editor.rules("tf/main.tf"), NOTHING);
}

#[test]
fn a_likely_typo_is_corrected_in_the_pool_whichever_of_its_findings_is_asked() {
    let pools = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: a}\nnodeGroups:\n- name: core\n- name: user\n  labels: {role: user}\n  taints:\n    hub.jupyter.org/dedicatd: user:NoSchedule\n";
    let values = "singleuser:\n  nodeSelector: {role: user}\n";
    let mut editor = Editor::start(&[("pools.yaml", pools), ("values.yaml", values), surveys::GIT]);
    editor.opens("pools.yaml");
    editor.opens("values.yaml");
    let message = editor.shown("values.yaml")[0]["message"].to_string();
    assert!(message.contains("help: the taint is likely a typo: in the pool, write"), "{message}");
    let action = editor.at("codeAction", "values.yaml", 1, 0)[0].clone();
    assert_eq!(action["title"], "Write `hub.jupyter.org/dedicated` in pools.yaml");
    let mended = editor::edited(pools, &action["edit"]["changes"][editor.uri("pools.yaml")]);
    assert_eq!(mended, pools.replace("dedicatd", "dedicated"));
}

#[test]
fn a_fix_with_no_path_has_a_whole_title() {
    let release = "resource \"helm_release\" \"hub\" {\n  name = \"hub\"\n  chart = \"jupyterhub\"\n  values = [<<-EOT\n    singleuser:\n      nodeSelector: {role: user}\n      extraTolerations:\n        - key: other\n  EOT\n  ]\n}\n";
    let mut editor = Editor::start(&[("tf/main.tf", ROOT), ("tf/hub.tf", release), surveys::GIT]);
    editor.opens("tf/hub.tf");
    let shown = editor.shown("tf/hub.tf");
    let error = shown.iter().find(|each| each["code"] == "unschedulable").unwrap();
    let line = error["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert_eq!(editor.at("codeAction", "tf/hub.tf", line, 0)[0]["title"], "Add the toleration");
}
