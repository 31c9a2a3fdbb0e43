//! The plan: a repository's clusters, as taintconv.yaml states them or a survey finds them.
//! docs/reference/fleets.md describes the file, and its schema is made from the tables here.

pub(crate) mod cluster;
mod corrections;
mod glob;
mod reader;
pub(crate) mod release;
mod shorthand;
pub(crate) mod undecided;
pub(super) mod unused;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluster::CLUSTER_FIELDS;
use corrections::Origin;
use reader::PlanReader;
use shorthand::CLUSTER;
use undecided::UNDECIDED_FIELDS;

use super::inventory::Inputs;
use super::left_out::LeftOut;
use super::member::Member;
use super::survey::{Places, Survey, Sweep};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, Severity, Unread, has_error};
use crate::base::ignore::Ignore;
use crate::base::source::{Source, Span, Value};
use crate::base::system::{folder_of, shown};
use crate::formats::canonical;
use crate::languages::read::Files;

pub(crate) const TOP_FIELDS: [&str; 11] = [
    "$schema",
    "version",
    "defaults",
    "clusters",
    "ignore",
    "room",
    "unlisted",
    "leaveOut",
    "unread",
    "confirm",
    "undecided",
];

/// The values of `unlisted`, in the order of [`Unlisted`].
pub(crate) const UNLISTED: [&str; 3] = ["skip", "unread", "survey"];

/// What becomes of the files that no cluster leads to.
#[derive(Clone, Copy, PartialEq)]
enum Unlisted {
    Skip,
    Unread,
    Survey,
}

#[derive(Default)]
pub(super) struct Plan {
    /// The clusters whose entries are sound.
    pub members: Vec<Member>,
    pub faults: Vec<Finding>,
    pub notes: Vec<Finding>,
    /// Those for all clusters.
    pub ignores: Vec<Ignore>,
    pub left_out: LeftOut,
    pub unread: Vec<Unread>,
    pub sweep: Option<Sweep>,
    /// The sweep covers the whole repository.
    pub accounts_for_all: bool,
    /// The text of the survey, if there was one.
    pub surveyed: String,
    /// How messages refer to it.
    pub description: String,
}

/// `flags` holds what the command line says for all clusters.
pub(super) fn of_file(path: &Path, flags: &Inputs, files: &Files) -> Plan {
    let parsed = files
        .source(path)
        .map_err(Finding::from)
        .and_then(|source| Ok((files.parse(&source)?, Span::whole(&source))));
    let (parsed, whole) = match parsed {
        Ok(parsed) => parsed,
        Err(finding) => return Plan { faults: vec![finding], ..Plan::default() },
    };
    let document = parsed.documents.first().cloned().unwrap_or_else(|| Value::null(&whole));
    let mut reader = PlanReader::new(folder_of(path), files);
    let mut plan = Plan { faults: parsed.warnings, description: shown(path), ..Plan::default() };
    if canonical::check_version(&mut reader.fields, &document) {
        reader.fields.only_fields(&document, "taintconv.yaml", &TOP_FIELDS);
        let unlisted = reader.unlisted(&document);
        if unlisted != Unlisted::Survey && document.members_at("clusters").is_empty() {
            let help = "`taintconv init` drafts them; or leave `clusters` out, to have the folder surveyed";
            reader.fields.refuse(
                Rule::NothingFound,
                &whole,
                "taintconv.yaml lists no clusters",
                help,
            );
        }
        reader.read(&document, unlisted, flags, &mut plan);
    }
    plan.faults.extend(reader.fields.finish());
    plan
}

/// For a folder that has no taintconv.yaml.
pub(super) fn of_survey(folder: &Path, flags: &Inputs, files: &Files) -> Plan {
    let mut plan =
        Plan { description: format!("the survey of {}", folder.display()), ..Plan::default() };
    if !files.is_folder(folder) {
        let finding =
            Finding::unplaced(Rule::Unreadable, format!("{} is no folder", folder.display()));
        plan.faults.push(finding.with_help("--repo takes the top folder of a repository"));
        return plan;
    }
    let mut reader = PlanReader::new(folder, files);
    reader.read(&empty_plan(), Unlisted::Survey, flags, &mut plan);
    plan.faults.extend(reader.fields.finish());
    plan
}

fn empty_plan() -> Value {
    Value::object::<&str>([], &Span::default())
}

