//! A chart as Helm gets it. It is read through [`Files`], since it may be that of another revision,
//! and it lacks the dependencies that were never fetched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::STAND_IN;
use super::checks::without_checks;
use crate::base::source::limits::MIB;
use crate::base::source::{Data, Value, ValuePath};
use crate::base::system::{file_name, shown};
use crate::helm::written::helpers_named_in;
use crate::languages::read::Files;

pub(in crate::helm) const STAND_IN_HELPERS: &str = "templates/_taintconv.tpl";
const LARGEST: usize = 64 * MIB;
const MOST_FILES: usize = 20_000;
/// Of folders, which ends a loop of links.
const DEEPEST: usize = 32;

#[derive(Default)]
pub(in crate::helm) struct ChartCopy {
    /// By their paths in the chart.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Where the values of the dependencies stand that it lacks.
    pub dropped: Vec<ValuePath>,
    bytes: usize,
    entries_seen: usize,
}

impl ChartCopy {
    /// Fails with what to tell the user.
    pub fn of(folder: &Path, files: &Files) -> Result<Self, String> {
        let mut copy = Self::default();
        copy.add_chart(folder, Path::new(""), &ValuePath::default(), files)?;
        if !copy.dropped.is_empty() {
            copy.stand_in_for_helpers();
        }
        Ok(copy)
    }

    pub fn may_print_something(&self) -> bool {
        self.files.keys().any(|path| is_a_template(path) || is_packed(path))
    }

    /// Returns whether any template had a check.
    pub fn drop_checks(&mut self) -> bool {
        let mut had_some = false;
        for (_, bytes) in self.files.iter_mut().filter(|(path, _)| is_a_template(path)) {
            let lenient = without_checks(&String::from_utf8_lossy(bytes)).into_bytes();
            had_some |= lenient != *bytes;
            *bytes = lenient;
        }
        had_some
    }

    fn add_chart(
        &mut self,
        from: &Path,
        to: &Path,
        prefix: &ValuePath,
        files: &Files,
    ) -> Result<(), String> {
        self.add_folder(from, to, files)?;
        for name in ["Chart.yaml", "requirements.yaml"] {
            let documents = files.documents_at(&from.join(name));
            let Some(listing) = documents.iter().find(|own| own.has("dependencies")) else {
                continue;
            };
            let mut kept = Vec::new();
            for dependency in listing.members_at("dependencies") {
                if self.add_dependency(dependency, from, to, prefix, files)? {
                    kept.push(as_written(dependency));
                }
            }
            let mut json = as_written(listing);
            json["dependencies"] = kept.into();
            self.files.insert(to.join(name), json.to_string().into_bytes());
        }
        Ok(())
    }

    /// Returns whether it is at hand.
    fn add_dependency(
        &mut self,
        dependency: &Value,
        from: &Path,
        to: &Path,
        parent: &ValuePath,
        files: &Files,
    ) -> Result<bool, String> {
        let name = dependency.name_at("name").unwrap_or_default();
        let prefix = parent.key(dependency.name_at("alias").unwrap_or(name));
        let charts = to.join("charts");
        let is_its_archive = |path: &PathBuf| {
            let own = file_name(path);
            let version = own.strip_prefix(name).and_then(|rest| rest.strip_prefix('-'));
            let is_a_version =
                |rest: &str| rest.trim_start_matches('v').starts_with(char::is_numeric);
            path.parent() == Some(&charts) && is_packed(path) && version.is_some_and(is_a_version)
        };
        let local = dependency.name_at("repository").and_then(|url| url.strip_prefix("file://"));
        let folders = local.map(|path| from.join(path)).into_iter();
        let is_a_chart = |folder: &PathBuf| {
            files.is_file(&folder.join("Chart.yaml")) && !files.is_private(folder, from)
        };
        let is_a_plain_name = Path::new(name).file_name().is_some_and(|own| own == name);
        let folder = folders.chain([from.join("charts").join(name)]).find(is_a_chart);
        if let Some(folder) = folder.filter(|_| is_a_plain_name) {
            // An archive of it may be stale.
            self.files.retain(|path, _| !is_its_archive(path));
            self.add_chart(&files.shortest(&folder), &charts.join(name), &prefix, files)?;
        } else if !self.files.keys().any(is_its_archive) {
            self.dropped.push(prefix);
            return Ok(false);
        }
        Ok(true)
    }

    fn add_folder(&mut self, from: &Path, to: &Path, files: &Files) -> Result<(), String> {
        let failure = |path: &Path, error| format!("cannot read {}: {error}", shown(path));
        let mut waiting = vec![(from.to_owned(), to.to_owned())];
        while let Some((folder, target)) = waiting.pop() {
            for (name, _) in
                files.system().list(&folder).map_err(|error| failure(&folder, error))?
            {
                let (path, target) = (folder.join(&name), target.join(&name));
                self.entries_seen += 1;
                if self.entries_seen > MOST_FILES || target.iter().count() > DEEPEST {
                    return Err(format!(
                        "it passes the limit of {MOST_FILES} files or {DEEPEST} levels of folders"
                    ));
                }
                if files.is_folder(&path) {
                    // Such as `.git` and `.terraform`, where a chart is the top of its repository.
                    if !name.as_encoded_bytes().starts_with(b".") && !files.is_private(&path, from)
                    {
                        waiting.push((path, target));
                    }
                } else if files.is_file(&path) && !files.is_private(&path, from) {
                    let bytes = files.system().read(&path, LARGEST - self.bytes);
                    let bytes = bytes.map_err(|error| failure(&path, error))?;
                    self.bytes = LARGEST.min(self.bytes + bytes.len());
                    self.files.insert(target, bytes);
                }
            }
        }
        Ok(())
    }

    /// A wrapper's templates may include the helpers of a dependency that is not there. Each then
    /// prints an unknown.
    fn stand_in_for_helpers(&mut self) {
        let templates = self.files.iter().filter(|(path, _)| is_a_template(path));
        let text: String = templates.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        let has_archives = self.files.keys().any(|path| is_packed(path));
        let is_of_a_dropped_one = |name: &str| {
            !has_archives || self.dropped.iter().any(|own| own.last_key() == name.split('.').next())
        };
        let defined: BTreeSet<&str> =
            text.split("define \"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        // Whether it prints whole lines, by the first of its uses.
        let mut missing: BTreeMap<&str, bool> = BTreeMap::new();
        for line in text.lines() {
            for name in helpers_named_in(line).filter(|name| !defined.contains(name)) {
                missing.entry(name).or_insert(line.contains("indent "));
            }
        }
        let mut stand_ins = String::new();
        for (name, prints_lines) in
            missing.into_iter().filter(|(name, _)| is_of_a_dropped_one(name))
        {
            let key = if prints_lines { format!("{STAND_IN}: ") } else { String::new() };
            stand_ins += &format!("{{{{ define {name:?} }}}}{key}{STAND_IN}{{{{ end }}}}\n");
        }
        if !stand_ins.is_empty() {
            self.files.insert(STAND_IN_HELPERS.into(), stand_ins.into_bytes());
        }
    }
}

fn is_a_template(path: &Path) -> bool {
    path.iter().any(|part| part == "templates")
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "tgz")
}

/// With numbers as their text, so that `version: 1.10` stays what it is.
pub(in crate::helm) fn as_written(value: &Value) -> Json {
    let as_text = value.rewrite(&mut |part| {
        let written = part.span.text().filter(|_| matches!(part.data, Data::Number(_)))?;
        Some(Value::text(written, &part.span))
    });
    as_text.to_json()
}
