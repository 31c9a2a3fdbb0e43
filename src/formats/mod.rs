//! The formats: one codec each, listed in one table. A codec sees only the value tree and the model.

pub(crate) mod aks;
mod asg_tags;
mod autoscaler;
mod bare;
pub(crate) mod canonical;
mod capi;
mod commands;
pub(crate) mod decode;
mod detect;
mod doks;
pub(crate) mod eks;
pub(crate) mod encode;
pub(crate) mod gke;
mod karpenter;
pub(crate) mod kops;
mod kubelet;
pub(crate) mod kubernetes;
mod machineset;
pub(crate) mod nebari;
mod placeholders;
pub(crate) mod terraform;

use std::fmt;
use std::str::FromStr;

pub(crate) use decode::{Decoded, Decoder};
pub(crate) use detect::{Reading, decode_documents};
pub(crate) use encode::{Detail, Writer, taints_by_name};

use crate::findings::UnknownName;
use crate::model::{Pool, Provider};
use crate::source::Value;
use decode::TaintSyntax;

static CODECS: &[&Codec] = &[
    &canonical::CODEC,
    &kubernetes::CODEC,
    &gke::api::CODEC,
    &eks::api::CODEC,
    &aks::api::CODEC,
    &kops::CODEC,
    &gke::resources::CODEC,
    &eks::resources::CODEC,
    &aks::resources::CODEC,
    &doks::CODEC,
    &gke::module::CODEC,
    &eks::module::CODEC,
    &aks::module::CODEC,
    &eks::eksctl::CODEC,
    &karpenter::CODEC,
    &nebari::CODEC,
    &machineset::CODEC,
    &capi::CODEC,
    &eks::cloudformation::CODEC,
    &gke::config_connector::CODEC,
    &commands::gcloud::CODEC,
    &commands::aws::CODEC,
    &commands::az::CODEC,
    &commands::kubectl::CODEC,
    &commands::kubelet::CODEC,
    &asg_tags::CODEC,
];

pub(crate) struct Codec {
    pub name: &'static str,
    pub about: &'static str,
    /// `None` if the format serves several.
    pub provider: Option<Provider>,
    /// How it writes a list of taints.
    pub syntax: TaintSyntax,
    pub detect: fn(&Value) -> bool,
    pub decode: fn(&mut Decoder, &Value),
    pub writer: Option<Writer>,
}

/// A file format, such as `gke` or `kops`. It parses from its name.
#[derive(Clone, Copy)]
pub struct Format(pub(crate) &'static Codec);

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        CODECS.iter().copied().map(Self)
    }

    /// The name that `--from` and `--to` take.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The platform that pools are carried to. Karpenter and Nebari run on several, so the pools' own is kept if it can be.
    pub(crate) fn target(self, pools: &[Pool]) -> Option<Provider> {
        let choices: &[Provider] = match self {
            _ if self == Self(&karpenter::CODEC) => &[Provider::Eks, Provider::Aks],
            _ if self == Self(&nebari::CODEC) => &[Provider::Gke, Provider::Eks, Provider::Aks],
            _ => return self.0.provider,
        };
        let is_own = |cloud: &&Provider| pools.iter().any(|pool| pool.provider == Some(**cloud));
        let has_machines =
            |cloud: &&Provider| pools.iter().any(|pool| !crate::platform::machines_for(pool, **cloud).is_empty());
        choices.iter().find(is_own).or(choices.iter().find(has_machines)).or(choices.first()).copied()
    }

    /// Whether it can be written as well as read.
    pub fn is_writable(self) -> bool {
        self.0.writer.is_some()
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("format", name, Self::all().map(|format| (format.name(), format)))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}
