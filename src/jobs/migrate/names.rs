//! Names that the target takes, that still tell the pools apart, and that name no old machine.

use std::collections::HashMap;

use super::ladders::{Ladder, Origin, Rung};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Naming, Pool, Provider, Trait};
use crate::formats::platform::{self, Subject};
use crate::jobs::convert::stale::words;

/// The first words to go from a name that is too long.
const FILLERS: [&str; 8] =
    ["pool", "pools", "nodepool", "nodegroup", "node", "nodes", "group", "ng"];
const SHORTEST_WORD: usize = 2;

enum Word {
    Plain(String),
    /// Where the old name has a machine type.
    Machine,
}

/// For each pool, its name on each rung of its ladder. No two pools share one, on whatever rungs.
pub(super) fn choose(
    pools: &[(&Pool, &Ladder)],
    target: Provider,
    renames: &[(String, String)],
) -> Vec<Vec<String>> {
    let mut names = vec![Vec::new(); pools.len()];
    let mut owners: HashMap<String, usize> = HashMap::new();
    for (index, (pool, ladder)) in pools.iter().enumerate() {
        let renamed = renames.iter().rfind(|(old, _)| matches_glob(old, &pool.name));
        let kept = Some(own_name(pool)).filter(|name| {
            let is_true = ladder.origin == Origin::Kept || !names_a_machine(pool);
            is_true && is_valid(name, pool, target) && !owners.contains_key(*name)
        });
        if let Some(name) = renamed.map(|(_, new)| new.as_str()).or(kept) {
            owners.insert(name.to_owned(), index);
            names[index] = vec![name.to_owned(); ladder.rungs.len()];
        }
    }
    let highest = pools.iter().map(|(_, ladder)| ladder.rungs.len()).max().unwrap_or_default();
    for height in 0..highest {
        for (index, (pool, ladder)) in pools.iter().enumerate() {
            let Some(rung) = ladder.rungs.get(height).filter(|_| names[index].len() == height)
            else {
                continue;
            };
            let is_free = |name: &String| owners.get(name).is_none_or(|owner| *owner == index);
            let name = candidates(pool, rung, target).find(is_free).unwrap_or_default();
            owners.insert(name.clone(), index);
            names[index].push(name);
        }
    }
    names
}

fn own_name(pool: &Pool) -> &str {
    pool.name_prefix.as_deref().map_or(&pool.name, |prefix| prefix.trim_end_matches(['-', '_']))
}

fn is_valid(name: &str, pool: &Pool, target: Provider) -> bool {
    let named = Pool { name: name.to_owned(), ..bare_like(pool) };
    platform::breaches(&named, target).iter().all(|breach| breach.subject != Subject::Name)
}

/// With only what bears on the rule for names.
fn bare_like(pool: &Pool) -> Pool {
    let mut traits = pool.traits.clone();
    traits.retain(|property| property == Trait::Windows);
    Pool { traits, naming: Naming::Exact, ..Pool::default() }
}

fn names_a_machine(pool: &Pool) -> bool {
    words_of(pool).iter().any(|word| matches!(word, Word::Machine))
}

fn words_of(pool: &Pool) -> Vec<Word> {
    let machines: Vec<Vec<String>> =
        pool.machines.types.iter().flat_map(|name| spellings(name)).collect();
    let all = words(own_name(pool));
    let (mut rest, mut found) = (&all[..], Vec::new());
    while let Some(first) = rest.first() {
        let machine = machines.iter().find(|machine| rest.starts_with(machine));
        match machine {
            None => found.push(Word::Plain(first.clone())),
            Some(_) if matches!(found.last(), Some(Word::Machine)) => {}
            Some(_) => found.push(Word::Machine),
        }
        rest = &rest[machine.map_or(1, Vec::len)..];
    }
    found
}

/// How a name may have a machine type in it: as its words, or as one word.
fn spellings(machine: &str) -> Vec<Vec<String>> {
    let mut all = vec![words(machine), machine_words(machine)];
    all.push(vec![all[1].concat()]);
    all.retain(|words| words.iter().any(|word| !word.is_empty()));
    all
}

fn machine_words(machine: &str) -> Vec<String> {
    let mut all = words(machine);
    if all.first().is_some_and(|first| first == "standard") {
        all.remove(0);
    }
    all
}

/// `t4` for a machine with such GPUs, and `e16` for `Standard_E16s_v5`.
fn short_form(rung: &Rung) -> String {
    if let Some(chip) = rung.hardware.as_ref().and_then(|hardware| hardware.chip()) {
        return words(chip).concat();
    }
    let first = machine_words(&rung.types[0]).into_iter().next().unwrap_or_default();
    first.trim_end_matches(|c: char| c.is_ascii_alphabetic()).to_owned()
}

/// The best name first, and then that one with ever higher numbers.
fn candidates(pool: &Pool, rung: &Rung, target: Provider) -> impl Iterator<Item = String> {
    let joint = if is_valid("a-b", pool, target) { "-" } else { "" };
    let longest = platform::longest_name_on(target, &bare_like(pool));
    let machine =
        if joint.is_empty() { short_form(rung) } else { machine_words(&rung.types[0]).join(joint) };
    let spelled = |word: Word| match word {
        Word::Plain(text) => text,
        Word::Machine => machine.clone(),
    };
    let mut parts: Vec<String> = words_of(pool).into_iter().map(spelled).collect();
    parts.dedup();
    if !parts.first().is_some_and(|first| first.starts_with(|c: char| c.is_ascii_alphabetic())) {
        parts.insert(0, "p".to_owned());
    }
    (1..).map(move |number: usize| {
        let ending = if number == 1 { String::new() } else { format!("{joint}{number}") };
        shortened(parts.clone(), joint, longest.saturating_sub(ending.len())) + &ending
    })
}

/// Drops what says nothing, and then cuts the longest words, so that each still shows.
fn shortened(mut parts: Vec<String>, joint: &str, longest: usize) -> String {
    let is_filler = |word: &String| FILLERS.contains(&word.as_str());
    let starts_well = |parts: &[String]| {
        let first = parts.iter().find(|word| !is_filler(word));
        first.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()))
    };
    if parts.join(joint).len() > longest && starts_well(&parts) {
        parts.retain(|word| !is_filler(word));
    }
    while parts.join(joint).len() > longest {
        let can_be_cut = |word: &&mut String| {
            word.len() > SHORTEST_WORD && word.ends_with(|c: char| c.is_ascii_alphabetic())
        };
        let Some(word) = parts.iter_mut().filter(can_be_cut).max_by_key(|word| word.len()) else {
            break;
        };
        word.truncate(without_a_syllable(word));
    }
    let mut name = parts.join(joint);
    name.truncate(longest);
    name.trim_end_matches('-').to_owned()
}

/// The length of `stag` for `staging`, and for a word of one syllable a letter less.
fn without_a_syllable(word: &str) -> usize {
    const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];
    let stem = word.trim_end_matches(|c: char| c.is_ascii_alphabetic() && !VOWELS.contains(&c));
    let length = stem.trim_end_matches(VOWELS).len();
    if length > SHORTEST_WORD { length } else { word.len() - 1 }
}
