//! The requests of pods whose size is not written as a container's `resources`.

use serde::Deserialize;

use super::layers::merge;
use crate::base::fields::Reader;
use crate::base::model::quantity::{CPU, MEMORY};
use crate::base::source::{Data, Span, Value};

/// The settings that make up a pod's main container. Each pair is a request and a limit.
#[derive(Clone, Default)]
pub(super) struct Sizes {
    pub cpu: [Option<Value>; 2],
    pub memory: [Option<Value>; 2],
    /// Maps of further resources.
    pub extra: [Option<Value>; 2],
    /// Fields to put over the container's.
    pub container: Option<Value>,
}

/// Who turns the settings into a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Maker {
    /// It passes them on as they are.
    Template,
    /// Its `G` is 1024³, and it leaves out a zero.
    Kubespawner,
    /// Its `G` is 1024³ too. It has defaults, and merges `container` in at any depth.
    DaskGateway,
}

impl Sizes {
    /// The container, as far as its resources go.
    pub fn container(self, reader: &mut Reader, maker: Maker) -> Value {
        let span = &Span::default();
        let Self { mut cpu, mut memory, extra, container } = self;
        if maker == Maker::DaskGateway {
            cpu[0].get_or_insert_with(|| Value::text("1", span));
            memory[0].get_or_insert_with(|| Value::text("2G", span));
        }
        if maker != Maker::Template {
            memory.iter_mut().flatten().for_each(|amount| *amount = in_bytes(reader, amount));
        }
        let [requests, limits] = [0, 1].map(|side| {
            let is_given = |amount: &&Value| {
                maker == Maker::DaskGateway
                    || !(amount.is_empty() || amount.scalar_text().as_deref() == Some("0"))
            };
            let own = [(CPU, &cpu[side]), (MEMORY, &memory[side])].into_iter();
            let own = Value::object(
                own.filter_map(|(resource, amount)| {
                    Some((resource, amount.as_ref().filter(is_given)?.clone()))
                }),
                span,
            );
            // A wrong type is reported where the tolerations for these are worked out.
            match &extra[side] {
                Some(unknown) if unknown.as_unknown().is_some() => unknown.clone(),
                Some(more) if more.is_map() => merge(&own, more),
                _ => own,
            }
        });
        let own = Value::object(
            [("resources", Value::object([("requests", requests), ("limits", limits)], span))],
            span,
        );
        match container.filter(|changes| changes.get("resources").is_some()) {
            Some(changes) if maker == Maker::DaskGateway && changes.is_map() => {
                merge(&own, &changes)
            }
            Some(changes) => changes,
            None => own,
        }
    }
}

/// A number of bytes, or text with one of the suffixes K, M, G and T.
fn in_bytes(reader: &mut Reader, amount: &Value) -> Value {
    let bytes = match &amount.data {
        Data::Number(bytes) => Some(*bytes),
        Data::Text(text) => {
            text.split_at_checked(text.len().saturating_sub(1)).and_then(|(number, suffix)| {
                let power = ["K", "M", "G", "T"].iter().position(|known| *known == suffix)?;
                Some(number.trim().parse::<f64>().ok()? * 1024f64.powi(power as i32 + 1))
            })
        }
        _ => return amount.clone(),
    };
    match bytes {
        Some(bytes) => Value::text(format!("{:.0}", bytes.trunc()), &amount.span),
        None => reader
            .wrong_type(
                amount,
                "this amount of memory",
                "a number, or text that ends in K, M, G or T",
                "write 4G for 4Gi: these suffixes are powers of 1024 here",
            )
            .into(),
    }
}
