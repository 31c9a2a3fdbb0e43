//! Small pieces of English for messages.

use std::fmt::Display;

const LONGEST_QUOTE: usize = 100;
const LONGEST_LIST: usize = 6;

/// The user's text in backticks, shortened, with invisible characters made visible.
pub(crate) fn quote(text: impl Display) -> String {
    let text = text.to_string();
    let mut shown = String::new();
    for character in text.chars().take(LONGEST_QUOTE) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    let more = if text.chars().nth(LONGEST_QUOTE).is_some() { "..." } else { "" };
    format!("`{shown}{more}`")
}

/// `1 pool`, `2 pools`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `the taint a keeps`, but `the taints a and b keep`. No other cause is a plural.
pub(crate) fn verb_after(cause: &str, verb: &str) -> String {
    format!("{verb}{}", if cause.starts_with("the taints ") { "" } else { "s" })
}

/// `a`, `a and b`, `a, b, c and 9 more`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > LONGEST_LIST {
        let more = items.split_off(LONGEST_LIST - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn quoted_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items.into_iter().map(quote))
}

/// What a message says of the input, less its prose: each quoted text, and each word that is no
/// plain English, such as a taint, a path or a number.
pub(crate) fn values_in(message: &str) -> Vec<String> {
    let mut values = Vec::new();
    for (index, piece) in message.split('`').enumerate() {
        if index % 2 == 1 {
            values.push(piece.to_owned());
        } else {
            let words =
                piece.split(' ').map(|word| word.trim_matches([',', '.', ';', ':', '(', ')']));
            values.extend(words.filter(|word| !is_prose(word)).map(str::to_owned));
        }
    }
    values.sort();
    values
}

fn is_prose(word: &str) -> bool {
    word.chars().all(|character| character.is_ascii_lowercase() || character == '\'')
}

/// Lowercase letters and digits only, so that `node_taints` and `nodeTaints` compare equal.
pub(crate) fn squash(text: &str) -> String {
    text.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|character| character.to_ascii_lowercase())
        .collect()
}

/// Whether [`squash`] of the text ends in one of `endings`.
pub(crate) fn ends_with_any(text: &str, endings: &[&str]) -> bool {
    let backwards =
        text.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    endings.iter().any(|ending| backwards.clone().take(ending.len()).eq(ending.bytes().rev()))
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let outline = Outline::of(typed);
    let allowed = (outline.length / 4).clamp(1, 3);
    let comparable = candidates
        .into_iter()
        .filter(|candidate| outline.least_distance(&Outline::of(candidate)) <= allowed);
    let distances = comparable
        .map(|candidate| (strsim::osa_distance(&squash(typed), &squash(candidate)), candidate));
    distances
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, best)| best)
}

/// Enough of a word to rule out most others cheaply. Every key of every values file is compared.
struct Outline {
    length: usize,
    /// A bit for each letter or digit that it has.
    letters: u64,
}

impl Outline {
    fn of(word: &str) -> Self {
        let digits = word.bytes().filter_map(|byte| char::from(byte).to_digit(36));
        let (length, letters) =
            digits.fold((0, 0), |(length, letters), digit| (length + 1, letters | 1 << digit));
        Self { length, letters }
    }

    /// One edit brings in at most one letter that the other word lacks.
    fn least_distance(&self, other: &Self) -> usize {
        let foreign = (self.letters & !other.letters)
            .count_ones()
            .max((other.letters & !self.letters).count_ones());
        self.length.abs_diff(other.length).max(foreign as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::values_in;

    #[test]
    fn rewording_a_message_leaves_its_values() {
        let one = values_in("the pool `a b` lacks a tag for k=v:NoSchedule, and has 3 others");
        let other = values_in("k=v:NoSchedule isn't among the 3 tags (of `a b`).");
        assert_eq!(one, ["3", "a b", "k=v:NoSchedule"]);
        assert_eq!(one, other);
    }
}
