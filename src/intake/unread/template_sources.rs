//! The files that Terraform's `templatefile` fills in. Whatever their names, they are not yet YAML
//! or scripts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::model::syntax::matches_glob;
use crate::base::source::GAP;
use crate::base::system::tidy;
use crate::languages::read::Files;
use crate::languages::terraform::outline::template_paths;

/// Patterns for their paths.
#[derive(Default)]
pub(crate) struct TemplateSources {
    /// By the folder in which the part of each that is sure ends.
    patterns: HashMap<PathBuf, Vec<String>>,
}

impl TemplateSources {
    pub fn of(module_files: &[PathBuf], files: &Files) -> Self {
        let mut patterns: HashMap<PathBuf, Vec<String>> = HashMap::new();
        for path in template_paths(module_files, files) {
            let pattern = tidy(Path::new(&path.to_string_lossy().replace(GAP, "*")));
            let sure = pattern.iter().take_while(|part| !part.to_string_lossy().contains('*'));
            patterns.entry(sure.collect()).or_default().push(pattern.display().to_string());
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
