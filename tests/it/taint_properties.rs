//! Add, rename and remove a taint, in every format that we write and in the Terraform of
//! tests/edits. Only that pool changes, no pod is stranded, no comment is lost, a second run changes
//! nothing, and a run that was cut short is finished by the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use pretty_assertions::assert_eq;
use serde_json::json;
use taintconv::{
    CheckOptions, ConvertOptions, FileSystem, Format, Inputs, Memory, Provider, Report, Rule,
    Severity, Taint, TaintChange, TaintOptions, TfvarsOptions, Verdict, Workspace,
};

use crate::properties::pick;
use crate::support::repository;

type Files = BTreeMap<String, String>;

const PODS: &str = "\
# Runs everywhere.
kind: DaemonSet
metadata: {name: logs}
spec:
  template:
    spec:
      tolerations:
        - {key: old, operator: Exists} # from before
---
kind: Deployment
metadata: {name: notebook}
spec:
  template:
    spec:
      nodeSelector: {pool: user} # its own
      tolerations: [{key: old, operator: Exists}]
---
kind: Deployment
metadata: {name: web}
spec: {template: {spec: {containers: []}}}
";

#[derive(Clone)]
struct Trial {
    files: Files,
    /// Those to name as inputs.
    inputs: Vec<String>,
    /// The one to change.
    pool: &'static str,
}

impl Trial {
    fn workspace(&self) -> (Memory, Workspace, Inputs) {
        let memory = Memory::new();
        self.files.iter().for_each(|(name, text)| memory.insert(name, text.as_str()));
        let inputs = self.inputs.iter().fold(Inputs::new(), Inputs::path);
        (memory.clone(), Workspace::with(Arc::new(memory)), inputs)
    }

    fn check(&self) -> Report {
        let (_, workspace, inputs) = self.workspace();
        workspace.check(inputs, &CheckOptions::default())
    }

    #[track_caller]
    fn after(&self, change: &TaintChange) -> Self {
        let (memory, workspace, inputs) = self.workspace();
        let mut editing = TaintOptions::default();
        editing.onto.extend(matches!(change, TaintChange::Add(_)).then(|| self.pool.to_owned()));
        let report = workspace.taint(inputs, change, &CheckOptions::default(), &editing);
        let errors = report.findings().iter().filter(|each| each.severity() == Severity::Error);
        let errors: Vec<String> = errors.map(ToString::to_string).collect();
        assert!(errors.is_empty(), "{change}: {errors:#?}\n{}", self.shown());
        let read = |name: &String| {
            (
                name.clone(),
                String::from_utf8(memory.read(name.as_ref(), usize::MAX).unwrap()).unwrap(),
            )
        };
        Self { files: self.files.keys().map(read).collect(), ..self.clone() }
    }

    fn shown(&self) -> String {
        self.files.iter().map(|(name, text)| format!("--- {name}\n{text}\n")).collect()
    }

    fn taints(&self) -> BTreeMap<String, BTreeSet<Taint>> {
        let report = self.check();
        report
            .pools()
            .map(|pool| (pool.name().to_owned(), pool.taints().cloned().collect()))
            .collect()
    }

    fn comments(&self) -> BTreeSet<&str> {
        let lines = self.files.values().flat_map(|text| text.lines());
        lines.filter_map(|line| Some(line.split_once("# ")?.1)).collect()
    }

    #[track_caller]
    fn expect(&self, change: &TaintChange, gained: Option<&Taint>, lost: Option<&Taint>) -> Self {
        let next = self.after(change);
        let context = format!("{change}\n{}=====\n{}", self.shown(), next.shown());
        let mut wanted = self.taints();
        let own = wanted.get_mut(self.pool).expect(&context);
        own.retain(|taint| Some(taint) != lost);
        own.extend(gained.cloned());
        assert_eq!(next.taints(), wanted, "{context}");

        let report = next.check();
        assert_eq!(stranded(&report), stranded(&self.check()), "{context}");
        assert!(!stranded(&report).contains(&"notebook".to_owned()), "{context}");
        let is_a_gap = |rule| matches!(rule, Rule::DaemonsetGap | Rule::AutoscalerTag);
        assert!(!report.findings().iter().any(|each| is_a_gap(each.rule())), "{context}");
        assert_eq!(next.comments(), self.comments(), "{context}");
        for (name, text) in &next.files {
            let has_crlf = self.files[name].contains("\r\n");
            let lone_feeds = text.matches('\n').count() - text.matches("\r\n").count();
            assert!(if has_crlf { lone_feeds == 0 } else { !text.contains('\r') }, "{context}");
        }
        assert_eq!(next.after(change).files, next.files, "a second run: {context}");

        for (name, text) in self.files.iter().filter(|(name, text)| next.files[*name] != **text) {
            let mut halfway = next.clone();
            halfway.files.insert(name.clone(), text.clone());
            assert_eq!(halfway.after(change).files, next.files, "with the old {name}: {context}");
        }
        next
    }

