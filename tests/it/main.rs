//! The product as its users meet it. One binary, so that it links once.

// A test's helpers fail the test, just as the test itself does.
#![allow(clippy::unwrap_used)]

mod accessors;
mod applying;
mod bad_input;
mod borrowed;
mod brevity;
mod candidates;
mod cases;
mod check;
mod closed;
mod convert;
mod dask;
mod deployers;
mod docs;
mod fix;
mod fleet;
mod formats;
mod gitops;
mod helmfile;
mod interface;
mod layers;
mod ledger;
mod library;
mod limits;
mod lost_pools;
mod lsp;
mod migrate;
mod overlays;
mod platforms;
mod pods;
mod probes;
mod profiles;
mod properties;
mod pull_requests;
mod rendering;
mod reports;
mod repositories;
mod room;
mod schemas;
mod secrets;
mod starter;
mod stored;
mod support;
mod survey;
mod survey_values;
mod templates;
mod terraform;
mod tolerations;
mod units;
mod unknowns;
mod unread;
mod why;
mod workspace;
