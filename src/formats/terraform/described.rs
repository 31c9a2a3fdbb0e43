//! The Terraform resources that a provider.yaml describes. They need no code of their own.

use crate::base::model::{Pool, Provider};
use crate::base::source::{Block, GAP, Value};
use crate::formats::decode::{Decoder, Layout, Shape, TaintSyntax, ValueRule};
use crate::formats::kubelet;
use crate::formats::platform::{self, TerraformResources};

#[derive(Clone, Copy)]
pub(crate) struct Described {
    pub provider: Provider,
    pub resources: &'static TerraformResources,
}

impl Described {
    pub fn all() -> impl Iterator<Item = Self> {
        // Looking at the text first spares every run the parsing of the other providers' files.
        let providers = Provider::ALL
            .into_iter()
            .filter(|provider| provider.facts_text().contains("\nterraform:"));
        providers.filter_map(|provider| {
            Some(Self { provider, resources: platform::facts(provider).terraform.as_ref()? })
        })
    }

    pub fn has_type(&self, resource_type: &str) -> bool {
        resource_type == self.resources.pool || resource_type == self.resources.cluster
    }

    pub fn layout(&self) -> Layout {
        let table = self.resources;
        let syntax = TaintSyntax {
            shape: if table.taints_are_text { Shape::Strings } else { Shape::Objects },
            value: if table.taint_needs_value { ValueRule::Required } else { ValueRule::Optional },
            ..TaintSyntax::KUBE
        };
        Layout {
            provider: Some(self.provider),
            name: &table.name,
            taints: &table.taints,
            syntax,
            labels: &table.labels,
            machine: &table.machine,
            min: &table.min,
            max: &table.max,
            desired: &table.desired,
            other_taints: &[],
        }
    }

    /// `[noprefix=]key=value`, or `taint=[noprefix=]key=value:Effect`.
    fn read_tag(&self, decoder: &mut Decoder, pool: &mut Pool, tag: &Value) {
        let text = tag.partial_text();
        if text.starts_with(GAP) {
            return kubelet::hide_settings(decoder, pool, tag);
        }
        let taint = text.strip_prefix("taint=");
        match (taint, taint.unwrap_or(&text).strip_prefix("noprefix=")) {
            (Some(_), Some(own)) => decoder.taint(pool, &tag.piece(own), TaintSyntax::STRINGS),
            (Some(short), None) => decoder.taint(
                pool,
                &tag.piece(&format!("{}{short}", self.resources.tag_prefix)),
                TaintSyntax::STRINGS,
            ),
            (None, Some(own)) => decoder.label_pair(pool, &tag.piece(own)),
            // Those under the prefix count as set at run time.
            (None, None) => {}
        }
    }

    pub fn decode(&self, decoder: &mut Decoder, block: &Block) {
        let layout = self.layout();
        if block.is_resource(&self.resources.pool) {
            let mut pool = decoder.block_pool(block, &block.values, &layout, &block.address);
            if let Some(tags) =
                block.values.get("tags").filter(|_| !self.resources.tag_prefix.is_empty())
            {
                tags.members().iter().for_each(|tag| self.read_tag(decoder, &mut pool, tag));
            }
            return decoder.add(pool);
        }
        let name = block.values.name_at(&self.resources.name);
        if !self.resources.first_pool.is_empty() {
            decoder.add(Pool::new(
                self.resources.first_pool.as_str(),
                Some(self.provider),
                &block.span,
            ));
        }
        // In Terraform's JSON syntax, a lone block need not be in a list.
        let members = match block.values.get(&self.resources.cluster_pools) {
            Some(lone) if lone.is_map() => vec![(block.address.clone(), lone.clone())],
            _ => decoder.members(block, &self.resources.cluster_pools),
        };
        for (address, object) in members {
            let pool = decoder.block_pool(block, &object, &layout, &address);
            decoder.add(Pool { cluster: name.map(str::to_owned), ..pool });
        }
        decoder.add_cluster(block, name, false);
    }
}
