//! Where results and findings go, and the exit status that follows from them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use crate::base::exit::Told;
use crate::base::findings::wording::count;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::output::Output;
use crate::languages::write;
use crate::report::{self, LONGEST_LINE, Length, Report, brief, fold, placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Passed = 0,
    Failed = 1,
    NotDone = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// For a job summary or a comment
    Markdown,
    /// One page that loads nothing
    Html,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Write the result to this file, whole or not at all
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Write the result as JSON
    #[arg(long)]
    json: bool,
    /// The form of the findings: text, json, github, sarif, markdown or html
    #[arg(long, value_enum, default_value_t, hide_possible_values = true, value_name = "FORM")]
    format: ReportFormat,
    /// Fail on warnings and unknowns too
    #[arg(long)]
    pub strict: bool,
}

/// What stands around the findings in a text report.
#[derive(Default)]
pub(super) struct Frame {
    pub head: String,
    pub foot: String,
    /// Notes are only counted, since a fleet has too many to read.
    pub hides_notes: bool,
    pub length: Length,
}

impl OutputArgs {
    pub fn to_file(file: PathBuf) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    pub fn status(&self, findings: &[Finding]) -> Status {
        findings.iter().map(|finding| self.status_after(finding)).max().unwrap_or(Status::Passed)
    }

    fn status_after(&self, finding: &Finding) -> Status {
        match finding.severity {
            Severity::Error if finding.rule.stops_the_job() => Status::NotDone,
            Severity::Error => Status::Failed,
            Severity::Warning if self.strict => Status::Failed,
            _ => Status::Passed,
        }
    }

    /// A file named `.json` must hold JSON, or the tool that reads it fails.
    pub fn wants_json(&self) -> bool {
        self.json
            || self
                .file
                .as_ref()
                .is_some_and(|path| path.extension().is_some_and(|ending| ending == "json"))
    }

    pub fn report_format(&self) -> ReportFormat {
        if self.json { ReportFormat::Json } else { self.format }
    }

    /// Only the page says why each pool takes each pod or does not.
    pub fn shows_reasons(&self) -> bool {
        self.report_format() == ReportFormat::Html
    }

    /// The columns that a table may take.
    pub fn width(&self) -> usize {
        if self.file.is_some() {
            return LONGEST_LINE;
        }
        let stated = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok());
        stated.or_else(terminal_width).unwrap_or(LONGEST_LINE).clamp(40, LONGEST_LINE)
    }

    /// A report whose findings are its result.
    pub fn report(&self, report: &Report, frame: &Frame) -> Status {
        let colour = self.file.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        self.status(report.findings()).max(self.result(&render(
            report,
            frame,
            self.report_format(),
            colour,
        )))
    }

    /// Adds the report to a file as Markdown, whatever the format of the result.
    pub fn summarize(&self, report: &Report, length: Length, file: &Path) -> Status {
        let written = write::append_to_file(file, &report::markdown::render(report, length));
        written.map_or_else(|finding| self.findings(&[finding]), |()| Status::Passed)
    }

    /// For a job that could not start. The error goes to standard error. A report file is written
    /// too, so that an earlier run's is not left in place, and so is any format but text.
    pub fn failure(&self, report: &Report) -> Status {
        let status = Self::default().findings(report.findings());
        if self.file.is_none() && self.report_format() == ReportFormat::Text {
            return status;
        }
        status.max(self.report(report, &Frame::default()))
    }

    /// A generator's result goes out only if the run passes. Its findings go to standard error.
    pub fn generated(&self, output: &Output) -> Status {
        let status = self.tell(output.told.clone());
        match &output.text {
            Some(text) if status == Status::Passed => self.result(text),
            _ => status,
        }
    }

    pub fn findings(&self, findings: &[Finding]) -> Status {
        self.tell(Told { findings: findings.to_vec(), ..Told::default() })
    }

    fn tell(&self, told: Told) -> Status {
        let report = Report { told, ..Report::default() };
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        // There is nowhere left to report a failure of standard error.
        let _ = io::stderr()
            .write_all(render(&report, &Frame::default(), self.format, colour).as_bytes());
        self.status(report.findings())
    }

    pub fn result(&self, text: &str) -> Status {
        let written = match self.file.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => write::replace_file(&crate::base::system::Disk, path, text.as_bytes()),
            None => match io::stdout()
                .write_all(text.as_bytes())
                .and_then(|()| io::stdout().flush())
            {
                // The reader has what it wanted, as with `| head`.
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Finding::unplaced(
                    Rule::Unreadable,
                    format!("cannot write to standard output: {error}"),
                )),
                _ => Ok(()),
            },
        };
        written.map_or_else(|finding| self.findings(&[finding]), |()| Status::Passed)
    }
}

fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0))
}

impl Frame {
    fn shown(&self, report: &Report) -> Vec<Finding> {
        let mut findings = report.findings().to_vec();
        if self.hides_notes {
            findings.retain(|finding| {
                finding.severity != Severity::Note
                    || finding.rule == Rule::Edited
                    || fold::is_a_fault(finding)
            });
        }
        findings
    }

    fn text(&self, report: &Report, colour: bool) -> String {
        let usual = self.around(report, colour);
        if self.length != Length::Brief || usual.lines().count() <= brief::SHORT_ENOUGH {
            return usual;
        }
        brief::body(report, colour) + &placement::summary(report)
    }

    fn around(&self, report: &Report, colour: bool) -> String {
        let shown = self.shown(report);
        let mut text = self.head.clone()
            + &report::text::render(&fold::by_cause_with(&shown, self.length), colour);
        let hidden = report.findings().len() - shown.len();
        if hidden > 0 {
            let notes = count(hidden, "note");
            text += &format!("{notes} not shown; --cluster NAME shows those of one cluster\n\n");
        }
        text + &self.foot
    }
}

fn render(report: &Report, frame: &Frame, format: ReportFormat, colour: bool) -> String {
    match format {
        ReportFormat::Text => frame.text(report, colour),
        ReportFormat::Github => report::ci::github(&frame.shown(report), &report.paths),
        ReportFormat::Sarif => report.to_sarif(),
        ReportFormat::Json => report.to_json(),
        ReportFormat::Markdown => report::markdown::render(report, frame.length),
        ReportFormat::Html => report.to_html(),
    }
}
