//! The margin of a `<<-` heredoc: the least indentation among its lines, once `~` has done its work.

use super::Piece;

pub(super) fn remove(pieces: &mut [Piece]) {
    let mut margin = usize::MAX;
    each_line(pieces, &mut true, &mut |line| {
        margin = margin.min(line.chars().take_while(|c| c.is_whitespace()).count());
        0
    });
    each_line(pieces, &mut true, &mut |line| line.chars().take(margin).map(char::len_utf8).sum());
}

/// `visit` gets the text that starts each line but the blank ones, and says how many bytes to drop.
/// A line that starts with a tag starts with no text.
fn each_line(pieces: &mut [Piece], is_at_start: &mut bool, visit: &mut impl FnMut(&str) -> usize) {
    for piece in pieces {
        match piece {
            Piece::Text(text) => {
                let mut kept = String::new();
                for line in text.split_inclusive('\n') {
                    let is_blank = line.trim().is_empty() && line.ends_with('\n');
                    kept.push_str(&line[if *is_at_start && !is_blank { visit(line) } else { 0 }..]);
                    *is_at_start = line.ends_with('\n');
                }
                *text = kept;
            }
            Piece::Value(_) => tag(is_at_start, visit),
            Piece::If(_, then, otherwise) => {
                for branch in [then, otherwise] {
                    tag(is_at_start, visit);
                    each_line(branch, is_at_start, visit);
                }
                tag(is_at_start, visit);
            }
            Piece::For(_, body) => {
                tag(is_at_start, visit);
                each_line(body, is_at_start, visit);
                tag(is_at_start, visit);
            }
        }
    }
}

fn tag(is_at_start: &mut bool, visit: &mut impl FnMut(&str) -> usize) {
    if std::mem::take(is_at_start) {
        visit("");
    }
}