    fn goes_through_all_three(&self, rng: &mut Rng) {
        let refuses_an_empty_value = self.shown().contains("az aks");
        let effect = pick(rng, &["NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule"]);
        let values = &["", "geo", "true", "010", "A.b-c"][usize::from(refuses_an_empty_value)..];
        let first = format!("{}={}", pick(rng, &["team", "a.b/c_d"]), pick(rng, values));
        let second = format!("{}={}", pick(rng, &["team", "yes", "x.org/y"]), pick(rng, values));
        let [added, renamed]: [Taint; 2] =
            [&first, &second].map(|pair| format!("{pair}:{effect}").parse().unwrap());

        let with_it = self.expect(&TaintChange::Add(added.clone()), Some(&added), None);
        let renaming = TaintChange::Rename(first.parse().unwrap(), second.parse().unwrap());
        let with_another = with_it.expect(&renaming, Some(&renamed), Some(&added));
        let removing = TaintChange::Remove(renamed.key().parse().unwrap());
        let without = with_another.expect(&removing, None, Some(&renamed));
        let key = format!("key: {}", renamed.key());
        assert!(!without.files["pods.yaml"].replace('"', "").contains(&key), "{}", without.shown());
    }
}

/// Nebari has pods of its own, which select pools that are not here.
fn stranded(report: &Report) -> Vec<String> {
    let pods = report.placements().filter(|pod| pod.verdict() == Verdict::Stranded);
    pods.map(|pod| pod.name().to_owned()).collect()
}

/// The same text as another person would have typed and saved it.
fn in_another_layout(text: &str, takes_comments: bool, rng: &mut Rng) -> String {
    let (is_wide, has_comments) =
        (rng.u8(..4) == 0 && !text.contains("- "), takes_comments && rng.bool());
    let (mut lines, mut continues) = (Vec::new(), false);
    for (number, line) in text.lines().enumerate() {
        let margin = &line[..line.len() - line.trim_start().len()];
        let mut line = format!("{}{line}", if is_wide { margin } else { "" });
        if has_comments && !continues && rng.u8(..4) == 0 {
            lines.push(format!("{margin}# above line {number}"));
        }
        continues = line.ends_with('\\');
        if has_comments && !continues && !line.contains('#') && rng.u8(..3) == 0 {
            line += &format!(" # after line {number}");
        }
        lines.push(line);
    }
    let line_end = pick(rng, &["\n", "\n", "\r\n"]);
    format!(
        "{}{}{}",
        pick(rng, &["", "", "\u{feff}"]),
        lines.join(line_end),
        pick(rng, &[line_end, ""])
    )
}

fn pools(rng: &mut Rng) -> taintconv::Inventory {
    let taints = ["old=yes:NoSchedule", "soft=yes:PreferNoSchedule"];
    let machines = ["n2-standard-4", "m6i.xlarge", "Standard_D4s_v5"];
    let pool = |name: &str, taints: &[&str]| json!({"name": name, "labels": {"pool": name.replace("batch", "user")}, "taints": taints, "machineTypes": machines});
    let mut all =
        [pool("core", &[]), pool("batch", &taints[..rng.usize(..=2)]), pool("other", &taints[..1])];
    rng.shuffle(&mut all);
    Inputs::new().text("pools", &json!({"version": 1, "pools": all}).to_string()).read()
}

fn trial(name: &str, text: &str, rng: &mut Rng) -> Trial {
    let pools = in_another_layout(text, !name.ends_with(".json"), rng);
    let files =
        [(name.to_owned(), pools), ("pods.yaml".to_owned(), in_another_layout(PODS, true, rng))];
    Trial {
        files: files.into(),
        inputs: vec![name.to_owned(), "pods.yaml".to_owned()],
        pool: "batch",
    }
}

#[test]
fn in_every_format_that_we_write() {
    for (seed, format) in Format::all().filter(|format| format.is_writable()).enumerate() {
        let mut rng = Rng::with_seed(seed as u64);
        let ending = match format.name() {
            "gke-tf" | "eks-tf" | "aks-tf" => "tf",
            "gke-module" | "eks-module" => "tfvars",
            "gcloud" | "aws-cli" | "az" | "kubectl" | "kubelet" => "sh",
            _ => "yaml",
        };
        for round in 0..3 {
            let mut options = ConvertOptions::default();
            options.json = ending != "sh" && round % 3 == 2;
            options.allow_lossy = true;
            let name = format!("pools.{ending}{}", if options.json { ".json" } else { "" });
            let output = pools(&mut rng).convert(format, &options);
            trial(&name, output.text().unwrap(), &mut rng).goes_through_all_three(&mut rng);
        }
    }
}

#[test]
fn in_the_tfvars_of_our_modules() {
    let mut rng = Rng::with_seed(4);
    for provider in [Provider::Gke, Provider::Eks, Provider::Aks].repeat(3) {
        let output = pools(&mut rng).tfvars(provider, &TfvarsOptions::default());
        trial("pools.tfvars", output.text().unwrap(), &mut rng).goes_through_all_three(&mut rng);
    }
}

#[test]
fn in_terraform_as_teams_write_it() {
    let mut rng = Rng::with_seed(5);
    let mut roots: Vec<_> = repository()
        .join("tests/edits")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    roots.retain(|root| root.is_dir());
    roots.sort();
    assert!(roots.len() >= 10);
    for root in roots.iter().flat_map(|root| [root; 2]) {
        let mut files = Files::from([("pods.yaml".to_owned(), PODS.to_owned())]);
        for entry in ignore::WalkBuilder::new(root)
            .sort_by_file_name(Ord::cmp)
            .build()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            let name = format!("infra/{}", entry.path().strip_prefix(root).unwrap().display());
            let text = std::fs::read_to_string(entry.path()).unwrap();
            files
                .insert(name.clone(), in_another_layout(&text, !name.ends_with(".json"), &mut rng));
        }
        Trial { files, inputs: vec!["infra".to_owned(), "pods.yaml".to_owned()], pool: "user" }
            .goes_through_all_three(&mut rng);
    }
}
