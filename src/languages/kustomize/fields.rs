//! Every field of a kustomization, and of the files and built-in plugins that it may name.

use std::sync::Arc;

use crate::base::fields::FieldTable;
use crate::base::findings::wording::quote;
use crate::base::source::{Cause, Entries, Entry, Gap, Unknown, Value};

const EMPTY: FieldTable = FieldTable::EMPTY;

pub(super) static KUSTOMIZATION: FieldTable = FieldTable {
    applied: &[
        "apiVersion",
        "kind",
        "resources",
        "bases",
        "components",
        "namespace",
        "namePrefix",
        "nameSuffix",
        "commonLabels",
        "commonAnnotations",
        "patchesStrategicMerge",
        "configurations",
        "crds",
        "generators",
        "transformers",
        "helmChartInflationGenerator",
    ],
    // Kustomize fails if a validator changes an object.
    harmless: &["buildMetadata", "validators"],
    gaps: &[],
    nested: &[
        ("metadata", &METADATA),
        ("openapi", &FieldTable { applied: &["path"], harmless: &["version"], ..EMPTY }),
        ("labels", &LABELS),
        ("patches", &PATCH),
        ("patchesJson6902", &PATCH),
        ("replicas", &REPLICA),
        ("replacements", &REPLACEMENT),
        ("configMapGenerator", &CONFIG_MAP),
        ("secretGenerator", &SECRET),
        ("generatorOptions", &GENERATOR_OPTIONS),
        (
            "helmGlobals",
            &FieldTable { applied: &["chartHome"], harmless: &["configHome"], ..EMPTY },
        ),
        ("helmCharts", &CHART),
        ("images", &IMAGE),
        ("imageTags", &IMAGE),
        ("vars", &VARIABLE),
        ("sortOptions", &SORT_OPTIONS),
    ],
};
static METADATA: FieldTable =
    FieldTable { harmless: &["name", "namespace", "labels", "annotations"], ..EMPTY };
static LABELS: FieldTable = FieldTable {
    applied: &["pairs", "includeSelectors", "includeTemplates"],
    harmless: &["includeVolumeClaimTemplates"],
    nested: &[("fields", &FIELD_SPEC)],
    ..EMPTY
};
static FIELD_SPEC: FieldTable =
    FieldTable { applied: &["group", "version", "kind", "path", "create"], ..EMPTY };
static PATCH: FieldTable = FieldTable {
    applied: &["path", "patch"],
    nested: &[("target", &TARGET), ("options", &PATCH_OPTIONS)],
    ..EMPTY
};
static PATCH_OPTIONS: FieldTable =
    FieldTable { applied: &["allowNameChange", "allowKindChange"], ..EMPTY };
static TARGET: FieldTable = FieldTable {
    applied: &[
        "group",
        "version",
        "kind",
        "name",
        "namespace",
        "labelSelector",
        "annotationSelector",
    ],
    ..EMPTY
};
static REPLICA: FieldTable = FieldTable { applied: &["name", "count"], ..EMPTY };
pub(super) static REPLACEMENT: FieldTable = FieldTable {
    applied: &["path", "sourceValue"],
    nested: &[("source", &REPLACEMENT_SOURCE), ("targets", &REPLACEMENT_TARGET)],
    ..EMPTY
};
static REPLACEMENT_SOURCE: FieldTable = FieldTable {
    applied: &["group", "version", "kind", "name", "namespace", "fieldPath"],
    nested: &[("options", &REPLACEMENT_OPTIONS)],
    ..EMPTY
};
static REPLACEMENT_TARGET: FieldTable = FieldTable {
    applied: &["fieldPaths"],
    nested: &[("select", &TARGET), ("reject", &TARGET), ("options", &REPLACEMENT_OPTIONS)],
    ..EMPTY
};
/// Kustomize takes `encoding`, and does nothing with it.
static REPLACEMENT_OPTIONS: FieldTable =
    FieldTable { applied: &["delimiter", "index", "create"], harmless: &["encoding"], ..EMPTY };