impl PlanReader<'_> {
    fn unlisted(&mut self, document: &Value) -> Unlisted {
        let Some(written) = document.get("unlisted") else {
            return if document.has("clusters") { Unlisted::Skip } else { Unlisted::Survey };
        };
        let position = UNLISTED.iter().position(|name| written.as_str() == Some(name));
        if position.is_none() {
            self.fields.refuse(
                Rule::InvalidValue,
                &written.span,
                "this is no choice for `unlisted`",
                "write skip, unread or survey",
            );
        }
        [Unlisted::Skip, Unlisted::Unread, Unlisted::Survey][position.unwrap_or_default()]
    }

    fn read(&mut self, document: &Value, unlisted: Unlisted, flags: &Inputs, plan: &mut Plan) {
        plan.ignores = self.ignores(document);
        plan.accounts_for_all = unlisted != Unlisted::Skip;
        self.confirmed = self.texts(document, "confirm");
        plan.notes.extend(self.paths_of_nothing(document));
        let mut listed_unread = self.places_set_aside(document, &mut plan.left_out);
        let defaults = self.defaults(document, "defaults", &CLUSTER_FIELDS);
        let written = self.fields.list_at(document, "clusters").ignoring_gap().unwrap_or_default();
        let mut entries: Vec<Value> = written
            .iter()
            .flat_map(|entry| self.shorthand().expand(entry, defaults, CLUSTER))
            .collect();

        let mut undecided = self.entries(document, "undecided", &UNDECIDED_FIELDS).to_vec();

        let mut places = None;
        if unlisted == Unlisted::Survey {
            let survey = Survey::of(
                self.base,
                &corrections::stated(&entries, &undecided, &plan.left_out, self),
                flags,
                self.files,
            );
            let found = self.parse(&survey.text);
            listed_unread.extend(self.places_set_aside(&found, &mut plan.left_out));
            undecided.extend(found.members_at("undecided").iter().cloned());
            entries.retain(|entry| {
                let fault = corrections::of_stray_name(entry, found.members_at("clusters"));
                let is_sound = fault.is_none();
                plan.faults.extend(fault);
                is_sound
            });
            let merged = corrections::merge(found.members_at("clusters"), entries);
            let with_defaults = |(entry, origin): (Value, Origin)| match origin {
                Origin::File => vec![entry],
                Origin::Survey => self.shorthand().expand(&entry, defaults, CLUSTER),
            };
            entries = merged.into_iter().flat_map(with_defaults).collect();
            if entries.is_empty() {
                plan.faults.push(survey.nothing_found());
                plan.unread.extend(survey.unread);
            }
            places = Some(survey.places);
            plan.surveyed = survey.text;
        } else if plan.accounts_for_all || !listed_unread.is_empty() {
            places = Some(Arc::new(Places::of(self.base, &plan.left_out, flags, self.files)));
        }
        if let Some(places) = places {
            plan.notes.extend(places.findings.iter().cloned());
            plan.sweep = Some(Sweep::new(places, &listed_unread, plan.accounts_for_all));
        }
        plan.notes.extend(plan.left_out.note());
        self.add_members(&entries, &undecided, document, flags, plan);
        plan.unread.extend(self.lone_patterns.unread());
    }

    /// The survey's text is read as a stored one would be.
    fn parse(&mut self, text: &str) -> Value {
        let source = Source::given("<survey>", text);
        let parsed = self.files.parse(&source).map_err(|error| self.fields.report(error.into()));
        parsed
            .ok()
            .and_then(|parsed| parsed.documents.into_iter().next())
            .unwrap_or_else(empty_plan)
    }

    /// A mistyped path under `confirm` or `leaveOut` would do nothing, in silence.
    fn paths_of_nothing(&self, document: &Value) -> Vec<Finding> {
        let left_out =
            document.members_at("leaveOut").iter().flat_map(|entry| entry.members_at("paths"));
        let mut findings = Vec::new();
        for written in document.members_at("confirm").iter().chain(left_out) {
            let Some(text) = written.as_str() else { continue };
            if self.matching(text).iter().all(|path| self.files.system().kind(path).is_none()) {
                let finding = Finding::new(
                    Rule::Advice,
                    &written.span,
                    format!("there is no {}", quote(text)),
                );
                let help = "correct the path, or remove it; paths are relative to this file";
                findings.push(finding.with_help(help).with_severity(Severity::Warning));
            }
        }
        findings
    }

    /// Adds those of `leaveOut` to `left_out`, and gives those of `unread`.
    fn places_set_aside(&mut self, document: &Value, left_out: &mut LeftOut) -> Vec<PathBuf> {
        for entry in self.entries(document, "leaveOut", &["paths", "reason"]) {
            let (reason, paths) = (self.required(entry, "reason"), self.paths(entry, "paths"));
            if paths.is_empty() {
                self.fields.refuse(
                    Rule::InvalidValue,
                    &entry.span,
                    "this entry needs `paths`",
                    "list the files and folders that are not deployed",
                );
            }
            paths.into_iter().for_each(|path| left_out.add(path, &reason.value));
        }
        self.paths(document, "unread")
    }

    fn add_members(
        &mut self,
        clusters: &[Value],
        undecided: &[Value],
        document: &Value,
        flags: &Inputs,
        plan: &mut Plan,
    ) {
        let mut for_all = Member::default();
        self.room(document, &mut for_all);
        for entry in clusters {
            let before = self.fields.findings.len();
            let mut member = self.cluster(entry, flags);
            if member.name.is_some() && plan.members.iter().any(|other| other.name == member.name) {
                self.fields.refuse(
                    Rule::InvalidValue,
                    &entry.span,
                    "another cluster has this name",
                    "give each its own",
                );
            }
            (member.room, member.node_exports) =
                (for_all.room.clone(), for_all.node_exports.clone());
            self.room(entry, &mut member);
            if !has_error(&self.fields.findings[before..]) {
                plan.add(member);
            }
        }
        let names: Vec<&str> = clusters.iter().filter_map(|entry| entry.name_at("name")).collect();
        for entry in undecided {
            let before = self.fields.findings.len();
            let member = self.undecided(entry, &names, flags);
            if !has_error(&self.fields.findings[before..]) {
                plan.add(member);
            }
        }
    }
}

impl Plan {
    fn add(&mut self, mut member: Member) {
        member.ignores.extend(self.ignores.clone());
        member.inputs.left_out = self.left_out.apart_from(&member.paths().collect::<Vec<_>>());
        member.inputs.is_part_of_a_survey = self.accounts_for_all;
        self.members.push(member);
    }
}
