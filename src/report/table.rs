//! Columns of text, and lines that fit.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::shown::printable;

/// No line of a report is longer.
pub(crate) const LONGEST_LINE: usize = 200;
const NARROWEST_COLUMN: usize = 8;
const ROOM_FOR_NAMES: usize = 26;
const GUTTER: usize = 2;

pub(crate) fn render(rows: &[Vec<String>]) -> String {
    render_within(rows, LONGEST_LINE)
}

/// The first column gives way, then the widest ones, and their cells go on in the next line.
pub(crate) fn render_within(rows: &[Vec<String>], most: usize) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or_default();
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| width(&printable(cell)))
            .max()
            .unwrap_or_default()
    };
    let mut widths: Vec<usize> = (0..columns).map(|column| widest(column).min(most)).collect();
    let excess = |widths: &[usize]| {
        (widths.iter().sum::<usize>() + GUTTER * columns.saturating_sub(1)).saturating_sub(most)
    };
    if widths.first().is_some_and(|names| *names > ROOM_FOR_NAMES) {
        widths[0] = widths[0].saturating_sub(excess(&widths)).max(ROOM_FOR_NAMES);
    }
    while excess(&widths) > 0
        && let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > NARROWEST_COLUMN)
    {
        *widest -= 1;
    }
    let mut text = String::new();
    for row in rows {
        let cells: Vec<Vec<String>> =
            row.iter().zip(&widths).map(|(cell, most)| pieces(&printable(cell), *most)).collect();
        for index in 0..cells.iter().map(Vec::len).max().unwrap_or_default() {
            let mut line = String::new();
            for (cell, most) in cells.iter().zip(&widths) {
                let piece = cell.get(index).map_or("", String::as_str);
                line.extend([piece, &" ".repeat((most + GUTTER).saturating_sub(width(piece)))]);
            }
            text.extend([line.trim_end(), "\n"]);
        }
    }
    text
}

/// The text with each line that is too long broken, and its rest indented.
pub(crate) fn wrapped(text: &str) -> String {
    const INDENT: &str = "\n    ";
    let fitted = |line: &str| {
        let is_too_long = line.len() > LONGEST_LINE && width(line) > LONGEST_LINE;
        if is_too_long {
            pieces(line, LONGEST_LINE - INDENT.len()).join(INDENT) + "\n"
        } else {
            format!("{line}\n")
        }
    };
    text.lines().map(fitted).collect()
}

/// In a terminal's columns. What only sets colours takes none.
pub(super) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Where to break a word so that its start takes at most `most` columns, if it takes more.
fn break_in(word: &str, most: usize) -> Option<usize> {
    let mut taken = 0;
    for (at, character) in word.grapheme_indices(true) {
        taken += character.width();
        if taken > most && at > 0 {
            return Some(at);
        }
    }
    None
}

/// Breaks at spaces, and within a word only if that is too long by itself.
fn pieces(text: &str, most: usize) -> Vec<String> {
    let (mut done, mut line) = (Vec::new(), String::new());
    for mut word in text.split_inclusive(' ') {
        if !line.is_empty() && width(&line) + width(word.trim_end()) > most {
            done.push(std::mem::take(&mut line).trim_end().to_owned());
        }
        while width(word.trim_end()) > most
            && let Some(end) = break_in(word.trim_end(), most)
        {
            done.push(word[..end].to_owned());
            word = &word[end..];
        }
        line.push_str(word);
    }
    done.push(line.trim_end().to_owned());
    done
}
