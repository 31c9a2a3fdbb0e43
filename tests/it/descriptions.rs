//! What `check` and the other jobs make of a learned description. None of this needs Helm;
//! tests/oracle/test_learn.py holds `learn` itself to that.

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};
use taintconv::Chart;

use crate::support::{Folder, Run, repository, run_in, verdicts};

const SHOP: &str = include_str!("../stored/1/learned/.taintconv/charts/shop.yaml");
const TAINTED: &str = "version: 1\npools:\n- {name: all, taints: ['team=a:NoSchedule']}\n";
const TEAM: &str = "[{key: team, operator: Exists}]";

fn shop() -> Folder {
    Folder::with(&[("pools.yaml", TAINTED), (".taintconv/charts/shop.yaml", SHOP)])
}

fn checked(chart: &str, values: &str) -> Run {
    let folder = shop();
    folder.write("values.yaml", values);
    folder.report(&format!("check pools.yaml --chart {chart} -f values.yaml"))
}

fn pod(run: &Run, name: &str) -> Json {
    run.list("workloads").into_iter().find(|pod| pod["name"] == name).expect(name)
}

fn has_fault(run: &Run, rule: &str) -> bool {
    run.faults().iter().any(|fault| fault.starts_with(rule))
}

fn flux_release(chart: &str, version: &str, address: &str) -> String {
    let source = json!({"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "HelmRepository",
        "metadata": {"name": "charts"}, "spec": {"url": address}});
    let chart = json!({"chart": chart, "version": version, "sourceRef": {"kind": "HelmRepository", "name": "charts"}});
    let release = json!({"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease",
        "metadata": {"name": "it"}, "spec": {"chart": {"spec": chart}}});
    format!("{source}\n---\n{release}\n")
}

#[test]
fn a_pods_own_list_takes_the_place_of_the_global_one_and_a_fix_keeps_that() {
    let own = "web: {tolerations: [{key: other, operator: Exists}]}";
    let run = checked("shop", &format!("global: {{tolerations: {TEAM}}}\n{own}\n"));
    assert_eq!(verdicts(&run), ["web stranded", "logs lands"]);

    let folder = shop();
    let values = "global: {tolerations: [{key: old, operator: Exists}]}\nlogs: {enabled: false}\n";
    folder.write("values.yaml", values);
    let command = "check pools.yaml --chart shop -f values.yaml";
    folder.run(&format!("{command} --fix --onto all")).expect(0, &["Every pod has a pool"]);
    let tolerations = pod(&folder.report(command), "web")["tolerations"].clone();
    assert_eq!((&tolerations[0]["key"], &tolerations[1]["key"]), (&json!("old"), &json!("team")));
}

#[test]
fn tolerations_are_written_for_a_chart_that_the_repository_describes() {
    let folder = shop();
    folder.run("tolerations pools.yaml --for shop -o values.yaml").expect(0, &[]);
    folder.run("check pools.yaml --chart shop -f values.yaml").expect(0, &["Every pod has a pool"]);
    folder.run("tolerations pools.yaml --for grafanna").expect(2, &["did you mean `grafana`?"]);
}

#[test]
fn a_wrappers_globals_reach_the_chart_and_its_subcharts() {
    let folder = shop();
    let dependency = "{name: shop, version: 2.4.0, repository: 'https://any.example'}";
    folder.write("all/Chart.yaml", format!("name: all\ndependencies: [{dependency}]\n"));
    let hidden = "shop: {global: {tolerations: [{key: other, operator: Exists}]}}";
    folder.write("values.yaml", format!("global: {{tolerations: {TEAM}}}\n{hidden}\n"));
    let run = folder.report("check pools.yaml --chart all -f values.yaml");
    assert_eq!(verdicts(&run), ["web lands", "logs lands"]);
}

#[test]
fn a_marked_value_makes_only_its_aspect_unknown() {
    let all = json!(["tolerations", "node_selector", "required_affinity"]);
    for (values, in_doubt) in [
        ("web: {zones: {a: {size: 1}}}", json!([])),
        ("web: {team: geo}", json!(["tolerations"])),
        ("web: {zones: {b: {}}}", json!(["node_selector", "required_affinity"])),
        ("web: {zones: {a: null}}", json!(["node_selector", "required_affinity"])),
        ("web: {mode: half}", all),
        (
            "web: {nodeSelector: {kubernetes.io/os: windows}}",
            json!(["node_selector", "required_affinity"]),
        ),
        ("web: {tolerations: '{{ include \"mine\" . }}'}", json!(["tolerations"])),
    ] {
        assert_eq!(pod(&checked("shop", values), "web")["in_doubt"], in_doubt, "{values}");
    }
    assert_eq!(pod(&checked("shop", "web: {preset: ''}"), "web")["requests"], Json::Null);
    checked("shop", "web:\n  team: geo\n").expect(1, &["with this `web.team`"]);
}

