//! `tolerations`: the right path, every pod of a role, and no more pools than asked for.

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

use crate::support::{Folder, POOLS};

fn keys(list: &Json) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|toleration| toleration["key"].as_str().unwrap()).collect()
}

#[test]
fn each_pod_of_daskhub_gets_one_pool_of_its_role() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    folder
        .run("tolerations pools.yaml --for daskhub -o out.yaml")
        .expect(0, &["--onto old", "--for kubespawner --onto gpu", "the role of `core` is core"]);
    let more = "--set jupyterhub.scheduling.userPlaceholder.replicas=1,jupyterhub.proxy.https.enabled=true,jupyterhub.proxy.https.hosts={h}";
    let landings =
        folder.report(&format!("check pools.yaml --chart daskhub -f out.yaml {more}")).landings();
    let on = |pool: &str| {
        landings
            .iter()
            .filter(|(_, pools)| *pools == pool)
            .map(|(name, _)| name.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        on("core"),
        [
            "autohttps",
            "dask-api",
            "dask-controller",
            "dask-traefik",
            "hook-image-awaiter",
            "hub",
            "proxy",
            "user-scheduler"
        ]
    );
    assert_eq!(
        on("user"),
        ["continuous-image-puller", "hook-image-puller", "singleuser", "user-placeholder"]
    );
    assert_eq!(on("dask"), ["dask-scheduler", "dask-worker"]);
}

#[test]
fn defaults_and_earlier_entries_are_carried_over() {
    let folder = Folder::with(&[
        ("pools.yaml", POOLS),
        ("v.yaml", "singleuser: {extraTolerations: [{key: mine, operator: Exists}]}"),
    ]);
    let values = folder.run("tolerations pools.yaml -f v.yaml --json").json();
    assert_eq!(
        keys(&values["scheduling"]["corePods"]["tolerations"]),
        ["hub.jupyter.org/dedicated", "hub.jupyter.org_dedicated", "team"]
    );
    assert_eq!(keys(&values["singleuser"]["extraTolerations"]), ["mine", "course"]);
    let profile =
        folder.run("tolerations pools.yaml -f v.yaml --for kubespawner --onto gpu --json").json();
    assert_eq!(
        keys(&profile["kubespawner_override"]["tolerations"]),
        ["hub.jupyter.org/dedicated", "hub.jupyter.org_dedicated", "mine", "nvidia.com/gpu"]
    );
}

#[test]
fn old_charts_get_the_keys_that_they_have() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    let values = folder.run("tolerations pools.yaml --chart jupyterhub@0.11.1 --json").json();
    for path in ["/hub", "/proxy/chp", "/scheduling/userScheduler", "/prePuller/hook"] {
        assert_eq!(keys(&values.pointer(path).unwrap()["tolerations"]), ["team"]);
    }
    assert_eq!(
        folder
            .run("tolerations pools.yaml --chart jupyterhub@0.9.0 --json")
            .expect(0, &["upgrade the chart"])
            .json()
            .get("hub"),
        None
    );
}

#[test]
fn defaults_that_suffice_give_empty_values() {
    let run = Folder::with(&[])
        .run("tolerations hub.jupyter.org_dedicated=user:NoSchedule --for jupyterhub");
    assert_eq!(run.expect(0, &["already suffice"]).stdout, "{}\n");
}

#[test]
fn a_role_is_never_guessed_and_a_tie_asks() {
    let folder = Folder::with(&[(
        "p.yaml",
        "version: 1\npools: [{name: a, taints: ['a:NoSchedule']}, {name: b, taints: ['b:NoSchedule']}]",
    )]);
    assert_eq!(
        folder
            .run("tolerations p.yaml --for jupyterhub")
            .expect(0, &["warning[no-role]", "--role a=ROLE"])
            .stdout,
        "{}\n"
    );
    assert_eq!(
        folder
            .run("tolerations p.yaml --for jupyterhub --role user")
            .expect(1, &["ambiguous-pool", "--onto"])
            .stdout,
        ""
    );
    for (flags, opened) in
        [("--role b=user", &["b"][..]), ("--onto a", &["a"]), ("--role user --onto *", &["a", "b"])]
    {
        assert_eq!(
            keys(
                &folder.run(&format!("tolerations p.yaml --for jupyterhub --json {flags}")).json()
                    ["singleuser"]["extraTolerations"]
            ),
            opened
        );
    }
}

