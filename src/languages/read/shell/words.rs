//! Splits a word into text, variables and substitutions.

use super::lexer::Lexer;
use super::parser;
use super::syntax::{Fault, Piece, Reference, Word, is_in_a_name, is_name, variable_of};

impl Lexer<'_> {
    pub fn word(&mut self, may_be_array: bool) -> Result<Word, Fault> {
        let mut word = Word { range: self.at..self.at, ..Word::default() };
        while let Some(character) = self.rest().chars().next() {
            let start = self.at;
            if let Some(length) = self.placeholder() {
                self.at += length;
                word.pieces.push(Piece::Opaque(start..self.at));
                continue;
            }
            match character {
                '\\' if self.continuation().is_some() => {
                    self.at += self.continuation().unwrap_or(1)
                }
                '(' if may_be_array && word.literal().is_some_and(|text| text.ends_with('=')) => {
                    word.elements = Some(self.elements()?)
                }
                ' ' | '\t' | '\r' | '\n' | '\u{a0}' | ';' | '&' | '|' | '(' | ')' | '<' | '>' => {
                    break;
                }
                _ if self.continuation().is_some() || self.is_at_a_broken_continuation() => break,
                '\\' => {
                    self.at += 1;
                    word.push(&self.next().map(String::from).unwrap_or_default(), true);
                }
                '\'' => {
                    let length = self.rest()[1..].find('\'').ok_or(Fault::Unclosed(start))?;
                    word.push(&self.rest()[1..=length], true);
                    self.at += length + 2;
                }
                '$' if self.rest().starts_with("$'") => {
                    self.dollar_quoted(&mut word).ok_or(Fault::Unclosed(start))?
                }
                '"' => self.double_quoted(&mut word)?,
                _ => self.piece(&mut word, false)?,
            }
        }
        word.range.end = self.at;
        Ok(word)
    }

    fn double_quoted(&mut self, word: &mut Word) -> Result<(), Fault> {
        let start = self.at;
        self.at += 1;
        if self.rest().starts_with('"') {
            word.push("", true);
        }
        while !self.rest().starts_with('"') {
            if self.rest().is_empty() {
                return Err(Fault::Unclosed(start));
            }
            self.quoted_piece(word)?;
        }
        self.at += 1;
        Ok(())
    }

    /// `$'...'`. With an escape other than `\n` and `\t`, it is left unknown: no valid taint needs one.
    fn dollar_quoted(&mut self, word: &mut Word) -> Option<()> {
        let start = self.at;
        self.at += 2;
        loop {
            match self.next()? {
                '\'' => break,
                '\\' => {
                    self.next()?;
                }
                _ => {}
            }
        }
        let text = self.text[start + 2..self.at - 1].replace("\\n", "\n").replace("\\t", "\t");
        if text.contains('\\') {
            word.pieces.push(Piece::Opaque(start..self.at));
        } else {
            word.push(&text, true);
        }
        Some(())
    }

    fn elements(&mut self) -> Result<Vec<Word>, Fault> {
        let (start, mut elements) = (self.at, Vec::new());
        self.at += 1;
        loop {
            match self.skip_blanks().ok_or(Fault::Unclosed(start))? {
                ')' => break,
                '#' => {
                    self.take_line();
                }
                '\n' | ';' | '&' | '|' | '(' | '>' => self.at += 1,
                '<' if self.placeholder().is_none() => self.at += 1,
                _ => elements.push(self.word(false)?),
            }
        }
        self.at += 1;
        Ok(elements)
    }

    pub fn quoted_piece(&mut self, word: &mut Word) -> Result<(), Fault> {
        match self.rest().strip_prefix('\\').and_then(|rest| rest.chars().next()) {
            Some('\n' | '\r') => self.at += self.continuation().unwrap_or(1),
            Some(escaped @ ('"' | '\\' | '$' | '`')) => {
                self.at += 2;
                word.push(&escaped.to_string(), true);
            }
            _ => return self.piece(word, true),
        }
        Ok(())
    }

    /// One character, variable or substitution.
    fn piece(&mut self, word: &mut Word, quoted: bool) -> Result<(), Fault> {
        let start = self.at;
        let Some(character) = self.next() else { return Ok(()) };
        let variable = |name: &str| {
            Piece::Variable(Reference {
                name: name.to_owned(),
                fallback: None,
                assigns: false,
                quoted,
            })
        };
        let piece = match (character, self.rest().chars().next()) {
            ('`', _) | ('$', Some('(' | '{')) => match self.bracketed(start, quoted) {
                Ok(piece) => piece,
                Err(fault) => {
                    word.pieces.push(Piece::Opaque(start..self.at));
                    return Err(fault);
                }
            },
            ('$', Some('?' | '$' | '#' | '!' | '-')) => {
                self.at += 1;
                Piece::Opaque(start..self.at)
            }
            ('$', Some('0'..='9' | '@' | '*')) => {
                self.at += 1;
                variable(&self.text[start + 1..self.at])
            }
            ('$', Some(next)) if is_in_a_name(next) => {
                self.at = self.text.len() - self.rest().trim_start_matches(is_in_a_name).len();
                variable(&self.text[start + 1..self.at])
            }
            _ => {
                word.push(&self.text[start..self.at], quoted);
                return Ok(());
            }
        };
        word.pieces.push(piece);
        Ok(())
    }

    /// What starts with a backquote, `$(` or `${` at `start`. Its first character has been taken.
    fn bracketed(&mut self, start: usize, quoted: bool) -> Result<Piece, Fault> {
        let open =
            if self.text[start..].starts_with('`') { '`' } else { self.next().unwrap_or('(') };
        let close = match open {
            '(' => ')',
            '{' => '}',
            same => same,
        };
        let inside = self.at;
        let inner = self.until_closed(open, close).ok_or(Fault::Unclosed(start))?;
        let whole = start..self.at;
        // `$(NAME)` is make's variable. A command in capitals is rare.
        let is_makes =
            open == '(' && is_name(inner) && !inner.contains(|c: char| c.is_ascii_lowercase());
        if open == '{' || is_makes {
            return Ok(reference(inner, quoted).map_or(Piece::Opaque(whole), Piece::Variable));
        }
        if inner.starts_with('(') {
            return Ok(Piece::Opaque(whole));
        }
        match parser::parse(Lexer::new(&self.text[..self.at - 1], inside, self.depth + 1)) {
            Ok(commands) => Ok(Piece::Substitution(whole, commands)),
            // Brackets are counted without regard to quotes, so the inside may be cut short. That
            // must not lose a pool.
            Err(Fault::Unclosed(_)) if !super::names_a_tool(inner) => Ok(Piece::Opaque(whole)),
            Err(fault) => Err(fault),
        }
    }
}

/// The inside of `${...}`, if it is a name with at most an index and a plain fallback.
fn reference(inner: &str, quoted: bool) -> Option<Reference> {
    let (name, fallback, assigns) = match (inner.split_once(":-"), inner.split_once(":=")) {
        (Some((name, text)), _) => (name, Some(text), false),
        (_, Some((name, text))) => (name, Some(text), true),
        _ => (inner, None, false),
    };
    let is_plain = |text: &str| !text.contains(['$', '`', '\\', '"', '\'']);
    let fallback = fallback.map(|text| {
        text.strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
            .filter(|text| quoted || !text.contains(' '))
            .unwrap_or(text)
    });
    let is_known_name = matches!(name, "@" | "*")
        || (is_name(variable_of(name)) && !name.ends_with(['+', ':', '?']));
    (is_known_name && fallback.is_none_or(is_plain)).then(|| Reference {
        name: name.to_owned(),
        fallback: fallback.map(str::to_owned),
        assigns,
        quoted,
    })
}
