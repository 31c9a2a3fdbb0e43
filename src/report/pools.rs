//! The table that `taintconv pools` prints.

use super::table;
use crate::base::findings::wording::list;
use crate::base::model::{Giver, LabelValue, OtherLabels, Pool, Record, Size, UnsureTaint};
use crate::formats::platform;

const HEADINGS: [&str; 6] = ["POOL", "PROVIDER", "SIZE", "MACHINE", "ROLE", "TAINTS AND LABELS"];

pub(crate) fn render(pools: &[&Pool], width: usize) -> String {
    let several_clusters =
        pools.iter().any(|pool| pool.cluster.is_some() && pool.cluster != pools[0].cluster);
    let mut rows = vec![HEADINGS.map(str::to_owned).to_vec()];
    for pool in pools {
        let facts = [
            pool.cluster
                .iter()
                .filter(|_| several_clusters)
                .map(|name| format!("{name}/"))
                .collect::<String>()
                + &pool.name
                + if pool.record == Record::Inferred { " (inferred)" } else { "" },
            pool.provider.map(|provider| provider.to_string()).unwrap_or_default(),
            size(pool.size),
            machines(pool),
            roles(pool),
        ];
        let mut lead = facts
            .map(|fact| if fact.is_empty() { "-".to_owned() } else { fact.trim_start().to_owned() })
            .to_vec();
        for line in settings(pool) {
            rows.push(
                [std::mem::replace(&mut lead, vec![String::new(); HEADINGS.len() - 1]), vec![line]]
                    .concat(),
            );
        }
    }
    table::render_within(&rows, width)
}

pub(super) fn machines(pool: &Pool) -> String {
    let spot = if pool.is_spot() { " (spot)" } else { "" };
    match &pool.machines.types[..] {
        [first, rest @ ..] if !rest.is_empty() => format!("{first} +{}{spot}", rest.len()),
        types => types.concat() + spot,
    }
}

pub(super) fn roles(pool: &Pool) -> String {
    Vec::from_iter(pool.roles().into_keys().map(|role| role.name())).join(",")
}

pub(super) fn size(size: Size) -> String {
    match size.filled() {
        Some(size) if size.scales() => format!("{}-{}", size.min, size.max),
        Some(fixed) => fixed.min.to_string(),
        None => String::new(),
    }
}

/// With `?` for each part that the files do not give.
pub(super) fn spelled(taint: &UnsureTaint) -> String {
    let [key, value, effect] =
        [&taint.key, &taint.value, &taint.effect].map(|part| part.as_deref().unwrap_or("?"));
    format!("{key}{}{value}:{effect}", if value.is_empty() { "" } else { "=" })
}

fn settings(pool: &Pool) -> Vec<String> {
    let mut lines: Vec<String> = taints(pool).iter().map(|each| format!("taint {each}")).collect();
    if lines.is_empty() {
        lines.push("no taints".to_owned());
    }
    lines.extend(labels(pool).iter().map(|each| format!("label {each}")));
    lines
}

/// All that the pool has or may have, each with a word on it unless it is plainly written.
pub(super) fn taints(pool: &Pool) -> Vec<String> {
    let written = pool.taints().map(ToString::to_string);
    let unsure = pool.taints.unsure().map(|(giver, taint)| {
        let state = if taint.invalid.is_some() {
            "invalid"
        } else if giver == Giver::Platform {
            "may be added"
        } else {
            "unresolved"
        };
        format!("{} ({state})", spelled(taint))
    });
    let implied = pool.implied_taints().map(|taint| format!("{taint} (added)"));
    let passing = pool.taints.given_by(Giver::Startup);
    let passing = passing.map(|taint| format!("{} (at start-up)", taint.value));
    written.chain(unsure).chain(implied).chain(passing).collect()
}

/// Of what the platform adds, only the labels that tell pools apart. The JSON report has them all.
pub(super) fn labels(pool: &Pool) -> Vec<String> {
    let is_telling = |key: &str, value: &str| {
        let is_usual = key.starts_with("beta.")
            || key == platform::INSTANCE_TYPE
            || matches!(value, "linux" | "amd64");
        !is_usual && !platform::is_set_at_run_time(pool, key)
    };
    let written = pool.labels().map(|(key, value)| format!("{key}={value}"));
    let choices = pool.labels.choices().filter(|(key, _)| is_telling(key, ""));
    let choices = choices.map(|(key, values)| format!("{key}: one of {}", list(values)));
    let is_open = |value: &LabelValue| matches!(value, LabelValue::Open(_) | LabelValue::Hidden(_));
    let unknown = pool
        .labels
        .iter()
        .filter(|(key, label)| is_open(&label.value) && !platform::is_added(pool, key));
    let unknown = unknown.map(|(key, _)| format!("{key}=?"));
    let more =
        (!matches!(pool.labels.others, OtherLabels::None)).then(|| "? (unresolved)".to_owned());
    let implied = pool.labels.implied().filter(|(key, value)| is_telling(key, value));
    let implied = implied.map(|(key, value)| format!("{key}={value} (added)"));
    written.chain(choices).chain(unknown).chain(more).chain(implied).collect()
}
