//! Keys of a profile that stand one level too high or too low. KubeSpawner ignores them without a
//! word.

use super::spawner::SETTINGS;
use crate::base::fields::Reader;
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::source::Value;

pub(super) const OVERRIDE: &str = "kubespawner_override";

/// What a map within a profile is.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Profile,
    Options,
    Option,
    Choices,
    Choice,
    Override,
    Other,
}

pub(super) fn is_spawner_class(name: &str) -> bool {
    name.ends_with("Spawner")
}

pub(super) fn check(reader: &mut Reader, profile: &Value) {
    check_level(reader, profile, Level::Profile);
}

fn check_level(reader: &mut Reader, map: &Value, level: Level) {
    for (name, entry) in map.entries().into_iter().flatten() {
        let value = &entry.value;
        if value.depth() == 0 || value.is_empty() {
            continue;
        }
        let home = match (level, &**name) {
            (Level::Override, name) if SETTINGS.contains(&name) => continue,
            (Level::Profile | Level::Choice, OVERRIDE) => Ok(Level::Override),
            (Level::Profile, "profile_options") => Ok(Level::Options),
            (Level::Option, "choices") => Ok(Level::Choices),
            (Level::Option, "unlisted_choice") => Ok(Level::Choice),
            (_, "profile_options") => {
                Err("put it in the profile, beside `display_name`".to_owned())
            }
            (_, "choices" | "unlisted_choice") => {
                Err("put it in an option: `profile_options.NAME`".to_owned())
            }
            _ => right_place(name, value, level),
        };
        match home {
            Ok(below) => check_level(reader, value, below),
            Err(help) => {
                let finding = Finding::new(
                    Rule::MisplacedKey,
                    &entry.key_span,
                    format!("KubeSpawner ignores {} here", quote(name)),
                );
                let is_placing = closest(name, SETTINGS).is_some() || places_pods(value);
                reader.report(finding.with_help(help).with_severity(if is_placing {
                    Severity::Error
                } else {
                    Severity::Warning
                }));
            }
        }
    }
}

/// The level of the value, or where it belongs.
fn right_place(name: &str, value: &Value, level: Level) -> Result<Level, String> {
    let is_override = closest(name, [OVERRIDE]).is_some() && places_pods(value);
    let is_free_name = matches!(level, Level::Options | Level::Choices);
    let setting = match level {
        // A slip in an override is reported with the override's settings.
        Level::Override => None,
        Level::Profile | Level::Choice | Level::Option => closest(name, SETTINGS),
        _ => SETTINGS
            .into_iter()
            .find(|setting| *setting == name && !(is_free_name && value.has("display_name"))),
    };
    match (setting, level) {
        (Some(setting), _) => Err(format!("put it under `{OVERRIDE}.{setting}`")),
        (_, Level::Profile | Level::Choice) if is_override => {
            Err(format!("put it under `{OVERRIDE}`"))
        }
        _ if is_override => {
            Err("put it in the profile, or in one of an option's `choices`".to_owned())
        }
        (_, Level::Options) => Ok(Level::Option),
        (_, Level::Choices) => Ok(Level::Choice),
        _ => Ok(Level::Other),
    }
}

fn places_pods(value: &Value) -> bool {
    value.search(&|part| SETTINGS.iter().any(|setting| part.has(setting))).is_some()
}
