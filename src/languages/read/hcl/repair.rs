//! Valid Terraform that hcl-edit refuses, changed until it passes. No repair moves a byte, so every
//! place stays true.

use std::borrow::Cow;
use std::ops::Range;

/// Terraform keeps the last of two equal object keys. This changes one letter of the key at
/// `offset`, and says which.
pub(super) fn disguise_key(text: &mut String, offset: usize, attempt: usize) -> Option<usize> {
    let key = text.get(offset..)?.split(['=', '\n']).next()?;
    let at = offset + key.find(|c: char| c.is_ascii_alphanumeric())?;
    let letters =
        if text.as_bytes()[at].is_ascii_digit() { "9876543210" } else { "ZYXWVUTSRQPONMLKJIHG" };
    text.replace_range(at..=at, &letters[attempt % letters.len()..][..1]);
    Some(at)
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Brackets,
    /// `{ for ... }`, where Terraform ignores line ends.
    ObjectFor,
    Quotes,
}

/// Blanks the line ends and comments that stand directly inside `{ for ... }`. Returns whether
/// there were any.
pub(super) fn join_lines_of_object_for(text: &mut String) -> bool {
    let blanks = scan(text).breaks_in_object_for;
    for blank in &blanks {
        text.replace_range(blank.clone(), &" ".repeat(blank.len()));
    }
    !blanks.is_empty()
}

/// hcl-edit reads past the end of an empty heredoc, so that becomes `""`. It takes the margin off
/// `<<-` before it applies `~`, and Terraform does so after, so `<<-` becomes ` <<`. Gives where each
/// of those now starts.
pub(super) fn simplify_heredocs(text: &mut Cow<str>) -> Vec<usize> {
    let mut indented = Vec::new();
    let heredocs = if text.contains("<<") { scan(text).heredocs } else { Vec::new() };
    for heredoc in heredocs {
        let written = text[heredoc.clone()].trim_end();
        let delimiter =
            written.lines().next().unwrap_or_default().trim_start_matches(['<', '-']).trim();
        if written.lines().skip(1).map(str::trim).eq([delimiter]) {
            let length = written.len();
            text.to_mut().replace_range(
                heredoc.start..heredoc.start + length,
                &("\"\"".to_owned() + &" ".repeat(length - 2)),
            );
        } else if written.starts_with("<<-") {
            text.to_mut().replace_range(heredoc.start..heredoc.start + 3, " <<");
            indented.push(heredoc.start + 1);
        }
    }
    indented
}

#[derive(Default)]
struct Scanned {
    breaks_in_object_for: Vec<Range<usize>>,
    heredocs: Vec<Range<usize>>,
    opaque: Opaque,
}

/// The stretches of a file in which brackets and `=` mean nothing.
#[derive(Default)]
pub(crate) struct Opaque {
    /// Heredocs too.
    pub strings: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
}

pub(crate) fn opaque(text: &str) -> Opaque {
    scan(text).opaque
}

impl Opaque {
    /// `token` stands at `at`.
    fn note(&mut self, token: &str, at: usize, is_quoted: bool) {
        let range = at..at + token.trim_end_matches(['\r', '\n']).len();
        if is_quoted || token.starts_with("<<") {
            match self.strings.last_mut() {
                Some(last) if last.end == at => last.end = range.end,
                _ => self.strings.push(range),
            }
        } else if token.starts_with('#') || (token.starts_with('/') && token.len() > 1) {
            self.comments.push(range);
        }
    }
}

fn scan(text: &str) -> Scanned {
    let mut found = Scanned::default();
    let mut stack = Vec::new();
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = character.len_utf8();
        let mut is_blank = false;
        let is_quoted = character == '"' || stack.contains(&Context::Quotes);
        match (stack.last(), character) {
            (Some(Context::Quotes), '\\') => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8)
            }
            (Some(Context::Quotes), '"') => drop(stack.pop()),
            (Some(Context::Quotes), _) if rest.starts_with("$${") || rest.starts_with("%%{") => {
                length = 3
            }
            (Some(Context::Quotes), '$' | '%') if rest[1..].starts_with('{') => {
                stack.push(Context::Brackets);
                length = 2;
            }
            (Some(Context::Quotes), _) => {}
            (_, '"') => stack.push(Context::Quotes),
            (_, '{') if opens_for(&rest[1..]) => stack.push(Context::ObjectFor),
            (_, '{' | '[' | '(') => stack.push(Context::Brackets),
            (_, '}' | ']' | ')') => drop(stack.pop()),
            (_, '\n' | '\r') => is_blank = true,
            _ if rest.starts_with('#') || rest.starts_with("//") => {
                (length, is_blank) = (rest.find('\n').unwrap_or(rest.len()), true)
            }
            _ if rest.starts_with("/*") => {
                length = rest.find("*/").map_or(rest.len(), |end| end + 2)
            }
            _ if rest.starts_with("<<") => {
                length = heredoc_length(rest);
                found.heredocs.push(at..at + length);
            }
            _ => {}
        }
        if is_blank && stack.last() == Some(&Context::ObjectFor) {
            found.breaks_in_object_for.push(at..at + length);
        }
        found.opaque.note(&rest[..length], at, is_quoted);
        at += length;
    }
    found
}

fn opens_for(mut rest: &str) -> bool {
    while rest.trim_start().starts_with(['#', '/']) {
        rest = rest.trim_start().split_once('\n').map_or("", |(_, next)| next);
    }
    rest.trim_start()
        .strip_prefix("for")
        .is_some_and(|after| after.starts_with(char::is_whitespace))
}

fn heredoc_length(rest: &str) -> usize {
    let mut lines = rest.split_inclusive('\n');
    let opener = lines.next().unwrap_or_default();
    let delimiter = opener.trim_start_matches(['<', '-']).trim();
    let mut length = opener.len();
    for line in lines {
        length += line.len();
        if line.trim() == delimiter {
            break;
        }
    }
    length
}
