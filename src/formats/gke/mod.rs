//! Google Kubernetes Engine, in each of its formats.

pub(crate) mod api;
pub(super) mod config_connector;
pub(super) mod module;
pub(crate) mod resources;

use super::Decoder;
use crate::model::{Pool, Trait};
use crate::source::Value;

/// Where a format keeps the settings that decide what GKE adds to a pool.
struct NodeSettings {
    /// A list of accelerators, or empty if the type and count stand in the pool itself.
    accelerators: &'static str,
    accelerator_type: &'static str,
    accelerator_count: &'static str,
    spot: &'static str,
    preemptible: &'static str,
    image: &'static str,
    sandbox: &'static str,
    arch_taint: &'static str,
}

impl NodeSettings {
    fn read(&self, decoder: &mut Decoder, pool: &mut Pool, object: &Value) {
        let accelerators = match decoder.find(object, self.accelerators) {
            Some(list) if list.is_list() => list.items(),
            Some(one) => std::slice::from_ref(one),
            None if self.accelerators.is_empty() => std::slice::from_ref(object),
            None => &[],
        };
        for accelerator in accelerators.iter().filter(|accelerator| accelerator.get(self.accelerator_count).is_some()) {
            decoder.trait_at(pool, Trait::Gpu, accelerator, self.accelerator_count, |count| count != "0");
            if pool.is(Trait::Gpu) && pool.gpu.model.is_none() {
                pool.gpu.model = decoder.text_at(accelerator, self.accelerator_type);
                pool.gpu.count = decoder.count_at(accelerator, self.accelerator_count);
            }
        }
        decoder.flag_at(pool, Trait::Spot, object, self.spot);
        decoder.flag_at(pool, Trait::Preemptible, object, self.preemptible);
        decoder.trait_at(pool, Trait::Sandbox, object, self.sandbox, |kind| {
            kind.eq_ignore_ascii_case("gvisor") || kind == "true"
        });
        decoder.trait_at(pool, Trait::NoArchTaint, object, self.arch_taint, |taint| taint.eq_ignore_ascii_case("none"));
        let image = decoder.text_at(object, self.image).unwrap_or_default();
        pool.set(Trait::Windows, image.to_ascii_uppercase().starts_with("WINDOWS"));
    }
}

pub(super) fn image_type(pool: &Pool) -> Option<&'static str> {
    pool.is(Trait::Windows).then_some("WINDOWS_LTSC_CONTAINERD")
}

/// The accelerator's model and count. A GPU that comes with the machine type needs none.
pub(super) fn accelerator(pool: &Pool) -> Option<(&str, u32)> {
    Some((pool.gpu.model.as_deref()?, pool.gpu.count.unwrap_or(1)))
}
