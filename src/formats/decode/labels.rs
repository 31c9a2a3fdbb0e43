//! Maps of labels.

use super::Decoder;
use crate::model::Pool;
use crate::source::{Located, Span, Value};

impl Decoder {
    /// Adds the labels of `map` over those that the pool has.
    pub fn labels(&mut self, pool: &mut Pool, map: &Value) {
        if self.lacks(pool, map) {
            pool.labels_unknown = true;
        } else if !map.is_map() {
            self.wrong_type(map, "the labels", "a map", "write each label as `key: value`");
        }
        for (key, entry) in map.entries().into_iter().flatten() {
            self.label(pool, key, &entry.key_span, &entry.value);
        }
    }

    pub fn label(&mut self, pool: &mut Pool, key: &str, key_span: &Span, value: &Value) {
        if self.lacks(pool, value) {
            self.check_key(key, key_span, "label");
            pool.labels.remove(key);
            pool.unknown_labels.insert(key.to_owned(), Vec::new());
        } else if value.is_null() && self.terraform {
            pool.labels.remove(key);
        } else {
            let text = self.label_text(key, key_span, value);
            pool.labels.insert(key.to_owned(), Located::new(text, &value.span));
        }
    }

    /// Checks one label and gives its value. Kubernetes reads a null as the empty value.
    pub fn label_text(&mut self, key: &str, key_span: &Span, value: &Value) -> String {
        self.check_key(key, key_span, "label");
        let text = self.text(value, "a label's value").unwrap_or_default();
        self.check_value(&text, &value.span, "label");
        text
    }
}
