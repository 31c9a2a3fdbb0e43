//! The work that one job may do. Inputs that are each within their own limit still add up.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::limits::{
    BYTES_PER_POD, FREE_STEPS, JOB_EXPANSION, JOB_PODS, JOB_STEPS, STEPS_PER_BYTE,
};
use super::{Cause, Gap, Source, Span, Unknown};

/// Shared by all clusters and threads of a job. Once it has refused, it refuses everything, with
/// the same place.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    steps: AtomicUsize,
    expansion: AtomicUsize,
    pods: AtomicUsize,
    /// The names of the inputs that `input_bytes` counts.
    inputs: Mutex<HashSet<String>>,
    input_bytes: AtomicUsize,
    refusal: OnceLock<Gap>,
}

impl Budget {
    /// More input allows more work. Reading the same input again does not.
    pub fn allow_for(&self, input: &Source) {
        let mut inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if !inputs.contains(&input.name) {
            inputs.insert(input.name.clone());
            add(&self.input_bytes, input.text.len());
        }
    }

    /// The steps that the input so far allows, beyond those of any job.
    pub fn earned(&self) -> usize {
        self.input_bytes.load(Relaxed).saturating_mul(STEPS_PER_BYTE)
    }

    /// A step is about as much work as evaluating one expression.
    pub fn spend(&self, steps: usize, place: &Span) -> Result<(), Gap> {
        if add(&self.steps, steps) > JOB_STEPS.saturating_add(self.earned()) {
            let message = format!(
                "the job takes more than the limit of {JOB_STEPS} steps, and {STEPS_PER_BYTE} for each byte of input"
            );
            let remedy = "look for what multiplies the work here, or check fewer clusters or folders in one run";
            self.refuse(message, remedy, place);
        }
        self.check()
    }

    /// For `values` that were read from `bytes` of text. Only aliases give more values
    /// than bytes, so ordinary input pays nothing, however often it is read.
    pub fn expand(&self, bytes: usize, values: usize, place: &Span) -> Result<(), Gap> {
        if values > bytes && add(&self.expansion, values - bytes) > JOB_EXPANSION {
            let message =
                format!("the job's aliases expand past the limit of {JOB_EXPANSION} values");
            self.refuse(message, "write these values out, or nest fewer aliases", place);
        }
        self.check()
    }

    /// Many clusters and releases may each make pods of the same few files.
    pub fn count_pods(&self, pods: usize, place: &Span) -> Result<(), Gap> {
        if add(&self.pods, pods) > JOB_PODS + self.input_bytes.load(Relaxed) / BYTES_PER_POD {
            let message = format!(
                "the job has more than the limit of {JOB_PODS} workloads, and one for every {BYTES_PER_POD} bytes of input"
            );
            self.refuse(message, "check fewer clusters in one run, with --cluster", place);
        }
        self.check()
    }

    /// For a further job on what an earlier one has read. A refusal stays, since that may be partial.
    pub fn renew(&self) {
        self.steps.store(0, Relaxed);
        self.expansion.store(0, Relaxed);
        self.pods.store(0, Relaxed);
    }

    /// The refusal, if there has been one. All that the job has found may then be incomplete.
    pub fn check(&self) -> Result<(), Gap> {
        self.refusal.get().cloned().map_or(Ok(()), Err)
    }

    fn refuse(&self, message: String, remedy: &str, place: &Span) {
        self.refusal.get_or_init(|| Unknown::gap(Cause::Limit, message, remedy, place));
    }
}

/// What one root, unit, overlay, script or Jsonnet file may do before it draws on the budget. So a fleet of
/// ordinary ones is never refused for its size.
#[derive(Debug)]
pub(crate) struct Allowance {
    free: Cell<usize>,
    /// The job's threads share the budget, so they do not go to it for every step.
    owed: Cell<usize>,
}

impl Allowance {
    const PAID_AT_ONCE: usize = 256;

    pub fn grant(&self, steps: usize) {
        self.free.update(|free| free.saturating_add(steps));
    }

    pub fn spend(&self, steps: usize, budget: &Budget, place: &Span) -> Result<(), Gap> {
        let covered = steps.min(self.free.get());
        self.free.update(|free| free - covered);
        self.owed.update(|owed| owed.saturating_add(steps - covered));
        if self.owed.get() >= Self::PAID_AT_ONCE {
            budget.spend(self.owed.get(), place)?;
            self.owed.set(0);
        }
        Ok(())
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self { free: Cell::new(FREE_STEPS), owed: Cell::new(0) }
    }
}

/// Gives the new total.
fn add(total: &AtomicUsize, more: usize) -> usize {
    let before = total.fetch_update(Relaxed, Relaxed, |total| Some(total.saturating_add(more)));
    before.unwrap_or_else(|total| total).saturating_add(more)
}
