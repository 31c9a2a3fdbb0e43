//! One command's words, sorted into flags and the rest.

use crate::base::model::{Naming, Pool, TaintHome};
use crate::base::source::{GAP, ShellCommand, Span, Value};
use crate::formats::Decoder;
use crate::formats::decode::Layout;

/// The words of one command, from its tool on, sorted into flags and the rest.
pub(super) struct Command {
    flags: Vec<(String, Vec<Value>)>,
    pub positional: Vec<Value>,
    pub start: Value,
    /// All of it.
    span: Span,
}

/// How many of the words after a flag belong to it.
#[derive(Clone, Copy)]
pub(super) enum Arity {
    /// One, unless the flag is among the switches that this tells.
    One(fn(&str) -> bool),
    /// All up to the next flag.
    Many,
}

impl Command {
    /// Anything may stand before the tool, as `sudo` or a function of the script does, except a
    /// command that only prints.
    pub fn of(document: &ShellCommand, tools: &[&str], arity: Arity) -> Option<Self> {
        let words = &document.words;
        let name = |word: &Value| {
            word.as_str().map(|text| {
                text.rsplit('/').next().unwrap_or(text).trim_start_matches('@').to_owned()
            })
        };
        if matches!(name(words.first()?).as_deref(), Some("echo" | "printf" | ":")) {
            return None;
        }
        let at = words
            .iter()
            .position(|word| name(word).is_some_and(|name| tools.contains(&name.as_str())))?;
        Some(Self::parse(&words[at], &words[at + 1..], arity, &document.whole))
    }

    /// Flags with no command before them, as `--taints-only` writes them.
    pub fn fragment(document: &ShellCommand, first: &str, arity: Arity) -> Option<Self> {
        let words = &document.words;
        let start = words.first().filter(|word| {
            word.partial_text() == first
                || (first.ends_with('=') && word.partial_text().starts_with(first))
        })?;
        Some(Self::parse(start, words, arity, &document.whole))
    }

    fn parse(start: &Value, words: &[Value], arity: Arity, span: &Span) -> Self {
        let mut command = Self {
            flags: Vec::new(),
            positional: Vec::new(),
            start: start.clone(),
            span: span.clone(),
        };
        let mut is_open = false;
        for word in words {
            let text = word.partial_text();
            if text.starts_with('-') && text.len() > 1 {
                let (name, value) = name_and_value(&text);
                let value = value.map(|value| word.piece(value));
                is_open = match arity {
                    Arity::One(is_switch) => value.is_none() && !is_switch(name),
                    Arity::Many => true,
                };
                command.flags.push((name.to_owned(), value.into_iter().collect()));
            } else if let Some((_, values)) = command.flags.last_mut().filter(|_| is_open) {
                values.push(word.clone());
                is_open = matches!(arity, Arity::Many);
            } else {
                command.positional.push(word.clone());
            }
        }
        command
    }

    /// Gives short flags their long names.
    pub fn with_aliases(mut self, aliases: &[(&str, &str)]) -> Self {
        for (name, _) in &mut self.flags {
            if let Some((_, long)) = aliases.iter().find(|(short, _)| short == name) {
                *name = (*long).to_owned();
            }
        }
        self
    }

    /// For a tool built on argparse, which takes any start of a flag that no other flag shares.
    pub fn with_abbreviations(mut self, known: &[&str]) -> Self {
        for (name, _) in self.flags.iter_mut().filter(|(name, _)| name.starts_with("--")) {
            let mut candidates = known.iter().filter(|flag| flag.starts_with(name.as_str()));
            if let (Some(only), None) = (candidates.next(), candidates.next()) {
                *name = (*only).to_owned();
            }
        }
        self
    }

    /// The words after the subcommand, if the command has it.
    pub fn after(&self, subcommand: &[&str]) -> Option<&[Value]> {
        let is_it = |window: &[Value]| {
            window.iter().map(Value::as_str).eq(subcommand.iter().map(|word| Some(*word)))
        };
        self.positional
            .windows(subcommand.len())
            .position(is_it)
            .map(|at| &self.positional[at + subcommand.len()..])
    }