static CONFIG_MAP: FieldTable = FieldTable {
    applied: &["name", "namespace", "behavior", "literals", "files", "envs", "env"],
    nested: &[("options", &GENERATOR_OPTIONS)],
    ..EMPTY
};
static SECRET: FieldTable = FieldTable { harmless: &["type"], ..CONFIG_MAP };
static GENERATOR_OPTIONS: FieldTable = FieldTable {
    applied: &["labels", "annotations", "disableNameSuffixHash"],
    harmless: &["immutable"],
    ..EMPTY
};
static CHART: FieldTable = FieldTable {
    applied: &[
        "name",
        "version",
        "repo",
        "releaseName",
        "namespace",
        "valuesFile",
        "valuesInline",
        "valuesMerge",
        "additionalValuesFiles",
    ],
    harmless: &[
        "includeCRDs",
        "skipHooks",
        "skipTests",
        "apiVersions",
        "kubeVersion",
        "nameTemplate",
        "debug",
        "devel",
    ],
    ..EMPTY
};
static IMAGE: FieldTable =
    FieldTable { harmless: &["name", "newName", "newTag", "tagSuffix", "digest"], ..EMPTY };
/// A variable reaches placement only by a `varReference` among the `configurations`.
static VARIABLE: FieldTable = FieldTable {
    harmless: &["name"],
    nested: &[
        ("objref", &OBJECT_REFERENCE),
        ("fieldref", &FieldTable { harmless: &["fieldPath"], ..EMPTY }),
    ],
    ..EMPTY
};
static OBJECT_REFERENCE: FieldTable = FieldTable {
    harmless: &["apiVersion", "group", "version", "kind", "name", "namespace"],
    ..EMPTY
};
static SORT_OPTIONS: FieldTable = FieldTable {
    harmless: &["order"],
    nested: &[(
        "legacySortOptions",
        &FieldTable { harmless: &["orderFirst", "orderLast"], ..EMPTY },
    )],
    ..EMPTY
};

/// A file among the `configurations`.
pub(super) static CONFIGURATION: FieldTable = FieldTable {
    harmless: &["volumeClaimTemplateLabels"],
    nested: &[
        ("commonLabels", &FIELD_SPEC),
        ("labels", &FIELD_SPEC),
        ("templateLabels", &FIELD_SPEC),
        ("commonAnnotations", &FIELD_SPEC),
        ("replicas", &FIELD_SPEC),
        ("namePrefix", &FIELD_SPEC),
        ("nameSuffix", &FIELD_SPEC),
        ("namespace", &FIELD_SPEC),
        ("varReference", &FIELD_SPEC),
        ("images", &FIELD_SPEC),
        ("nameReference", &NAME_REFERENCE),
    ],
    ..EMPTY
};
static NAME_REFERENCE: FieldTable = FieldTable {
    harmless: &["group", "version", "kind"],
    nested: &[("fieldSpecs", &FIELD_SPEC)],
    ..EMPTY
};

/// The settings of all the built-in plugins that are applied.
pub(super) static PLUGIN: FieldTable = FieldTable {
    applied: &[
        "apiVersion",
        "kind",
        "metadata",
        "path",
        "paths",
        "patch",
        "patches",
        "jsonOp",
        "labels",
        "annotations",
        "prefix",
        "suffix",
        "unsetOnly",
    ],
    harmless: &["setRoleBindingSubjects"],
    gaps: &[],
    nested: &[
        ("target", &TARGET),
        ("options", &PATCH_OPTIONS),
        ("fieldSpecs", &FIELD_SPEC),
        ("replica", &REPLICA),
        ("replacements", &REPLACEMENT),
        ("imageTag", &IMAGE),
    ],
};

/// The applied fields that hold a list of texts, and those that hold a map. The rest are scalars.
const TEXT_LISTS: [&str; 14] = [
    "resources",
    "bases",
    "components",
    "patchesStrategicMerge",
    "configurations",
    "crds",
    "generators",
    "transformers",
    "fieldPaths",
    "literals",
    "files",
    "envs",
    "additionalValuesFiles",
    "paths",
];
const MAPS: [&str; 7] = [
    "commonLabels",
    "commonAnnotations",
    "pairs",
    "labels",
    "annotations",
    "valuesInline",
    "metadata",
];
/// The fields with a table that hold one map. The rest hold a list of them.
const SINGLE: [&str; 14] = [
    "metadata",
    "openapi",
    "generatorOptions",
    "helmGlobals",
    "sortOptions",
    "legacySortOptions",
    "target",
    "options",
    "source",
    "select",
    "objref",
    "fieldref",
    "replica",
    "imageTag",
];

