//! What GitHub gets: paths from the top of the repository, annotations within its cap, and a summary.

use pretty_assertions::assert_eq;

use crate::pull_requests::{committed, git};
use crate::support::{Folder, Run, run_in};

const POOLS: &str = "version: 1\npools:\n- name: core\n- {name: gpu, labels: {a: gpu}, taints: ['gpu:NoSchedule']}\n";
const STRANDED: &str = "kind: Pod\nmetadata: {name: web}\nspec:\n  nodeSelector: {a: gpu}\n";
const PLAN: &str = "version: 1\nunlisted: unread\nclusters:\n- {name: prod, pools: [pools.yaml], manifests: [apps]}\n";
const BICEP: &str = "nodeTaints: ['a:NoSchedule']";

/// A stranded pod whose finding has a related place, and a message that lists files.
fn infrastructure() -> Folder {
    Folder::with(&[
        ("infra/taintconv.yaml", PLAN),
        ("infra/pools.yaml", POOLS),
        ("infra/apps/web.yaml", STRANDED),
        ("infra/a.bicep", BICEP),
        ("infra/b.bicep", BICEP),
        ("docs/index.md", ""),
    ])
}

fn run_below(folder: &Folder, below: &str, command: &str) -> Run {
    run_in(&folder.path(below), &command.split(' ').collect::<Vec<_>>(), b"", &[])
}

#[test]
fn paths_and_fingerprints_are_the_same_from_every_folder() {
    let outside_git = infrastructure();
    let folder = committed(infrastructure());
    git(&folder, "worktree add -q .trees/other");
    let absolute = folder.path("infra").display().to_string();
    let places = [
        ("github", ["file=infra/apps/web.yaml,", "%0Ainfra/pools.yaml:4: "]),
        ("sarif", [r#""uri": "infra/apps/web.yaml""#, r#""uri": "infra/pools.yaml""#]),
    ];
    for (format, texts) in places {
        // With no repository nothing is rewritten, so this is what was typed from the top.
        let expected = outside_git.run(&format!("check --repo infra --format {format}"));
        expected.expect(1, &texts).expect(1, &["in infra/a.bicep and infra/b.bicep"]);
        for (below, repository) in [
            ("", "infra"),
            ("", "docs/../infra"),
            ("infra", "."),
            ("infra/apps", ".."),
            ("docs", "../infra"),
            ("..", &absolute),
            ("", ".trees/other/infra"),
            (".trees/other/infra", "."),
        ] {
            let command = format!("check --repo {repository} --format {format}");
            assert_eq!(run_below(&folder, below, &command).stdout, expected.stdout, "in {below}");
        }
    }
}

#[test]
fn named_inputs_and_a_generators_findings_start_at_the_top_too() {
    let folder = committed(infrastructure());
    run_below(&folder, "infra/apps", "check ../pools.yaml web.yaml --format github")
        .expect(1, &["file=infra/apps/web.yaml,", "%0Ainfra/pools.yaml:4: "]);
    run_below(&folder, "infra", "convert missing.yaml --to gke --format github")
        .expect(2, &["file=infra/missing.yaml,"]);
    let piped = ["validate", "-", "--format", "github"];
    run_in(&folder.path("infra"), &piped, b"a=b:Never\n", &[]).expect(1, &["file=<stdin>,"]);
    // The other forms keep the paths that open from the working directory.
    run_below(&folder, "infra", "check").expect(1, &["--> apps/web.yaml"]);
}

#[test]
fn a_file_of_a_submodule_keeps_the_submodules_folder() {
    let folder = committed(infrastructure());
    folder.write("infra/apps/.git", "gitdir: ../../.git/modules/apps\n");
    run_below(&folder, "infra", "check --format github").expect(1, &["file=infra/apps/web.yaml,"]);
}

#[cfg(unix)]
#[test]
fn a_link_stands_for_the_file_that_has_the_lines() {
    let folder = committed(infrastructure());
    std::os::unix::fs::symlink("../infra/apps/web.yaml", folder.path("docs/web.yaml")).unwrap();
    run_below(&folder, "docs", "check ../infra/pools.yaml web.yaml --format github")
        .expect(1, &["file=infra/apps/web.yaml,"]);
}

/// The annotations for a file with so many warnings, and then so many errors.
fn annotations(warnings: usize, errors: usize) -> Vec<String> {
    let repeated = (0..warnings).map(|number| format!("  k{number}: a\n  k{number}: b\n"));
    let invalid = (0..errors).map(|number| format!("- {{key: a {number}, effect: NO_SCHEDULE}}\n"));
    let (labels, taints): (String, String) = (repeated.collect(), invalid.collect());
    let text = format!("nodegroupName: a\nlabels:\n  a: b\n{labels}taints:\n{taints}");
    let run = Folder::with(&[("a.yaml", &text)]).run("validate a.yaml --format github");
    run.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn errors_come_first_and_a_notice_before_them_counts_what_the_cap_hides() {
    let levels = |lines: &[String]| -> Vec<String> {
        lines.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    };
    assert_eq!(levels(&annotations(10, 10)), [["::error"; 10], ["::warning"; 10]].concat());

    let lines = annotations(11, 13);
    assert_eq!(levels(&lines), [&["::notice"][..], &["::error"; 13], &["::warning"; 11]].concat());
    assert!(lines[0].ends_with("log for 3 more errors and 1 more warning."), "{}", lines[0]);
}

#[test]
fn the_effects_of_one_taint_crowd_out_neither_its_line_nor_another_fault() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    for number in 0..12 {
        folder.write(&format!("{number}.yaml"), STRANDED.replace("web", &format!("web{number}")));
    }
    folder.write("z.yaml", STRANDED.replace("a: gpu", "other: label"));
    let run = folder.run("check . --format github");
    let errors: Vec<&str> = run.stdout.lines().filter(|line| line.starts_with("::error")).collect();
    for start in ["::error file=pools.yaml,line=4,", "::error file=z.yaml,"] {
        assert!(errors[..10].iter().any(|line| line.starts_with(start)), "{errors:#?}");
    }
    assert_eq!(errors.len(), 14);
}

#[test]
fn clusters_that_share_a_fault_share_its_annotation() {
    let plan = "version: 1\nclusters:\n- {each: [a, b, c], pools: [pool.yaml]}\n";
    let pool = "nodegroupName: a\ntaints: [{key: a b, effect: NO_SCHEDULE}]\n";
    let folder = Folder::with(&[("taintconv.yaml", plan), ("pool.yaml", pool)]);
    assert_eq!(folder.report("validate").faults().len(), 3);
    assert_eq!(folder.run("validate --format github").stdout.lines().count(), 1);

    let taints = (0..11).map(|number| format!("- {{key: a {number}, effect: NO_SCHEDULE}}\n"));
    folder.write("pool.yaml", format!("nodegroupName: a\ntaints:\n{}", taints.collect::<String>()));
    folder.run("validate --format github").expect(1, &["log for 1 more error."]);
}

#[test]
fn one_run_gives_annotations_and_adds_to_a_summary() {
    let folder = infrastructure();
    folder.write("summary.md", "Earlier.\n");
    folder.run("check --repo infra --format github --summary summary.md").expect(1, &["::error "]);
    let markdown = folder.run("check --repo infra --format markdown").stdout;
    assert_eq!(folder.read("summary.md"), format!("Earlier.\n{markdown}"));

    folder.run("check --repo infra --base nonsense --summary new.md").expect(2, &[]);
    assert!(folder.read("new.md").contains("--base: nonsense"));
    folder.run("check --repo infra --summary no/such.md").expect(2, &["cannot write no/such.md"]);
}
