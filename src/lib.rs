//! One model of Kubernetes node-pool taints, with a codec for each cloud and tool that spells them
//! its own way.
//!
//! Read [`Inputs`] into an [`Inventory`], then ask it for findings, another format, or tolerations.
//! Nothing is run and nothing is contacted.
//!
//! ```
//! use taintconv::{ConvertOptions, Inputs};
//!
//! let pool = "
//! name: gpu
//! config:
//!   taints: [{key: team, value: geo, effect: NO_SCHEDULE}]
//! ";
//! let inventory = Inputs::new().text("pool.yaml", pool).read();
//! assert!(inventory.findings().is_empty());
//! assert_eq!(inventory.pools()[0].taints().next(), Some(&"team=geo:NoSchedule".parse()?));
//!
//! let kops = inventory.convert("kops".parse()?, &ConvertOptions::default());
//! assert!(kops.text().is_some_and(|text| text.contains("team=geo:NoSchedule")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Workspace`] runs the jobs of the command line on any [`FileSystem`], for one cluster or a
//! [`Fleet`]. Its findings carry the edits that mend them.
//!
//! ```
//! use std::sync::Arc;
//! use taintconv::{CheckOptions, HelmRelease, Inputs, Memory, Rule, Workspace};
//!
//! let files = Memory::new();
//! files.insert("pools.yaml", "{version: 1, pools: [{name: all, taints: ['a=b:NoSchedule']}]}");
//! files.insert("values.yaml", "singleuser:\n  defaultUrl: /lab\n");
//! let workspace = Workspace::with(Arc::new(files));
//!
//! let mut options = CheckOptions::default();
//! options.releases.push(HelmRelease::new().chart("jupyterhub").values_file("values.yaml"));
//! let report = workspace.check(Inputs::new().path("pools.yaml"), &options);
//!
//! assert!(!report.is_all_clear());
//! let stranded = report.findings().iter().find(|finding| finding.rule() == Rule::Unschedulable);
//! assert_eq!(stranded.map(|finding| finding.edits()[0].file.clone()), Some("values.yaml".into()));
//! ```

mod base;
mod cli;
mod formats;
mod helm;
mod intake;
mod jobs;
mod languages;
mod lsp;
mod report;
mod workspace;

pub use base::findings::{Finding, Rule, RuledOut, Severity, UnknownName, Unread};
pub use base::model::{Effect, Pool, Provider, Role, Taint, TaintError, Toleration};
pub use base::output::Output;
pub use base::system::{Disk, FileSystem, Memory, PathKind};
#[doc(hidden)]
pub use cli::main as cli_main;
pub use formats::Format;
pub use helm::{Chart, HelmRelease, LearnOptions};
pub use intake::fleet::Fleet;
pub use intake::inventory::{Inputs, Inventory};
pub use jobs::check::{Cause, CheckOptions, Checked, Placement, Verdict, WhatIf};
pub use jobs::convert::ConvertOptions;
pub use jobs::edit::TextEdit;
pub use jobs::events::CauseKind;
pub use jobs::migrate::{MigrateOptions, Migration, PodMove, PodOutcome, PoolMove};
pub use jobs::placement::Room;
pub use jobs::taint::{TaintChange, TaintPattern};
pub use jobs::tfvars::{TfvarsModule, TfvarsOptions};
pub use jobs::tolerate::{Target, TolerationOptions};
pub use report::Report;
pub use workspace::{FixOptions, Scope, StarterOptions, TaintOptions, ValidateOptions, Workspace};
