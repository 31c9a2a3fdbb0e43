//! Writes the new pools, and reads that text back.

use std::path::Path;
use std::sync::Arc;

use super::ladders::{Origin, machine_flag};
use super::plan::Plan;
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, has_error};
use crate::base::model::{
    Giver, Gpu, LabelValue, Machines, Naming, Pool, PoolLabels, PoolTaints, Provider, Record, Trait,
};
use crate::base::source::Located;
use crate::base::system::{Memory, shown};
use crate::formats::platform::{self, Meaning, ZONE};
use crate::intake::inventory::Inputs;
use crate::jobs::convert::{ConvertOptions, carry, stale};
use crate::languages::read::Files;

const AKS_SPOT_LABEL: &str = "kubernetes.azure.com/scalesetpriority";

pub(super) struct Written {
    pub text: String,
    /// As a reader of the text sees them, in the order of the old ones.
    pub pools: Vec<Pool>,
    pub findings: Vec<Finding>,
}

impl Plan {
    /// `Err` has all findings, of which one at least is an error.
    pub fn write(&self) -> Result<Written, Vec<Finding>> {
        let file = &shown(&self.options.output);
        let flags = self.old.iter().enumerate();
        let flags = flags.map(|(index, old)| (self.name(index).to_owned(), machine_flag(old)));
        let options = ConvertOptions {
            allow_lossy: self.options.allow_lossy,
            machine_flags: flags.collect(),
            ..Default::default()
        };
        let prepared: Vec<Pool> = (0..self.old.len()).map(|pool| self.prepare(pool)).collect();
        let mut findings = Vec::new();
        let (target, writer) = (Some(self.route.target), self.route.writer);
        let carried = carry(&prepared, target, writer, &options, &mut findings);
        // Its notes on the platform's taints would compare the target with itself.
        findings.retain(|finding| !matches!(finding.rule, Rule::Advice | Rule::StaleLabel));
        if has_error(&findings) {
            return Err(findings);
        }
        for (index, (old, new)) in self.old.iter().zip(&carried).enumerate() {
            let is_replaced = self.ladder(index).origin != Origin::Kept;
            let machines = is_replaced.then_some(&new.machines.types[..]);
            findings.extend(stale::find(old, new, target, machines));
        }
        let text = (writer.pools)(&carried).render(file.ends_with(".json"));
        let pools = self.read_back(file, &text, &carried).map_err(|fault| vec![fault])?;
        Ok(Written { text, pools, findings })
    }

    fn read_back(&self, file: &str, text: &str, meant: &[Pool]) -> Result<Vec<Pool>, Finding> {
        let memory = Memory::new();
        let name = Path::new(file).file_name().unwrap_or(file.as_ref());
        memory.insert(name, text);
        let inventory = Inputs::new().path(name).read_with(&Files::new(Arc::new(memory)));
        let mut pools = Vec::new();
        for (old, meant) in self.old.iter().zip(meant) {
            let Some(pool) = inventory.pools.iter().find(|pool| pool.name == meant.name) else {
                let message = format!(
                    "the new pools cannot be read back from {}, so nothing can be proved of them",
                    quote(file)
                );
                let help =
                    format!("give -o a name with the usual ending for {}", self.route.format);
                return Err(Finding::unplaced(Rule::Unreadable, message).with_help(help));
            };
            let mut pool = pool.clone();
            // No writer holds zones. A warning asks for those that pods select.
            if let Some(zones) = self.new_zones(old).filter(|zones| !zones.is_empty()) {
                pool.labels.imply(ZONE, LabelValue::among(zones));
            }
            // GKE's readers leave this label open, though it follows from the pool's kind.
            let label = self.spot_label;
            let value = if pool.is_spot() { Some(&label.spot) } else { label.regular.as_ref() };
            if let Some(value) = value
                && self.route.is_new(&label.key)
                && pool.labels.get(&label.key).is_none()
            {
                pool.labels.imply_value(&label.key, value);
            }
            pools.push(pool);
        }
        Ok(pools)
    }

    /// The pool as if it had been written for the target.
    fn prepare(&self, index: usize) -> Pool {
        let old = &self.old[index];
        let mut pool = Pool {
            name: self.name(index).to_owned(),
            naming: Naming::Exact,
            name_prefix: None,
            provider: Some(self.route.target),
            record: Record::Config,
            nodes: Vec::new(),
            machines: self.machines(index),
            labels: self.labels(index),
            taints: self.taints(index),
            size: self.default_size(old).unwrap_or(old.size),
            ..old.clone()
        };
        let stays_on_gke = self.is_to(Provider::Gke) && old.provider == Some(Provider::Gke);
        pool.traits.retain(|property| match property {
            Trait::Preemptible | Trait::NoArchTaint => stays_on_gke,
            Trait::AmdGpu | Trait::NoGpuTaint | Trait::Karpenter | Trait::CloudFormation => false,
            _ => true,
        });
        pool.set(Trait::Spot, old.is_spot() && !pool.is_spot());
        pool.set(Trait::Gpu, pool.machines.gpu.model.is_some());
        self.leave_to_the_platform(&mut pool);
        pool
    }

