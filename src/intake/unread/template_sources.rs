//! The files that Terraform's `templatefile` fills in. Whatever their names, they are not yet YAML
//! or scripts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::model::syntax::matches_glob;
use crate::base::system::{folder_of, tidy};
use crate::languages::read::Files;

/// Patterns for their paths. Only the text of the modules is searched, since a template may be
/// used by a block that is never evaluated.
#[derive(Default)]
pub(crate) struct TemplateSources {
    /// By the folder in which the part of each that is sure ends.
    patterns: HashMap<PathBuf, Vec<String>>,
}

impl TemplateSources {
    pub fn of(module_files: &[PathBuf], files: &Files) -> Self {
        let mut patterns: HashMap<PathBuf, Vec<String>> = HashMap::new();
        for path in module_files {
            let Ok(source) = files.glance(path) else { continue };
            for call in source.text.split("templatefile(").skip(1) {
                let Some((argument, _)) =
                    call.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'))
                else {
                    continue;
                };
                let pattern = tidy(&folder_of(path).join(as_pattern(argument)));
                let sure = pattern
                    .iter()
                    .take_while(|part| !part.to_string_lossy().contains('*'))
                    .collect();
                patterns.entry(sure).or_default().push(pattern.display().to_string());
            }
        }
        Self { patterns }
    }

    pub fn includes(&self, path: &Path) -> bool {
        let path = tidy(path);
        let mut candidates =
            path.ancestors().filter_map(|above| self.patterns.get(above)).flatten();
        candidates.any(|pattern| matches_glob(pattern, &path.to_string_lossy()))
    }
}

/// `${path.module}/${each.key}.yaml` is `./*.yaml`.
fn as_pattern(argument: &str) -> String {
    let argument = argument.replace("${path.module}", ".").replace("${path.root}", ".");
    let mut pieces = argument.split("${");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |pattern, piece| {
        pattern + "*" + piece.split_once('}').map_or("", |(_, rest)| rest)
    })
}
