//! The templates that may make pods, each with the helpers that it includes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::lab::{Lab, Unit};
use super::printed;
use super::text::Actions;
use crate::base::source::Source;
use crate::base::system::{file_name, folder_of};
use crate::helm::written::helpers_named_in;
use crate::languages::read::template::Code;

pub(super) struct Subject<'a> {
    pub unit: &'a Unit,
    /// Those of its own chart.
    pub defaults: &'a Json,
    pub path: &'a Path,
    /// What Helm calls it.
    pub printed_as: String,
    /// The other templates that it includes by their paths.
    pub includes: Vec<&'a PathBuf>,
    pub actions: Actions,
    /// Those that stand before its pods, and so may decide whether they are made.
    pub gate: Actions,
    /// Those of all its chart's templates of pods, which between them name each choice of a value.
    pub with_siblings: Arc<Actions>,
}

/// The bodies of the helpers of all charts, by name.
pub(super) struct Helpers<'a>(BTreeMap<&'a str, Vec<&'a str>>);

/// What a template is for.
#[derive(PartialEq)]
pub(super) enum Makes {
    Pods,
    /// Pods that only `helm test` starts.
    Tests,
    /// Whatever the values hold.
    AnyObject,
    Other,
}

impl<'a> Subject<'a> {
    pub fn all_in(lab: &'a Lab) -> Vec<Self> {
        let helpers = Helpers::of(lab);
        let mut subjects = Vec::new();
        for unit in &lab.units {
            let own = lab.templates_of(unit).filter(|(path, source)| prints_objects(path, source));
            let mut own = Vec::from_iter(
                own.map(|(path, source)| (path, helpers.reached_from(&source.text))),
            );
            own.retain(|(path, texts)| makes(path, texts) == Makes::Pods);
            let all_texts = BTreeSet::from_iter(own.iter().flat_map(|(_, texts)| texts).copied());
            let with_siblings = Arc::new(Actions::of(all_texts));
            for (path, mut texts) in own {
                let gate = Actions::of(gate_of(&texts, &helpers));
                let includes = included_by_path(lab, unit, path, &texts);
                texts.extend(
                    includes.iter().flat_map(|own| helpers.reached_from(&lab.templates[*own].text)),
                );
                let within = path.strip_prefix(unit.folder.join("templates")).unwrap_or(path);
                let within = within.to_string_lossy().replace('\\', "/");
                let printed_as = format!("{}/{within}", lab.printed_folder(unit));
                subjects.push(Self {
                    unit,
                    defaults: lab.defaults_of(unit),
                    path,
                    printed_as,
                    includes,
                    actions: Actions::of(texts),
                    gate,
                    with_siblings: with_siblings.clone(),
                });
            }
        }
        subjects
    }
}

impl<'a> Helpers<'a> {
    pub fn of(lab: &'a Lab) -> Self {
        let mut bodies: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for source in lab.templates.values().filter(|own| own.text.contains("define")) {
            for (name, body) in Code::of_go_template(source).iter().flat_map(Code::definitions) {
                bodies
                    .entry(name)
                    .or_default()
                    .extend(body.range().map(|range| &source.text[range]));
            }
        }
        Self(bodies)
    }

