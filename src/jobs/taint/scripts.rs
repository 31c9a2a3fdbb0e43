//! The candidates for a new taint among flags: in a script, or in a node's user data.

use super::value_of;
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::model::{Pool, Shape, Spelling, Taint, TaintHome, TaintSyntax};
use crate::base::source::{Source, Span, ValuePath};
use crate::formats::autoscaler::tag_value;
use crate::formats::encode;
use crate::jobs::edit::{line_break, margin_of, next_line};

const KUBELET_TAINTS: &str = "--register-with-taints";
const KUBELET_LABELS: &str = "--node-labels";

pub(super) fn additions(pool: &Pool, taint: &Taint) -> Vec<FileEdit> {
    let last = pool.taints.written().last().map(|last| &last.span);
    let edits = match &pool.definition.home {
        TaintHome::Flag { name, syntax, command } => {
            let word = word(taint, *syntax);
            match last {
                None => vec![new_flag(command, name, &word)],
                Some(last) if syntax.shape == Shape::Objects => {
                    vec![in_json(last, taint, *syntax), after_the_word(last, &word)]
                }
                Some(last) => vec![after_the_piece(last, &word)],
            }
        }
        TaintHome::Kubectl { opening, command } => vec![
            last.and_then(|last| after_the_word(last, &taint.to_string())),
            line_before(command, &format!("{opening}{taint}")),
        ],
        _ => match last {
            Some(last) if is_on_a_line_with(last, KUBELET_TAINTS) => {
                vec![after_the_piece(last, &taint.to_string())]
            }
            Some(last) => vec![setting_after(last, taint), beside_the_last_object(pool, taint)],
            None => vec![beside_the_labels(pool, taint)],
        },
    };
    edits.into_iter().flatten().collect()
}

/// As the command takes it: `key=value:Effect`, or aws's `key=K,value=V,effect=E`.
pub(super) fn word(taint: &Taint, syntax: TaintSyntax) -> String {
    if syntax.shape == Shape::Objects {
        let value = Some(taint.value()).filter(|value| !value.is_empty());
        let value = value.map(|value| format!("value={value},")).unwrap_or_default();
        return format!(
            "key={},{value}effect={}",
            taint.key(),
            taint.effect().spelled(Spelling::Upper)
        );
    }
    encode::taint(taint, syntax).as_str().unwrap_or_default().to_owned()
}

fn insert(place: &Span, offset: usize, text: String) -> Option<FileEdit> {
    Some(FileEdit::at(&Span::new(place.source()?, offset..offset), Action::Text(text)))
}

fn after_the_piece(last: &Span, new: &str) -> Option<FileEdit> {
    let end = last.range()?.start + last.text()?.trim_end_matches(['"', '\'']).len();
    insert(last, end, format!(",{new}"))
}

fn after_the_word(last: &Span, new: &str) -> Option<FileEdit> {
    let (text, end) = (&last.source()?.text, last.range()?.end);
    let past_its_quote = end + usize::from(text[end..].starts_with(['"', '\'']));
    insert(last, past_its_quote, format!(" {new}"))
}

/// For a list in JSON, in single quotes.
fn in_json(last: &Span, taint: &Taint, syntax: TaintSyntax) -> Option<FileEdit> {
    let written = last.text().filter(|text| text.contains("\"key\"") && !text.contains("\\\""))?;
    let end = last.range()?.start + written[..written.rfind(']')?].trim_end().len();
    insert(last, end, format!(", {}", encode::taint(taint, syntax)))
}

/// On a line of its own if the others are, and with `=` if they have one.
fn new_flag(command: &Span, name: &str, value: &str) -> Option<FileEdit> {
    let written = command.text()?.trim_end();
    let mut flags = written.split_whitespace().filter(|word| word.starts_with("--"));
    let joint = if flags.next_back().is_some_and(|flag| flag.contains('=')) { '=' } else { ' ' };
    let gap = if written.contains('\n') {
        format!(" \\{}{}", line_break(written), margin_of(written, written.len()))
    } else {
        " ".to_owned()
    };
    insert(command, command.range()?.start + written.len(), format!("{gap}{name}{joint}{value}"))
}

