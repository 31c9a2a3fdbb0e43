//! The kubelet's settings that decide how much of a machine is left for pods.

use super::Decoder;
use crate::base::model::{Pool, Quantity};
use crate::base::source::Value;

impl Decoder {
    /// A gap only widens the estimate.
    pub fn max_pods(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let stated = self.reader.count_at(object, path).ignoring_gap().filter(|&pods| pods > 0);
        pool.machines.kubelet.max_pods = stated.or(pool.machines.kubelet.max_pods);
    }

    /// Reads the fields of a KubeletConfiguration at `path`, over those that the pool has.
    pub fn kubelet_config(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let Some(config) = self.reader.value_at(object, path) else { return };
        self.max_pods(pool, &config, "maxPods");
        let (kubelet, mut gap) = (&mut pool.machines.kubelet, None);
        for (name, reserved) in [
            ("kubeReserved", &mut kubelet.kube_reserved),
            ("systemReserved", &mut kubelet.system_reserved),
        ] {
            let amounts = self.reader.amounts(&config, name, &mut gap);
            reserved.extend(amounts.into_iter().map(|(resource, amount)| (resource, amount.value)));
        }
        // It may also be a percentage, or in kOps, one text for all signals.
        if let Some(thresholds) = config.get("evictionHard") {
            kubelet.eviction_memory = thresholds
                .get("memory.available")
                .and_then(|least| Quantity::parse(least.as_str()?));
            kubelet.is_customized |= kubelet.eviction_memory.is_none();
        }
        kubelet.is_customized |= gap.is_some();
    }
}
