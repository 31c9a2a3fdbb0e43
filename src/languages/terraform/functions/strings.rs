//! Functions on text, and regular expressions.

use regex_lite::{Captures, Regex};
use unicode_segmentation::UnicodeSegmentation;

use super::{Call, Function, MANY, function, items};
use crate::base::source::{Flavor, Value};
use crate::languages::terraform::{Outcome, sorted_map, types};

pub(super) const FUNCTIONS: &[Function] = &[
    function("basename", 1..=1, |call| {
        let path = call.text(0)?;
        call.string(path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() {
            "."
        } else {
            "/"
        }))
    }),
    function("chomp", 1..=1, |call| call.string(call.text(0)?.trim_end_matches(['\r', '\n']))),
    function("dirname", 1..=1, |call| {
        let path = call.text(0)?;
        let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
        call.string(crate::base::system::tidy(folder.as_ref()).to_string_lossy())
    }),
    function("endswith", 2..=2, |call| call.boolean(call.text(0)?.ends_with(&*call.text(1)?))),
    function("indent", 2..=2, |call| {
        let (width, text) = (usize::try_from(call.whole(0)?).unwrap_or_default(), call.text(1)?);
        call.afford_text(text.lines().count() + 1, width)?;
        call.string(text.replace('\n', &format!("\n{}", " ".repeat(width))))
    }),
    function("join", 2..=MANY, join),
    function("lower", 1..=1, |call| call.string(call.text(0)?.to_lowercase())),
    function("regex", 2..=2, |call| {
        let (pattern, text) = (compile(call, &call.text(0)?)?, call.text(1)?);
        Ok(matched(
            call,
            &pattern,
            &pattern.captures(&text).ok_or_else(|| call.fail("the pattern matches nothing"))?,
        ))
    }),
    function("regexall", 2..=2, |call| {
        let (pattern, text) = (compile(call, &call.text(0)?)?, call.text(1)?);
        call.afford(text.len(), pattern.captures_len())?;
        call.list(pattern.captures_iter(&text).map(|captures| matched(call, &pattern, &captures)))
    }),
    function("replace", 3..=3, replace),
    function("split", 2..=2, split),
    function("startswith", 2..=2, |call| call.boolean(call.text(0)?.starts_with(&*call.text(1)?))),
    function("strcontains", 2..=2, |call| call.boolean(call.text(0)?.contains(&*call.text(1)?))),
    function("strrev", 1..=1, |call| {
        call.string(call.text(0)?.graphemes(true).rev().collect::<String>())
    }),
    function("substr", 3..=3, substr),
    function("title", 1..=1, title),
    function("trim", 2..=2, |call| {
        let cut = call.text(1)?;
        call.string(call.text(0)?.trim_matches(|character| cut.contains(character)))
    }),
    function("trimprefix", 2..=2, |call| {
        let text = call.text(0)?;
        call.string(text.strip_prefix(&*call.text(1)?).unwrap_or(&text))
    }),
    function("trimspace", 1..=1, |call| call.string(call.text(0)?.trim())),
    function("trimsuffix", 2..=2, |call| {
        let text = call.text(0)?;
        call.string(text.strip_suffix(&*call.text(1)?).unwrap_or(&text))
    }),
    function("upper", 1..=1, |call| call.string(call.text(0)?.to_uppercase())),
];

fn join(call: &Call) -> Outcome {
    let mut parts = Vec::new();
    for list in &call.arguments[1..] {
        parts.extend(items(list)?.iter().map(types::text).collect::<Outcome<Vec<_>>>()?);
    }
    let separator = call.text(0)?;
    call.afford_text(parts.len(), separator.len())?;
    call.string(parts.join(&separator))
}

/// The pieces keep the place of the text, which is where a fault in one must be mended.
fn split(call: &Call) -> Outcome {
    let (separator, text, span) = (call.text(0)?, call.text(1)?, &call.arguments[1].span);
    call.afford(text.matches(&*separator).count(), 1)?;
    let pieces = text.split(&*separator).filter(|piece| !separator.is_empty() || !piece.is_empty());
    call.list(pieces.map(|piece| Value::text(piece, span)))
}

fn substr(call: &Call) -> Outcome {
    let (text, offset, length) = (call.text(0)?, call.whole(1)?, call.whole(2)?);
    let start =
        if offset < 0 { (text.graphemes(true).count() as i64 + offset).max(0) } else { offset };
    call.string(
        text.graphemes(true)
            .skip(start as usize)
            .take(usize::try_from(length).unwrap_or(usize::MAX))
            .collect::<String>(),
    )
}

fn title(call: &Call) -> Outcome {
    let mut titled = String::new();
    let mut starts_word = true;
    for character in call.text(0)?.chars() {
        if starts_word {
            titled.extend(character.to_uppercase())
        } else {
            titled.push(character)
        }
        starts_word = if character.is_ascii() {
            !character.is_ascii_alphanumeric() && character != '_'
        } else {
            character.is_whitespace()
        };
    }
    call.string(titled)
}

fn replace(call: &Call) -> Outcome {
    let (text, search, replacement) = (call.text(0)?, call.text(1)?, call.text(2)?);
    let Some(pattern) = search.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        call.afford_text(text.matches(&*search).count(), replacement.len())?;
        return call.string(text.replace(&*search, &replacement));
    };
    let pattern = compile(call, pattern)?;
    call.afford(text.len(), 1)?;
    call.afford_text(text.len() + 1, replacement.len())?;
    call.string(pattern.replace_all(&text, &*replacement))
}

/// regex-lite agrees with Go on `\w`, `\d` and `\b`. What it lacks, such as `\p{L}`, may be valid
/// there.
fn compile(call: &Call, pattern: &str) -> Outcome<Regex> {
    Regex::new(pattern).map_err(|error| {
        Value::unresolved(
            format!("this regular expression is not evaluated: {error}"),
            "use a simpler pattern",
            call.span,
        )
    })
}

/// The match itself, a list of its groups, or a map of its named groups.
fn matched(call: &Call, pattern: &Regex, captures: &Captures) -> Value {
    let span = &call.arguments[1].span;
    let group = |index: usize| {
        captures
            .get(index)
            .map_or_else(|| Value::null(span), |found| Value::text(found.as_str(), span))
    };
    let named = pattern
        .capture_names()
        .enumerate()
        .filter_map(|(index, name)| Some((name?.into(), group(index).into())));
    match named.collect::<crate::base::source::Entries>() {
        named if !named.is_empty() => sorted_map(Flavor::Plain, named, span),
        _ if captures.len() == 1 => group(0),
        _ => Value::list((1..captures.len()).map(group).collect(), span),
    }
}
