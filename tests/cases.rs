//! Each folder with a `case.json` under tests/cases and tests/recorded is a test of its own, named
//! by its path. CONTRIBUTING.md describes the keys.

// A test's helpers fail the test, just as the test itself does.
#![allow(clippy::unwrap_used)]

// It also serves tests/it, which uses more of it.
#[allow(dead_code)]
#[path = "it/support.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use pretty_assertions::assert_eq;
use serde::Deserialize;
use serde_json::Value as Json;

use support::{BINARY, Folder, Run, repository, spell, strings};

const CASE_FILE: &str = "case.json";

/// A misspelt key would check nothing, so it is refused.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    about: String,
    git: bool,
    first: Vec<Vec<String>>,
    /// The file, the old text and the new.
    edit: Vec<(String, String, String)>,
    args: Vec<String>,
    stdin: Option<String>,
    exit: Option<Allowed<i32>>,
    stdout: Option<String>,
    mentions: Vec<String>,
    never: Vec<String>,
    files: BTreeMap<String, Vec<String>>,
    lacks: BTreeMap<String, Vec<String>>,
    finds: BTreeMap<String, Option<String>>,
    clean: bool,
    taints: Option<BTreeMap<String, Vec<String>>>,
    fits: Option<BTreeMap<String, Vec<String>>>,
    unjudged: Vec<String>,
    verdicts: BTreeMap<String, Allowed<String>>,
    cause: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Allowed<T> {
    One(T),
    AnyOf(Vec<T>),
}

