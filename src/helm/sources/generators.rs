//! The generators of an ApplicationSet. They follow argoproj/argo-cd, applicationset/generators.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::Context;
use super::application_set::Style;
use super::values::{LIVE_PODS, entries, gap, is_on, label, split_pattern};
use crate::base::fields::FieldTable;
use crate::base::source::{Gap, Span, Value, ValuePath};
use crate::base::system::{folder_of, tidy};
use crate::helm::layers::merge;

const LIST: FieldTable = FieldTable {
    applied: &["elements", "template"],
    gaps: &[("elementsYaml", "gives further elements")],
    ..FieldTable::EMPTY
};

const GIT: FieldTable = FieldTable {
    applied: &["pathParamPrefix", "template", "values"],
    harmless: &["repoURL", "requeueAfterSeconds", "revision"],
    nested: &[("directories", &PATTERN), ("files", &PATTERN)],
    ..FieldTable::EMPTY
};

const PATTERN: FieldTable = FieldTable { applied: &["path", "exclude"], ..FieldTable::EMPTY };

const MATRIX: FieldTable = FieldTable { applied: &["generators", "template"], ..FieldTable::EMPTY };

/// Those of one application.
#[derive(Clone)]
pub(super) struct Parameters {
    /// A map, or an unknown with what is known of it.
    pub values: Value,
    pub existence_doubt: Option<Gap>,
}

impl Parameters {
    fn unknown(gap: Gap) -> Self {
        Self { values: gap.clone().into(), existence_doubt: Some(gap) }
    }

    /// Argo CD refuses a matrix whose two sides differ in a parameter, or lets the first win.
    fn with(&self, second: &Self) -> Self {
        let sides = [&second.values, &self.values];
        let [under, over] = sides.map(|side| side.known_part().unwrap_or(side));
        let known = match (under.is_map(), over.is_map()) {
            (true, true) => merge(under, over),
            (true, false) => under.clone(),
            (false, _) => over.clone(),
        };
        let values = match sides.into_iter().find(|side| side.as_unknown().is_some()) {
            Some(open) => open.with_known_part(Some(known).filter(Value::is_map)),
            None => known,
        };
        Self {
            values,
            existence_doubt: self.existence_doubt.clone().or(second.existence_doubt.clone()),
        }
    }
}

pub(super) struct Generators<'g, 'a> {
    pub style: Style,
    pub context: &'g Context<'a>,
}

impl Generators<'_, '_> {
    pub fn parameters(&self, generator: &Value) -> Vec<Parameters> {
        let known =
            |table: &FieldTable, settings: &Value| table.gaps_in(settings, LIVE_PODS).is_empty();
        let mut kinds = generator.fields().filter(|(kind, _)| *kind != "selector");
        let found = match (kinds.next(), kinds.next()) {
            (Some(("list", own)), None) if known(&LIST, own) => {
                Some(entries(own, "elements").iter().map(|element| self.of_map(element)).collect())
            }
            (Some(("git", own)), None) if known(&GIT, own) => self.of_git(own),
            (Some(("matrix", own)), None) if known(&MATRIX, own) => self.of_matrix(own),
            _ => None,
        };
        let message = "the files do not give the applications that this generator makes";
        let mut all =
            found.unwrap_or_else(|| vec![Parameters::unknown(gap(message, &generator.span))]);
        if let Some(selector) = generator.get("selector") {
            all.retain_mut(|parameters| {
                let selected = is_selected(selector, &parameters.values);
                if selected.is_none() {
                    parameters.existence_doubt =
                        Some(gap("the selector may leave it out", &selector.span));
                }
                selected != Some(false)
            });
        }
        all
    }

    fn of_map(&self, map: &Value) -> Parameters {
        if !map.is_map() {
            return Parameters::unknown(gap("these parameters are no map", &map.span));
        }
        let values = if self.style == Style::Flat { flattened(map) } else { map.clone() };
        Parameters { values, existence_doubt: None }
    }

    fn of_matrix(&self, matrix: &Value) -> Option<Vec<Parameters>> {
        let [first, second] = entries(matrix, "generators") else { return None };
        let (mut all, budget) = (Vec::new(), self.context.files.budget());
        for outer in self.parameters(first) {
            let filled = self.style.render(second, &outer.values, budget);
            // These are filled in with the generator's own parameters.
            let values = ValuePath::default().join("git.values");
            let filled =
                values.find(second).map_or(filled.clone(), |own| values.set(&filled, own.clone()));
            for inner in self.parameters(&filled) {
                budget.spend(outer.values.weight() + inner.values.weight(), &matrix.span).ok()?;
                all.push(outer.with(&inner));
            }
        }
        Some(all)
    }

    /// Nothing, if nothing in this repository matches, so that it is likely for another.
    fn of_git(&self, git: &Value) -> Option<Vec<Parameters>> {
        let of_folders = !entries(git, "directories").is_empty();
        let (mut included, mut excluded) = (BTreeSet::new(), BTreeSet::new());
        for pattern in entries(git, if of_folders { "directories" } else { "files" }) {
            let is_excluded = is_on(pattern, "exclude");
            let found = self.matching(pattern.get("path")?, of_folders)?;
            if is_excluded { &mut excluded } else { &mut included }.extend(found);
        }
        let mut all = Vec::new();
        for (inside, path) in included.difference(&excluded) {
            let (folder, file) = match inside.rsplit_once('/') {
                _ if of_folders => (inside.as_str(), None),
                Some((folder, file)) => (folder, Some(file)),
                None => (".", Some(inside.as_str())),
            };
            let contents = if of_folders {
                vec![Value::object::<&str>([], &git.span)]
            } else {
                self.contents(path, git)
            };
            for content in contents {
                let mut parameters = self.of_map(&content);
                if parameters.values.is_map() {
                    parameters.values = self.with_its_path(parameters.values, folder, file, git);
                }
                all.push(parameters);
            }
        }
        (!included.is_empty()).then_some(all)
    }

