//! Maps of labels.

use super::Decoder;
use crate::model::Pool;
use crate::source::{GAP, Located, Span, Value};

const ZONE: &str = "topology.kubernetes.io/zone";

impl Decoder {
    /// Adds the labels of `map` over those that the pool has.
    pub fn labels(&mut self, pool: &mut Pool, map: &Value) {
        if self.lacks(pool, map) {
            pool.labels_unknown = true;
        } else if !map.is_map() {
            self.wrong_type(map, "the labels", "a map", "write each label as `key: value`");
        }
        for (key, entry) in map.known_part().unwrap_or(map).entries().into_iter().flatten() {
            self.label(pool, key, &entry.key_span, &entry.value);
        }
    }

    /// `key=value`, perhaps only partly known.
    pub fn label_pair(&mut self, pool: &mut Pool, pair: &Value) {
        let known = pair.known_part().unwrap_or(pair);
        match known.as_str().map(|text| text.split_once('=').unwrap_or((text, ""))) {
            Some((key, value)) if !key.contains(GAP) => {
                let value = if value.contains(GAP) { pair.clone() } else { Value::text(value, &known.span) };
                self.label(pool, key, &known.span, &value);
            }
            _ => self.labels(pool, &pair.with_known_part(None)),
        }
    }

    /// The zones at `path` become the values of the zone label.
    pub fn zones(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let listed = self.find(object, path).map_or(&[][..], Value::items);
        let zones: Option<Vec<String>> = listed.iter().map(|zone| zone.as_str().map(str::to_owned)).collect();
        match zones.as_deref() {
            None | Some([]) => {}
            Some([only]) => drop(pool.implied_labels.insert(ZONE.to_owned(), only.clone())),
            Some(several) => drop(pool.label_choices.insert(ZONE.to_owned(), several.to_vec())),
        }
    }

    pub fn label(&mut self, pool: &mut Pool, key: &str, key_span: &Span, value: &Value) {
        if !self.spend(1) {
            return;
        }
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
