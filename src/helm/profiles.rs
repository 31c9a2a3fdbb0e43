//! One user pod for each profile and each combination of its choices.

use std::borrow::Cow;

use super::pods::Builder;
use super::profile_keys::{self, OVERRIDE};
use super::spawner::{SETTINGS, Spawner, collection, is_size_setting, without_templates};
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Version, Workload};
use crate::base::source::limits::PROFILE_COMBINATIONS;
use crate::base::source::{Gap, Span, Value, ValuePath};

const CLASSES: [&str; 2] = ["hub.config.Spawner", "hub.config.KubeSpawner"];

const GROUPS: &str = "group_overrides";
/// The first chart with a JupyterHub that has them.
const GROUPS_SINCE: Version = Version(4, 0, 0);

/// One way to answer one of a profile's options.
struct Choice<'a> {
    label: String,
    holder: Cow<'a, Value>,
    path: ValuePath,
}

pub(super) fn user_pods(builder: &mut Builder, base: Workload) -> Vec<Workload> {
    let mut spawner = Spawner::new(builder, base);
    let mut list = ("singleuser.profileList".to_owned(), builder.value("singleuser.profileList"));
    let mut groups = None;
    for class in CLASSES {
        let Some(config) = builder.value(class) else { continue };
        spawner.configure(builder, &config, &builder.path(class));
        if let Some(overrides) = config.get(GROUPS).filter(|_| builder.part.version >= GROUPS_SINCE)
        {
            groups = Some((builder.path(class).key(GROUPS), overrides.clone()));
        }
        if let Some(profiles) = config.get("profile_list") {
            list = (format!("{class}.profile_list"), Some(profiles.clone()));
        }
    }
    if let Some(gap) = other_spawner(builder) {
        spawner.workload.spec.doubt_all(&gap);
    }

    let mut pods = Vec::new();
    for spawner in with_each_group(builder, spawner, groups) {
        if pods.len() <= PROFILE_COMBINATIONS {
            pods.extend(with_each_profile(builder, spawner, &list));
        }
    }
    if pods.len() > PROFILE_COMBINATIONS {
        builder.reader.report(too_many(&builder.values.span));
    }
    pods
}

fn too_many(place: &Span) -> Finding {
    let message = format!(
        "the profiles and their choices make more than the limit of {PROFILE_COMBINATIONS} pods"
    );
    Finding::new(Rule::Limit, place, message)
}

/// The spawner of a user in no group, then one for each group's override that places pods. The hub
/// applies those before the profile.
fn with_each_group(
    builder: &mut Builder,
    mut plain: Spawner,
    groups: Option<(ValuePath, Value)>,
) -> Vec<Spawner> {
    let Some((path, overrides)) = groups else { return vec![plain] };
    if let Err(gap) = builder.reader.map(&overrides, &quote(GROUPS)).or_gap() {
        plain.workload.spec.doubt_all(&gap);
    }
    let mut spawners = vec![plain.clone()];
    for (name, group) in overrides.fields().take(PROFILE_COMBINATIONS) {
        let places_pods = |settings: &Value| {
            !settings.is_map()
                || settings
                    .fields()
                    .any(|(name, _)| is_size_setting(name) || closest(name, SETTINGS).is_some())
        };
        let Some(settings) = builder.reader.value_at(group, "spawner_override").filter(places_pods)
        else {
            continue;
        };
        let mut spawner = plain.clone();
        spawner.workload.id.narrow(&format!("group={name}"));
        spawner.workload.span = settings.span.clone();
        spawner.override_with(builder, Some(&settings), &path.key(name).key("spawner_override"));
        if builder.reader.spend(spawner.workload.spec.settings()) {
            spawners.push(spawner);
        }
    }
    spawners
}

/// `list` is the path of the profiles, and its value.
fn with_each_profile(
    builder: &mut Builder,
    mut spawner: Spawner,
    list: &(String, Option<Value>),
) -> Vec<Workload> {
    let (path, Some(profiles)) = (builder.path(&list.0), &list.1) else {
        return vec![spawner.finish(builder)];
    };
    if let Err(gap) = collection(builder, profiles, &list.0).or_gap() {
        spawner.workload.spec.doubt_all(&gap);
    }
    if profiles.children().all(Value::is_null) {
        return vec![spawner.finish(builder)];
    }
    let listed =
        profiles.items().iter().enumerate().map(|(index, profile)| (path.index(index), profile));
    let mut pods = Vec::new();
    for (path, profile) in
        listed.chain(profiles.fields().map(|(key, profile)| (path.key(key), profile)))
    {
        if profile.is_null() {
            continue;
        }
        profile_keys::check(&mut builder.reader, profile);
        let mut doubt = None;
        let options = options(builder, profile, &path, &mut doubt);
        let combinations =
            options.iter().fold(1usize, |product, choices| product.saturating_mul(choices.len()));
        if combinations.saturating_add(pods.len()) > PROFILE_COMBINATIONS {
            builder.reader.report(too_many(&profile.span));
            break;
        }
        let mut spawner = spawner.clone();
        spawner.workload.id.narrow(&slug(profile));
        if let Some(gap) = &doubt {
            spawner.workload.spec.doubt_all(gap);
        }
        spawner.workload.span =
            profile.get("slug").or(profile.get("display_name")).unwrap_or(profile).span.clone();
        apply(builder, &mut spawner, profile, &path);
        expand(builder, spawner, &options, &mut pods);
        if let Some(limit) = builder.reader.passed_limit() {
            builder.reader.refuse_past(limit, &profile.span);
            break;
        }
    }
    pods
}

