//! Kubernetes' rules for the keys and values of taints and labels.

use crate::base::findings::wording::quote;

pub(crate) const NAME_LENGTH: usize = 63;
pub(crate) const PREFIX_LENGTH: usize = 253;

/// On failure, says what is wrong, as the rest of a sentence about the key.
pub(crate) fn check_key(key: &str) -> Result<(), String> {
    match key.split_once('/') {
        None if key.is_empty() => Err("is empty".to_owned()),
        None => check_name(key),
        Some((_, name)) if name.contains('/') => Err("has more than one `/`".to_owned()),
        Some(("", _)) => Err("has nothing before its `/`".to_owned()),
        Some((_, "")) => Err("has nothing after its `/`".to_owned()),
        Some((prefix, name)) => {
            check_dns_name(prefix).map_err(|fault| format!("has a prefix that {fault}"))?;
            check_name(name).map_err(|fault| format!("has a name after its `/` that {fault}"))
        }
    }
}

pub(crate) fn check_value(value: &str) -> Result<(), String> {
    if value.is_empty() { Ok(()) } else { check_name(value) }
}

fn check_name(name: &str) -> Result<(), String> {
    check_characters(name, NAME_LENGTH, |c| {
        c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
    })?;
    if has_alphanumeric_ends(name) {
        Ok(())
    } else {
        Err("does not start and end with a letter or digit".to_owned())
    }
}

fn check_dns_name(name: &str) -> Result<(), String> {
    check_characters(name, PREFIX_LENGTH, |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '.'))?;
    if name.split('.').all(has_alphanumeric_ends) {
        Ok(())
    } else {
        Err("is not a DNS name: each part between dots starts and ends with a letter or digit"
            .to_owned())
    }
}

fn check_characters(
    text: &str,
    longest: usize,
    allowed: impl Fn(char) -> bool,
) -> Result<(), String> {
    match text.chars().find(|&character| !allowed(character)) {
        Some(' ') => Err("holds a space".to_owned()),
        Some('\u{a0}') => Err("holds a non-breaking space".to_owned()),
        Some('‘' | '’' | '“' | '”') => Err("holds a typographic quote".to_owned()),
        Some(capital @ 'A'..='Z') => Err(format!("holds the capital letter `{capital}`")),
        Some(other) => Err(format!("holds the character {}", quote(other))),
        None if text.len() > longest => {
            Err(format!("has {} characters, and {longest} is the most", text.len()))
        }
        None => Ok(()),
    }
}

fn has_alphanumeric_ends(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

/// A valid value close to `text`, to offer in a hint. Nothing is ever rewritten unasked.
pub(crate) fn suggest_value(text: &str) -> Option<String> {
    let kept = |c: char| if c.is_ascii_alphanumeric() || matches!(c, '_' | '.') { c } else { '-' };
    let mended: String =
        text.trim_matches(|c: char| !c.is_alphanumeric()).chars().map(kept).collect();
    check_name(&mended).is_ok().then_some(mended)
}

pub(crate) fn suggest_key(text: &str) -> Option<String> {
    let mended = match text.trim().split_once('/') {
        Some((prefix, name)) => {
            format!("{}/{}", prefix.to_ascii_lowercase().replace('_', "-"), suggest_value(name)?)
        }
        None => suggest_value(text)?,
    };
    check_key(&mended).is_ok().then_some(mended)
}

/// Whether the key's prefix is `domain` or lies under it.
pub(crate) fn is_under(key: &str, domain: &str) -> bool {
    let below = key.split_once('/').and_then(|(prefix, _)| prefix.strip_suffix(domain));
    below.is_some_and(|below| below.is_empty() || below.ends_with('.'))
}

/// Matches `text` against a pattern in which `*` stands for any run of characters.
pub(crate) fn matches_glob(pattern: &str, text: &str) -> bool {
    // Most patterns in a list fail at their first letter.
    if !pattern.starts_with('*') && pattern.bytes().next() != text.bytes().next() {
        return false;
    }
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = tail.rsplit_once('*').unwrap_or(("", tail));
    let between = text.strip_prefix(head).and_then(|rest| rest.strip_suffix(end));
    between.is_some_and(|between| {
        middle.split('*').try_fold(between, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    })
}

pub(crate) fn matches_any(patterns: &[String], text: &str) -> bool {
    patterns.iter().any(|pattern| matches_glob(pattern, text))
}
