//! Values that findings must not show.

use super::{Entry, Value};

impl Value {
    /// The same value, with every place in it marked.
    pub fn to_sensitive(&self) -> Self {
        let span = self.span.clone().into_sensitive();
        if let Some(entries) = self.entries() {
            let hidden = |entry: &Entry| Entry {
                key_span: entry.key_span.clone().into_sensitive(),
                value: entry.value.to_sensitive(),
            };
            let entries = entries.iter().map(|(key, entry)| (key.clone(), hidden(entry)));
            Self::map_of(self.flavor(), entries.collect(), &span)
        } else if self.is_list() {
            Self::list_of(
                self.flavor(),
                self.items().iter().map(Self::to_sensitive).collect(),
                &span,
            )
        } else {
            Self::new(self.with_known_part(self.known_part().map(Self::to_sensitive)).data, &span)
        }
    }
}
