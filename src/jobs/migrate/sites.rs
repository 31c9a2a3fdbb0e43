//! The places in values and manifests that speak of a node's label or taint.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::fields::{Field, Reader};
use crate::base::findings::wording::ends_with_any;
use crate::base::model::Test;
use crate::base::source::{Origin, Source, Span, Step, Value, ValuePath};
use crate::helm::Release;
use crate::jobs::check::Case;
use crate::languages::read::Files;

pub(super) struct Site<'a> {
    pub key: String,
    pub form: Form,
    /// An entry's value, an expression, a toleration, or the text of a key.
    pub value: Value,
    /// For one in a release's values.
    pub in_release: Option<(&'a Release, ValuePath)>,
}

pub(super) enum Form {
    /// Of a node selector. A null takes an entry of a weaker setting away.
    Entry {
        map: Value,
        key_span: Option<Span>,
    },
    /// Of a node affinity, required or preferred.
    Expression(Test),
    TopologyKey,
    Toleration,
}

/// Tells a place from all others, and from what else Jsonnet or a loop makes at the same place.
pub(super) type SiteId = (String, Option<(u32, u32)>, String);

pub(super) fn id_of(span: &Span, key: &str) -> SiteId {
    let (file, range) = span.sort_key();
    (file.to_owned(), range, key.to_owned())
}

impl Site<'_> {
    pub fn id(&self) -> SiteId {
        id_of(&self.value.span, &self.key)
    }

    /// What a node's label must pass. Nothing, if the site only names the key.
    pub fn test(&self) -> Option<Test> {
        match &self.form {
            Form::Entry { .. } => Some(Test::In(vec![self.value.scalar_text()?])),
            Form::Expression(test) => Some(test.clone()),
            Form::TopologyKey | Form::Toleration => None,
        }
    }
}

/// The Kubernetes objects in the files that a cluster has read, less those that make nodes.
pub(super) fn objects(case: &Case, read: &Files) -> Vec<Value> {
    let is_values = |source: &Arc<Source>| {
        case.own_releases().flat_map(|release| &release.files).any(|own| own.name == source.name)
    };
    let mut objects = Vec::new();
    for source in read.opened().iter().filter(|source| !is_values(source)) {
        if source.text.contains("kind") && !source.has_suffix("sonnet") {
            let parsed = read.parse_with_unknowns(source).unwrap_or_default();
            objects.extend(parsed.documents.into_iter().filter(|each| each.kind().is_some()));
        }
    }
    let makes_a_pool = |object: &Value| {
        case.pools().iter().any(|pool| object.span.contains(&pool.span))
            && object.kind().is_some_and(|kind| !kind.ends_with("Release") && kind != "Application")
    };
    objects.retain(|object| !makes_a_pool(object));
    objects
}

pub(super) fn find<'a>(case: &'a Case, objects: &[Value]) -> Vec<Site<'a>> {
    let mut sites = Vec::new();
    for release in case.own_releases() {
        let mut walk =
            Walk { release: Some(release), path: ValuePath::default(), sites: &mut sites };
        release.values.iter().for_each(|values| walk.value(values));
    }
    let of_releases: HashSet<SiteId> = sites.iter().map(Site::id).collect();
    let mut others = Vec::new();
    // A disk stays where it is, whatever its object says.
    for object in objects.iter().filter(|object| object.kind() != Some("PersistentVolume")) {
        Walk { release: None, path: ValuePath::default(), sites: &mut others }.value(object);
    }
    sites.extend(others.into_iter().filter(|site| !of_releases.contains(&site.id())));
    let mut known: HashSet<SiteId> = sites.iter().map(Site::id).collect();
    sites.extend(of_pods(case).into_iter().filter(|site| known.insert(site.id())));
    let is_the_users = |source: &Arc<Source>| source.origin != Origin::Builtin;
    sites.retain(|site| site.value.span.source().is_some_and(is_the_users));
    sites
}

/// For the pods that Terraform, a patch or a script places, which no walk reaches.
fn of_pods(case: &Case) -> Vec<Site<'static>> {
    let mut sites = Vec::new();
    for pod in case.deployed() {
        let spec = &pod.workload.spec;
        for each in &spec.selector {
            let Test::In(values) = &each.test else { continue };
            let form = Form::Entry {
                map: Value::null(&Span::default()),
                key_span: key_before(&each.span, &each.key)
                    .or_else(|| key_of_a_reference(&pod.workload.span, &each.key)),
            };
            let value = Value::text(values.concat(), &each.span);
            sites.push(Site { key: each.key.clone(), form, value, in_release: None });
        }
        for each in spec.affinity.iter().flatten().flat_map(|term| &term.labels) {
            let (form, value) = (Form::Expression(each.test.clone()), Value::null(&each.span));
            sites.push(Site { key: each.key.clone(), form, value, in_release: None });
        }
    }
    sites
}