    fn machines(&self, index: usize) -> Machines {
        let (own, ladder) = (&self.old[index].machines, self.ladder(index));
        let rung = ladder.rung();
        let gpus = rung.hardware.as_ref().and_then(|hardware| hardware.gpus.as_ref());
        let gpu = match gpus {
            _ if !self.is_to(Provider::Gke) => Gpu::default(),
            _ if ladder.origin == Origin::Kept && own.gpu.model.is_some() => own.gpu.clone(),
            Some(gpus) => {
                Gpu { model: gpus.model.clone(), count: Some(gpus.count), ..Gpu::default() }
            }
            None => Gpu::default(),
        };
        let kubelet = own.kubelet.clone();
        Machines { types: rung.types.clone(), gpu, kubelet, ..Machines::default() }
    }

    fn labels(&self, index: usize) -> PoolLabels {
        let old = &self.old[index];
        let mut labels = PoolLabels::default();
        labels.others = old.labels.others.clone();
        for (key, label) in old.labels.iter() {
            let new_key = self.carried.get(key).map_or(key, String::as_str);
            let is_kept = label.giver == Giver::Config && !self.is_left_to_the_platform(key);
            if !is_kept && new_key == key {
                continue;
            }
            let value = self.new_values(new_key, index).filter(|values| !values.is_empty());
            let value = value.map_or_else(|| label.value.clone(), LabelValue::among);
            labels.write(new_key, value, &label.span);
        }
        let key = self.route.gpu_label();
        if let Some(model) = self.new_values(key, index).and_then(|mut values| values.pop())
            && !self.is_to(Provider::Gke)
        {
            labels.write(key, LabelValue::One(model), &old.span);
        }
        labels
    }

    /// Whether a label that the config writes is one that the new nodes get in their own way.
    fn is_left_to_the_platform(&self, key: &str) -> bool {
        let is_standard = [platform::ARCH, platform::OS].contains(&key);
        match self.meaning(key) {
            Meaning::Machine => matches!(platform::meaning(key), Meaning::Machine),
            Meaning::Pool | Meaning::Spot(_) | Meaning::GpuModel | Meaning::Zone => true,
            Meaning::Other => is_standard && self.route.refuses_label(key),
        }
    }

    fn taints(&self, index: usize) -> PoolTaints {
        let (old, mut taints) = (&self.old[index].taints, PoolTaints::default());
        for taint in self.taints_to_keep(index) {
            let new = self.new_taint(&taint.value);
            if !taints.written().any(|known| known.value == new) {
                taints.add(Giver::Config, Located::new(new, &taint.span));
            }
        }
        old.given_by(Giver::Startup).for_each(|taint| taints.add(Giver::Startup, taint.clone()));
        for (giver, taint) in old.unsure().filter(|(giver, _)| *giver != Giver::Platform) {
            taints.add_unsure(giver, taint.clone());
        }
        taints
    }

    /// The target's own taints are not written, except that azurerm's manual has users declare
    /// those of a spot pool, lest every plan differ.
    fn leave_to_the_platform(&self, pool: &mut Pool) {
        let mut bare = Pool { taints: PoolTaints::default(), ..pool.clone() };
        bare.set(Trait::SelfManaged, self.route.gives(platform::CAPACITY));
        platform::add_implied(&mut bare);
        let added: Vec<_> = bare.implied_taints().cloned().collect();
        let is_the_old_platforms = |taint: &_| {
            added.contains(taint) && !self.old.iter().flat_map(Pool::taints).any(|own| own == taint)
        };
        pool.taints.remove(Giver::Config, is_the_old_platforms);
        if let Some(taint) = self.route.spot_taint().filter(|_| pool.is_spot())
            && self.route.format.name() == "aks-tf"
        {
            pool.taints.remove(Giver::Config, |own| own.collides_with(&taint));
            pool.taints.add(Giver::Config, Located::new(taint, &pool.span));
            pool.labels.write(AKS_SPOT_LABEL, LabelValue::One("spot".to_owned()), &pool.span);
        }
    }

    /// A note for each label and taint that is not written as it was.
    pub fn notes_on_keys(&self) -> Vec<Finding> {
        let mut notes = Vec::new();
        let written = self.old.iter().flat_map(|pool| pool.labels().map(|(key, _)| key));
        let dropped: indexmap::IndexSet<&str> =
            written.filter(|key| self.is_left_to_the_platform(key)).collect();
        if !dropped.is_empty() {
            let keys = quoted_list(dropped);
            notes.push(format!("the new nodes get labels of their own in place of {keys}"));
        }
        let renamed = self.carried.iter();
        notes.extend(
            renamed.map(|(old, new)| format!("the label {} becomes {}", quote(old), quote(new))),
        );
        let filled = self.old.iter().flat_map(Pool::labels);
        for (key, value) in filled.filter(|(_, value)| self.label_value(value) != *value) {
            let new = quote(self.label_value(value));
            notes.push(format!("the empty label {} gets the value {new}", quote(key)));
        }
        for (old, new) in self.changed_taints() {
            notes.push(format!("the taint {old} becomes {new}"));
        }
        for pool in 0..self.old.len() {
            let added = self.taints_to_keep(pool).into_iter().skip(self.old[pool].taints().count());
            notes.extend(added.filter(|taint| self.new_taint(&taint.value) == taint.value).map(
                |taint| format!("the new pools keep the old platform's taint {}", taint.value),
            ));
        }
        notes.into_iter().map(|note| Finding::unplaced(Rule::Assumed, note)).collect()
    }
}
