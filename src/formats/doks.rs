//! DigitalOcean's Terraform resources.

use super::decode::{Layout, TaintSyntax, ValueRule};
use super::terraform::Block;
use super::{Codec, Decoder};
use crate::model::{Pool, Provider};
use crate::source::Value;

const POOL: &str = "digitalocean_kubernetes_node_pool";
const CLUSTER: &str = "digitalocean_kubernetes_cluster";

const LAYOUT: Layout = Layout {
    provider: Some(Provider::Doks),
    name: "name",
    taints: "taint",
    syntax: TaintSyntax { value: ValueRule::Required, ..TaintSyntax::KUBE },
    labels: "labels",
    machine: "size",
    min: "min_nodes",
    max: "max_nodes",
    desired: "node_count",
    other_taints: &[],
};

pub(super) static CODEC: Codec = Codec {
    name: "doks-tf",
    about: "digitalocean_kubernetes_node_pool and digitalocean_kubernetes_cluster",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    detect: |document| [POOL, CLUSTER].iter().any(|kind| Block::resource(document, kind).is_some()),
    decode,
    writer: None,
};

fn decode(decoder: &mut Decoder, document: &Value) {
    if let Some(block) = Block::resource(document, POOL) {
        let pool = block.pool(decoder, block.values, &LAYOUT, block.address());
        decoder.add(pool);
    } else if let Some(block) = Block::resource(document, CLUSTER) {
        let name = block.values.str_at("name");
        let lone = block
            .values
            .get("node_pool")
            .filter(|pool| pool.is_map())
            .map(|pool| vec![(block.address().to_owned(), pool)]);
        for (address, object) in lone.unwrap_or_else(|| block.members(decoder, "node_pool")) {
            let pool = block.pool(decoder, object, &LAYOUT, &address);
            decoder.add(Pool { cluster: name.map(str::to_owned), ..pool });
        }
        block.add_cluster(decoder, name, false);
    }
}
