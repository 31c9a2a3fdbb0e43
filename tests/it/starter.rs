//! `taintconv new`

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use pretty_assertions::assert_eq;
use taintconv::{CheckOptions, FileSystem, Fleet, Memory, Provider, StarterOptions, Workspace};

use crate::support::{Folder, repository, strings};

const CLOUDS: [&str; 3] = ["gke", "eks", "aks"];

fn started(cloud: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder.run(&format!("new . --provider {cloud}")).expect(0, &["taintconv.yaml"]);
    folder
}

fn files_in(folder: &Folder) -> usize {
    let entries = ignore::WalkBuilder::new(folder.path("")).standard_filters(false).build();
    entries.flatten().filter(|entry| !entry.path().is_dir()).count()
}

#[test]
fn each_starter_gets_an_all_clear_with_every_pod_on_its_own_pool() {
    for cloud in CLOUDS {
        let run = started(cloud).report("check --strict");
        assert_eq!(run.expect(0, &[]).json()["all_clear"], true, "{cloud}");
        assert_eq!(run.list("findings"), [] as [serde_json::Value; 0], "{cloud}");
        assert!(run.list("workloads").iter().all(|pod| pod["room"] == "fits"), "{cloud}");
        let landings = run.landings();
        let pods = [
            "hub",
            "dask-api",
            "singleuser[user-half]",
            "singleuser[gpu-whole]",
            "dask-scheduler",
            "dask-worker",
        ];
        assert_eq!(pods.map(|pod| &landings[pod]), ["core", "core", "user", "gpu", "user", "dask"]);
    }
}

#[test]
fn its_terraform_is_our_module_and_makes_the_pools_of_its_pool_file() {
    for cloud in CLOUDS {
        let folder = started(cloud);
        for file in ["main.tf", "variables.tf"] {
            let module =
                std::fs::read_to_string(repository().join("providers").join(cloud).join(file));
            assert_eq!(folder.read(&format!("terraform/{file}")), module.unwrap());
        }
        let tfvars = format!("tfvars pools.yaml --provider {cloud} -o terraform/pools.auto.tfvars");
        assert!(folder.read("pools.yaml").contains(&tfvars));
        folder.run(&format!("{tfvars} --check --strict")).expect(0, &[]);
        let [of_terraform, of_the_file] = ["terraform", "pools.yaml"].map(|pools| {
            let run = folder.report(&format!("check {pools} -f helm/jupyterhub.yaml --strict"));
            let pods = run.expect(0, &[]).list("workloads").into_iter();
            Vec::from_iter(pods.map(|pod| BTreeSet::from_iter(strings(&pod["pools"]))))
        });
        assert_eq!(of_terraform, of_the_file);
    }
}

#[test]
fn its_files_pass_their_schemas() {
    let folder = started("gke");
    for (schema, file) in [
        ("taintconv", "taintconv.yaml"),
        ("canonical", "pools.yaml"),
        ("jupyterhub", "helm/jupyterhub.yaml"),
        ("dask-gateway", "helm/dask-gateway.yaml"),
    ] {
        folder.run(&format!("validate --strict --schema {schema} {file}")).expect(0, &[]);
    }
}

#[test]
fn check_fails_until_the_tfvars_follow_a_change_of_the_pools() {
    let folder = Folder::with(&[]);
    folder.run("new my/hub --provider eks").expect(0, &[]);
    folder
        .write("my/hub/pools.yaml", folder.read("my/hub/pools.yaml").replace("max: 10", "max: 11"));
    let command =
        "tfvars --repo my/hub --cluster hub --provider eks -o my/hub/terraform/pools.auto.tfvars";
    let run = folder.report("check --repo my/hub");
    assert_eq!(run.expect(1, &["stale-file", command]).json()["all_clear"], false);
    folder.run(command).expect(0, &[]);
    folder.run("check --repo my/hub --strict").expect(0, &["Every pod has a pool"]);
    assert!(!folder.run("check --repo my/hub --pool core").mentions("stale-file"));
    folder.run("check --repo my/hub --add-taint a=b:PreferNoSchedule").expect(0, &[]);
}

