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
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let command = |finding: &Finding| {
        let level = if finding.severity == Severity::Note {
            "notice".to_owned()
        } else {
            finding.severity.to_string()
        };
        let properties = [
            finding.file().map(|file| format!("file={}", property(file))),
            finding.line().map(|line| format!("line={line}")),
            finding.column().map(|column| format!("col={column}")),
            Some(format!("title={}", finding.rule)),
        ];
        format!(
            "::{level} {}::{}\n",
            properties.into_iter().flatten().collect::<Vec<_>>().join(","),
            data(&full_text(finding))
        )
    };
    findings.iter().map(command).collect()
}
