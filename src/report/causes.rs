//! What `taintconv why` prints.

use super::shown::printable;
use super::table::wrapped;
use crate::base::findings::wording::quote;
use crate::jobs::check::Cause;
use crate::jobs::events::Stage;

pub(crate) fn render(causes: &[Cause]) -> String {
    let pods: Vec<String> =
        causes.chunk_by(|a, b| a.pod == b.pod && a.namespace == b.namespace).map(of_pod).collect();
    wrapped(&pods.join("\n"))
}

fn of_pod(causes: &[Cause]) -> String {
    let mut lines = Vec::new();
    for (index, cause) in causes.iter().enumerate() {
        let opening =
            if index == 0 { format!("{}. Cause", heading(cause)) } else { "Or".to_owned() };
        lines.extend([format!("{opening}: {}", cause.kind), format!("  {}", cause.summary)]);
        lines.extend(cause.evidence.iter().map(|words| format!("  > {words}")));
        lines.extend(cause.notes.iter().map(|note| format!("  {note}")));
        if !cause.remedy.is_empty() {
            lines.push(format!("  To do: {}", cause.remedy));
        }
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

pub(super) fn heading(cause: &Cause) -> String {
    let pod = cause.pod().map_or("The pod".to_owned(), quote);
    let stage = match cause.stage {
        Stage::NotMade if cause.pod().is_none() => "was not created",
        Stage::NotMade => "cannot create its pod",
        Stage::Unscheduled => "is Pending",
        Stage::HasNode => "has a node",
    };
    match cause.namespace() {
        Some(namespace) => format!("{pod} {stage} (namespace {})", quote(namespace)),
        None => format!("{pod} {stage}"),
    }
}
