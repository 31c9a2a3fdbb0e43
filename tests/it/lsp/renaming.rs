//! Find references, and rename.

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

use super::editor::edited;
use super::surveys::{GIT, root_of};
use super::{Editor, FLEET, ROOT, VALUES};

const HUB: &str = "my values.yaml";
const TAG: &str = "resource \"aws_autoscaling_group_tag\" \"user\" {
  autoscaling_group_name = aws_eks_node_group.user.resources[0].autoscaling_groups[0].name
  tag {
    key                 = \"k8s.io/cluster-autoscaler/node-template/taint/course\"
    value               = \"stats:NoSchedule\"
    propagate_at_launch = true
  }
}
";
const EKSCTL: &str = "apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: prod, region: us-east-1}
nodeGroups:
  - name: core
  - name: user
    labels: {role: user}
    taints:
      - {key: course, value: stats, effect: NoSchedule}
      - {key: other, effect: PreferNoSchedule}
    tags:
      k8s.io/cluster-autoscaler/node-template/taint/course: stats:NoSchedule
";

impl Editor {
    fn references(&mut self, name: &str, line: usize, with_definitions: bool) -> Vec<String> {
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": {"line": line, "character": 8},
            "context": {"includeDeclaration": with_definitions},
        });
        let places = self.ask("textDocument/references", params);
        let place = |own: &Json| {
            let name = self.name_of(own["uri"].as_str().unwrap());
            format!("{name}:{}", own["range"]["start"]["line"])
        };
        places.as_array().into_iter().flatten().map(place).collect()
    }

    /// The edits by URI, or the reason.
    fn rename(&mut self, name: &str, at: (usize, usize), new: &str) -> Result<Json, String> {
        let position = json!({"line": at.0, "character": at.1});
        let params =
            json!({"textDocument": {"uri": self.uri(name)}, "position": position, "newName": new});
        let edit = self.ask("textDocument/rename", params);
        match self.heard.last().unwrap()["error"]["message"].as_str() {
            Some(reason) => Err(reason.to_owned()),
            None => Ok(edit["changes"].clone()),
        }
    }
}

#[test]
fn references_are_a_taints_definitions_tolerations_and_tags() {
    let blanket = format!("{VALUES}    - operator: Exists\n");
    let mut editor = Editor::start(&[("eksctl.yaml", EKSCTL), (HUB, &blanket), GIT]);
    editor.opens(HUB);
    let all = ["eksctl.yaml:8", "my values.yaml:4", "eksctl.yaml:11"];
    for (name, line) in [("eksctl.yaml", 8), (HUB, 5), ("eksctl.yaml", 11)] {
        assert_eq!(editor.references(name, line, true), all, "{name}:{line}");
    }
    assert_eq!(editor.references(HUB, 4, false), all[1..]);
    assert_eq!(editor.references("eksctl.yaml", 9, true), ["eksctl.yaml:9"]);
    assert_eq!(editor.references("eksctl.yaml", 6, true), [""; 0]);

    let mut editor =
        Editor::start(&[("tf/main.tf", ROOT), ("tf/tags.tf", TAG), (HUB, VALUES), GIT]);
    editor.opens(HUB);
    assert_eq!(
        editor.references(HUB, 4, true),
        ["tf/main.tf:3", "my values.yaml:4", "tf/tags.tf:0"]
    );
}

#[test]
fn a_rename_gives_what_the_command_writes_in_small_edits_and_writes_nothing() {
    let unsaved = format!("# not saved\n{VALUES}").replace('\n', "\r\n");
    for (at, old, new, command) in [
        ((5, 12), "course", "team", "course team"),
        ((6, 14), "stats", "geo", "course=stats course=geo"),
    ] {
        let files = [("tf/main.tf", ROOT), ("tf/tags.tf", TAG), (HUB, VALUES), GIT];
        let mut editor = Editor::start(&files);
        editor.types(HUB, &unsaved);
        let range = editor.at("prepareRename", HUB, at.0, at.1);
        assert_eq!(
            edited(&unsaved, &json!([{"range": range, "newText": new}])),
            unsaved.replace(old, new)
        );
        let changes = editor.rename(HUB, at, new).unwrap();
        assert!(files.iter().all(|(name, text)| editor.folder.read(name) == *text));

        editor.saves(HUB);
        editor.folder.run(&format!("taint rename {command} --repo .")).expect(0, &[]);
        for (name, before) in [("tf/main.tf", ROOT), ("tf/tags.tf", TAG), (HUB, &unsaved)] {
            let edits = &changes[editor.uri(name)];
            assert_eq!(edited(before, edits), editor.folder.read(name));
            assert_eq!(edits.as_array().unwrap().len(), 1, "{edits}");
            assert!(
                edits[0]["newText"].as_str().unwrap().rsplit('/').next() == Some(new),
                "{edits}"
            );
        }
    }
}

#[test]
fn a_rename_stays_in_the_clusters_of_its_file() {
    let (east, west) = (root_of("east"), root_of("west"));
    let mut editor = Editor::start(&[
        ("east/tf/main.tf", &east),
        ("east/hub-values.yaml", VALUES),
        ("west/tf/main.tf", &west),
        ("west/hub-values.yaml", VALUES),
        GIT,
    ]);
    editor.opens("east/tf/main.tf");
    let changes = editor.rename("east/tf/main.tf", (5, 15), "team").unwrap();
    let mut names: Vec<_> =
        changes.as_object().unwrap().keys().map(|uri| editor.name_of(uri)).collect();
    names.sort();
    assert_eq!(names, ["east/hub-values.yaml", "east/tf/main.tf"]);
}

#[test]
fn a_rename_that_cannot_be_made_whole_is_refused_with_the_reason() {
    let mut editor =
        Editor::start(&[("tf/main.tf", ROOT), (HUB, VALUES), ("taintconv.yaml", FLEET)]);
    editor.opens("tf/main.tf");
    assert_eq!(editor.at("prepareRename", "tf/main.tf", 1, 5), Json::Null);
    let python = "hub:\n  extraConfig:\n    a: |\n      tolerations = [{'key': 'course'}]\n";
    let sealed = "sops:\n  mac: ENC[AES256_GCM,data:c2Vj,type:str]\n  version: 3.9.0\n";
    for (line, new, more, reason) in [
        (1, "team", "", "put the cursor on"),
        (4, "no spaces", "", "no spaces"),
        (4, "team:NoExecute", "", "keeps its effect"),
        (4, "team", python, "my values.yaml:10: this still has the key `course`"),
        (4, "team", sealed, "sops"),
    ] {
        editor.types(HUB, &format!("{VALUES}{more}"));
        let refusal = editor.rename("tf/main.tf", (line, 15), new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