    /// Each by its path from the top of the repository, and by the path to open.
    fn matching(&self, pattern: &Value, of_folders: bool) -> Option<Vec<(String, PathBuf)>> {
        // Every repository has folders at its top, so finding some here shows nothing.
        let text = pattern
            .as_str()
            .filter(|text| !text.contains("{{") && text.contains(char::is_alphanumeric))?;
        let (start, rest) = split_pattern(text);
        // For files, Argo CD asks git, whose `*` takes a slash too.
        let matcher =
            GlobBuilder::new(rest).literal_separator(of_folders).build().ok()?.compile_matcher();
        let Some(top) = self.context.in_repository(&pattern.span, start) else {
            return Some(Vec::new());
        };
        let mut found = Vec::new();
        for file in self.context.files_below(&top, &pattern.span)? {
            let below = file.strip_prefix(&top).unwrap_or(&file);
            let candidates =
                if of_folders { folder_of(below).ancestors().collect() } else { vec![below] };
            let is_a_match = |own: &&Path| own.file_name().is_some() && matcher.is_match(own);
            for own in candidates.into_iter().filter(is_a_match) {
                let inside = format!("{start}{}", own.to_string_lossy().replace('\\', "/"));
                found.push((inside, tidy(&top.join(own))));
            }
        }
        Some(found)
    }

    /// A file has one set of parameters, or a list of them.
    fn contents(&self, path: &Path, git: &Value) -> Vec<Value> {
        let files = self.context.files.for_new_job();
        let documents = files.referenced(path).ok().and_then(|source| {
            files.mark_as_only_consulted(&source.name);
            files.parse(&source).ok()
        });
        self.context.files.add_opened_by(&files);
        match documents.as_ref().map(|parsed| parsed.documents.first()) {
            Some(Some(list)) if list.is_list() => list.items().to_vec(),
            Some(Some(own)) if !own.is_null() => vec![own.clone()],
            Some(_) => vec![Value::object::<&str>([], &git.span)],
            None => vec![Value::null(&git.span)],
        }
    }

    fn with_its_path(
        &self,
        mut values: Value,
        folder: &str,
        file: Option<&str>,
        git: &Value,
    ) -> Value {
        let (place, is_flat) = (&git.span, self.style == Style::Flat);
        let text = |text: &str| Value::text(text, place);
        let put = |values: &Value, path: &str, value| {
            let top = ValuePath::default();
            if is_flat { top.key(path) } else { top.join(path) }.set(values, value)
        };
        let prefix = label(git, "pathParamPrefix").filter(|prefix| !prefix.is_empty());
        let path = prefix.map_or("path".to_owned(), |prefix| format!("{prefix}.path"));
        if is_flat {
            values = put(&values, &path, text(folder));
            for (index, segment) in folder.split('/').enumerate() {
                values = put(&values, &format!("{path}[{index}]"), text(segment));
            }
        } else {
            let segments = Value::list(folder.split('/').map(text).collect(), place);
            values = put(
                &values,
                &path,
                Value::object([("path", text(folder)), ("segments", segments)], place),
            );
        }
        for (field, name) in [("basename", folder.rsplit('/').next()), ("filename", file)] {
            let Some(name) = name else { continue };
            values = put(&values, &format!("{path}.{field}"), text(name));
            values = put(&values, &format!("{path}.{field}Normalized"), text(&normalized(name)));
        }
        let own = git
            .get("values")
            .map(|own| self.style.render(own, &values, self.context.files.budget()));
        match own {
            Some(own) if is_flat => own.fields().fold(values, |all, (key, value)| {
                put(&all, &format!("values.{key}"), value.clone())
            }),
            Some(own) => put(&values, "values", own),
            None => values,
        }
    }
}

fn normalized(name: &str) -> String {
    let dashed = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    dashed.trim_matches(['-', '.']).to_owned()
}

/// One map, with keys such as `a.b.0`.
fn flattened(map: &Value) -> Value {
    fn add(value: &Value, path: &str, all: &mut Vec<(String, Value)>) {
        let items = value.items().iter().enumerate().map(|(index, item)| (index.to_string(), item));
        for (key, child) in value.fields().map(|(key, field)| (key.to_owned(), field)).chain(items)
        {
            if child.depth() == 0 {
                all.push((format!("{path}{key}"), child.clone()));
            }
            add(child, &format!("{path}{key}."), all);
        }
    }
    let mut all = Vec::new();
    add(map, "", &mut all);
    Value::object(all, &Span::default())
}

/// Nothing, if that cannot be told.
fn is_selected(selector: &Value, parameters: &Value) -> Option<bool> {
    if selector.first_gap().or(parameters.first_gap()).is_some() {
        return None;
    }
    let flat = flattened(parameters);
    let own = |key: &str| flat.entry(key).and_then(|entry| entry.value.scalar_text());
    let mut labels = selector.get("matchLabels").into_iter().flat_map(Value::fields);
    let mut is_selected = labels.all(|(key, wanted)| own(key) == wanted.scalar_text());
    for test in entries(selector, "matchExpressions") {
        let own = own(&label(test, "key")?);
        let is_listed =
            own.is_some() && entries(test, "values").iter().any(|each| each.scalar_text() == own);
        is_selected &= match label(test, "operator")?.as_str() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => own.is_some(),
            "DoesNotExist" => own.is_none(),
            _ => return None,
        };
    }
    Some(is_selected)
}
