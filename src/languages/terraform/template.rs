//! String templates. Where a piece is unknown, the text around it stays known.

use super::eval::{Evaluator, elements, too_large};
use super::scope::Scope;
use super::{Outcome, types};
use crate::base::source::limits::{BYTES_PER_VALUE, VALUES};
use crate::base::source::{Cause, GAP, Span, Value};
use crate::languages::read::hcl::Piece;

#[derive(Default)]
struct Rendered {
    text: String,
    first_unknown: Option<Value>,
    sensitive: bool,
}

impl Evaluator<'_> {
    pub fn template(&mut self, pieces: &[Piece], scope: &Scope, span: &Span) -> Outcome {
        // `"${x}"` is `x` itself, whatever its type.
        if let [Piece::Value(only)] = pieces {
            return Ok(self.eval(only, scope));
        }
        let mut rendered = Rendered::default();
        self.render(pieces, scope, span, &mut rendered)?;
        let text = Value::text(
            rendered.text,
            &if rendered.sensitive { span.clone().into_sensitive() } else { span.clone() },
        );
        Ok(rendered
            .first_unknown
            .map_or_else(|| text.clone(), |unknown| unknown.with_known_part(Some(text.clone()))))
    }

    fn render(
        &mut self,
        pieces: &[Piece],
        scope: &Scope,
        span: &Span,
        out: &mut Rendered,
    ) -> Outcome<()> {
        for piece in pieces {
            let before = out.text.len();
            if let Err(gap) = self.render_piece(piece, scope, span, out) {
                if gap.as_unknown().is_some_and(|unknown| unknown.cause != Cause::Unresolved) {
                    return Err(gap);
                }
                match gap.known_part().and_then(Value::as_str) {
                    Some(part) => out.text.push_str(part),
                    None => out.text.push(GAP),
                }
                out.first_unknown.get_or_insert(gap);
            }
            if out.text.len() / BYTES_PER_VALUE > VALUES {
                return Err(too_large(span));
            }
            self.spend(1 + (out.text.len() - before) / 64, span)?;
        }
        Ok(())
    }

    fn render_piece(
        &mut self,
        piece: &Piece,
        scope: &Scope,
        span: &Span,
        out: &mut Rendered,
    ) -> Outcome<()> {
        match piece {
            Piece::Text(text) => out.text.push_str(text),
            Piece::Value(expr) => {
                let value = self.eval(expr, scope);
                out.sensitive |= value.span.is_sensitive();
                if value.as_unknown().is_some() {
                    return Err(value);
                }
                out.text.push_str(&types::text(&value)?);
            }
            Piece::If(condition, then, otherwise) => {
                let pieces =
                    if types::truth(&self.eval(condition, scope))? { then } else { otherwise };
                self.render(pieces, scope, span, out)?;
            }
            Piece::For(head, body) => {
                for (key, value) in elements(&self.eval(&head.collection, scope))? {
                    self.spend(1, span)?;
                    self.render(body, &scope.for_element(head, key, value), span, out)?;
                }
            }
        }
        Ok(())
    }
}
