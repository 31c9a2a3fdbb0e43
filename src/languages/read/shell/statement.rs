//! One simple command: its assignments, and the built-in commands that set variables.

use super::expand::joined;
use super::run::Shell;
use super::syntax::{Statement, Word, is_in_a_name, is_name, variable_of};
use super::variables::ARGUMENTS;
use crate::base::source::{Span, Value};

const DECLARERS: [&str; 5] = ["export", "local", "readonly", "declare", "typeset"];

impl<'a> Shell<'a> {
    pub fn statement(&mut self, statement: &'a Statement) {
        let words = &statement.words[..];
        let declarer =
            words.first().and_then(Word::literal).filter(|name| DECLARERS.contains(name));
        if let [name, operator, values @ ..] = &words[usize::from(declarer.is_some())..]
            && let (Some(name), Some(operator @ ("=" | ":=" | "?=" | "+="))) =
                (name.literal(), operator.literal())
            && is_name(name)
        {
            return self.assign_as_make(name, operator, values);
        }
        if let Some(declarer) = declarer {
            let written = self.declare(declarer, &words[1..]);
            return self.emit(written, statement);
        }
        let (assignments, rest) =
            words.split_at(words.iter().take_while(|word| word.assigned().is_some()).count());
        if rest.is_empty() {
            // The kubelet's flags are often written in no other place than a variable.
            let written = assignments.iter().map(|word| self.assign(word, false)).collect();
            return self.emit(written, statement);
        }
        let takes_positions =
            rest[0].literal().is_none_or(|name| name == "set" || self.has_function(name));
        let arguments = if takes_positions {
            self.expand_list(rest)
        } else {
            rest.iter().flat_map(|word| self.expand(word)).collect()
        };
        let prefix: Vec<Value> = assignments.iter().map(|word| self.expand_whole(word)).collect();
        let environment = assignments.iter().zip(&prefix).filter_map(|(word, whole)| {
            let target = word.assigned()?;
            Some((variable_of(target).to_owned(), value_after(target, whole)))
        });
        let Some((name, operands)) = arguments.split_first() else { return };
        match name.as_str() {
            Some(function) if self.call(function, operands, environment.collect()) => return,
            Some("builtin" | "command") if !operands.is_empty() => {
                self.built_in(&operands[0], &operands[1..])
            }
            Some(_) => self.built_in(name, operands),
            None => self.doubt_what_functions_set(),
        }
        self.emit([prefix, arguments].concat(), statement);
    }

    fn assign_as_make(&mut self, name: &str, operator: &str, words: &'a [Word]) {
        let old = self.variables.get(name);
        if operator == "?=" && old.is_some() {
            return;
        }
        let mut values =
            if operator == "+=" { old.unwrap_or_default().to_vec() } else { Vec::new() };
        values.extend(words.iter().flat_map(|word| self.expand(word)));
        self.variables.set(name, Some([joined(&values, &Span::default())].into()));
    }

    /// Gives the expanded `NAME=value`.
    fn assign(&mut self, word: &'a Word, is_local: bool) -> Value {
        let whole = self.expand_whole(word);
        self.store(word, &whole, is_local);
        whole
    }

    fn store(&mut self, word: &'a Word, whole: &Value, is_local: bool) {
        let target = word.assigned().unwrap_or_default();
        let name = variable_of(target);
        let elements: Option<Vec<Value>> =
            word.elements.as_ref().map(|words| self.expand_list(words));
        if is_local {
            self.make_local(name, &whole.span);
        }
        let mut values = self.variables.get(name).unwrap_or_default().to_vec();
        let is_keyed = |element: &Value| {
            element.partial_text().starts_with('[') && element.partial_text().contains("]=")
        };
        if target.contains('[') || elements.iter().flatten().any(is_keyed) {
            return self.variables.doubt(name, "is set one element at a time", &whole.span);
        }
        let appends = target.ends_with('+');
        match elements {
            Some(elements) if appends => values.extend(elements),
            Some(elements) => values = elements,
            None => {
                let mut new = value_after(target, whole);
                if let Some(old) = values.first().filter(|_| appends) {
                    let carrier = if old.as_unknown().is_some() { old } else { &new };
                    new = carrier.piece(&(old.partial_text() + &new.partial_text()));
                }
                values.splice(..values.len().min(1), [new]);
            }
        }
        self.work += values.iter().map(Value::weight).sum::<usize>();
        self.variables.set(name, Some(values.into()));
    }

