//! Findings drawn as a compiler draws them.

use annotate_snippets::{Group, Level, Renderer};

use super::shown::printable;
use super::snippet;
use super::table::wrapped;
use crate::base::findings::{Finding, Severity};

/// Past this many, the rest are only counted. The other report formats list them all.
const MOST_DRAWN: usize = 500;

pub(crate) fn render(findings: &[Finding], colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() }
        .term_width(snippet::WIDEST + 20);
    let mut text = String::new();
    let mut by_weight: Vec<&Finding> = findings.iter().collect();
    if findings.len() > MOST_DRAWN {
        by_weight.sort_by_key(|finding| {
            std::cmp::Reverse((finding.severity, finding.rule.stops_the_job()))
        });
    }
    for finding in by_weight.into_iter().take(MOST_DRAWN) {
        let drawn = renderer.render(&[group(finding)]);
        let has_snippet = finding.span.range().is_some() || !finding.related.is_empty();
        // With no source line to frame, the gutter is only noise.
        let is_noise = |line: &&str| match anstream::adapter::strip_str(line).to_string().trim() {
            "|" => !has_snippet,
            rest => rest == ":::",
        };
        text.extend(
            drawn.lines().filter(|line| !is_noise(line)).flat_map(|line| [line.trim_end(), "\n"]),
        );
        if has_snippet {
            text.push('\n');
        }
    }
    if findings.len() > MOST_DRAWN {
        text.push_str(&format!(
            "... and {} more; --format json lists them all\n",
            findings.len() - MOST_DRAWN
        ));
    }
    wrapped(&text)
}

fn group(finding: &Finding) -> Group<'_> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let cluster = finding.cluster.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let title = level
        .primary_title(printable(&(cluster + &finding.message)).into_owned())
        .id(finding.rule.name());
    let is_terse = snippet::is_terse(finding);
    let related = finding
        .related
        .iter()
        .flat_map(|(span, label)| snippet::elements(span, Some(label), is_terse));
    let help = finding.help.iter().map(|help| {
        Level::HELP.message(help.lines().map(printable).collect::<Vec<_>>().join("\n"))
    });
    Group::with_title(title)
        .elements(snippet::elements(&finding.span, None, is_terse))
        .elements(related)
        .elements(help)
}