#[test]
fn a_text_of_yaml_counts_where_the_template_takes_one() {
    let run = checked("shop", "web:\n  tolerations: |\n    - key: team\n      operator: Exists\n");
    assert_eq!(pod(&run, "web")["verdict"], "lands");
}

#[test]
fn a_key_is_misplaced_only_if_no_template_reads_it() {
    for (values, is_misplaced, is_unread) in [
        ("tolerations: TEAM", true, false),
        ("web: {toleration: TEAM}", true, false),
        ("global: {affinity: {nodeAffinity: {}}}", true, false),
        ("logs: {global: {tolerations: TEAM}}", false, false),
        ("test: {tolerations: TEAM}", false, false),
        ("config: {jobs: {tolerations: TEAM}}", false, true),
        ("config: {jobs: {enabled: false, tolerations: TEAM}}", false, false),
        ("mine: {tolerations: TEAM}\nnote: '{{ .Values.mine.tolerations }}'", false, true),
        ("extraObjects: [{kind: Pod, spec: {containers: [], tolerations: TEAM}}]", false, true),
        ("extraObjects: [{kind: ConfigMap}]", false, false),
        ("jobs: [nightly]", false, true),
    ] {
        let run = checked("shop", &values.replace("TEAM", TEAM));
        let found = (has_fault(&run, "misplaced-key"), !run.list("unread").is_empty());
        assert_eq!(found, (is_misplaced, is_unread), "{values}");
    }
}

#[test]
fn between_two_versions_only_what_both_say_is_sure() {
    let (global, own) =
        (format!("global: {{tolerations: {TEAM}}}"), format!("web: {{tolerations: {TEAM}}}"));
    for (version, values, verdict) in [
        ("2.2.0", &global, "lands"),
        ("1.0.0", &global, "stranded"),
        ("^1.0.0", &global, "stranded"),
        ("*", &global, "lands"),
        ("1.5.0", &global, "unknown"),
        ("1.5.0", &own, "lands"),
    ] {
        let run = checked(&format!("shop@{version}"), values);
        assert_eq!(pod(&run, "web")["verdict"], verdict, "{version} {values}");
    }
    assert!(checked("shop@0.9.0", &own).mentions("older than its description"));
    assert!(checked("shop@1.0.0", &own).mentions("`jupyterhub`"));
}

#[test]
fn a_daemon_set_for_windows_counts_only_where_there_are_such_nodes() {
    let folder = shop();
    folder.write("pools.yaml", "version: 1\npools:\n- name: plain\n");
    folder.run("check pools.yaml --chart shop").expect(0, &["Every pod has a pool"]);
    let windows = "- {name: w, provider: gke, windows: true}\n";
    folder.write("pools.yaml", folder.read("pools.yaml") + windows);
    assert!(folder.report("check pools.yaml --chart shop").landings().contains_key("logs-windows"));
}

#[test]
fn a_hook_that_runs_on_removal_fails_no_run() {
    let run = checked("shop", &format!("cleanUp: true\nglobal: {{tolerations: {TEAM}}}"));
    run.expect(0, &["only when the release is deleted"]);
    assert_eq!(run.json()["all_clear"], false);
}

#[test]
fn a_description_of_other_templates_is_not_used() {
    let folder = shop();
    folder.write("shop/Chart.yaml", "name: shop\nversion: 2.4.0\n");
    folder.write("shop/templates/web.yaml", "kind: Deployment\n");
    folder.write(
        "pod.yaml",
        format!("{{kind: Pod, metadata: {{name: p}}, spec: {{tolerations: {TEAM}}}}}"),
    );
    let run = folder.report("check pools.yaml pod.yaml --chart shop");
    assert_eq!(verdicts(&run), ["p lands"]);
    assert!(run.mentions("run `taintconv learn` again"));
}

#[test]
fn a_broken_description_is_an_error_with_its_place() {
    let folder = shop();
    folder.write("release.yaml", flux_release("shop", "2.4.0", "https://any.example"));
    assert_eq!(
        verdicts(&folder.report("check pools.yaml release.yaml")),
        ["web stranded", "logs stranded"]
    );
    folder.write(".taintconv/charts/shop.yaml", "pods:\n- name: web\n  selector: [a]\n");
    let run = folder.run("check pools.yaml release.yaml");
    run.expect(2, &["unknown field `selector`", ".taintconv/charts/shop.yaml:2"]);
}

