//! Splits a script into statements, keywords and operators.

use std::ops::Range;

use super::syntax::{Fault, Piece, Statement, Word};

/// The last five are make's.
const KEYWORDS: [&str; 21] = [
    "if", "then", "elif", "else", "fi", "case", "esac", "for", "select", "while", "until", "do",
    "done", "function", "{", "}", "ifeq", "ifneq", "ifdef", "ifndef", "endif",
];

/// A prompt, and the prefixes that change nothing for us.
const NOISE: [&str; 3] = ["$", "!", "time"];

/// Longest first.
const OPERATORS: [&str; 12] = [";;&", ";;", ";&", "&&", "||", "|&", "|", "&", ";", "\n", "(", ")"];

#[derive(Debug)]
pub(super) enum Token {
    Simple(Statement),
    Arithmetic(Range<usize>),
    /// A keyword or an operator.
    Mark(&'static str),
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    /// How many substitutions are open around it.
    pub depth: usize,
    /// Those that start on the next line.
    heredocs: Vec<Heredoc>,
}

struct Heredoc {
    delimiter: String,
    is_quoted: bool,
}

impl<'a> Lexer<'a> {
    /// Offsets count from the start of `text`.
    pub fn new(text: &'a str, at: usize, depth: usize) -> Self {
        Self { text, at, depth, heredocs: Vec::new() }
    }

    pub fn tokens(mut self) -> Result<Vec<Token>, Fault> {
        let (mut tokens, mut current) = (Vec::new(), Statement::default());
        while let Some(character) = self.skip_blanks() {
            let rest = self.rest();
            if character == '#' {
                let comment = self.take_line()[1..].trim();
                if current.words.is_empty() {
                    current.comment = Some(comment.to_owned());
                }
            } else if rest.starts_with("<<") {
                self.open_heredoc()?;
            } else if rest.starts_with("&>")
                || (matches!(character, '<' | '>') && self.placeholder().is_none())
            {
                self.skip_redirection(&mut current)?;
            } else if rest.starts_with("((") && current.words.is_empty() {
                let start = self.at;
                self.at += 1;
                self.until_closed('(', ')').ok_or(Fault::Unclosed(start))?;
                tokens.push(Token::Arithmetic(start..self.at));
            } else if let Some(operator) =
                OPERATORS.into_iter().find(|operator| rest.starts_with(operator))
            {
                self.at += operator.len();
                if !current.words.is_empty() {
                    tokens.push(Token::Simple(std::mem::take(&mut current)));
                }
                tokens.push(Token::Mark(operator));
                if operator == "\n" {
                    self.heredoc_lines(&mut tokens);
                }
            } else {
                let word = self.word(true)?;
                add_word(word, &mut current, &mut tokens);
            }
        }
        if !current.words.is_empty() {
            tokens.push(Token::Simple(current));
        }
        Ok(tokens)
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.at += character.len_utf8();
        Some(character)
    }

    /// The length of a line continuation here: of sh, PowerShell or cmd.exe.
    pub fn continuation(&self) -> Option<usize> {
        let after = self.rest().strip_prefix(['\\', '`', '^'])?.trim_start_matches('\r');
        after.strip_prefix('\n').map(|next| self.rest().len() - next.len())
    }

    /// With spaces after its mark, a continuation is none, and the command ends with the line.
    pub fn is_at_a_broken_continuation(&self) -> bool {
        let after = self.rest().strip_prefix(['\\', '`', '^']);
        after.is_some_and(|after| {
            after.starts_with([' ', '\t'])
                && after.trim_start_matches([' ', '\t', '\r']).starts_with('\n')
        })
    }

    pub fn skip_blanks(&mut self) -> Option<char> {
        loop {
            self.at =
                self.text.len() - self.rest().trim_start_matches([' ', '\t', '\r', '\u{a0}']).len();
            match self.continuation() {
                Some(length) => self.at += length,
                None if self.is_at_a_broken_continuation() => self.at += 1,
                None => return self.rest().chars().next(),
            }
        }
    }

    pub fn take_line(&mut self) -> &'a str {
        let line = self.rest().split('\n').next().unwrap_or_default();
        self.at += line.len();
        line
    }

    /// The length of `<pool-name>`, as manuals write what the reader must fill in.
    pub fn placeholder(&self) -> Option<usize> {
        let inner = self.rest().strip_prefix('<')?;
        let length = inner.find(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '.'))?;
        (length > 0 && inner[length..].starts_with('>')).then_some(length + 2)
    }

    fn skip_redirection(&mut self, statement: &mut Statement) -> Result<(), Fault> {
        statement
            .words
            .pop_if(|word| word.range.end == self.at && matches!(word.literal(), Some("1" | "2")));
        self.at = self.text.len() - self.rest().trim_start_matches(['>', '<', '&']).len();
        self.skip_blanks();
        self.word(false).map(drop)
    }

    fn open_heredoc(&mut self) -> Result<(), Fault> {
        let is_here_string = self.rest().starts_with("<<<");
        self.at = self.text.len() - self.rest().trim_start_matches(['<', '-', ' ']).len();
        let word = self.word(false)?;
        if !is_here_string && let [Piece::Text { text, quoted }] = &word.pieces[..] {
            self.heredocs.push(Heredoc { delimiter: text.clone(), is_quoted: *quoted });
        }
        Ok(())
    }

    /// A here-document is data. Each line becomes the one argument of a command that does nothing.
    fn heredoc_lines(&mut self, tokens: &mut Vec<Token>) {
        for heredoc in std::mem::take(&mut self.heredocs) {
            while !self.rest().is_empty() {
                let (start, line) = (self.at, self.take_line());
                self.next();
                if line.trim() == heredoc.delimiter {
                    break;
                }
                let range = start..start + line.len();
                let mut inner = Lexer::new(&self.text[..range.end], start, self.depth);
                let mut word = Word { range: range.clone(), ..Word::default() };
                while !inner.rest().is_empty() && inner.quoted_piece(&mut word).is_ok() {}
                if heredoc.is_quoted {
                    // Whatever runs the text later fills these in.
                    for piece in
                        word.pieces.iter_mut().filter(|piece| !matches!(piece, Piece::Text { .. }))
                    {
                        *piece = Piece::Opaque(range.clone());
                    }
                }
                let words = vec![Word::plain(":", start..start), word];
                tokens
                    .extend([Token::Simple(Statement { words, comment: None }), Token::Mark("\n")]);
            }
        }
    }

    /// The text up to the matching `close`, if there is one.
    pub fn until_closed(&mut self, open: char, close: char) -> Option<&'a str> {
        let (start, mut depth) = (self.at, 1);
        while let Some(character) = self.next() {
            depth += i32::from(character == open && open != close) - i32::from(character == close);
            if depth == 0 {
                return Some(&self.text[start..self.at - 1]);
            }
        }
        None
    }
}

fn add_word(word: Word, current: &mut Statement, tokens: &mut Vec<Token>) {
    let head = word.literal().filter(|_| current.words.is_empty()).unwrap_or_default();
    if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| *keyword == head) {
        return tokens.push(Token::Mark(keyword));
    }
    if NOISE.contains(&head) {
        return;
    }
    current.words.push(word);
    // `function NAME` and `case WORD in` need no separator after them.
    if matches!(
        (tokens.last(), current.words.len()),
        (Some(Token::Mark("function")), 1) | (Some(Token::Mark("case")), 2)
    ) {
        tokens.push(Token::Simple(std::mem::take(current)));
    }
}
