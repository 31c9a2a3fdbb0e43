//! The kinds of field that taintconv.yaml has at every level.

use std::path::{Path, PathBuf};

use super::glob::Glob;
use super::shorthand::Shorthand;
use super::unused::LonePatterns;
use crate::base::fields::Reader;
use crate::base::findings::Rule;
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::ignore::{self, Ignore};
use crate::base::model::Version;
use crate::base::model::syntax::matches_glob;
use crate::base::source::{Located, Value};
use crate::base::system::{below, shown, tidy};
use crate::intake::guess::{GUESSES, Guess};
use crate::languages::read::Files;

/// A gap here is a wrong type, which has been reported and keeps its cluster from being read.
pub(super) struct PlanReader<'a> {
    pub fields: Reader,
    /// Paths are relative to the file's folder.
    pub base: &'a Path,
    pub files: &'a Files,
    glob: Glob<'a>,
    /// Patterns for the paths whose guesses are right.
    pub confirmed: Vec<String>,
    pub lone_patterns: LonePatterns,
}

impl<'a> PlanReader<'a> {
    pub fn new(base: &'a Path, files: &'a Files) -> Self {
        let (fields, confirmed, lone_patterns) = Default::default();
        Self { fields, base, files, glob: Glob::new(base, files), confirmed, lone_patterns }
    }