/// The key with its quotes, if it is written on the line of its value.
fn key_before(value: &Span, key: &str) -> Option<Span> {
    let (source, end) = (value.source()?, value.range()?.start);
    let line = source.line_at(end).1;
    let start = line + source.text[line..end].rfind(key)?;
    let quotes = usize::from(source.text[..start].ends_with(['"', '\'']));
    Some(Span::new(source, start - quotes..start + key.len() + quotes))
}

/// A reference leads away from the pod's block, where the key stands. It must stand there once.
fn key_of_a_reference(pod: &Span, key: &str) -> Option<Span> {
    let block = resource_around(pod, &["kubernetes_"])?;
    let [(at, _)] = Vec::from_iter(block.text()?.match_indices(key))[..] else { return None };
    let (source, end) = (block.source()?, block.range()?.start + at + key.len());
    let is_assigned = source.text[end..].trim_start_matches(['"', ' ']).starts_with('=');
    key_before(&Span::new(source, end..end), key).filter(|_| is_assigned)
}

/// The block of Terraform around the place, if it is a resource whose type starts in one of these ways.
pub(super) fn resource_around(place: &Span, types: &[&str]) -> Option<Span> {
    let source = place.source()?;
    let start = source.text.get(..place.range()?.start)?.rfind("\n}").map_or(0, |at| at + 2);
    let block = source.text[start..].split("\n}").next()?;
    let is_one = types.iter().any(|kind| block.contains(&format!("resource \"{kind}")));
    is_one.then(|| Span::new(source, start..start + block.len()))
}

struct Walk<'a, 's> {
    release: Option<&'a Release>,
    path: ValuePath,
    sites: &'s mut Vec<Site<'a>>,
}

impl Walk<'_, '_> {
    fn value(&mut self, value: &Value) {
        for (index, item) in value.items().iter().enumerate() {
            self.path.0.push(Step::Index(index));
            self.member(item);
            self.path.0.pop();
        }
        let is_a_selector = self.is_in(&["nodeselector", "nodeselectors"]);
        for (key, entry) in value.entries().into_iter().flatten() {
            self.path.0.push(Step::Key(key.to_string()));
            if is_a_selector && !entry.value.is_map() && !entry.value.is_list() {
                let is_written =
                    |span: &Span| span.text().is_some_and(|text| text.contains(&**key));
                let key_span = Some(entry.key_span.clone()).filter(is_written);
                let key_span = key_span.or_else(|| key_before(&entry.value.span, key));
                self.add(key, Form::Entry { map: value.clone(), key_span }, &entry.value);
            } else if let Some(label) =
                entry.value.as_str().filter(|_| self.is_in(&["topologykey"]))
            {
                self.add(label, Form::TopologyKey, &entry.value);
            } else {
                self.member(&entry.value);
            }
            self.path.0.pop();
        }
    }

    /// KubeSpawner takes its lists as maps too.
    fn member(&mut self, item: &Value) {
        let holder = self.path.0.iter().rev().nth(1);
        let is_held_by =
            |ending| matches!(holder, Some(Step::Key(key)) if ends_with_any(key, &[ending]));
        let Some(key) = item.mark_at("key") else { return self.value(item) };
        if is_held_by("tolerations") {
            self.add(key, Form::Toleration, item);
        } else if is_held_by("matchexpressions") && self.path.keys().any(speaks_of_nodes) {
            if let Field::Known(requirement) = Reader::default().requirement(item) {
                self.add(key, Form::Expression(requirement.test), item);
            }
        } else {
            self.value(item);
        }
    }

    fn is_in(&self, endings: &[&str]) -> bool {
        self.path.last_key().is_some_and(|key| ends_with_any(key, endings))
    }

    fn add(&mut self, key: &str, form: Form, value: &Value) {
        let in_release = self.release.map(|release| (release, self.path.clone()));
        self.sites.push(Site { key: key.to_owned(), form, value: value.clone(), in_release });
    }
}

/// Expressions under other keys select pods or namespaces.
fn speaks_of_nodes(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key.contains("node") && (key.contains("affinity") || key.contains("selector"))
}
