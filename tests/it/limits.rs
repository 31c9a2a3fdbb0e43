//! Input past a limit is refused by name, and input just within one is read.

use pretty_assertions::assert_eq;

use crate::support::{Folder, pools_of};
use crate::terraform::pool;

/// `text` so many times, with a running number for each `N`.
fn repeated(times: usize, text: &str) -> String {
    (0..times).map(|number| text.replace('N', &number.to_string())).collect()
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let chain = |first: &str, next: &str| {
        (1..40).fold(first.to_owned(), |text, n| {
            text + &next.replace('N', &n.to_string()).replace('P', &(n - 1).to_string())
        })
    };
    let options: String =
        (0..20).map(|n| format!("o{n}: {{choices: {{a: {{}}, b: {{}}}}}}, ")).collect();
    let mut inputs = vec![
        ("deep.yaml", "- ".repeat(100_000)),
        ("deep.json", "[".repeat(100_000)),
        ("aliases.yaml", chain("a0: &a0 [x]\n", "aN: &aN [*aP, *aP]\n")),
        (
            "profiles.yaml",
            format!("singleuser: {{profileList: [{{profile_options: {{{options}}}}}]}}"),
        ),
        ("deep.tf", pool(&format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)))),
        ("count.tf", pool("[]\n count = 1000000000")),
        (
            "strings.tf",
            pool("[local.a39]")
                + &chain(
                    "locals { a0 = \"xxxxxxxx\" }\n",
                    "locals { aN = \"${local.aP}${local.aP}\" }\n",
                ),
        ),
        (
            "lists.tf",
            pool("flatten(local.a39)")
                + &chain("locals { a0 = [] }\n", "locals { aN = [local.aP, local.aP] }\n"),
        ),
        ("doubling.sh", chain("a0=xxxxxxxx\n", "aN=$aP$aP\n")),
        (
            "braces.sh",
            format!(
                "for n in {}{{1..9999}}; do kubectl taint node $n a:NoSchedule; done",
                "x".repeat(9999)
            ),
        ),
        ("pools.sh", format!("kubectl taint node {} a:NoSchedule", repeated(10_001, "nN "))),
        (
            "settings.sh",
            format!("kubectl taint node {}{}", repeated(300, "nN "), repeated(999, "kN- ")),
        ),
        ("repeats.yaml", repeated(25_100, "a: N\n")),
        ("described.txt", format!("Taints:  <none>{}", "\n".repeat(600_001))),
        ("objects.txt", "Name:  a\nTaints:  <none>\n".repeat(20_001)),
        ("commas.txt", format!("Taints:  <none>\nLabels:  {}", ",".repeat(1_500_001))),
        ("labels.txt", format!("Taints:  <none>\nLabels:  {}a=b", repeated(250_001, "kN=v,"))),
        (
            "tolerations.txt",
            format!("Tolerations:  op=Exists\n{}", repeated(250_000, "  kN:NoSchedule\n")),
        ),
        ("blocks.tf", pool(&format!("[]\n{}", repeated(9000, "bN {}\n")))),
        (
            "copies.yaml",
            format!(
                "singleuser: {{nodeSelector: {{{}}}, profileList: [{}]}}",
                repeated(3000, "kN: v,"),
                repeated(99, "{slug: pN},")
            ),
        ),
        (
            "faults.yaml",
            format!("version: 1\npools: [{{name: a, taints: [{}]}}]", repeated(25_001, "1, ")),
        ),
    ];
    if cfg!(feature = "jsonnet") {
        inputs.extend([
            ("deep.jsonnet", "[".repeat(100_000)),
            ("range.jsonnet", "std.range(0, 1e9)".to_owned()),
            ("endless.jsonnet", "local f(x) = 1 + f(x); f(1)".to_owned()),
        ]);
    }
    for (name, text) in inputs {
        pools_of(name, &text).expect(2, &[name, "\"limit\"", "limit of"]);
    }
}

#[test]
fn a_list_of_too_many_nodes_is_refused_as_such() {
    let nodes = format!(
        "\n{{\"kind\": \"NodeList\", \"items\": [{}{{\"a\": 1}}]}}",
        repeated(100_000, "{\"spec\": {}},")
    );
    pools_of("nodes.json", &nodes)
        .expect(2, &["nodes.json lists more than the limit of 100000 nodes"]);
}

#[test]
fn too_many_pairs_of_workload_and_pool_are_refused() {
    let pools = format!("version: 1\npools: [{}]", repeated(2000, "{name: pN},"));
    let pods = repeated(1501, "---\n{kind: Pod, metadata: {name: pN}}\n");
    let folder = Folder::with(&[("pools.yaml", &pools), ("pods.yaml", &pods)]);
    folder
        .run("check pools.yaml pods.yaml")
        .expect(2, &["error[limit]", "pods.yaml", "limit of 3000000 pairs"]);
}

#[test]
fn objects_that_refer_to_others_are_read_up_to_the_limit() {
    let group = "---\n{apiVersion: kops/v1alpha2, kind: InstanceGroup, metadata: {name: pN}}\n";
    let cluster = "---\n{apiVersion: kops/v1alpha2, kind: Cluster, spec: {kubelet: {taints: ['a:NoSchedule']}}}";
    let taints = pools_of("groups.yaml", &(repeated(10_000, group) + cluster)).taints();
    assert_eq!((taints.len(), taints[9999].as_str()), (10_000, "p9999: a:NoSchedule"));
}

