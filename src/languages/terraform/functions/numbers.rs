//! Numeric functions.

use super::{Call, Function, MANY, function};
use crate::base::source::Value;
use crate::languages::terraform::{Outcome, types};

pub(super) const FUNCTIONS: &[Function] = &[
    function("abs", 1..=1, |call| call.number(call.numeric(0)?.abs())),
    function("ceil", 1..=1, |call| call.number(without_noise(call.numeric(0)?).ceil())),
    function("floor", 1..=1, |call| call.number(without_noise(call.numeric(0)?).floor())),
    function("log", 2..=2, |call| call.number(call.numeric(0)?.ln() / call.numeric(1)?.ln())),
    function("max", 1..=MANY, |call| fold(call, call.arguments, f64::max)),
    function("min", 1..=MANY, |call| fold(call, call.arguments, f64::min)),
    function("parseint", 2..=2, parseint),
    function("pow", 2..=2, |call| call.number(call.numeric(0)?.powf(call.numeric(1)?))),
    function("signum", 1..=1, |call| call.number(call.whole(0)?.signum() as f64)),
    function("sum", 1..=1, |call| fold(call, call.items(0)?, |a, b| a + b)),
];

/// `ceil(1.1 * 100)` is 110 in Terraform's wider numbers, and would be 111 in ours.
fn without_noise(number: f64) -> f64 {
    crate::base::source::number_text(number).parse().unwrap_or(number)
}

fn fold(call: &Call, values: &[Value], combine: fn(f64, f64) -> f64) -> Outcome {
    let numbers: Vec<f64> = values.iter().map(types::numeric).collect::<Outcome<_>>()?;
    call.number(
        numbers
            .into_iter()
            .reduce(combine)
            .ok_or_else(|| call.fail("at least one number is needed"))?,
    )
}

fn parseint(call: &Call) -> Outcome {
    let text = call.arguments[0]
        .as_str()
        .ok_or_else(|| types::mismatch(&call.arguments[0], "a string"))?;
    match call.whole(1)? {
        base @ 2..=36 => match i128::from_str_radix(text, base as u32) {
            Ok(parsed) => call.number(parsed as f64),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                call.number(f64::MAX)
            }
            Err(_) => Err(call.fail(format!("this is no integer in base {base}"))),
        },
        37..=62 => {
            Err(Value::unresolved("parseint() is evaluated only up to base 36", "", call.span))
        }
        _ => Err(call.fail("the base of parseint() is from 2 to 62")),
    }
}
