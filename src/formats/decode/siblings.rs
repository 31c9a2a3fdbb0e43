//! All objects of a file, for formats in which one refers to another.

use std::any::TypeId;
use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::source::Value;

type Index = Rc<IndexMap<String, Value>>;

#[derive(Default)]
pub(crate) struct Siblings {
    objects: Vec<Value>,
    indexes: HashMap<TypeId, Index>,
}

impl Siblings {
    pub fn new(objects: Vec<Value>) -> Self {
        Self { objects, indexes: HashMap::new() }
    }

    /// The first object for each key. Each function's index is built once, so `key` must capture nothing.
    pub fn by<Key: Fn(&Value) -> Option<String> + 'static>(&mut self, key: Key) -> Index {
        const { assert!(size_of::<Key>() == 0) };
        let build = || {
            let mut index = IndexMap::new();
            for (key, object) in self.objects.iter().filter_map(|object| Some((key(object)?, object))) {
                index.entry(key).or_insert_with(|| object.clone());
            }
            Rc::new(index)
        };
        self.indexes.entry(TypeId::of::<Key>()).or_insert_with(build).clone()
    }
}
