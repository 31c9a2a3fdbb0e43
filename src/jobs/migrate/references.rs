//! Selectors whose value Terraform takes from a resource of the old cluster, which is to go.

use super::sites::{Form, Site, resource_around};
use crate::base::findings::wording::quote;
use crate::base::findings::{Action, FileEdit, Finding, Rule};
use crate::base::model::Pool;
use crate::base::source::Span;

const OLD_RESOURCES: [&str; 3] = ["google_container_", "aws_eks_", "azurerm_kubernetes_"];

/// Where Terraform defines the pools.
pub(super) fn blocks_of(pools: &[Pool]) -> Vec<Span> {
    pools.iter().filter_map(|pool| resource_around(&pool.span, &OLD_RESOURCES)).collect()
}

/// Writes out the value of an entry that is a plain reference. The next round translates it.
pub(super) fn written_out(site: &Site) -> Option<FileEdit> {
    let (key, rest) = after_the_key(site)?;
    let expression = rest.trim_start().strip_prefix('=')?.trim_start();
    let value = site.value.scalar_text().filter(|_| !site.value.span.is_sensitive())?;
    let is_a_reference = OLD_RESOURCES.iter().any(|start| expression.starts_with(start));
    is_a_reference.then(|| FileEdit::at(key, Action::set_text(&value)))
}

/// Those that come by way of a local, a template or the like.
pub(super) fn left(sites: &[Site], old_blocks: &[Span]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for site in sites {
        let written = after_the_key(site);
        let own_text = written.and_then(|(_, rest)| rest.split([',', '#']).next());
        let names_one =
            own_text.is_some_and(|text| OLD_RESOURCES.iter().any(|start| text.contains(start)));
        let mut values = [&site.value].into_iter().chain(site.value.members_at("values"));
        if names_one || values.any(|value| old_blocks.iter().any(|own| own.contains(&value.span))) {
            let place = written.map_or(&site.value.span, |(key, _)| key);
            let message = format!(
                "a selector takes its {} from the Terraform of the old pools",
                quote(&site.key)
            );
            let help = "write the value out, since that resource will go";
            findings.push(Finding::new(Rule::LeftByHand, place, message).with_help(help));
        }
    }
    findings
}

/// The place of an entry's key, and the rest of its line.
fn after_the_key<'a>(site: &'a Site) -> Option<(&'a Span, &'a str)> {
    let Form::Entry { key_span: Some(key), .. } = &site.form else { return None };
    Some((key, key.source()?.text.get(key.range()?.end..)?.lines().next()?))
}