    /// The values of the last of these flags.
    pub fn values(&self, names: &[&str]) -> Option<&[Value]> {
        self.flags
            .iter()
            .rfind(|(name, _)| names.contains(&name.as_str()))
            .map(|(_, values)| &values[..])
    }

    pub fn value(&self, names: &[&str]) -> Option<&Value> {
        self.values(names)?.first()
    }

    pub fn has(&self, name: &str) -> bool {
        self.values(&[name]).is_some()
    }

    /// The flags as a map for a [`Layout`] to read. A switch is `true`.
    fn as_map(&self) -> Value {
        let value = |values: &Vec<Value>| match &values[..] {
            [] => Value::text("true", &self.start.span),
            [only] => only.clone(),
            several => Value::list(several.to_vec(), &several[0].span),
        };
        Value::object(
            self.flags.iter().map(|(name, values)| (name.as_str(), value(values))),
            &self.start.span,
        )
    }

    /// Starts a pool from the flags that `layout` names. A name that is not known whole is shown as
    /// it was written.
    pub fn pool(
        &self,
        decoder: &mut Decoder,
        layout: &Layout,
        name: Option<&Value>,
    ) -> (Pool, Value) {
        let flags = self.as_map();
        let mut pool = decoder.pool(&flags, &Layout { taints: "", ..*layout }, "unnamed");
        pool.definition.home = TaintHome::Flag {
            name: layout.taints,
            syntax: layout.syntax,
            command: self.span.clone(),
        };
        if let Some(name) = name {
            let place = &name.known_part().unwrap_or(name).span;
            pool.name = name.as_str().map_or_else(|| as_written(name), str::to_owned);
            pool.naming = if name.as_str().is_some() { Naming::Exact } else { Naming::StandIn };
            (pool.span, pool.name_span) = (place.clone(), place.clone());
        }
        // An unknown word that stands alone, such as `"$@"`, could be any flag.
        let is_loose = |word: &&Value| {
            word.partial_text() == GAP.to_string()
                && !name.is_some_and(|name| std::ptr::eq(*word, name))
        };
        if let Some(loose) =
            self.positional.iter().find(is_loose).filter(|_| !self.has(layout.taints))
        {
            decoder.taints(&mut pool, &loose.with_known_part(None), layout.syntax);
        }
        (pool, flags)
    }
}

/// What to call a thing whose name is not known. If a command gives the name, it goes by the
/// variable that holds it.
pub(super) fn as_written(word: &Value) -> String {
    let place = &word.known_part().unwrap_or(word).span;
    let written = place.text().unwrap_or("unnamed").trim_matches('"');
    if !runs_a_command(written) {
        return written.to_owned();
    }
    if let Some(variable) = variable_set_at(place) {
        return format!("${variable}");
    }
    let program = written.split(' ').next().unwrap_or(written);
    if program == written {
        written.to_owned()
    } else {
        format!("{} ...)", program.replace('`', "$("))
    }
}

pub(super) fn runs_a_command(written: &str) -> bool {
    written.contains("$(") || written.contains('`')
}

/// The `NAME` of the `NAME=...` that stands at the place, or of a `for NAME in` before it.
fn variable_set_at(place: &Span) -> Option<&str> {
    let before = place.source()?.text.get(..place.range()?.start)?.trim_end();
    let name = match before.strip_suffix(" in") {
        Some(start) => start.rsplit(' ').next()?,
        None => place.text()?.split_once('=')?.0,
    };
    let is_a_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_a_name.then_some(name)
}

/// `--name=value`, `-n=value` or `-nvalue`.
fn name_and_value(flag: &str) -> (&str, Option<&str>) {
    match flag.split_at_checked(2) {
        Some((short, rest)) if short != "--" && !rest.is_empty() => {
            (short, Some(rest.strip_prefix('=').unwrap_or(rest)))
        }
        _ => flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))),
    }
}