#[test]
fn the_command_in_its_values_sizes_the_profiles_to_a_new_machine() {
    let folder = started("eks");
    let command = "tolerations --repo . --release jupyterhub --for profiles --write";
    let values = folder.read("helm/jupyterhub.yaml");
    assert!(values.contains(command));
    folder.write("pools.yaml", folder.read("pools.yaml").replace("[r6i.xlarge]", "[m6i.large]"));
    folder.run("tfvars pools.yaml --provider eks -o terraform/pools.auto.tfvars").expect(0, &[]);
    folder.run("check").expect(1, &["no room for `singleuser[user-whole]`"]);
    folder.write("helm/jupyterhub.yaml", values.split("  profileList:").next().unwrap());
    folder.run(command).expect(0, &["edited"]);
    folder.run("check --strict").expect(0, &["Every pod has a pool"]);
}

#[test]
fn nothing_is_written_if_any_file_is_in_the_way() {
    for obstacle in ["hub/helm/dask-gateway.yaml", "hub/terraform", "hub"] {
        let folder = Folder::with(&[(obstacle, "mine")]);
        folder
            .run("new hub --provider gke")
            .expect(2, &[&format!("1 file in the way: {obstacle}\n")]);
        assert_eq!((files_in(&folder), folder.read(obstacle).as_str()), (1, "mine"));
    }
    let folder = Folder::with(&[("hub/README.md", "mine")]);
    folder.run("new hub --provider gke").expect(0, &[]);
    assert_eq!((files_in(&folder), folder.read("hub/README.md").as_str()), (10, "mine"));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_in_the_way_too() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink("elsewhere.yaml", folder.path("pools.yaml")).unwrap();
    folder.run("new . --provider aks").expect(2, &["in the way: pools.yaml"]);
    assert_eq!(files_in(&folder), 1);
}

#[test]
fn a_dry_run_only_lists_the_files() {
    let folder = Folder::with(&[]);
    let run = folder.run("new hub --provider aks --dry-run");
    assert_eq!(
        (run.expect(0, &["hub/pools.yaml"]).stdout.lines().count(), files_in(&folder)),
        (9, 0)
    );
}

#[test]
fn the_library_writes_a_starter_into_any_file_system() {
    let memory = Memory::new();
    let workspace = Workspace::with(Arc::new(memory.clone()));
    let options = StarterOptions::default();
    assert!(workspace.write_starter("hub", Provider::K8s, &options).text().is_none());
    assert!(memory.kind(Path::new("hub")).is_none());
    assert!(workspace.write_starter("hub", Provider::Gke, &options).text().is_some());
    assert!(workspace.check(Fleet::of_repository("hub"), &CheckOptions::default()).is_all_clear());
}

#[test]
fn a_taint_that_is_added_to_a_starter_leaves_nothing_stale() {
    let command = "taint add course=stats:NoSchedule --onto user";
    for cloud in CLOUDS {
        let folder = started(cloud);
        assert!(folder.read("pools.yaml").contains(command));
        let landings = folder.report("check").landings();
        folder.run(command).expect(0, &["pools.auto.tfvars"]);
        assert!(folder.report("pools terraform --pool user").taints()[0].contains("course=stats"));
        assert_eq!(folder.report("check --strict").expect(0, &[]).landings(), landings);
    }
}

#[test]
fn taint_does_not_write_over_tfvars_that_were_changed_by_hand() {
    let folder = started("gke");
    let (pools, tfvars) = (folder.read("pools.yaml"), "terraform/pools.auto.tfvars");
    let by_hand = folder.read(tfvars).replace("n2-highmem-8", "n2-highmem-16");
    folder.write(tfvars, &by_hand);
    folder.run("taint add course=stats:NoSchedule --onto user").expect(1, &["stale-file"]);
    assert_eq!([folder.read("pools.yaml"), folder.read(tfvars)], [pools, by_hand]);
}
