//! Findings as GitHub's workflow commands.

use super::shown::printable;
use crate::base::findings::{Finding, Severity};

pub(crate) fn full_text(finding: &Finding) -> String {
    let related = finding
        .related
        .iter()
        .filter_map(|(span, label)| Some(format!("{}:{}: {label}", span.file()?, span.line()?)));
    let help = finding.help.iter().map(|help| format!("help: {}", help.trim_end()));
    [finding.message.clone()].into_iter().chain(related).chain(help).collect::<Vec<_>>().join("\n")
}

/// One line per finding. Line ends in the text are escaped, so input cannot start a command of its
/// own.
pub(crate) fn github(findings: &[Finding]) -> String {
    findings.iter().map(command).collect()
}

fn command(finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Note => "notice".to_owned(),
        other => other.to_string(),
    };
    let mut properties = Vec::new();
    properties.extend(finding.file().map(|file| format!("file={}", as_property(file))));
    properties.extend(finding.line().map(|line| format!("line={line}")));
    properties.extend(finding.column().map(|column| format!("col={column}")));
    properties.push(format!("title={}", finding.rule));
    format!("::{level} {}::{}\n", properties.join(","), as_data(&full_text(finding)))
}

fn as_data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn as_property(text: &str) -> String {
    as_data(text).replace(':', "%3A").replace(',', "%2C")
}