    pub fn shorthand(&mut self) -> Shorthand<'_> {
        Shorthand { reader: &mut self.fields, glob: &self.glob, budget: self.files.budget() }
    }

    /// `known` are the fields of the entries that it is for.
    pub fn defaults<'v>(
        &mut self,
        holder: &'v Value,
        field: &str,
        known: &[&str],
    ) -> Option<&'v Value> {
        let defaults = self.fields.map_at(holder, field).ignoring_gap()?;
        let shared: Vec<&str> = known
            .iter()
            .copied()
            .filter(|name| !["name", "each", "except"].contains(name))
            .collect();
        self.fields.only_fields(defaults, &format!("`{field}`"), &shared);
        Some(defaults)
    }

    pub fn version(&mut self, entry: &Value, field: &str) -> Option<Version> {
        let written = entry.get(field)?;
        let version = self
            .fields
            .text(written, &format!("`{field}`"))
            .ignoring_gap()
            .and_then(|text| Version::parse(&text));
        if version.is_none() {
            self.fields.refuse(
                Rule::InvalidValue,
                &written.span,
                "this is not a version",
                "write one such as \"1.35\"",
            );
        }
        version
    }

    pub fn required(&mut self, object: &Value, field: &str) -> Located<String> {
        let text = self
            .fields
            .text_at(object, field)
            .ignoring_gap()
            .filter(|text| !text.trim().is_empty());
        if text.is_none() {
            self.fields.refuse(
                Rule::InvalidValue,
                &object.span,
                &format!("this entry needs `{field}`"),
                "add it",
            );
        }
        Located::new(text.unwrap_or_default(), &object.get(field).unwrap_or(object).span)
    }

    pub fn texts(&mut self, object: &Value, field: &str) -> Vec<String> {
        let items = self.fields.list_at(object, field).ignoring_gap().unwrap_or_default();
        items
            .iter()
            .filter_map(|item| {
                self.fields.text(item, &format!("an entry of `{field}`")).ignoring_gap()
            })
            .collect()
    }

    pub fn path(&self, text: &str) -> PathBuf {
        tidy(&self.base.join(text))
    }

    pub fn paths(&mut self, object: &Value, field: &str) -> Vec<PathBuf> {
        self.texts(object, field).iter().flat_map(|text| self.matching_or_itself(text)).collect()
    }

    /// A pattern that matches nothing is then reported like a missing file.
    fn matching_or_itself(&self, text: &str) -> Vec<PathBuf> {
        let paths = self.matching(text);
        if paths.is_empty() { vec![self.path(text)] } else { paths }
    }

    /// A pattern may match nothing. A plain path stands for itself, whether or not it exists.
    pub fn matching(&self, text: &str) -> Vec<PathBuf> {
        if !text.contains('*') || self.files.system().kind(&self.path(text)).is_some() {
            return vec![self.path(text)];
        }
        self.glob.matches(text).iter().map(|path| self.path(path)).collect()
    }

    /// A map of variables. A list or map among them is written as JSON, which is HCL too.
    pub fn pairs(&mut self, object: &Value, field: &str) -> Vec<(String, String)> {
        let Some(map) = object.get(field) else { return Vec::new() };
        if !map.is_map() {
            self.fields.wrong_type(
                map,
                &format!("`{field}`"),
                "a map",
                "write each as `name: value`",
            );
        }
        map.fields()
            .map(|(name, value)| {
                (
                    name.to_owned(),
                    value.scalar_text().unwrap_or_else(|| value.to_json().to_string()),
                )
            })
            .collect()
    }

    /// The entries of a list of maps, checked for unknown fields.
    pub fn entries<'v>(&mut self, object: &'v Value, field: &str, known: &[&str]) -> &'v [Value] {
        let entries = self.fields.list_at(object, field).ignoring_gap().unwrap_or_default();
        entries.iter().for_each(|entry| {
            self.fields.only_fields(entry, &format!("an entry of `{field}`"), known)
        });
        entries
    }

    /// A list of paths, each of which may be `{path, guess}`. The guesses are added to `guesses`.
    pub fn guessed_paths(
        &mut self,
        object: &Value,
        field: &str,
        guesses: &mut Vec<(Guess, PathBuf)>,
    ) -> Vec<PathBuf> {
        let mut all = Vec::new();
        for item in self.fields.list_at(object, field).ignoring_gap().unwrap_or_default() {
            let what = format!("an entry of `{field}`");
            let text = if item.is_map() {
                self.fields.only_fields(item, &what, &["path", "guess"]);
                Some(self.required(item, "path").value)
            } else {
                self.fields.text(item, &what).ignoring_gap()
            };
            for path in
                text.iter().flat_map(|text| self.matching_or_itself(text)).collect::<Vec<_>>()
            {
                if item.is_map() {
                    guesses.extend(
                        self.open_guesses(item, &path)
                            .into_iter()
                            .map(|guess| (guess, path.clone())),
                    );
                }
                all.push(path);
            }
        }
        all
    }

    /// Those under the entry's `guess`, unless `confirm` covers `path`.
    pub fn open_guesses(&mut self, entry: &Value, path: &Path) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for item in self.fields.list_at(entry, "guess").ignoring_gap().unwrap_or_default() {
            let Some(name) = self.fields.text(item, "a guess").ignoring_gap() else { continue };
            match Guess::named(&name) {
                Some(guess) => guesses.push(guess),
                None => {
                    let help = format!(
                        "remove it, or write one of {}",
                        quoted_list(GUESSES.map(|(_, name, _)| name))
                    );
                    self.fields.refuse(
                        Rule::InvalidValue,
                        &item.span,
                        &format!("there is no guess {}", quote(&name)),
                        &help,
                    );
                }
            }
        }
        let way = below(&tidy(self.base), path).unwrap_or(path);
        let covers = |pattern: &String| {
            way.ancestors()
                .any(|above| matches_glob(&shown(&tidy(pattern.as_ref())), &shown(&tidy(above))))
        };
        if self.confirmed.iter().any(covers) { Vec::new() } else { guesses }
    }

    pub fn ignores(&mut self, object: &Value) -> Vec<Ignore> {
        let mut ignores = Vec::new();
        for entry in self.entries(object, "ignore", &["rule", "reason", "file", "mentions"]) {
            let (name, reason) = (self.required(entry, "rule"), self.required(entry, "reason"));
            let file = self
                .fields
                .text_at(entry, "file")
                .ignoring_gap()
                .map(|pattern| self.path(&pattern).display().to_string());
            match Rule::named(&name.value) {
                Some(rule) if !reason.value.is_empty() => ignores.push(Ignore {
                    rule,
                    file,
                    mentions: self.fields.text_at(entry, "mentions").ignoring_gap(),
                }),
                Some(_) => {}
                None => self.fields.report(ignore::unknown_rule(&name.value, &name.span)),
            }
        }
        ignores
    }
}
