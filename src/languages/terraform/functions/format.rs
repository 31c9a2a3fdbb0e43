//! `format` and `formatlist`.

use std::iter::Peekable;
use std::str::Chars;

use super::json_text;
use super::{Call, Function, MANY, function};
use crate::base::source::Value;
use crate::languages::terraform::{Outcome, types};

pub(super) const FUNCTIONS: &[Function] = &[
    function("format", 1..=MANY, |call| {
        call.string(format(call, &call.text(0)?, &call.arguments[1..])?)
    }),
    function("formatlist", 1..=MANY, formatlist),
];

fn formatlist(call: &Call) -> Outcome {
    let (template, arguments) = (call.text(0)?, &call.arguments[1..]);
    let mut lengths =
        arguments.iter().filter(|argument| argument.is_list()).map(|list| list.items().len());
    let length = lengths.next().unwrap_or(1);
    if lengths.any(|other| other != length) {
        return Err(call.fail("the lists of formatlist() must have one length"));
    }
    let mut lines = Vec::new();
    for index in 0..length {
        let row: Vec<Value> = arguments
            .iter()
            .map(|argument| argument.items().get(index).unwrap_or(argument).clone())
            .collect();
        let line = format(call, &template, &row)?;
        call.afford_text(length, line.len())?;
        lines.push(line);
    }
    call.strings(lines)
}

/// `%[flags][width][.precision][[argument]]verb`
struct Verb {
    flags: String,
    width: usize,
    precision: Option<usize>,
    argument: Option<usize>,
    letter: char,
}

impl Verb {
    fn parse(input: &mut Peekable<Chars>) -> Option<Self> {
        fn digits(input: &mut Peekable<Chars>) -> usize {
            let digits = std::iter::from_fn(|| input.next_if(char::is_ascii_digit)?.to_digit(10));
            digits.fold(0, |number: usize, digit| {
                number.saturating_mul(10).saturating_add(digit as usize)
            })
        }
        let flags = std::iter::from_fn(|| input.next_if(|flag| "#0-+ ".contains(*flag))).collect();
        let width = digits(input);
        let precision = input.next_if_eq(&'.').map(|_| digits(input));
        let argument = input.next_if_eq(&'[').map(|_| (digits(input), input.next()).0);
        Some(Self { flags, width, precision, argument, letter: input.next()? })
    }

    fn render(&self, call: &Call, value: &Value) -> Outcome<String> {
        let text = match self.letter {
            'v' if !self.flags.contains('#') => {
                value.scalar_text().unwrap_or_else(|| json_text::encode(value))
            }
            'v' => json_text::encode(value),
            't' => types::truth(value)?.to_string(),
            's' | 'q' => {
                let text: String = types::text(value)?
                    .chars()
                    .take(self.precision.unwrap_or(usize::MAX))
                    .collect();
                if self.letter == 'q' {
                    json_text::encode(&Value::text(text, call.span))
                } else {
                    text
                }
            }
            _ => return self.render_number(call, value),
        };
        Ok(self.pad("", &text))
    }

    fn render_number(&self, call: &Call, value: &Value) -> Outcome<String> {
        let (number, precision) = (types::numeric(value)?, self.precision.unwrap_or(6).min(300));
        let magnitude = || types::whole(value).map(i64::unsigned_abs);
        let digits = match self.letter {
            'd' => magnitude()?.to_string(),
            'b' => format!("{:b}", magnitude()?),
            'o' => format!("{:o}", magnitude()?),
            'x' => format!("{:x}", magnitude()?),
            'X' => format!("{:X}", magnitude()?),
            'f' => format!("{:.precision$}", number.abs()),
            'e' | 'E' | 'g' | 'G' => {
                return Err(Value::unresolved(
                    format!("the verb %{} is not evaluated", self.letter),
                    "use %f or %v",
                    call.span,
                ));
            }
            other => return Err(call.fail(format!("%{other} is not a verb of format()"))),
        };
        let positive =
            ["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or_default();
        Ok(self.pad(if number < 0.0 { "-" } else { positive }, &digits))
    }

    fn pad(&self, sign: &str, text: &str) -> String {
        let missing = self.width.saturating_sub(sign.len() + text.chars().count());
        match (self.flags.contains('-'), self.flags.contains('0')) {
            (true, _) => format!("{sign}{text}{}", " ".repeat(missing)),
            (false, true) => format!("{sign}{}{text}", "0".repeat(missing)),
            (false, false) => format!("{}{sign}{text}", " ".repeat(missing)),
        }
    }
}

fn format(call: &Call, template: &str, arguments: &[Value]) -> Outcome<String> {
    let mut input = template.chars().peekable();
    let (mut text, mut next, mut used) = (String::new(), 1, 0);
    while let Some(character) = input.next() {
        if character != '%' || input.next_if_eq(&'%').is_some() {
            text.push(character);
            continue;
        }
        let verb = Verb::parse(&mut input)
            .ok_or_else(|| call.fail("the format ends in the middle of a verb"))?;
        let position = verb.argument.unwrap_or(next);
        let value = position.checked_sub(1).and_then(|index| arguments.get(index));
        call.afford_text(1, text.len().saturating_add(verb.width))?;
        text.push_str(
            &verb
                .render(call, value.ok_or_else(|| call.fail("format() has too few arguments"))?)?,
        );
        (next, used) = (position + 1, used.max(position));
    }
    if used < arguments.len() {
        Err(call.fail("format() has too many arguments"))
    } else {
        Ok(text)
    }
}