/// Kustomize takes a field's name in any letter case. A second spelling of one field stays as it
/// is, and so is a gap.
pub(super) fn respelled(value: &Value, table: &FieldTable) -> Value {
    if value.is_list() {
        let items = value.items().iter().map(|item| respelled(item, table));
        return Value::list(items.collect(), &value.span);
    }
    let Some(written) = value.entries() else { return value.clone() };
    let mut entries = Entries::default();
    for (key, entry) in written {
        let name = match table.names().find(|name| name.eq_ignore_ascii_case(key)) {
            Some(name) if !written.contains_key(name) && !entries.contains_key(name) => {
                Arc::from(name)
            }
            _ => key.clone(),
        };
        let value = match table_of(table, &name) {
            Some(inner) => respelled(&entry.value, inner),
            None => entry.value.clone(),
        };
        entries.insert(name, Entry { key_span: entry.key_span.clone(), value });
    }
    Value::map(entries, &value.span)
}

fn table_of(table: &FieldTable, name: &str) -> Option<&'static FieldTable> {
    table.nested.iter().find(|(known, _)| *known == name).map(|(_, inner)| *inner)
}

/// A gap for each field that the table lacks, and for each that is unknown or of the wrong type.
pub(super) fn gaps_in(value: &Value, table: &FieldTable, remedy: &str) -> Vec<Gap> {
    let mut gaps = table.gaps_in(value, remedy);
    add_wrong_types(value, table, remedy, &mut gaps);
    gaps
}

fn add_wrong_types(map: &Value, table: &FieldTable, remedy: &str, gaps: &mut Vec<Gap>) {
    for (name, value) in map.fields().filter(|(_, value)| !value.is_null()) {
        let inner = table_of(table, name);
        let lack = match inner {
            Some(_) if SINGLE.contains(&name) => (!value.is_map()).then_some("a map"),
            Some(_) => (!is_list_of(value, Value::is_map)).then_some("a list of maps"),
            None if !table.applied.contains(&name) || name == "helmChartInflationGenerator" => None,
            None if TEXT_LISTS.contains(&name) => {
                (!is_list_of(value, is_scalar)).then_some("a list of strings")
            }
            None if MAPS.contains(&name) => (!value.is_map()).then_some("a map"),
            None if name == "count" => value.as_integer().is_none().then_some("a whole number"),
            None => (!is_scalar(value)).then_some("a single value"),
        };
        if let Some(wanted) = lack {
            let message = format!("{} is not {wanted}", quote(name));
            gaps.push(Unknown::gap(Cause::Unresolved, message, remedy, &value.span));
        } else if let Some(inner) = inner {
            for each in one_or_many(value) {
                add_wrong_types(each, inner, remedy, gaps);
            }
        }
    }
}

fn is_list_of(list: &Value, test: fn(&Value) -> bool) -> bool {
    list.is_list() && list.items().iter().all(|item| item.is_null() || test(item))
}

fn is_scalar(value: &Value) -> bool {
    value.depth() == 0 && value.as_unknown().is_none()
}

pub(super) fn one_or_many(value: &Value) -> &[Value] {
    if value.is_list() { value.items() } else { std::slice::from_ref(value) }
}

// These three pass over a value that is unknown or of the wrong type, since `gaps_in` tells of it.

pub(super) fn listed<'a>(map: &'a Value, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    map.get(field).into_iter().flat_map(Value::items).filter(|item| !item.is_null())
}

/// To Kustomize, empty text is no text.
pub(super) fn text(map: &Value, path: &str) -> Option<String> {
    map.at(path)?.scalar_text().filter(|text| !text.is_empty())
}

pub(super) fn is_set(map: &Value, field: &str) -> bool {
    map.get(field).is_some_and(Value::is_true)
}