    fn make_local(&mut self, name: &str, place: &Span) {
        let Some(call) = self.calls.last() else { return };
        if call.locals.iter().any(|(known, _)| known == name) {
            return;
        }
        if call.uncertainty != self.uncertainty {
            self.variables.doubt(name, "is local only under a condition", place);
        }
        let hidden = self.variables.get(name);
        self.calls
            .last_mut()
            .into_iter()
            .for_each(|call| call.locals.push((name.to_owned(), hidden.clone())));
        self.variables.set(name, Some([].into()));
    }

    /// Gives the expanded words. All are expanded before any is assigned.
    fn declare(&mut self, declarer: &str, words: &'a [Word]) -> Vec<Value> {
        let flags: String =
            words.iter().filter_map(|word| word.literal()?.strip_prefix('-')).collect();
        let is_local = !matches!(declarer, "export" | "readonly") && !flags.contains('g');
        let expanded: Vec<Value> = words.iter().map(|word| self.expand_whole(word)).collect();
        for (word, whole) in words.iter().zip(&expanded) {
            let name = match (word.assigned(), word.literal()) {
                (Some(target), _) => {
                    self.store(word, whole, is_local);
                    variable_of(target)
                }
                (None, Some(flag)) if flag.starts_with('-') => continue,
                (None, Some(name)) => {
                    if is_local {
                        self.make_local(name, &whole.span);
                    }
                    name
                }
                (None, None) => {
                    self.work += self.variables.doubt_all(&whole.span);
                    continue;
                }
            };
            // These change what later assignments mean. Through a reference, one can reach any variable.
            if flags.contains(['n', 'i', 'u', 'l', 'A']) && declarer != "export" {
                let unknown = Value::unresolved(
                    format!("`${name}` is declared with a flag that is not followed"),
                    "use a plain variable",
                    &whole.span,
                );
                self.untraceable.insert(
                    if flags.contains('n') { String::new() } else { name.to_owned() },
                    unknown,
                );
            }
        }
        expanded
    }

    fn built_in(&mut self, name: &Value, operands: &[Value]) {
        let place = &name.span;
        let first = operands.first().and_then(Value::as_str);
        match name.as_str().unwrap_or_default() {
            "source" | "." | "eval" => self.work += self.variables.doubt_all(place),
            "read" | "mapfile" | "readarray" | "getopts" | "let" => {
                self.doubt_named(operands, place)
            }
            "printf" if first == Some("-v") => {
                self.doubt_named(operands.get(1..2).unwrap_or_default(), place)
            }
            "unset" => {
                for operand in operands {
                    match operand.as_str() {
                        Some("IFS") => self.variables.set("IFS", None),
                        Some(name) if is_name(name) => self.variables.set(name, Some([].into())),
                        _ => self.doubt_named(std::slice::from_ref(operand), place),
                    }
                }
            }
            "shift" => self.shift(operands, place),
            "set" if first == Some("--") => {
                self.variables.set(ARGUMENTS, Some(operands[1..].into()))
            }
            "set"
                if operands.iter().any(|operand| operand.as_str() == Some("--"))
                    || first.is_some_and(|word| !word.starts_with(['-', '+'])) =>
            {
                self.variables.doubt(ARGUMENTS, "is set by a command", place);
            }
            "break" | "continue" | "return" => self.may_have_jumped = true,
            _ => {}
        }
    }

    /// Any name among the operands may be that of a variable which the command sets.
    fn doubt_named(&mut self, operands: &[Value], place: &Span) {
        // A prompt may be unknown. The last operand is a name.
        if operands.last().is_some_and(|last| last.as_unknown().is_some()) {
            self.work += self.variables.doubt_all(place);
        }
        let words = operands.iter().filter_map(Value::as_str).filter(|text| !text.starts_with('-'));
        let names =
            words.flat_map(|text| text.split(|c| !is_in_a_name(c))).filter(|name| !name.is_empty());
        for name in names.chain(["REPLY", "OPTARG", "MAPFILE"]) {
            self.variables.doubt(name, "is set by a command", place);
        }
    }

    fn shift(&mut self, operands: &[Value], place: &Span) {
        let count = operands.first().map_or(Some(1), |count| count.as_str()?.parse::<usize>().ok());
        let arguments = self.variables.get(ARGUMENTS);
        match count.zip(arguments) {
            Some((count, all))
                if all.iter().take(count).all(|argument| {
                    argument.as_unknown().is_none() || argument.known_part().is_some()
                }) =>
            {
                self.work += all.len();
                // With too few, bash leaves them as they are.
                self.variables.set(ARGUMENTS, Some(all.get(count..).unwrap_or(&all).into()));
            }
            _ => self.variables.doubt(ARGUMENTS, "is shifted by what is not known", place),
        }
    }
}

/// The value, of the expanded `TARGET=value`.
fn value_after(target: &str, whole: &Value) -> Value {
    whole.piece(whole.partial_text().get(target.len() + 1..).unwrap_or_default())
}
