//! The old pools' settings for disks and for sharing GPUs, which no writer holds.

use indexmap::IndexMap;

use super::homes::AllHomes;
use super::plan::Plan;
use crate::base::findings::wording::{list, quote, quoted_list};
use crate::base::findings::{Finding, Rule};
use crate::base::source::Value;
use crate::jobs::check::Case;

/// Parts of a setting's name, in any format's spelling.
const OF_DISKS: [&str; 11] = [
    "disksize",
    "disktype",
    "bootdisk",
    "volumesize",
    "volumetype",
    "volumeiops",
    "additionalvolumes",
    "blockdevice",
    "localssd",
    "localnvme",
    "ephemeralstorage",
];
const OF_SHARING: [&str; 3] = ["gpusharing", "gpupartition", "gpuinstance"];
/// The keys under these are the users' own, or those of other pools.
const NOT_SETTINGS: [&str; 6] = ["labels", "tags", "metadata", "nodepool", "nodepools", "reserved"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Loss {
    Disk,
    /// A pod there asks for ephemeral storage.
    DiskInUse,
    Sharing,
}

impl Plan {
    pub fn on_settings(&self, old: &Case, homes: &AllHomes) -> Vec<Finding> {
        let mut asked_for_disk = vec![false; self.old.len()];
        for (pod, homes) in old.deployed().iter().zip(homes.values()) {
            if pod.workload.spec.needs.amounts.contains_key("ephemeral-storage") {
                homes.possible().for_each(|pool| asked_for_disk[pool] = true);
            }
        }
        let mut losses: IndexMap<(Loss, Vec<String>), Vec<&str>> = IndexMap::new();
        for (pool, is_in_use) in self.old.iter().zip(asked_for_disk) {
            let Some(settings) = &pool.definition.settings else { continue };
            let disk = if is_in_use { Loss::DiskInUse } else { Loss::Disk };
            for (loss, parts) in [(disk, &OF_DISKS[..]), (Loss::Sharing, &OF_SHARING[..])] {
                let mut found = Vec::new();
                find(settings, parts, &mut found);
                if !found.is_empty() {
                    losses.entry((loss, found)).or_default().push(&pool.name);
                }
            }
        }
        losses.into_iter().map(|((loss, found), pools)| finding(loss, &found, &pools)).collect()
    }
}

fn finding(loss: Loss, settings: &[String], pools: &[&str]) -> Finding {
    let verb = if settings.len() == 1 { "is" } else { "are" };
    let settings = list(settings.iter().map(quote));
    let message = format!("{settings} of {} {verb} not carried", quoted_list(pools));
    let (rule, help) = match loss {
        Loss::Disk => (Rule::LeftOut, "the new nodes get the default disk"),
        Loss::DiskInUse => (
            Rule::LeftByHand,
            "pods there ask for `ephemeral-storage`, so set the disk in the new file",
        ),
        Loss::Sharing => {
            (Rule::LeftByHand, "each new GPU serves one pod, until you set up sharing again")
        }
    };
    Finding::unplaced(rule, message).with_help(help)
}

fn find(value: &Value, parts: &[&str], found: &mut Vec<String>) {
    let is_wanted = |key: &str| parts.iter().any(|part| letters_of(key).contains(part));
    value.items().iter().for_each(|item| find(item, parts, found));
    for (key, field) in value.fields() {
        let text = field.scalar_text().filter(|_| !field.span.is_sensitive());
        if field.is_empty() || text.as_deref() == Some("0") {
            continue;
        }
        if is_wanted(key) {
            found.push(text.map_or_else(|| key.to_owned(), |text| format!("{key}={text}")));
        } else if key == "--accelerator" {
            let pairs = text.iter().flat_map(|text| text.split(','));
            found.extend(pairs.filter(|pair| is_wanted(pair)).map(str::to_owned));
        } else if !NOT_SETTINGS.iter().any(|ending| letters_of(key).ends_with(ending)) {
            find(field, parts, found);
        }
    }
}

/// `disksizegb` for both `diskSizeGb` and `disk_size_gb`.
pub(super) fn letters_of(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
