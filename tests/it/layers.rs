//! Imports run one way: each module uses only those before it. docs/architecture.md has the same
//! order.

use crate::support::repository;

const ORDER: &str = "base::system base::source base::findings base::model base::object_kind base::fields base::signs base::ignore base::exit base::output \
                     languages::read languages::write languages::terraform languages::kustomize formats helm \
                     intake::FILE_NAME intake::EXPORT intake::file_kind intake::left_out intake::guess intake::cluster_names intake::intent \
                     intake::unread intake::inventory intake::member intake::survey intake::plan intake::fleet \
                     jobs::events jobs::placement jobs::convert jobs::tfvars jobs::edit \
                     jobs::tolerate jobs::taint jobs::check jobs::applying jobs::migrate jobs::starter \
                     jobs::schema report workspace lsp cli";

fn rank(path: &str) -> Option<usize> {
    ORDER.split(' ').position(|module| path.starts_with(module))
}

#[test]
fn no_module_uses_one_that_comes_after_it() {
    let source = repository().join("src");
    let mut backward = Vec::new();
    for entry in ignore::Walk::new(&source).flatten() {
        let file = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
        if !file.ends_with(".rs") || file == "lib.rs" {
            continue;
        }
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        for used in lines.flat_map(|line| line.split("crate::").skip(1)) {
            let own =
                rank(&file.replace('/', "::")).unwrap_or_else(|| panic!("{file} is not in ORDER"));
            if rank(used).is_none_or(|other| other > own) {
                backward.push(format!("{file} uses {used}"));
            }
        }
    }
    assert!(backward.is_empty(), "{backward:#?}");
}
