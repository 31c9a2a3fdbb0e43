//! Runs the binary in a scratch folder.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;

pub const BINARY: &str = env!("CARGO_BIN_EXE_taintconv");

/// A core pool, a user pool, a GPU pool, a Dask pool, and one that is being phased out.
pub const POOLS: &str = "
version: 1
pools:
  - {name: core, labels: {hub.jupyter.org/node-purpose: core}, taints: ['team=infra:NoSchedule']}
  - {name: user, labels: {hub.jupyter.org/node-purpose: user, size: small}, taints: ['course=stats:NoSchedule']}
  - {name: gpu, labels: {hub.jupyter.org/node-purpose: user, size: gpu}, taints: ['nvidia.com/gpu=present:NoSchedule']}
  - {name: old, labels: {hub.jupyter.org/node-purpose: user}, taints: ['course=stats:NoSchedule', 'phaseout=yes:NoSchedule']}
  - {name: dask, roles: [dask-scheduler, dask-worker], taints: ['k8s.dask.org/dedicated=worker:NoSchedule']}
";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run_in(
    folder: &Path,
    arguments: &[&str],
    stdin: &[u8],
    environment: &[(&str, &str)],
) -> Run {
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(folder).env_clear().envs(environment.iter().copied());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may be done before it reads its input.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { status: output.status.code().expect(&stderr), stdout, stderr }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `command` is split at spaces.
    pub fn run(&self, command: &str) -> Run {
        self.pipe(command, "")
    }

    pub fn pipe(&self, command: &str, stdin: &str) -> Run {
        run_in(self.0.path(), &command.split(' ').collect::<Vec<_>>(), stdin.as_bytes(), &[])
    }

    pub fn report(&self, command: &str) -> Run {
        self.run(&format!("{command} --format json"))
    }
}

/// The report of `pools` on one file.
pub fn pools_of(name: &str, text: &str) -> Run {
    Folder::with(&[(name, text)]).report(&format!("pools {name}"))
}

/// The report of `validate` on one file.
pub fn validated(name: &str, text: &str) -> Run {
    Folder::with(&[(name, text)]).report(&format!("validate {name}"))
}

pub fn spell(taint: &Json) -> String {
    let part = |name: &str| taint[name].as_str().unwrap_or("?");
    let is_unknown =
        taint["unknown"].as_array().is_some_and(|parts| parts.contains(&"value".into()));
    let value = if taint["value"].is_string() || is_unknown {
        format!("={}", part("value"))
    } else {
        String::new()
    };
    format!("{}{value}:{}", part("key"), part("effect"))
}

pub fn verdicts(run: &Run) -> Vec<String> {
    let line = |pod: &Json| {
        format!("{} {}", pod["name"].as_str().unwrap(), pod["verdict"].as_str().unwrap())
    };
    run.list("workloads").iter().map(line).collect()
}

pub fn strings(list: &Json) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap().to_owned()).collect()
}

impl Run {
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    pub fn list(&self, name: &str) -> Vec<Json> {
        self.json()[name].as_array().unwrap().clone()
    }

    /// `rule@line` for each error and warning, or `rule@file:line` with `places`.
    fn described_findings(&self, with_file: bool) -> Vec<String> {
        let describe = |finding: &Json| {
            let file = finding["file"]
                .as_str()
                .filter(|_| with_file)
                .map(|file| format!("{file}:"))
                .unwrap_or_default();
            format!("{}@{file}{}", finding["rule"].as_str().unwrap(), finding["line"])
        };
        self.list("findings")
            .iter()
            .filter(|finding| finding["severity"] != "note")
            .map(describe)
            .collect()
    }

    pub fn faults(&self) -> Vec<String> {
        self.described_findings(false)
    }

    pub fn placed_faults(&self) -> Vec<String> {
        self.described_findings(true)
    }

    /// `name: taint taint` for each pool, with `?` for an unknown part.
    pub fn taints(&self) -> Vec<String> {
        let line = |pool: &Json| {
            let taints: String = pool["taints"]
                .as_array()
                .unwrap()
                .iter()
                .map(|taint| format!(" {}", spell(taint)))
                .collect();
            format!("{}:{taints}", pool["name"].as_str().unwrap())
        };
        self.list("pools").iter().map(line).collect()
    }

    /// For each workload, its pools joined by commas, or else its verdict.
    pub fn landings(&self) -> BTreeMap<String, String> {
        let landing = |workload: &Json| {
            let pools =
                Some(strings(&workload["pools"]).join(",")).filter(|pools| !pools.is_empty());
            (
                workload["name"].as_str().unwrap().to_owned(),
                pools.unwrap_or_else(|| workload["verdict"].as_str().unwrap().to_owned()),
            )
        };
        self.list("workloads").iter().map(landing).collect()
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }

    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) -> &Self {
        assert!(
            self.status == status && texts.iter().all(|text| self.mentions(text)),
            "wanted {status} and {texts:?}; got {}:\n{}{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }
}
