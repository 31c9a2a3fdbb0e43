//! A script, reduced to what decides the values of its variables.

use std::ops::Range;

#[derive(Debug)]
pub(super) enum Command {
    Simple(Statement),
    /// `((...))`
    Arithmetic(Range<usize>),
    Sequence(Vec<Command>),
    /// It may or may not run: a branch, or what follows `&&`.
    Maybe(Vec<Command>),
    /// What it sets is lost afterwards: a subshell, or a part of a pipeline.
    Apart(Vec<Command>),
    /// It runs any number of times.
    Repeated(Vec<Command>),
    For {
        variable: String,
        items: Vec<Word>,
        body: Vec<Command>,
    },
    Function {
        name: String,
        body: Box<Command>,
    },
}

#[derive(Debug, Default)]
pub(super) struct Statement {
    pub words: Vec<Word>,
    /// The comment on the line above.
    pub comment: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Word {
    pub pieces: Vec<Piece>,
    pub range: Range<usize>,
    /// For `NAME=(a b)`, the words in the parentheses.
    pub elements: Option<Vec<Word>>,
}

#[derive(Debug)]
pub(super) enum Piece {
    Text {
        text: String,
        quoted: bool,
    },
    Variable(Reference),
    /// `$(...)` or backquotes, with the commands inside.
    Substitution(Range<usize>, Vec<Command>),
    /// Only a running shell, or the reader of a manual, knows it: `${x%y}`, `$((1+1))`, `<name>`.
    Opaque(Range<usize>),
}

#[derive(Debug)]
pub(super) struct Reference {
    /// With its index, if it has one.
    pub name: String,
    /// What follows `:-` or `:=`.
    pub fallback: Option<String>,
    /// `:=` also sets the variable.
    pub assigns: bool,
    pub quoted: bool,
}

impl Statement {
    pub fn range(&self) -> Range<usize> {
        let ends = self.words.first().zip(self.words.last());
        ends.map_or(0..0, |(first, last)| first.range.start..last.range.end)
    }
}

impl Word {
    pub fn plain(text: &str, range: Range<usize>) -> Self {
        Self {
            pieces: vec![Piece::Text { text: text.to_owned(), quoted: false }],
            range,
            elements: None,
        }
    }

    /// Its text, if that is all that it has, with no quotes.
    pub fn literal(&self) -> Option<&str> {
        match &self.pieces[..] {
            [Piece::Text { text, quoted: false }] => Some(text),
            _ => None,
        }
    }

    pub fn push(&mut self, more: &str, is_quoted: bool) {
        match self.pieces.last_mut() {
            Some(Piece::Text { text, quoted }) if *quoted == is_quoted => text.push_str(more),
            _ => self.pieces.push(Piece::Text { text: more.to_owned(), quoted: is_quoted }),
        }
    }

    /// What stands before the `=` of an assignment: `NAME`, `NAME+` or `NAME[1]`, or make's `NAME:`.
    pub fn assigned(&self) -> Option<&str> {
        let Piece::Text { text, quoted: false } = self.pieces.first()? else { return None };
        let target = text.split_once('=')?.0;
        is_name(variable_of(target)).then_some(target)
    }
}

/// `NAME`, of the target of an assignment.
pub(super) fn variable_of(target: &str) -> &str {
    let target = target.trim_end_matches(['+', ':', '?']);
    target.split_once('[').filter(|_| target.ends_with(']')).map_or(target, |(name, _)| name)
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_in_a_name)
}

pub(super) fn is_in_a_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Why a script cannot be taken apart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    /// The offset of a quote or bracket that is never closed.
    Unclosed(usize),
    TooDeep,
}
