//! Fits pools to a target, and accounts for all that does not arrive.

use std::collections::{HashMap, HashSet};

use super::losses::Conversion;
use super::retarget::retarget;
use super::{ConvertOptions, gaps, machines, stale};
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Giver, Naming, Pool, PoolLabels, Provider, Record, Trait, Traits};
use crate::formats::platform::{self, Breach, Subject};
use crate::formats::{Makes, Writer};
use crate::languages::write::shell_word;

/// The pools as the target can hold them. `findings`, which are those about the input, get one
/// more for each loss.
pub(crate) fn carry(
    pools: &[Pool],
    target: Option<Provider>,
    writer: &Writer,
    options: &ConvertOptions,
    findings: &mut Vec<Finding>,
) -> Vec<Pool> {
    let defined: Vec<Pool> =
        pools.iter().filter(|pool| pool.record != Record::BuiltIn).cloned().collect();
    if let ([], [built_in, ..]) = (&defined[..], pools) {
        let message = "the input has only the built-in pools of Auto Mode, which no config defines";
        findings.push(Finding::new(Rule::NothingFound, &built_in.span, message));
    }
    let pools = &defined[..];
    if !options.allow_lossy {
        gaps::refuse(pools, options, findings);
    }
    let mut carrier = Carrier {
        target,
        writer,
        options,
        findings: Vec::new(),
        restated: Vec::new(),
        left_out: Vec::new(),
        names: pools.iter().map(|pool| options.name_of(pool).to_owned()).collect(),
    };
    carrier.findings.extend(machines::faults(pools, &options.machines, target));
    carrier.findings.extend(Pool::unmatched(
        pools,
        options.renames.iter().map(|(old, _)| old),
        "--rename",
    ));
    let pools: Vec<Pool> = pools.iter().map(|pool| carrier.pool(pool)).collect();
    carrier.check_names_differ(&pools);

    findings.retain(|known| {
        known.rule != Rule::ProviderLimit || !carrier.restated.contains(&known.message)
    });
    findings.extend(
        carrier
            .findings
            .into_iter()
            .map(|finding| Finding { is_binding: finding.is_error(), ..finding }),
    );
    let note = |(what, pools): (String, Vec<String>)| {
        Finding::unplaced(Rule::LeftOut, format!("{what} ({})", list(pools)))
    };
    findings.extend(carrier.left_out.into_iter().map(note));
    pools
}

struct Carrier<'a> {
    target: Option<Provider>,
    writer: &'a Writer,
    options: &'a ConvertOptions,
    findings: Vec<Finding>,
    /// The messages of the limits that the target has too. Each is told once, as a loss.
    restated: Vec<String>,
    /// Each note, with the pools that it is about.
    left_out: Vec<(String, Vec<String>)>,
    /// The names that pools have, or have been offered.
    names: HashSet<String>,
}

impl Carrier<'_> {
    fn note(&mut self, pool: &Pool, what: String) {
        match self.left_out.iter_mut().find(|(known, _)| *known == what) {
            Some((_, pools)) => pools.push(pool.title()),
            None => self.left_out.push((what, vec![pool.title()])),
        }
    }

    fn pool(&mut self, source: &Pool) -> Pool {
        let (target, writer, options) = (self.target, self.writer, self.options);
        let mut named = Pool { name: options.name_of(source).to_owned(), ..source.clone() };
        if named.name != source.name || !options.taints_only {
            named.naming = Naming::Exact;
        }
        let mut pool = if options.taints_only {
            self.taints_of(named)
        } else {
            retarget(&named, target, writer, options)
        };
        if options.with_implied {
            let conversion = Conversion { source, result: &pool, target, writer, options };
            for taint in conversion.lost_taints().cloned().collect::<Vec<_>>() {
                pool.taints.add(Giver::Config, taint);
            }
        }
        let conversion = Conversion { source, result: &pool, target, writer, options };
        self.findings.extend(conversion.weakening());
        if !options.taints_only {
            self.findings.extend(machines::choices(source, target, options));
        }
        conversion.notes().into_iter().for_each(|note| self.note(&pool, note));
        for added in conversion.gained_taints() {
            let message =
                format!("the target platform will add the taint {added} to {}", pool.title());
            self.findings.push(Finding::unplaced(Rule::Advice, message));
        }
        let limits = self.target.into_iter().flat_map(|target| platform::breaches(&pool, target));
        for breach in limits.chain((self.writer.breaches)(&pool)).collect::<Vec<_>>() {
            self.lose(&mut pool, &source.name, breach);
        }
        let chosen = machines::chosen(source, target, options);
        self.findings.extend(stale::find(source, &pool, target, chosen.as_deref()));
        if self.writer.makes == Makes::Settings
            && pool.taints().next().is_none()
            && pool.labels().next().is_none()
        {
            self.note(
                &pool,
                "the target sets only taints and labels, so there is nothing to write".to_owned(),
            );
        }
        pool
    }

    /// The pool as no more than a name for its own taints.
    fn taints_of(&self, mut pool: Pool) -> Pool {
        pool.taints.remove(Giver::Platform, |_| true);
        pool.labels = PoolLabels::default();
        pool.naming = if pool.is_bare() { pool.naming } else { Naming::StandIn };
        pool.traits = Traits::default();
        pool.provider = self.target.or(pool.provider);
        pool.set(Trait::SelfManaged, self.writer.makes == Makes::Nodes);
        pool
    }

    /// A name for the pool that the target takes, and that no other pool has.
    fn free_name(&mut self, pool: &Pool) -> String {
        let mut names = platform::suggest_names(pool, self.target.unwrap_or(Provider::K8s));
        names.find(|name| self.names.insert(name.clone())).unwrap_or_default()
    }

    fn lose(&mut self, pool: &mut Pool, old_name: &str, breach: Breach) {
        self.restated.push(breach.message.clone());
        let is_name = breach.subject == Subject::Name;
        if breach.reported && !is_name {
            return self.findings.push(breach.into());
        }
        let finding = Finding::new(Rule::LossyConversion, &breach.span, breach.message);
        let suggested = if is_name { self.free_name(pool) } else { String::new() };
        self.findings.push(match (self.options.allow_lossy, breach.subject) {
            (false, Subject::Name) => finding.with_help(format!(
                "pass --rename {}",
                shell_word(&format!("{old_name}={suggested}"))
            )),
            (false, _) => {
                finding.with_help(breach.help).with_help("or pass --allow-lossy to leave it out")
            }
            (true, subject) => {
                match subject {
                    Subject::Name => pool.name = suggested,
                    Subject::Taint(lost) => {
                        drop(pool.taints.remove(Giver::Config, |taint| *taint == lost))
                    }
                    Subject::Label(key) => pool.labels.remove(&key),
                }
                let outcome = if is_name {
                    format!("it is written as {}", quote(&pool.name))
                } else {
                    "it is left out".to_owned()
                };
                finding.with_help(outcome).with_severity(Severity::Warning)
            }
        });
    }

    /// Most targets key their pools by name, so one of two namesakes would vanish.
    fn check_names_differ(&mut self, pools: &[Pool]) {
        let mut seen = HashMap::new();
        for pool in pools {
            if let Some(first) = seen.insert(&pool.name, &pool.span) {
                let message = format!("two pools would have the name {}", quote(&pool.name));
                let finding = Finding::new(Rule::LossyConversion, &pool.span, message)
                    .with_related(first, "the other one");
                self.findings.push(
                    finding.with_help("convert them one at a time, or give them different names"),
                );
            }
        }
    }
}
