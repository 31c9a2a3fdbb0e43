//! Terragrunt's functions that find and read files. Its others, such as `run_cmd` and `get_env`, give
//! an unknown like any function that is not here.

use std::path::{Path, PathBuf};

use super::{Call, run};
use crate::base::source::{Flavor, Value};
use crate::base::system::{folder_of, relative, tidy};
use crate::languages::terraform::eval::Evaluator;
use crate::languages::terraform::reading::{ReadConfig, Reading};
use crate::languages::terraform::scope::Scope;
use crate::languages::terraform::terragrunt::{Config, absolute, located};
use crate::languages::terraform::{Outcome, UNIT_FILE, error};

pub(super) const NAMES: [&str; 16] = [
    "get_terraform_commands_that_need_vars",
    "get_terraform_commands_that_need_locking",
    "get_terraform_commands_that_need_input",
    "get_terraform_commands_that_need_parallelism",
    "find_in_parent_folders",
    "get_terragrunt_dir",
    "get_original_terragrunt_dir",
    "get_parent_terragrunt_dir",
    "path_relative_to_include",
    "path_relative_from_include",
    "get_repo_root",
    "get_path_from_repo_root",
    "get_path_to_repo_root",
    "read_terragrunt_config",
    "read_tfvars_file",
    "abspath",
];

impl Evaluator<'_> {
    pub(super) fn terragrunt_function(&mut self, name: &str, call: &Call) -> Outcome {
        let reading =
            self.unit.clone().ok_or_else(|| call.fail("only Terragrunt has this function"))?;
        if let Some(need) = name.strip_prefix("get_terraform_commands_that_need_") {
            return call.strings(commands_that_need(need).iter().copied());
        }
        let argument = || call.arguments.first().map(|_| call.text(0)).transpose();
        let needed = || argument()?.ok_or_else(|| call.fail(format!("{name}() needs a path")));
        let own = absolute(&reading.folder, self.files);
        let parent = || {
            Ok::<_, Value>(
                reading
                    .parent(argument()?.as_deref())
                    .map_or(own.clone(), |folder| absolute(folder, self.files)),
            )
        };
        let top = || {
            let top = self.files.top_of(&reading.folder);
            top.map(|top| absolute(&top, self.files)).ok_or_else(|| {
                Value::unresolved(
                    "the top of the repository is not known",
                    "name it with --repo DIR",
                    call.span,
                )
            })
        };
        let path: PathBuf = match name {
            "get_terragrunt_dir" => own.clone(),
            "get_original_terragrunt_dir" => absolute(&reading.unit, self.files),
            "get_parent_terragrunt_dir" => parent()?,
            "path_relative_to_include" => relative(&parent()?, &own),
            "path_relative_from_include" => relative(&own, &parent()?),
            "get_repo_root" => top()?,
            "get_path_from_repo_root" => relative(&top()?, &own),
            "get_path_to_repo_root" => relative(&own, &top()?),
            "abspath" => {
                tidy(&absolute(&self.instances[0].module.folder, self.files).join(&*needed()?))
            }
            "find_in_parent_folders" => {
                let name = argument()?.unwrap_or_else(|| UNIT_FILE.into());
                let mut candidates =
                    own.ancestors().skip(1).map(|folder| tidy(&folder.join(&*name)));
                let exists = |path: &PathBuf| {
                    self.files
                        .system()
                        .kind(&located(&reading.folder, &path.to_string_lossy(), self.files))
                        .is_some()
                };
                match candidates.find(exists) {
                    Some(found) => found,
                    None => return fallback(call, &format!("no folder above holds {name}")),
                }
            }
            "read_terragrunt_config" => {
                return self.other_config(
                    &located(&reading.folder, &needed()?, self.files),
                    &reading,
                    call,
                );
            }
            _ => {
                return self
                    .tfvars_as_json(&located(&reading.folder, &needed()?, self.files), call);
            }
        };
        call.string(path.to_string_lossy().replace('\\', "/"))
    }

    fn other_config(&mut self, path: &Path, reading: &Reading, call: &Call) -> Outcome {
        let path = if self.files.is_folder(path) { path.join(UNIT_FILE) } else { path.to_owned() };
        if !self.files.is_file(&path) {
            return fallback(call, &format!("there is no file {}", path.display()));
        }
        let known = reading.shared.configs.borrow().get(&path).cloned();
        let read = match known {
            Some(read) => read,
            None => {
                let config = Config::load(
                    &path,
                    reading.for_folder(folder_of(&path)),
                    call.span,
                    self.files,
                )?;
                let read = ReadConfig {
                    value: config.exposed(call.span),
                    has_secrets: config.has_secrets,
                };
                reading.shared.configs.borrow_mut().insert(path, read.clone());
                read
            }
        };
        self.has_secrets |= read.has_secrets;
        Ok(read.value)
    }

    fn tfvars_as_json(&mut self, path: &Path, call: &Call) -> Outcome {
        let named =
            [Value::text(absolute(path, self.files).to_string_lossy().into_owned(), call.span)];
        let source = self.read(&Call { arguments: &named, span: call.span })?;
        if self.files.is_private(path, &self.instances[0].module.folder) {
            return Err(Value::unresolved(
                "a file from outside the repository is not read",
                "",
                call.span,
            ));
        }
        let body = self
            .files
            .parse_hcl(&source)
            .map_err(|finding| error(&finding.span, finding.message))?;
        let values = [self.body(&body, "", &Scope::default(), Flavor::Plain, call.span)];
        run("jsonencode", &Call { arguments: &values, span: call.span })
    }
}

fn commands_that_need(need: &str) -> &'static [&'static str] {
    match need {
        "vars" => &["apply", "console", "destroy", "import", "plan", "push", "refresh"],
        "locking" => &["apply", "destroy", "import", "plan", "refresh", "taint", "untaint"],
        "input" => &["apply", "import", "init", "plan", "refresh"],
        _ => &["apply", "plan", "destroy"],
    }
}

/// The second argument stands in for a file that is not there.
fn fallback(call: &Call, fault: &str) -> Outcome {
    call.arguments.get(1).cloned().ok_or_else(|| call.fail(fault))
}