fn expand(
    builder: &mut Builder,
    spawner: Spawner,
    options: &[Vec<Choice>],
    pods: &mut Vec<Workload>,
) {
    let mut spawners = vec![spawner];
    for choices in options {
        let pairs = spawners
            .iter()
            .flat_map(|spawner| choices.iter().map(move |choice| (spawner.clone(), choice)));
        let chosen = pairs.map_while(|(mut spawner, choice)| {
            spawner.workload.id.narrow(&choice.label);
            apply(builder, &mut spawner, &choice.holder, &choice.path);
            builder.reader.passed_limit().is_none().then_some(spawner)
        });
        spawners = chosen.collect();
    }
    pods.extend(spawners.into_iter().map(|spawner| spawner.finish(builder)));
}

fn apply(builder: &mut Builder, spawner: &mut Spawner, holder: &Value, path: &ValuePath) {
    let settings = builder.reader.value_at(holder, OVERRIDE);
    spawner.override_with(builder, settings.as_ref(), &path.key(OVERRIDE));
    // Each combination gets a copy of all that the pod has so far.
    builder.reader.spend(spawner.workload.spec.settings());
}

/// In name order, since Helm sorts the keys of a map before the hub sees it.
fn options<'a>(
    builder: &mut Builder,
    profile: &'a Value,
    path: &ValuePath,
    doubt: &mut Option<Gap>,
) -> Vec<Vec<Choice<'a>>> {
    let options = builder.reader.map_at(profile, "profile_options").or_note(doubt);
    let mut options: Vec<_> = options
        .into_iter()
        .flat_map(Value::fields)
        .filter(|(_, option)| !option.is_null())
        .collect();
    options.sort_by_key(|(name, _)| *name);

    let mut all = Vec::new();
    for (name, option) in options {
        let path = path.key("profile_options").key(name);
        let choice =
            |key: &str, holder, path| Choice { label: format!("{name}={key}"), holder, path };
        let listed = builder.reader.map_at(option, "choices").or_note(doubt);
        let listed =
            listed.into_iter().flat_map(Value::fields).filter(|(_, holder)| !holder.is_null());
        let mut choices: Vec<_> = listed
            .map(|(key, holder)| choice(key, Cow::Borrowed(holder), path.key("choices").key(key)))
            .collect();

        // Free text is one more pod only if its override places it differently from every listed
        // choice.
        let placement = |holder: &Value| {
            SETTINGS.map(|setting| holder.get(OVERRIDE)?.get(setting).map(Value::to_json))
        };
        if builder.reader.flag_at(option, "unlisted_choice.enabled").may_be_on()
            && let Some(unlisted) = option.get("unlisted_choice")
            && !choices.iter().any(|listed| placement(&listed.holder) == placement(unlisted))
        {
            choices.push(choice(
                "unlisted",
                Cow::Owned(without_templates(unlisted)),
                path.key("unlisted_choice"),
            ));
        }
        if !choices.is_empty() {
            all.push(choices);
        }
    }
    all
}

/// Why the user pods may not be what KubeSpawner's own settings say.
fn other_spawner(builder: &mut Builder) -> Option<Gap> {
    let remedy = "check a running user pod: kubectl get pod NAME -o yaml | taintconv check POOLS -";
    let doubt = |message: String, place: &Value| {
        Value::unresolved(message, remedy, &place.span).as_unknown().cloned()
    };
    if let Some(class) = builder.value("hub.config.JupyterHub.spawner_class") {
        match builder.reader.scalar(&class, "`spawner_class`").or_gap() {
            Ok(Some(name))
                if !matches!(
                    name.as_str(),
                    "kubespawner" | "kubespawner.KubeSpawner" | "kubespawner.spawner.KubeSpawner"
                ) =>
            {
                return doubt(format!("the spawner {} makes the user pods", quote(name)), &class);
            }
            Ok(_) => {}
            Err(gap) => return Some(gap),
        }
    }
    // A subclass inherits the settings, and takes them under its own name too.
    let config = builder.value("hub.config")?;
    let mut subclasses = config.fields().filter(|(name, _)| {
        profile_keys::is_spawner_class(name) && !matches!(*name, "Spawner" | "KubeSpawner")
    });
    let (name, settings) = subclasses.find(|(_, settings)| {
        SETTINGS.iter().chain(&["profile_list"]).any(|setting| settings.has(setting))
    })?;
    doubt(format!("the settings of {} count only if that is the spawner", quote(name)), settings)
}

/// Without a slug, KubeSpawner makes one from the display name.
fn slug(profile: &Value) -> String {
    profile.get("slug").and_then(Value::scalar_text).unwrap_or_else(|| {
        let name = profile
            .get("display_name")
            .and_then(Value::scalar_text)
            .unwrap_or_default()
            .to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-")
    })
}
