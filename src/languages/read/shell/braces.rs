//! Bash's brace expansion: `n{1..3}` and `{a,b}-{x,y}`.

use crate::base::source::limits::{BYTES_PER_VALUE, VALUES};

/// The words that `word` becomes. Their size is added to `work`, and past [`VALUES`] they are left
/// unfinished.
pub(super) fn expand(word: &str, work: &mut usize) -> Vec<String> {
    let (mut done, mut waiting) = (Vec::new(), vec![word.to_owned()]);
    while let Some(word) = waiting.pop() {
        let Some((before, parts, after)) = first_group(&word) else {
            done.push(word);
            continue;
        };
        let first = waiting.len();
        for part in parts {
            *work += 1 + word.len() / BYTES_PER_VALUE;
            if *work > VALUES {
                return done;
            }
            waiting.push([before, &part, after].concat());
        }
        waiting[first..].reverse();
    }
    done
}

type Parts<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// The first pair of braces that holds a list or a range, and the text around it.
fn first_group(word: &str) -> Option<(&str, Parts<'_>, &str)> {
    // For each open brace, its place and those of its own commas.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut first: Option<Vec<usize>> = None;
    for (at, mark) in word.match_indices(['{', ',', '}']) {
        match mark {
            "{" => open.push(vec![at]),
            "," => open.last_mut().into_iter().for_each(|marks| marks.push(at)),
            _ => {
                let Some(mut marks) = open.pop() else { continue };
                let expands = marks.len() > 1 || range(&word[marks[0] + 1..at]).is_some();
                if expands && first.as_ref().is_none_or(|first| marks[0] < first[0]) {
                    marks.push(at);
                    first = Some(marks);
                }
            }
        }
    }
    let marks = first?;
    let (start, end) = (marks[0], marks[marks.len() - 1]);
    let parts = match marks.len() {
        2 => range(&word[start + 1..end])?,
        count => {
            Box::new((1..count).map(move |next| word[marks[next - 1] + 1..marks[next]].to_owned()))
        }
    };
    Some((&word[..start], parts, &word[end + 1..]))
}

/// `1..9`, `09..01`, `a..f`, each perhaps with `..STEP`.
fn range(text: &str) -> Option<Parts<'static>> {
    /// Longer than any range of 32-bit numbers.
    const LONGEST: usize = 40;
    let mut ends = Some(text).filter(|text| text.len() <= LONGEST)?.splitn(3, "..");
    let (from, to) = (ends.next()?, ends.next()?);
    let step = ends.next().map_or(Ok(1), str::parse::<i32>).ok()?.unsigned_abs().max(1);
    let walk = move |from: i64, to: i64| {
        (0..=(to - from).abs())
            .step_by(step as usize)
            .map(move |distance| from + distance * (to - from).signum())
    };
    if let (&[from], &[to]) = (from.as_bytes(), to.as_bytes())
        && from.is_ascii_alphabetic()
        && to.is_ascii_alphabetic()
    {
        return Some(Box::new(
            walk(from.into(), to.into()).map(|letter| char::from(letter as u8).to_string()),
        ));
    }
    let is_padded = [from, to]
        .map(|end| end.trim_start_matches('-'))
        .iter()
        .any(|end| end.len() > 1 && end.starts_with('0'));
    let width = if is_padded { from.len().max(to.len()) } else { 0 };
    let numbers = walk(from.parse::<i32>().ok()?.into(), to.parse::<i32>().ok()?.into());
    Some(Box::new(numbers.map(move |number| format!("{number:0width$}"))))
}

#[cfg(test)]
mod tests {
    /// The right-hand sides are what bash 5.2 echoes.
    #[test]
    fn words_expand_as_in_bash() {
        for (word, words) in [
            ("n{1..3}", "n1 n2 n3"),
            ("n{3..1}", "n3 n2 n1"),
            ("{08..11}", "08 09 10 11"),
            ("{1..03}", "01 02 03"),
            ("{0..2}", "0 1 2"),
            ("{-1..1}", "-1 0 1"),
            ("{1..10..4}", "1 5 9"),
            ("{9..1..-3}", "9 6 3"),
            ("{a..c}", "a b c"),
            ("{a,b}-{x,y}", "a-x a-y b-x b-y"),
            ("{a,{b,c}}d", "ad bd cd"),
            ("{a}", "{a}"),
            ("{}", "{}"),
            ("a{,b}", "a ab"),
            ("{1..x}", "{1..x}"),
            ("{x{1,2}}", "{x1} {x2}"),
            ("{a,b", "{a,b"),
            ("x}{1..2}", "x}1 x}2"),
        ] {
            assert_eq!(super::expand(word, &mut 0).join(" "), words);
        }
    }
}
