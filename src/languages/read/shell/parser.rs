//! Builds commands from tokens. It takes Makefiles, PowerShell and manuals too, so a keyword that
//! is out of place is passed over.

use std::collections::VecDeque;

use super::lexer::{Lexer, Token};
use super::syntax::{Command, Fault, Piece, Statement, Word};
use crate::base::source::limits::NESTING;

const CASE_ENDS: [&str; 4] = [";;", ";&", ";;&", "esac"];

pub(super) fn parse(lexer: Lexer) -> Result<Vec<Command>, Fault> {
    let depth = lexer.depth;
    if depth > NESTING {
        return Err(Fault::TooDeep);
    }
    let tokens = lexer.tokens()?;
    let has =
        |mark: &str| tokens.iter().any(|token| matches!(token, Token::Mark(own) if *own == mark));
    let is_sh = has("then") || has("do") || has("esac");
    Parser { tokens: tokens.into(), awaited: Vec::new(), depth, is_sh }.list(&[])
}

struct Parser {
    tokens: VecDeque<Token>,
    /// The marks that would end each open construct.
    awaited: Vec<&'static [&'static str]>,
    depth: usize,
    /// In other languages `if` and `for` have no closing keyword.
    is_sh: bool,
}

impl Parser {
    fn mark(&self) -> Option<&'static str> {
        match self.tokens.front() {
            Some(Token::Mark(mark)) => Some(mark),
            _ => None,
        }
    }

    fn take(&mut self, marks: &[&str]) -> Option<&'static str> {
        let mark = self.mark().filter(|mark| marks.contains(mark))?;
        self.tokens.pop_front();
        Some(mark)
    }

    fn take_statement(&mut self) -> Statement {
        match self.tokens.pop_front() {
            Some(Token::Simple(statement)) => statement,
            other => {
                other.into_iter().for_each(|token| self.tokens.push_front(token));
                Statement::default()
            }
        }
    }

    fn is_at_an_end(&self) -> bool {
        let is_awaited = |mark: &str| self.awaited.iter().any(|ends| ends.contains(&mark));
        self.tokens.is_empty() || self.mark().is_some_and(is_awaited)
    }

    /// The commands up to one of `ends`, which is left in place.
    fn list(&mut self, ends: &'static [&'static str]) -> Result<Vec<Command>, Fault> {
        if self.depth + self.awaited.len() > NESTING {
            return Err(Fault::TooDeep);
        }
        self.awaited.push(ends);
        let mut commands = Vec::new();
        while !self.is_at_an_end() {
            if self.take(&["\n", ";"]).is_some() {
                continue;
            }
            let chain = self.chain()?;
            commands.push(if self.take(&["&"]).is_some() {
                Command::Apart(vec![chain])
            } else {
                chain
            });
        }
        self.awaited.pop();
        Ok(commands)
    }

    fn closed_list(&mut self, ends: &'static [&'static str]) -> Result<Vec<Command>, Fault> {
        let commands = self.list(ends)?;
        self.take(ends);
        Ok(commands)
    }

    /// In `a && b && c`, `c` runs only after `b`. In `a || b && c`, it may run without.
    fn chain(&mut self) -> Result<Command, Fault> {
        let mut parts = vec![self.pipeline()?];
        let mut previous = None;
        while let Some(link) = self.take(&["&&", "||"]) {
            while self.take(&["\n"]).is_some() {}
            let next = self.pipeline()?;
            let is_sure =
                link == "&&" && previous.is_none() && parts.last().is_some_and(cannot_fail);
            match parts.last_mut() {
                _ if is_sure => parts.push(next),
                Some(Command::Maybe(run)) if previous == Some(link) => run.push(next),
                _ => parts.push(Command::Maybe(vec![next])),
            }
            if !is_sure {
                previous = Some(link);
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Command::Sequence(parts) })
    }

    fn pipeline(&mut self) -> Result<Command, Fault> {
        let mut parts = vec![self.command()?];
        while self.take(&["|", "|&"]).is_some() {
            while self.take(&["\n"]).is_some() {}
            parts.push(self.command()?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        Ok(Command::Sequence(parts.into_iter().map(|part| Command::Apart(vec![part])).collect()))
    }

    fn command(&mut self) -> Result<Command, Fault> {
        let token = if self.is_at_an_end() { None } else { self.tokens.pop_front() };
        Ok(match token {
            Some(Token::Simple(statement))
                if statement.words.len() == 1 && self.take_empty_parentheses() =>
            {
                self.function(&statement)?
            }
            Some(Token::Simple(statement)) => Command::Simple(statement),
            Some(Token::Arithmetic(range)) => Command::Arithmetic(range),
            Some(Token::Mark("(")) => Command::Apart(self.closed_list(&[")"])?),
            Some(Token::Mark("{")) => Command::Sequence(self.closed_list(&["}"])?),
            Some(Token::Mark("function")) => {
                let name = self.take_statement();
                self.take_empty_parentheses();
                self.function(&name)?
            }
            Some(Token::Mark("ifeq" | "ifneq" | "ifdef" | "ifndef")) => {
                self.branches(Vec::new(), &["else", "endif"])?
            }
            Some(Token::Mark("if")) if self.is_sh => {
                let condition = self.closed_list(&["then"])?;
                self.branches(condition, &["elif", "else", "fi"])?
            }
            Some(Token::Mark("case")) if self.is_sh => self.case()?,
            Some(Token::Mark("while" | "until")) if self.is_sh => {
                Command::Repeated(self.loop_body()?)
            }
            Some(Token::Mark(keyword @ ("for" | "select"))) if self.is_sh => {
                self.for_loop(keyword)?
            }
            _ => Command::Sequence(Vec::new()),
        })
    }

    fn take_empty_parentheses(&mut self) -> bool {
        let is_there =
            self.mark() == Some("(") && matches!(self.tokens.get(1), Some(Token::Mark(")")));
        if is_there {
            self.tokens.drain(..2);
        }
        is_there
    }

    fn function(&mut self, head: &Statement) -> Result<Command, Fault> {
        while self.take(&["\n"]).is_some() {}
        let name = head.words.first().and_then(Word::literal).unwrap_or_default().to_owned();
        let has_a_body = matches!(self.mark(), Some("{" | "(" | "if" | "for" | "while" | "case"));
        let body = if has_a_body { self.command()? } else { Command::Sequence(Vec::new()) };
        Ok(Command::Function { name, body: Box::new(body) })
    }

    /// The last of `ends` closes the construct, and the others start another branch.
    fn branches(
        &mut self,
        mut commands: Vec<Command>,
        ends: &'static [&'static str],
    ) -> Result<Command, Fault> {
        loop {
            commands.push(Command::Maybe(self.list(ends)?));
            match self.take(ends) {
                Some("elif") => commands.push(Command::Maybe(self.closed_list(&["then"])?)),
                Some("else") => {}
                _ => return Ok(Command::Sequence(commands)),
            }
        }
    }

    fn case(&mut self) -> Result<Command, Fault> {
        let mut commands = vec![Command::Simple(self.take_statement())];
        loop {
            // The patterns.
            while !matches!(self.mark(), Some(")" | "esac")) && self.tokens.pop_front().is_some() {}
            if self.take(&[")", "esac"]) != Some(")") {
                break;
            }
            commands.push(Command::Maybe(self.list(&CASE_ENDS)?));
            if matches!(self.take(&CASE_ENDS), None | Some("esac")) {
                break;
            }
        }
        Ok(Command::Sequence(commands))
    }

    /// What stands before `do`, and then what may follow it.
    fn loop_body(&mut self) -> Result<Vec<Command>, Fault> {
        let mut commands = self.closed_list(&["do"])?;
        commands.push(Command::Maybe(self.closed_list(&["done"])?));
        Ok(commands)
    }

    fn for_loop(&mut self, keyword: &str) -> Result<Command, Fault> {
        let mut head = self.take_statement().words;
        let Some(variable) = head.first().and_then(Word::literal).map(str::to_owned) else {
            return Ok(Command::Repeated(self.loop_body()?));
        };
        self.closed_list(&["do"])?;
        let mut body = self.closed_list(&["done"])?;
        if keyword == "for" && head.get(1).and_then(Word::literal) == Some("in") {
            return Ok(Command::For { variable, items: head.split_off(2), body });
        }
        // Its items come from the arguments or from the user, which is as good as reading them.
        let words = vec![Word::plain("read", head[0].range.clone()), head.swap_remove(0)];
        body.insert(0, Command::Simple(Statement { words, comment: None }));
        Ok(Command::Repeated(body))
    }
}

/// It only sets variables, with no command in their values.
fn cannot_fail(command: &Command) -> bool {
    let Command::Simple(statement) = command else { return false };
    let runs_nothing =
        |word: &Word| !word.pieces.iter().any(|piece| matches!(piece, Piece::Substitution(..)));
    statement.words.iter().all(|word| {
        (word.assigned().is_some() || word.literal() == Some("export")) && runs_nothing(word)
    })
}
