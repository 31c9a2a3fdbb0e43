//! Argo CD's ApplicationSet: an Application for each set of parameters. The tables follow its CRD,
//! manifests/crds/applicationset-crd.yaml.

use super::generators::Generators;
use super::values::{LIVE_PODS, entries, gap, is_on};
use super::{Context, argo};
use crate::base::fields::FieldTable;
use crate::base::source::{Budget, Gap, Value, ValuePath};
use crate::formats::without_short_placeholders;
use crate::helm::layers::merge;
use crate::languages::read::nested;
use crate::languages::read::template::go::Renderer;

const APPLICATION_SET: FieldTable = FieldTable { nested: &[("spec", &SPEC)], ..FieldTable::OBJECT };

const SPEC: FieldTable = FieldTable {
    // Each generator has a table, and the template has those of an Application.
    applied: &["generators", "goTemplate", "goTemplateOptions", "template", "templatePatch"],
    harmless: &[
        "applyNestedSelectors",
        "ignoreApplicationDifferences",
        "preservedFields",
        "strategy",
        "syncPolicy",
    ],
    ..FieldTable::EMPTY
};

/// What each application counts for, in steps, beside its size.
const COST_OF_AN_APPLICATION: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// `{{path.basename}}`, where the whole is the name of a parameter.
    Flat,
    Go {
        is_lenient: bool,
    },
}

pub(super) fn applications(set: &Value, context: &mut Context) -> Option<()> {
    let (spec, budget) = (set.get("spec")?, context.files.budget());
    let is_strict = |option: &Value| option.as_str() == Some("missingkey=error");
    let style = if is_on(spec, "goTemplate") {
        Style::Go { is_lenient: !entries(spec, "goTemplateOptions").iter().any(is_strict) }
    } else {
        Style::Flat
    };
    let shared = spec.get("template")?;
    for generator in entries(spec, "generators") {
        let own = generator.fields().find_map(|(_, settings)| settings.get("template"));
        let template = own.map_or(shared.clone(), |own| merge(shared, &without_blanks(own)));
        for parameters in (Generators { style, context }).parameters(generator) {
            budget.spend(COST_OF_AN_APPLICATION + template.weight(), &generator.span).ok()?;
            let mut application = style.render(&template, &parameters.values, budget);
            let mut gaps = APPLICATION_SET.gaps_in(set, LIVE_PODS);
            match spec
                .get("templatePatch")
                .map(|patch| patches(patch, style, &parameters.values, budget))
            {
                Some(Ok(patches)) => {
                    application = patches.iter().fold(application, |all, own| merge(&all, own))
                }
                Some(Err(gap)) => gaps.push(gap),
                None => {}
            }
            let mut own = context.for_a_part();
            argo::application(&without_short_placeholders(&application), &mut own)?;
            gaps.iter().for_each(|gap| own.deployed.doubt(gap));
            // A folder counts with or without the set, as any does that a search finds.
            for release in &mut own.deployed.releases {
                release.existence_doubt.clone_from(&parameters.existence_doubt);
            }
            context.deployed.append(own.deployed);
        }
    }
    Some(())
}

/// The CRD requires some fields of a generator's template, which teams leave empty.
fn without_blanks(template: &Value) -> Value {
    let Some(mut fields) = template.entries().cloned() else { return template.clone() };
    fields.retain(|_, entry| !entry.value.is_empty());
    fields.values_mut().for_each(|entry| entry.value = without_blanks(&entry.value));
    Value::map(fields, &template.span)
}

fn patches(
    patch: &Value,
    style: Style,
    parameters: &Value,
    budget: &Budget,
) -> Result<Vec<Value>, Gap> {
    nested::documents(&style.render(patch, parameters, budget), budget)
        .filter(|documents| documents.iter().all(Value::is_map))
        .ok_or_else(|| {
            gap("`templatePatch` changes it in a way that is not worked out", &patch.span)
        })
}

impl Style {
    /// Fills in each text, and each key.
    pub fn render(self, template: &Value, parameters: &Value, budget: &Budget) -> Value {
        let text = |written: &Value| match self {
            Self::Flat => filled_in(written, parameters),
            Self::Go { is_lenient } => {
                Renderer { data: parameters.clone(), is_lenient, budget }.text(written)
            }
        };
        template.rewrite(&mut |part| {
            if part.as_str().is_some() {
                let filled = text(part);
                return Some(
                    budget.spend(filled.weight(), &part.span).map_or_else(Value::from, |()| filled),
                );
            }
            part.fields().any(|(key, _)| key.contains("{{")).then(|| {
                let mut map = Value::object::<&str>([], &part.span);
                for (key, value) in part.fields() {
                    let key = without_short_placeholders(&text(&Value::text(key, &part.span)));
                    let Some(name) = key.as_str() else { return key.with_known_part(None) };
                    map = ValuePath::default()
                        .key(name)
                        .set(&map, self.render(value, parameters, budget));
                }
                map
            })
        })
    }
}

/// A blank whose parameter is not at hand stays, as it does in Argo CD.
fn filled_in(written: &Value, parameters: &Value) -> Value {
    let (mut text, mut rest) = (String::new(), written.as_str().unwrap_or_default());
    while let Some((before, after)) = rest.split_once("{{")
        && let Some((name, after)) = after.split_once("}}")
    {
        let known =
            parameters.if_present().entry(name.trim()).and_then(|own| own.value.scalar_text());
        text.extend([before, &known.unwrap_or_else(|| format!("{{{{{name}}}}}"))]);
        rest = after;
    }
    Value::text(text + rest, &written.span)
}
