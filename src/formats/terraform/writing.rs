//! Pieces of the Terraform that the writers emit.

use serde_json::Value as Json;

use crate::base::model::Pool;
use crate::formats::decode::TaintSyntax;
use crate::formats::encode;
use crate::languages::write::Generated;
use crate::languages::write::hcl::{self, Item};

/// `variable` blocks for what a pool resource needs and no pool format says, then one resource per
/// pool.
pub(in crate::formats) fn resources(
    kind: &str,
    variables: &[(&'static str, &'static str)],
    pools: &[Pool],
    body: impl Fn(&Pool) -> Vec<Item>,
) -> Generated {
    let declarations = variables.iter().map(|(name, kind)| {
        Item::Block("variable", vec![(*name).to_owned()], vec![Item::Type(kind)])
    });
    let resource = |pool: &Pool| {
        let label = if hcl::is_identifier(&pool.name) {
            pool.name.clone()
        } else {
            format!("_{}", pool.name)
        };
        let references = variables.iter().map(|(name, _)| Item::Variable(name, name));
        Item::Block(
            "resource",
            vec![kind.to_owned(), label],
            references.chain(body(pool)).collect(),
        )
    };
    Generated::Hcl(declarations.chain(pools.iter().map(resource)).collect())
}

pub(in crate::formats) fn taint_blocks(pool: &Pool, syntax: TaintSyntax) -> Vec<Item> {
    pool.taints().map(|taint| hcl::block("taint", encode::taint(taint, syntax))).collect()
}

/// What goes inside each pool's resource, under the pool's name.
pub(in crate::formats) fn fragments(
    pools: &[Pool],
    items: impl Fn(&Pool) -> Vec<Item>,
) -> Generated {
    let heading = |pool: &Pool| (!pool.is_bare()).then(|| Item::Comment(pool.name.clone()));
    let text = pools.iter().flat_map(|pool| heading(pool).into_iter().chain(items(pool))).collect();
    match pools {
        [only] if only.is_bare() => Generated::Hcl(text),
        _ => Generated::Fragments(
            text,
            pools.iter().map(|pool| (pool.name.clone(), items(pool))).collect(),
        ),
    }
}

/// Variables, for a tfvars file or for the inside of a `module` block. Unlike in a resource, empty
/// ones are kept.
pub(crate) fn variables<'a>(values: impl IntoIterator<Item = (&'a str, Json)>) -> Generated {
    Generated::Hcl(
        values.into_iter().map(|(name, value)| Item::Attribute(name.to_owned(), value)).collect(),
    )
}

/// Each pool's object under its name.
pub(in crate::formats) fn by_name(pools: &[Pool], object: impl Fn(&Pool) -> Json) -> Json {
    pools.iter().map(|pool| (pool.name(), crate::languages::write::compact(object(pool)))).collect()
}