fn line_before(command: &Span, new: &str) -> Option<FileEdit> {
    let (source, start) = (command.source()?, command.range()?.start);
    let (_, line_start, _) = source.line_at(start);
    let margin = Some(&source.text[line_start..start]).filter(|margin| margin.trim().is_empty())?;
    let continues =
        ["&&", "||", "|", "\\"].iter().any(|end| code_above(source, line_start).ends_with(end));
    insert(command, start, format!("{new}{}{margin}", line_break(&source.text)))
        .filter(|_| !continues)
}

/// The last line before `offset` that is no comment.
fn code_above(source: &Source, offset: usize) -> &str {
    let code =
        source.text[..offset].lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    code.rev().find(|line| !line.is_empty()).unwrap_or_default()
}

/// Whether the word before or after this taint is a taint too.
pub(super) fn has_a_neighbour(taint: &Span) -> bool {
    let Some((source, range)) = taint.source().zip(taint.range()) else { return false };
    let is_a_gap = |c: char| c.is_whitespace() || "\\\"'".contains(c);
    let before = source.text[..range.start].rsplit(is_a_gap).find(|word| !word.is_empty());
    let after = source.text[range.end..].split(is_a_gap).find(|word| !word.is_empty());
    before.into_iter().chain(after).any(|word| word.parse::<Taint>().is_ok())
}

/// `kubectl taint` is no command without a taint. Its line can go only if nothing leads to it, and
/// it is not the first of a block.
pub(super) fn without_the_command(taint: &Span) -> FileEdit {
    const LEADS: [&str; 11] = ["&&", "||", "|", "\\", "then", "else", "do", "{", "(", ")", ":"];
    let whole_line = || {
        let source = taint.source()?;
        let (_, start, line) = source.line_at(taint.range()?.start);
        let is_plain = line.trim_start().starts_with("kubectl taint ")
            && !line.contains(['#', '\\', ';', '&', '|'])
            && !LEADS.iter().any(|lead| code_above(source, start).ends_with(lead));
        is_plain.then(|| Span::new(source, start..next_line(&source.text, start)))
    };
    match whole_line() {
        Some(line) => FileEdit::at(&line, Action::Text(String::new())),
        None => FileEdit {
            file: Err("the whole command must go, and the script around it depends on that"),
            ..FileEdit::at(taint, Action::Remove)
        },
    }
}

/// For Bottlerocket's `"key" = "value:Effect"`.
fn setting_after(last: &Span, taint: &Taint) -> Option<FileEdit> {
    let source = last.source().filter(|source| source.text.contains("node-taints]"))?;
    let (_, start, line) = source.line_at(last.range()?.start);
    let (line_break, margin) = (line_break(&source.text), margin_of(&source.text, start));
    let new = format!("{line_break}{margin}\"{}\" = \"{}\"", taint.key(), tag_value(taint));
    insert(last, start + line.len(), new).filter(|_| !line.contains('\\'))
}

/// For the kubelet's config, in YAML inside user data.
fn beside_the_last_object(pool: &Pool, taint: &Taint) -> Option<FileEdit> {
    let [key, ..] = pool.taints.parts_of(pool.taints.written().last()?);
    let action = Action::append(value_of(encode::taint(taint, TaintSyntax::KUBE)));
    Some(FileEdit::starting(Start::EntryWith(key?), Edit { path: ValuePath::default(), action }))
}

fn is_on_a_line_with(place: &Span, flag: &str) -> bool {
    let line = place.source().zip(place.range()).map(|(file, range)| file.line_at(range.start).2);
    line.is_some_and(|line| line.contains(flag))
}

/// Only where a second word is sure to reach the kubelet as the first does.
fn beside_the_labels(pool: &Pool, taint: &Taint) -> Option<FileEdit> {
    let label =
        pool.labels.written().find(|label| is_on_a_line_with(label.span, KUBELET_LABELS))?;
    let (source, start) = (label.span.source()?, label.span.range()?.start);
    let (_, line_start, line) = source.line_at(start);
    let before = &line[..line.find(KUBELET_LABELS)?];
    let is_in_quotes = before.ends_with(['"', '\'']) && before.trim_start().len() > 1;
    let is_a_word = before.is_empty()
        || (before.ends_with(' ')
            && !before.trim_end().ends_with("extra-args")
            && before.trim() != "-");
    let is_an_entry = before.trim_start().starts_with("- ") || before.contains('[');
    let flag = format!("{KUBELET_TAINTS}={taint} ");
    ((is_in_quotes || is_a_word) && !is_an_entry)
        .then(|| insert(label.span, line_start + before.len(), flag))?
}