#[test]
fn node_conditions_are_left_out() {
    let run = Folder::with(&[])
        .run("tolerations node.kubernetes.io/not-ready:NoExecute a:NoSchedule --json");
    assert_eq!(
        run.json(),
        json!({"tolerations": [{"key": "a", "operator": "Equal", "effect": "NoSchedule"}]})
    );
}

#[test]
fn pin_keeps_the_pods_on_their_pools() {
    let folder = Folder::with(&[("pools.yaml", &format!("{POOLS}  - {{name: open}}"))]);
    let landing = |flags: &str| {
        folder
            .run(&format!("tolerations pools.yaml --for jupyterhub -o v.yaml{flags}"))
            .expect(0, &[]);
        let landings = folder.report("check pools.yaml -f v.yaml").landings();
        [landings["hub"].clone(), landings["singleuser"].clone()]
    };
    assert_eq!(landing(""), ["core,open", "user,open"]);
    assert_eq!(landing(" --pin"), ["core", "user"]);
}

#[test]
fn binderhub_says_that_build_pods_have_no_setting() {
    let run =
        Folder::with(&[("pools.yaml", POOLS)]).run("tolerations pools.yaml --for binderhub --json");
    assert_eq!(
        keys(
            &run.expect(0, &["no setting for the tolerations of build pods"]).json()["tolerations"]
        ),
        ["team"]
    );
}

const TWO_MACHINES: (&str, &str) = (
    "p.yaml",
    "
version: 1
pools:
  - {name: small, provider: eks, machineTypes: [r5.xlarge], labels: {hub.jupyter.org/node-purpose: user, tier: a}}
  - {name: large, provider: eks, machineTypes: [r5.2xlarge], labels: {hub.jupyter.org/node-purpose: user}}
",
);

#[test]
fn the_result_replaces_no_file_that_the_run_reads() {
    let values = "singleuser: {cpu: {guarantee: 1}}\n";
    let folder = Folder::with(&[TWO_MACHINES, ("v.yaml", values)]);
    for arguments in ["p.yaml -f v.yaml -o ./v.yaml", "p.yaml -o p.yaml", ". -o p.yaml"] {
        folder.run(&format!("tolerations {arguments} --for profiles")).expect(2, &["--write"]);
    }
    assert_eq!([folder.read("p.yaml"), folder.read("v.yaml")], [TWO_MACHINES.1, values]);
    for pool in ["small", "large"] {
        folder.run(&format!("tolerations . --pin --onto {pool} -o out.yaml")).expect(0, &[]);
        folder.run("tolerations . --pin --onto small -o out.yaml").expect(0, &[]);
    }
}

#[test]
fn a_pinned_profile_overrides_the_hubs_selector() {
    let hub =
        "singleuser:\n  nodeSelector: {node.kubernetes.io/instance-type: r5.xlarge, tier: a}\n";
    let folder = Folder::with(&[TWO_MACHINES, ("v.yaml", hub)]);
    let command = "tolerations p.yaml -f v.yaml --for kubespawner --onto large --json";
    folder.run(command).expect(0, &["note[unschedulable]", "--pin overrides"]);
    let profile = folder.run(&format!("{command} --pin")).json()["kubespawner_override"].clone();
    let list = json!([{"slug": "a", "kubespawner_override": profile}]);
    folder.write("v.yaml", format!("{hub}  profileList: {list}\n"));
    assert_eq!(folder.report("check p.yaml -f v.yaml").landings()["singleuser[a]"], "large");

    let terms = "[{matchExpressions: [{key: tier, operator: Exists}]}]";
    folder.write("v.yaml", format!("singleuser: {{extraNodeAffinity: {{required: {terms}}}}}"));
    folder.run(&format!("{command} --pin")).expect(0, &["warning[unschedulable]", "off `large`"]);
}
