//! `taint add`, `rename` and `remove`: who gets a toleration, and what is refused.

mod pods;
mod pools;

use pretty_assertions::assert_eq;

use crate::support::Folder;

const POOLS: &str = "version: 1
pools:
  - name: core
    labels: {hub.jupyter.org/node-purpose: core}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user, pool: user}
";

const ADD: &str = "taint add team=geo:NoSchedule --onto user";

fn workload(kind: &str, name: &str, spec: &str) -> String {
    format!(
        "---\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n  template:\n    spec:\n      containers: []\n{spec}"
    )
}

fn gke_pools(user: &str) -> String {
    let pool = |name: &str, rest: &str| {
        format!(
            "resource \"google_container_node_pool\" \"{name}\" {{\n  name = \"{name}\"\n  node_config {{\n    labels = {{ pool = \"{name}\" }}\n{rest}  }}\n}}\n"
        )
    };
    pool("core", "") + &pool("user", user)
}

#[test]
fn a_dry_run_shows_the_diff_and_writes_nothing() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml --dry-run")).expect(0, &["+      - \"team=geo:NoSchedule\""]);
    assert_eq!(folder.read("p.yaml"), POOLS);
}

#[test]
fn the_last_pool_for_dns_is_not_tainted() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml")).expect(0, &[]);
    let before = folder.read("p.yaml");
    let run = folder.run("taint add a=b:NoSchedule --onto core p.yaml");
    run.expect(1, &["no-untainted-pool", "No file was changed"]);
    assert_eq!(folder.read("p.yaml"), before);
    folder.run("taint add CriticalAddonsOnly=true:NoSchedule --onto core p.yaml").expect(0, &[]);
}

#[test]
fn a_request_that_cannot_be_meant_is_refused() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml")).expect(0, &[]);
    for (command, status, message) in [
        ("add a=b:NoSchedule --onto usr", 2, "did you mean `user`?"),
        ("add a=b:NoSchedule", 2, "--onto"),
        ("add a=b --onto user", 2, "does not end in :NoSchedule"),
        ("add team=bio:NoSchedule --onto user", 1, "taint rename team team=bio"),
        ("rename taem crew", 2, "no pool has the taint `taem`"),
        ("rename team crew:NoExecute", 1, "keeps its effect"),
        ("rename team a/b/c", 2, "the key `a/b/c`"),
    ] {
        folder.run(&format!("taint {command} p.yaml")).expect(status, &[message]);
    }
    assert_eq!(folder.report("pools p.yaml").taints(), ["core:", "user: team=geo:NoSchedule"]);
}

#[test]
fn where_no_edit_exists_nothing_changes_and_the_lines_are_shown() {
    let shared = "resource \"google_container_node_pool\" \"all\" {\n  for_each = toset([\"core\", \"user\"])\n  name = each.key\n  node_config {\n    labels = { pool = each.key }\n  }\n}\n";
    let anchored = "version: 1\npools:\n  - {name: core}\n  - {name: old, taints: &same [\"a:NoSchedule\"]}\n  - {name: user, taints: *same}\n";
    let mut pools = vec![
        ("main.tf", shared, "for pool `core` too"),
        ("p.yaml", anchored, "for pool `old` too"),
    ];
    if cfg!(feature = "jsonnet") {
        pools.push((
            "p.jsonnet",
            "{version: 1, pools: [{name: 'core'}, {name: 'user'}]}",
            "Jsonnet",
        ));
    }
    for (name, text, reason) in pools {
        let daemon = workload("DaemonSet", "logs", "");
        let folder = Folder::with(&[(name, text), ("m.yaml", &daemon)]);
        let run = folder.run(&format!("{ADD} {name} m.yaml"));
        run.expect(1, &["unsafe-edit", reason, "geo", "No file was changed"]);
        assert_eq!((folder.read(name), folder.read("m.yaml")), (text.to_owned(), daemon));
    }
}

#[test]
fn a_sealed_manifest_keeps_the_pool_from_being_edited() {
    let sealed = workload(
        "DaemonSet",
        "logs",
        "sops:\n  mac: ENC[AES256_GCM,data:c2Vj,iv:aXY=,tag:dGFn,type:str]\n  version: 3.9.0\n",
    );
    let folder = Folder::with(&[("p.yaml", POOLS), ("m.yaml", &sealed)]);
    folder.run(&format!("{ADD} p.yaml m.yaml")).expect(1, &["sops", "key: team"]);
    assert_eq!(folder.read("p.yaml"), POOLS);
}

#[test]
fn text_that_still_has_the_old_key_is_pointed_out() {
    let pools = format!("{POOLS}    taints: [\"team=geo:NoSchedule\"]\n");
    let values = "singleuser: {}\nnotes: |\n  tolerations = [{'key': 'team'}]\n";
    let folder = Folder::with(&[("p.yaml", &pools), ("v.yaml", values)]);
    let run = folder.report("taint rename team crew p.yaml -f v.yaml --chart jupyterhub");
    assert_eq!(run.placed_faults(), ["left-by-hand@v.yaml:3"]);
}

#[test]
fn a_starter_stays_whole() {
    let folder = Folder::with(&[]);
    folder.run("new . --provider aks").expect(0, &[]);
    folder.run("taint add team=geo:NoSchedule --onto user").expect(0, &["tfvars"]);
    folder.run("check --strict").expect(0, &["Every pod has a pool"]);
}

const TAINT: &str = "    taint {\n      key    = \"team\"\n      value  = \"geo\"\n      effect = \"NO_SCHEDULE\"\n    }\n";

#[test]
fn if_one_file_cannot_be_written_the_others_get_their_text_back() {
    use std::path::Path;
    use taintconv::{FileSystem, Inputs, Memory, PathKind, TaintChange, TaintOptions, Workspace};

    struct OneIsReadOnly(Memory);
    impl FileSystem for OneIsReadOnly {
        fn kind(&self, path: &Path) -> Option<PathKind> {
            self.0.kind(path)
        }
        fn read(&self, path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
            self.0.read(path, limit)
        }
        fn list(&self, folder: &Path) -> std::io::Result<Vec<(std::ffi::OsString, PathKind)>> {
            self.0.list(folder)
        }
        fn write(&self, path: &Path, bytes: &[u8]) -> std::io::Result<()> {
            if path.ends_with("m.yaml") {
                return Err(std::io::ErrorKind::PermissionDenied.into());
            }
            self.0.write(path, bytes)
        }
    }
    let memory = Memory::new();
    memory.insert("p.yaml", POOLS);
    memory.insert("m.yaml", workload("DaemonSet", "logs", ""));
    let mut editing = TaintOptions::default();
    editing.onto.push("user".to_owned());
    let report = Workspace::with(std::sync::Arc::new(OneIsReadOnly(memory.clone()))).taint(
        Inputs::new().path("p.yaml").path("m.yaml"),
        &TaintChange::Add("team=geo:NoSchedule".parse().unwrap()),
        &Default::default(),
        &editing,
    );
    assert!(
        report.findings()[0].message().contains("cannot write m.yaml"),
        "{:?}",
        report.findings()
    );
    assert_eq!(memory.read("p.yaml".as_ref(), usize::MAX).unwrap(), POOLS.as_bytes());
}
