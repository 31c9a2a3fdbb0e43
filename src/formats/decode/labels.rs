//! Maps of labels.

use super::Decoder;
use crate::base::fields::Dialect;
use crate::base::model::{LabelValue, OtherLabels, Pool, StrayLabel};
use crate::base::source::{GAP, Span, Value};
use crate::formats::platform::ZONE;

impl Decoder {
    /// Adds the labels of `map` over those that the pool has.
    pub fn labels(&mut self, pool: &mut Pool, map: &Value) {
        self.needed(map);
        if let Err(gap) = self.reader.map(map, "the labels").or_gap() {
            pool.labels.others = OtherLabels::Hidden(gap);
        }
        for (key, entry) in map.known_part().unwrap_or(map).entries().into_iter().flatten() {
            self.label(pool, key, &entry.key_span, &entry.value);
        }
    }

    /// Notes the labels of the pool's own object, in case a pod selects one. Those for nodes stand
    /// at `home`.
    pub fn stray_labels(&mut self, pool: &mut Pool, map: Option<&Value>, home: &'static str) {
        for (key, entry) in map.and_then(Value::entries).into_iter().flatten() {
            if self.spend(1) {
                pool.labels.strays.push(StrayLabel {
                    key: key.to_string(),
                    span: entry.key_span.clone(),
                    home,
                });
            }
        }
    }

    /// `key=value`, perhaps only partly known.
    pub fn label_pair(&mut self, pool: &mut Pool, pair: &Value) {
        let known = pair.known_part().unwrap_or(pair);
        match known.as_str().map(|text| text.split_once('=').unwrap_or((text, ""))) {
            Some((key, value)) if !key.contains(GAP) => {
                let value = if value.contains(GAP) {
                    pair.clone()
                } else {
                    Value::text(value, &known.span)
                };
                self.label(pool, key, &known.span, &value);
            }
            _ => self.labels(pool, &pair.with_known_part(None)),
        }
    }

    /// The zones at `path` become the values of the zone label. With a gap among them it may have
    /// any value.
    pub fn zones(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let mut gap = None;
        let listed = self.reader.list_at(object, path).or_note(&mut gap).unwrap_or_default();
        let zones: Vec<String> = listed
            .iter()
            .filter_map(|zone| self.reader.scalar(zone, "a zone").or_note(&mut gap))
            .collect();
        if gap.is_none() && !zones.is_empty() {
            pool.labels.imply(ZONE, LabelValue::among(zones));
        }
    }

    pub fn label(&mut self, pool: &mut Pool, key: &str, key_span: &Span, value: &Value) {
        if !self.spend(1) {
            return;
        }
        if value.is_null() && self.reader.dialect == Dialect::Terraform {
            return pool.labels.remove(key);
        }
        self.needed(value);
        let read = self.reader.label(key, key_span, value);
        pool.labels.write(key, read.map_or_else(LabelValue::Hidden, LabelValue::One), &value.span);
    }
}
