//! Writes pools in another format.

mod carrier;
mod gaps;
mod losses;
mod machines;
mod retarget;
pub(crate) mod stale;

pub(crate) use carrier::carry;
pub(crate) use machines::faults as machine_faults;

use crate::base::findings::{Finding, Rule};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Naming, Pool, Provider, Spelling};
use crate::base::output::Output;
use crate::formats::Format;
use crate::intake::inventory::Inventory;
use crate::languages::write::Generated;

/// The options of [`Inventory::convert`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// Write only the taints, each pool's under its name.
    pub taints_only: bool,
    /// Old and new pool names.
    pub renames: Vec<(String, String)>,
    /// Old and new machine types.
    pub machines: Vec<(String, String)>,
    /// For a pool with no machine type of the target, choose the nearest one.
    pub match_machines: bool,
    /// Leave out what the target cannot take, with a warning, in place of failing.
    pub allow_lossy: bool,
    /// Write the taints that the platform adds, too.
    pub with_implied: bool,
    /// Write JSON in place of YAML or HCL.
    pub json: bool,
    /// For a job that has replaced the machines already: by pool, the flag that chooses another.
    pub(crate) machine_flags: Vec<(String, String)>,
}

impl ConvertOptions {
    /// The name that the pool is written under.
    fn name_of<'a>(&'a self, pool: &'a Pool) -> &'a str {
        let renamed = self.renames.iter().rfind(|(old, _)| matches_glob(old, &pool.name));
        renamed.map(|(_, new)| new).or(pool.name_prefix.as_ref()).unwrap_or(&pool.name)
    }
}

impl Inventory {
    /// Writes the pools in another format, as `taintconv convert` does.
    pub fn convert(&self, to: Format, options: &ConvertOptions) -> Output {
        let Some(writer) = &to.0.writer else {
            let finding = Finding::unplaced(
                Rule::Unreadable,
                format!("the format `{to}` is read, but not written"),
            );
            return Output::failure(finding);
        };
        let taints_only = options.taints_only || self.pools.iter().all(Pool::is_bare);
        let options = ConvertOptions { taints_only, ..options.clone() };
        self.generate(Vec::new(), Vec::new(), |findings| {
            let pools = carry(&self.pools, to.target(&self.pools), writer, &options, findings);
            if to.name() == "asg-tags" && !taints_only {
                findings.extend(pools.iter().flat_map(stale::in_tags));
            }
            let is_core = Provider::CORE.iter().any(|provider| provider.name() == to.name());
            let document = match &pools[..] {
                [pool] if pool.naming == Naming::Typed && is_core => {
                    let spelling = to.0.syntax.spelling;
                    findings.extend((spelling == Spelling::Upper).then(|| command_line_advice(to)));
                    Generated::Lines(pool.taints().map(|taint| taint.spelled(spelling)).collect())
                }
                _ if taints_only => (writer.taints)(&pools),
                _ => (writer.pools)(&pools),
            };
            move || document.render(options.json)
        })
    }
}

fn command_line_advice(to: Format) -> Finding {
    let (tool, format) = if to.0.provider == Some(Provider::Gke) {
        ("gcloud", "gcloud")
    } else {
        ("aws", "aws-cli")
    };
    let message = format!(
        "this is the API's spelling; for what the {tool} command takes, use `taintconv convert --to {format}`"
    );
    Finding::unplaced(Rule::Advice, message)
}
