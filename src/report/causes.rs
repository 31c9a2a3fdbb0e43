//! What `taintconv why` prints.

use super::shown::printable;
use super::table::wrapped;
use crate::base::findings::wording::quote;
use crate::jobs::check::Cause;

pub(crate) fn render(causes: &[Cause]) -> String {
    let pods: Vec<String> = causes.chunk_by(|a, b| a.pod == b.pod).map(of_pod).collect();
    wrapped(&pods.join("\n"))
}

fn of_pod(causes: &[Cause]) -> String {
    let pod = causes[0].pod.as_ref().map_or("The pod".to_owned(), quote);
    let mut lines = Vec::new();
    for (index, cause) in causes.iter().enumerate() {
        let opening = if index == 0 { format!("{pod} is Pending. Cause") } else { "Or".to_owned() };
        lines.extend([format!("{opening}: {}", cause.kind), format!("  {}", cause.summary)]);
        lines.extend(cause.evidence.iter().map(|words| format!("  > {words}")));
        lines.extend(cause.notes.iter().map(|note| format!("  {note}")));
        if !cause.remedy.is_empty() {
            lines.push(format!("  To do: {}", cause.remedy));
        }
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}
