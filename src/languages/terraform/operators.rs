//! Arithmetic, comparison and logic.

use super::compare::equal;
use super::types::{numeric, truth};
use super::{Outcome, boolean, error, known, number, wholly_known};
use crate::base::source::{Span, Value};

pub(super) fn unary(operator: &str, operand: &Value, span: &Span) -> Outcome {
    Ok(if operator == "!" {
        boolean(!truth(operand)?, span)
    } else {
        number(-numeric(operand)?, span)
    })
}

pub(super) fn binary(operator: &str, left: &Value, right: &Value, span: &Span) -> Outcome {
    let span = &if left.span.is_sensitive() || right.span.is_sensitive() {
        span.clone().into_sensitive()
    } else {
        span.clone()
    };
    match operator {
        "&&" | "||" => {
            // One side can settle it, whatever the other is.
            let settles = operator == "||";
            let sides = [truth(left), truth(right)];
            if !sides.iter().any(|side| side.as_ref().is_ok_and(|flag| *flag == settles)) {
                sides.into_iter().try_for_each(|side| side.map(drop))?;
                return Ok(boolean(!settles, span));
            }
            Ok(boolean(settles, span))
        }
        "==" | "!=" => {
            // A collection is not null, whatever it holds.
            let is_equal = if known(left)?.is_null() || known(right)?.is_null() {
                left.is_null() && known(right)?.is_null()
            } else {
                equal(wholly_known(left)?, wholly_known(right)?)
            };
            Ok(boolean(is_equal == (operator == "=="), span))
        }
        _ => arithmetic(operator, numeric(left)?, numeric(right)?, span),
    }
}

fn arithmetic(operator: &str, left: f64, right: f64, span: &Span) -> Outcome {
    Ok(match operator {
        "+" => number(left + right, span),
        "-" => number(left - right, span),
        "*" => number(left * right, span),
        "/" if right == 0.0 => return Err(error(span, "this divides by zero")),
        "/" => number(left / right, span),
        "%" => number(if right == 0.0 { left } else { left % right }, span),
        "<" => boolean(left < right, span),
        "<=" => boolean(left <= right, span),
        ">" => boolean(left > right, span),
        _ => boolean(left >= right, span),
    })
}
