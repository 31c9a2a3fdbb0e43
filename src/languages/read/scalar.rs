//! What an unquoted YAML scalar means to Kubernetes and Helm, which follow YAML 1.1.

use crate::base::source::Data;

pub(crate) fn resolve(text: &str) -> Data {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Data::Null(None),
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Data::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Data::Bool(false)
        }
        _ => number(text).map_or_else(|| Data::Text(text.into()), Data::Number),
    }
}

fn number(text: &str) -> Option<f64> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.')) {
        return None;
    }
    let digits = text.replace('_', "");
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(&digits);
    let (radix, body) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", body)) => (16, body),
        Some(("0o" | "0O", body)) => (8, body),
        Some(("0b" | "0B", body)) => (2, body),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    match u64::from_str_radix(body, radix) {
        Ok(magnitude) if !body.starts_with('+') => {
            Some(if digits.starts_with('-') { -(magnitude as f64) } else { magnitude as f64 })
        }
        // A float too large to hold, such as the hex id `2e668`, stays text.
        _ => digits.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