/// A test's thread has the ordinary 2 MiB of stack, as a library user's would.
#[test]
fn the_deepest_input_fits_a_callers_stack() {
    let chain: String =
        (1..5000).map(|n| format!("locals {{ a{n} = local.a{} }}\n", n - 1)).collect();
    let brackets = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    for (name, text, rule) in [
        ("main.tf", pool("local.a4999") + &chain, "limit"),
        ("main.tf", pool(&brackets(60)), "wrong-type"),
        ("pool.yaml", format!("name: a\nconfig: {{taints: {}}}", brackets(125)), "wrong-type"),
        ("loops.sh", "for a in b; do\n".repeat(200), "limit"),
    ] {
        let inventory = taintconv::Inputs::new().text(name, &text).read();
        assert_eq!(
            inventory.findings().first().map(|finding| finding.rule().name()),
            Some(rule),
            "{name}"
        );
    }
}

/// Aliases that expand to about half a million values.
fn aliases() -> String {
    (1..18).fold("a0: &a0 [x]\n".to_owned(), |text, n| {
        text + &format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)
    })
}

/// An expression of about a million steps.
const SLOW: &str = "length([for a in range(50) : length(setproduct(range(100), range(33)))])";

#[test]
fn inputs_that_are_each_within_their_limit_do_not_add_up_without_one() {
    let (files, overlays, roots) = (Folder::with(&[]), Folder::with(&[]), Folder::with(&[]));
    overlays.write("l0/kustomization.yaml", "resources: [pod.yaml]");
    overlays.write("l0/pod.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
    for level in 1..10 {
        overlays.write(
            &format!("l{level}/kustomization.yaml"),
            format!("resources: [../l{0}, ../l{0}]", level - 1),
        );
    }
    for number in 0..200 {
        files.write(&format!("f{number}.yaml"), format!("taints: []\n{}", aliases()));
        overlays.write(&format!("o{number}/kustomization.yaml"), "resources: [../l9]");
        roots.write(&format!("r{number}/main.tf"), pool(&format!("[]\n count = {SLOW} - 49")));
    }
    files.run("validate .").expect(2, &["error[limit]", "aliases expand past"]);
    overlays.run("validate .").expect(2, &["error[limit]", "the job takes more than"]);
    roots.run("validate .").expect(2, &["error[limit]", "the job takes more than"]);
    let scripts = Folder::with(&[]);
    for number in 0..20 {
        let script = "for a in {1..200}; do for b in {1..200}; do : $a$b; done; done\nkubectl taint node a b:NoSchedule";
        scripts.write(&format!("s{number}.sh"), script);
    }
    scripts.run("validate .").expect(2, &["error[limit]", "the job takes more than"]);
    roots.run("validate r0").expect(0, &[]);
}

#[test]
fn a_unit_evaluates_a_config_once_however_often_it_reads_it() {
    let reads = repeated(300, "rN = read_terragrunt_config(\"slow.hcl\").locals.size\n");
    let folder = Folder::with(&[
        ("slow.hcl", &format!("locals {{ size = {SLOW} }}")),
        ("terragrunt.hcl", &format!("locals {{\n{reads}}}\ninputs = {{ size = local.r299 }}")),
        ("main.tf", &(pool("[\"size=${var.size}:NoSchedule\"]") + "\nvariable \"size\" {}")),
    ]);
    folder.run("pools .").expect(0, &["size=50:NoSchedule"]);
}

/// So many clusters with so many releases each, all of one values file.
fn fleet_of(clusters: usize, releases: usize) -> Folder {
    let (clusters, releases) = (repeated(clusters, "cN,"), repeated(releases, "rN,"));
    let plan = format!(
        "version: 1\nclusters:\n- each: [{clusters}]\n  pools: [pools.yaml]\n  releases: [{{each: [{releases}], values: [hub.yaml]}}]"
    );
    Folder::with(&[
        ("taintconv.yaml", &plan),
        ("pools.yaml", "version: 1\npools: [{name: a}]"),
        ("hub.yaml", "singleuser: {cmd: a}"),
    ])
}

#[test]
fn each_within_each_is_refused_only_far_above_real_use() {
    fleet_of(1000, 3).run("check").expect(0, &["21000 workloads: 21000 landed"]);
    fleet_of(200, 200).run("check").expect(2, &["the job takes more than", "taintconv.yaml:"]);
    fleet_of(100, 100).run("check").expect(2, &["more than the limit of 50000 workloads"]);
    fleet_of(1000, 1000).run("check").expect(2, &["the job takes more than", "taintconv.yaml:3"]);
}

#[test]
fn aliases_in_the_values_of_applications_draw_on_the_job() {
    let values = aliases().replace('\n', "\n        ");
    let application = format!(
        "---\napiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: aN}}\nspec:\n  source:\n    chart: jupyterhub\n    helm:\n      values: |\n        {values}\n"
    );
    let folder = Folder::with(&[("apps.yaml", &repeated(26, &application))]);
    folder.run("validate apps.yaml").expect(2, &["error[limit]", "aliases expand past"]);
}