impl<T: PartialEq> Allowed<T> {
    fn allows(&self, got: &T) -> bool {
        match self {
            Self::One(wanted) => wanted == got,
            Self::AnyOf(all) => all.contains(got),
        }
    }
}

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("a_misspelt_key_is_refused", a_misspelt_key_is_refused)];
    let tests = repository().join("tests");
    for top in ["cases", "recorded"] {
        let files = files_below(&tests.join(top));
        let cases: Vec<&PathBuf> = files.iter().filter(|file| file.ends_with(CASE_FILE)).collect();
        assert!(cases.len() > 5, "no {CASE_FILE} under tests/{top}");
        for file in cases {
            let folder = file.parent().unwrap().to_owned();
            let name = folder.strip_prefix(&tests).unwrap().display().to_string();
            trials.push(Trial::test(name, move || run_case(&folder)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn a_misspelt_key_is_refused() -> Result<(), Failed> {
    let folder = Folder::with(&[(CASE_FILE, r#"{"args": ["formats"], "mention": ["nothing"]}"#)]);
    assert!(run_case(&folder.path("")).unwrap_err().message().unwrap().contains("`mention`"));
    Ok(())
}

/// Hidden and ignored files too, in name order.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).build();
    let mut files: Vec<PathBuf> = walk.map(|entry| entry.unwrap().into_path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    files
}

fn run_case(folder: &Path) -> Result<(), Failed> {
    let case: Case = serde_json::from_slice(&fs::read(folder.join(CASE_FILE))?)?;
    let copy = case.prepare(folder);
    let stdin = match &case.stdin {
        Some(file) => {
            File::open(copy.path(file)).or_else(|_| File::open(folder.join(file)))?.into()
        }
        None => Stdio::null(),
    };
    let run = run(&case.args, stdin, folder, &copy);
    case.check_output(&run);
    case.check_files(&copy);
    case.check_findings(&run);
    case.check_pools_and_pods(&run);
    Ok(())
}

fn run(arguments: &[String], stdin: Stdio, folder: &Path, copy: &Folder) -> Run {
    let mut command = Command::new(BINARY);
    for argument in arguments {
        // Cases may share a file in the folder above them.
        if argument.starts_with("../") {
            command.arg(folder.join(argument));
        } else {
            command.arg(argument);
        }
    }
    let output = isolated(&mut command, copy).stdin(stdin).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { status: output.status.code().expect(&stderr), stdout, stderr }
}

/// Of the environment only `PATH` is left, by which git is found.
fn isolated<'a>(command: &'a mut Command, copy: &Folder) -> &'a mut Command {
    let path = std::env::var_os("PATH").unwrap_or_default();
    command.current_dir(copy.path("")).env_clear().env("PATH", path)
}

fn commit_all(copy: &Folder) {
    let steps: [&[&str]; 3] = [
        &["init", "-q", "--initial-branch=main"],
        &["add", "-A"],
        &["commit", "-q", "--allow-empty", "-m", "base"],
    ];
    for step in steps {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=case", "-c", "user.email=case@example.org"]).args(step);
        let output = isolated(&mut git, copy).output().unwrap();
        assert!(output.status.success(), "git {step:?}: {output:?}");
    }
}

impl Case {
    /// A copy of the case's files, as they are when the command runs.
    fn prepare(&self, folder: &Path) -> Folder {
        let copy = Folder::with(&[]);
        for file in files_below(folder).iter().filter(|file| !file.ends_with(CASE_FILE)) {
            let name = file.strip_prefix(folder).unwrap().to_str().unwrap();
            copy.write(name, fs::read(file).unwrap());
        }
        if self.git {
            commit_all(&copy);
        }
        for arguments in &self.first {
            run(arguments, Stdio::null(), folder, &copy).expect(0, &[]);
        }
        if self.git && !self.first.is_empty() {
            commit_all(&copy);
        }
        for (file, old, new) in &self.edit {
            let text = copy.read(file);
            assert!(text.contains(old), "{file} has no {old:?} to edit");
            copy.write(file, text.replacen(old, new, 1));
        }
        copy
    }

    fn check_output(&self, run: &Run) {
        let shown = format!("{}\n{}{}", self.about, run.stdout, run.stderr);
        let exit = self.exit.as_ref();
        let is_allowed = exit.map_or(run.status < 2, |exit| exit.allows(&run.status));
        assert!(is_allowed, "the exit status is {}: {shown}", run.status);
        for text in &self.mentions {
            assert!(run.mentions(text), "it never mentions {text:?}: {shown}");
        }
        for text in &self.never {
            assert!(!run.mentions(text), "it mentions {text:?}: {shown}");
        }
        if let Some(stdout) = &self.stdout {
            assert_eq!(&run.stdout, stdout);
        }
    }

    fn check_files(&self, copy: &Folder) {
        for (file, texts) in &self.files {
            let held = copy.read(file);
            for text in texts {
                assert!(held.contains(text), "{file} lacks {text:?}:\n{held}");
            }
        }
        for (file, texts) in &self.lacks {
            let held = copy.read(file);
            for text in texts {
                assert!(!held.contains(text), "{file} holds {text:?}:\n{held}");
            }
        }
    }

    fn check_findings(&self, run: &Run) {
        for (rule, place) in &self.finds {
            let findings = run.list("findings");
            let mut of_rule = findings.iter().filter(|finding| finding["rule"] == *rule);
            let is_found =
                of_rule.any(|finding| place.as_ref().is_none_or(|at| is_at(finding, at)));
            assert!(is_found, "no {rule} at {place:?}: {findings:#?}");
        }
        if self.clean {
            assert_eq!(run.faults(), [""; 0]);
        }
        if let Some(cause) = &self.cause {
            assert_eq!(run.list("causes")[0]["cause"], *cause);
        }
    }

    fn check_pools_and_pods(&self, run: &Run) {
        if let Some(wanted) = &self.taints {
            assert_eq!(&sorted_by_name(&run.list("pools"), taints_of), wanted);
        }
        if let Some(wanted) = &self.fits {
            let mut fits = sorted_by_name(&run.list("workloads"), |pod| strings(&pod["pools"]));
            fits.retain(|name, _| !self.unjudged.contains(name));
            assert_eq!(&fits, wanted);
        }
        for (name, wanted) in &self.verdicts {
            let workloads = run.list("workloads");
            let named = workloads.iter().filter(|workload| workload["name"] == *name);
            let got: Vec<String> =
                named.map(|workload| workload["verdict"].as_str().unwrap().to_owned()).collect();
            assert!(got.len() == 1 && wanted.allows(&got[0]), "{name} is {got:?}, not {wanted:?}");
        }
    }
}

/// `place` is `file:line`, and may leave out the file's folder.
fn is_at(finding: &Json, place: &str) -> bool {
    let file = finding["file"].as_str().unwrap_or_default();
    format!("/{file}:{}", finding["line"]).ends_with(&format!("/{place}"))
}

fn taints_of(pool: &Json) -> Vec<String> {
    pool["taints"].as_array().unwrap().iter().map(spell).collect()
}

fn sorted_by_name(
    items: &[Json],
    texts_of: impl Fn(&Json) -> Vec<String>,
) -> BTreeMap<String, Vec<String>> {
    let mut by_name = BTreeMap::new();
    for item in items {
        let mut texts = texts_of(item);
        texts.sort();
        by_name.insert(item["name"].as_str().unwrap().to_owned(), texts);
    }
    by_name
}