#[test]
fn a_bundled_chart_is_known_by_its_repository_and_yields_to_the_teams_own() {
    let folder = Folder::with(&[("pools.yaml", TAINTED)]);
    let check = |address: &str, version: &str| {
        folder.write("release.yaml", flux_release("grafana", version, address));
        folder.report("check pools.yaml release.yaml")
    };
    let home = "https://grafana.github.io/helm-charts";
    assert_eq!(verdicts(&check(home, "10.x")), ["grafana stranded"]);
    for (address, version) in [("https://charts.bitnami.com/bitnami", "10.x"), (home, "1.0.0")] {
        let run = check(address, version);
        assert!(
            verdicts(&run).is_empty() && run.mentions("taintconv learn"),
            "{address} {version}"
        );
    }
    folder.write(".taintconv/charts/grafana.yaml", "pods: [name: mine]\n");
    assert_eq!(verdicts(&check(home, "10.x")), ["mine stranded"]);
}

#[test]
fn each_bundled_chart_is_in_the_manual_and_has_no_fault_in_its_defaults() {
    let manual = std::fs::read_to_string(repository().join("docs/reference/charts.md")).unwrap();
    let words = Vec::from_iter(manual.split([' ', ',', '\n', '.']));
    let folder = Folder::with(&[("pools.yaml", "version: 1\npools:\n- name: plain\n")]);
    assert!(Chart::all().count() >= 30);
    for chart in Chart::all() {
        assert!(words.contains(&chart.name()), "{chart}");
        let run = folder.report(&format!("check pools.yaml --chart {chart}"));
        for rule in ["wrong-type", "invalid-value", "misplaced-key"] {
            assert!(!has_fault(&run, rule), "{chart}: {}", run.stdout);
        }
    }
}

#[test]
fn learn_refuses_what_it_cannot_take_and_writes_nothing() {
    let folder = Folder::with(&[
        ("plain/Chart.yaml", "name: plain\nversion: 1.0.0\n"),
        ("nameless/Chart.yaml", "version: 1.0.0\n"),
        ("unfetched/Chart.yaml", "name: a\nversion: 1.0.0\ndependencies: [name: redis]\n"),
        ("empty/values.yaml", ""),
        ("text.tgz", "no archive"),
    ]);
    for (chart, says) in [
        ("bitnami/redis", "no such folder or file"),
        ("empty", "no Chart.yaml"),
        ("nameless", "a `name` and a `version`"),
        ("unfetched", "helm dependency build"),
        ("text.tgz", "cannot be unpacked"),
        ("plain", "install Helm"),
    ] {
        let arguments = ["learn", chart, "-o", "out/a.yaml"];
        run_in(&folder.path(""), &arguments, b"", &[("PATH", "")]).expect(2, &[says]);
        assert!(!folder.path("out").exists());
    }
    folder.run("learn plain -o plain/Chart.yaml").expect(2, &["which `learn` did not write"]);
}

#[test]
fn a_tag_switches_a_subchart_off_unless_another_or_its_condition_says_otherwise() {
    let folder = shop();
    let dependency = "{name: shop, version: 2.4.0, condition: shop.enabled, tags: [a, b]}";
    folder.write("all/Chart.yaml", format!("name: all\ndependencies: [{dependency}]\n"));
    for (values, is_on) in [
        ("{}", true),
        ("tags: {a: false}", false),
        ("tags: {a: false, b: true}", true),
        ("{tags: {a: false}, shop: {enabled: true}}", true),
    ] {
        folder.write("values.yaml", values);
        let run = folder.report("check pools.yaml --chart all -f values.yaml");
        assert_eq!(run.landings().contains_key("web"), is_on, "{values}");
    }
}

#[test]
fn a_description_beside_its_chart_is_no_values_file() {
    let description = format!(
        "pods: [{{name: web, tolerations: [a.tolerations]}}]\ndefaults: {{a: {{tolerations: {TEAM}}}}}\n"
    );
    let folder = Folder::with(&[
        ("pools.yaml", TAINTED),
        ("shop/Chart.yaml", "name: shop\nversion: 1.0.0\n"),
        ("shop/templates/web.yaml", "kind: Deployment\n"),
        ("shop/taintconv-chart.yaml", &description),
    ]);
    let run = folder.report("check --repo .");
    assert_eq!(verdicts(&run), ["web lands"]);
    assert!(run.list("unread").is_empty());
}

#[test]
fn a_leftover_key_of_a_bundled_chart_fails_no_run_by_itself() {
    let values = format!("nodeExporter: {{tolerations: {TEAM}}}\n");
    let folder = Folder::with(&[
        ("pools.yaml", "version: 1\npools: [name: plain]\n"),
        ("values.yaml", &values),
    ]);
    let run = folder.run("check pools.yaml --chart prometheus@25.0.0 -f values.yaml");
    run.expect(0, &["warning[misplaced-key]", "`nodeExporter.tolerations`"]);
}

#[test]
fn zero_replicas_beside_a_scaler_are_in_doubt() {
    let run = checked("shop", "web: {replicas: 0, keda: {enabled: true}}");
    assert_eq!(pod(&run, "web")["verdict"], "unknown");
}
