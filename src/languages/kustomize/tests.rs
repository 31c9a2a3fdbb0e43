//! What a build tells beside its objects.

use std::path::Path;
use std::sync::Arc;

use super::built::Built;
use super::{build, build_inline};
use crate::base::findings::{Rule, RuledOut};
use crate::base::model::Workload;
use crate::base::source::Span;
use crate::base::system::Memory;
use crate::languages::read::Files;

const BASE: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  template:
    spec:
      nodeSelector:
        tier: batch
        disk: ssd
      tolerations:
      - key: tier
        operator: Exists
      containers:
      - name: main
        resources: {requests: {cpu: 1}}
";
const HEAD: &str = "apiVersion: apps/v1, kind: Deployment, metadata: {name: api}";

fn files_with(top: &str) -> Files {
    let memory = Memory::new();
    memory.insert("base/api.yaml", BASE);
    memory.insert("base/kustomization.yaml", "resources: [api.yaml]");
    memory.insert("prod/kustomization.yaml", top);
    Files::new(Arc::new(memory))
}

fn built(top: &str) -> Built {
    build(Path::new("prod/kustomization.yaml"), &files_with(top))
}

fn patched(pod: &str) -> String {
    format!(
        "resources: [../base]\npatches:\n- patch: '{{{HEAD}, spec: {{template: {{spec: {pod}}}}}}}'"
    )
}

fn ruled_out(top: &str) -> Vec<String> {
    let line = |it: &RuledOut| {
        format!("{}:{}-{}", it.file().unwrap(), it.line().unwrap(), it.end_line().unwrap())
    };
    built(top).ruled_out.iter().map(line).collect()
}

#[test]
fn the_lines_that_a_patch_overrides_are_ruled_out_and_no_others() {
    for (pod, lines) in [
        ("{tolerations: [{key: other}]}", "11-12"),
        ("{tolerations: null}", "10-12"),
        ("{nodeSelector: {disk: hdd}}", "9-9"),
        ("{containers: [{name: main, resources: {requests: {cpu: 2}}}]}", "15-15"),
    ] {
        assert_eq!(ruled_out(&patched(pod)), [format!("base/api.yaml:{lines}")], "{pod}");
    }
    assert!(ruled_out(&patched("{nodeSelector: {zone: a}}")).is_empty());
}

#[test]
fn an_object_that_is_dropped_is_ruled_out_unless_another_copy_stays() {
    let delete =
        format!("patches:\n- {{target: {{name: api}}, patch: '{{{HEAD}, $patch: delete}}'}}");
    let local = "commonAnnotations: {config.kubernetes.io/local-config: 'true'}";
    for change in [delete.as_str(), local] {
        let all = ruled_out(&format!("resources: [../base]\n{change}"));
        assert_eq!(all[0], "base/api.yaml:1-15", "{change}");
    }
    let memory = Memory::new();
    memory.insert("base/api.yaml", BASE);
    memory.insert("base/kustomization.yaml", "resources: [api.yaml]");
    memory.insert("gone/kustomization.yaml", format!("resources: [../base]\n{delete}"));
    memory.insert("kustomization.yaml", "resources: [gone, base]");
    let both = build(Path::new("kustomization.yaml"), &Files::new(Arc::new(memory)));
    assert_eq!((both.objects.len(), both.ruled_out.len()), (1, 0));
}

#[test]
fn a_pod_learns_of_the_tolerations_that_a_patch_replaced() {
    let built = built(&patched("{tolerations: [{key: other}]}"));
    let span = built.objects[0].at("metadata.name").unwrap().span.clone();
    let mut pod = Workload { span, ..Workload::default() };
    built.lost.iter().for_each(|lost| lost.tell(&mut pod));
    let places: Vec<_> =
        pod.lost.iter().map(|it| (it.toleration.span.line(), it.replaced_by.file())).collect();
    assert_eq!(places, [(Some(11), Some("prod/kustomization.yaml"))]);
}

#[test]
fn a_replacement_passes_on_that_its_source_is_not_known() {
    let top = "resources: [../base]
configMapGenerator: [{name: middle, literals: [tier=old]}]
replacements:
- {source: {name: absent}, targets: [{select: {name: middle}, fieldPaths: [data.tier]}]}
- {source: {name: middle, fieldPath: data.tier}, targets: [{select: {name: api}, fieldPaths: [spec.template.spec.nodeSelector.tier]}]}";
    assert!(
        built(top).objects[0].at("spec.template.spec.nodeSelector").unwrap().as_unknown().is_some()
    );
}

#[test]
fn a_refusal_by_the_budget_is_not_kept_for_the_next_job() {
    let files = files_with("resources: [base]\nnamePrefix: a-");
    let inline = files.documents_at(Path::new("prod/kustomization.yaml")).remove(0);
    assert!(files.for_new_job().budget().spend(usize::MAX, &Span::default()).is_err());
    let refused = build_inline(&inline, Path::new("."), &files);
    assert_eq!((refused.objects.len(), refused.findings[0].rule), (0, Rule::Limit));
    let next = build_inline(&inline, Path::new("."), &files.with_new_budget());
    assert_eq!(next.objects[0].at("metadata.name").unwrap().as_str(), Some("a-api"));
}

fn built_inline(kustomization: &str, folder: &str) -> Built {
    let files = files_with(kustomization);
    let inline = files.documents_at(Path::new("prod/kustomization.yaml")).remove(0);
    build_inline(&inline, Path::new(folder), &files)
}

#[test]
fn an_inline_kustomization_names_its_own_folder_with_a_dot() {
    for (path, folder) in [(".", "base"), ("./", "base"), (".", "./base/"), (".", "prod/../base")] {
        let built = built_inline(&format!("resources: ['{path}']\nnamePrefix: a-"), folder);
        let names: Vec<_> = built.objects.iter().map(|it| it.name_at("metadata.name")).collect();
        assert_eq!(names, [Some("a-api")], "{path} in {folder}");
        assert!(built.unread.is_empty() && built.findings.is_empty(), "{path} in {folder}");
    }
}

#[test]
fn only_an_inline_kustomization_takes_a_count_as_text() {
    let scaled =
        |count: &str| format!("resources: [../base]\nreplicas: [{{name: api, count: {count}}}]");
    for (count, number) in [("0", 0), ("'0'", 0), ("'3'", 3)] {
        let built = built_inline(&scaled(count), "prod");
        assert_eq!(built.objects[0].at("spec.replicas").unwrap().as_integer(), Some(number));
        assert!(built.unread.is_empty(), "{count}");
    }
    assert_eq!(built_inline(&scaled("many"), "prod").unread.len(), 1);
    // `kustomize build` says "cannot unmarshal string into Go struct field".
    assert_eq!(built(&scaled("'0'")).unread.len(), 1);
}