    /// The text itself, then the helpers that it includes at any depth.
    pub fn reached_from(&self, text: &'a str) -> Vec<&'a str> {
        let (mut texts, mut seen, mut next) = (vec![text], BTreeSet::new(), 0);
        while let Some(&text) = texts.get(next) {
            let mut names = Vec::from_iter(helpers_named_in(text));
            // `include (printf "chart.%s.labels" $part)`
            for pattern in
                text.split("include (printf \"").skip(1).filter_map(|rest| rest.split('"').next())
            {
                let (start, end) = (pattern.split("%s").next(), pattern.rsplit("%s").next());
                let fits = |name: &&str| {
                    name.starts_with(start.unwrap_or_default())
                        && name.ends_with(end.unwrap_or_default())
                };
                names.extend(self.0.keys().copied().filter(fits));
            }
            let new = names.into_iter().filter(|name| seen.insert(*name));
            texts.extend(new.filter_map(|name| self.0.get(name)).flatten());
            next += 1;
        }
        texts
    }
}

/// Whether it prints anything besides defining helpers.
pub(super) fn prints_objects(path: &Path, source: &Arc<Source>) -> bool {
    let bodies = Code::of_go_template(source).map(|code| code.definitions()).unwrap_or_default();
    let is_in_a_helper = |at: usize| {
        bodies.iter().any(|(_, body)| body.range().is_some_and(|own| own.contains(&at)))
    };
    let mut signs = ["kind:", "include ", "template ", "tpl ", "toYaml"]
        .into_iter()
        .flat_map(|sign| source.text.match_indices(sign));
    !is_partial(path) && (bodies.is_empty() || signs.any(|(at, _)| !is_in_a_helper(at)))
}

/// Helm prints nothing of such a file.
pub(super) fn is_partial(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"))
}

/// `texts` are the template's own, and those of its helpers.
pub(super) fn makes(path: &Path, texts: &[&str]) -> Makes {
    let kinds: Vec<&str> =
        texts.iter().flat_map(|text| kinds_in(text)).map(|(_, kind)| kind).collect();
    let has_containers = texts.iter().any(|text| text.contains("containers:"));
    let is_of_pods = |kind: &&str| {
        printed::may_have_pods(&texts.concat(), kind)
            || (has_containers && !printed::is_only_data(kind))
    };
    let is_a_test_hook = |line: &str| {
        line.split_once("helm.sh/hook").is_some_and(|(_, hooks)| hooks.contains("test"))
    };
    let has_pods = if kinds.is_empty() { has_containers } else { kinds.iter().any(is_of_pods) };
    if !has_pods {
        if kinds.is_empty() && !texts.iter().any(|text| text.contains("kind:")) {
            Makes::AnyObject
        } else {
            Makes::Other
        }
    } else if (folder_of(path).ends_with("tests") && may_be_a_hook(texts[0]))
        || (texts[0].lines().any(is_a_test_hook) && path.to_string_lossy().contains("test"))
    {
        Makes::Tests
    } else {
        Makes::Pods
    }
}

/// The annotation may come from a helper or from the values.
fn may_be_a_hook(template: &str) -> bool {
    template.split("\nspec:").next().is_some_and(|head| head.contains("nnotations"))
}

/// What follows each `kind:` at the start of a line, with the line's offset.
fn kinds_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts =
        text.match_indices("kind:").filter(|(at, _)| *at == 0 || text[..*at].ends_with('\n'));
    starts.map(|(at, key)| {
        let kind = text[at + key.len()..].lines().next().unwrap_or_default();
        (at, kind.trim_matches([' ', '"', '\'']))
    })
}

fn gate_of<'a>(texts: &[&'a str], helpers: &Helpers<'a>) -> Vec<&'a str> {
    let has_a_kind = |text: &str| kinds_in(text).next().is_some();
    let up_to_its_last_kind = |text: &'a str| {
        let (at, _) = kinds_in(text).last()?;
        Some(&text[..text[at..].find('\n').map_or(text.len(), |end| at + end)])
    };
    let mut gate = Vec::new();
    for before in texts.iter().filter_map(|text| up_to_its_last_kind(text)) {
        // Before its first kind all counts. Between two objects, only the lines at the margin do.
        let (first, _) = kinds_in(before).next().unwrap_or_default();
        let later = before[first..]
            .lines()
            .filter(|line| line.starts_with("{{") || line.starts_with("kind:"));
        gate.extend(
            [&before[..first]].into_iter().chain(later).flat_map(|part| helpers.reached_from(part)),
        );
    }
    if !has_a_kind(texts[0]) {
        gate.push(texts[0]);
    }
    gate
}

/// As in `include (print $.Template.BasePath "/config.yaml")`.
fn included_by_path<'a>(lab: &'a Lab, unit: &Unit, own: &Path, texts: &[&str]) -> Vec<&'a PathBuf> {
    let including = Vec::from_iter(texts.iter().filter(|text| text.contains("BasePath")));
    let is_named = |path: &&PathBuf| {
        let name = file_name(path);
        *path != own && including.iter().any(|text| text.contains(&format!("{name}\"")))
    };
    lab.templates_of(unit).map(|(path, _)| path).filter(is_named).collect()
}
