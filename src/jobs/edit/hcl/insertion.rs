//! New entries for HCL, laid out like their neighbours.

use serde_json::Value as Json;

use crate::jobs::edit::outline::{Node, Shape};
use crate::jobs::edit::splice::{
    Splice, comma_after, line_break, line_end, margin_of, starts_its_line,
};
use crate::languages::write::hcl;

pub(super) enum Entry {
    Item(Json),
    Pair(String, Json),
    /// The kinds of the blocks around it and of itself, and its attributes.
    Block(Vec<String>, Json),
    Code(String),
}

impl Entry {
    fn on_one_line(&self) -> String {
        match self {
            Self::Item(value) => hcl::inline(value),
            Self::Pair(name, value) => format!("{} = {}", hcl::key(name), hcl::inline(value)),
            _ => self.on_lines(),
        }
    }

    /// With no margin, and two spaces a level.
    fn on_lines(&self) -> String {
        match self {
            Self::Item(value) => hcl::expression(value, ""),
            Self::Pair(name, value) => {
                format!("{} = {}", hcl::key(name), hcl::expression(value, ""))
            }
            Self::Block(kinds, fields) => {
                let mut text = hcl::expression(fields, "");
                for (depth, kind) in kinds.iter().rev().enumerate() {
                    if depth > 0 {
                        text = format!("{{\n  {}\n}}", text.replace('\n', "\n  "));
                    }
                    text = format!("{kind} {text}");
                }
                text
            }
            Self::Code(code) => code.clone(),
        }
    }
}

pub(super) struct Inserter<'a> {
    text: &'a str,
    /// One level of the file's indentation.
    level: &'a str,
}

impl<'a> Inserter<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut openers = text.match_indices('\n').filter(|(at, _)| {
            text[..*at].trim_end_matches('\r').ends_with(['{', '['])
                && margin_of(text, at - 1).is_empty()
        });
        let level =
            openers.find_map(|(at, _)| Some(margin_of(text, at + 1)).filter(|own| !own.is_empty()));
        Self { text, level: level.unwrap_or("  ") }
    }

    pub fn replace(&self, node: &Node, new: &Json) -> Option<Vec<Splice>> {
        let has_no_comment = node.shape == Shape::Scalar || !self.has_a_comment(node);
        let new = self.placed(&Entry::Item(new.clone()), node, self.is_in_a_line(node));
        (has_no_comment && node.shape != Shape::Block)
            .then(|| vec![Splice::replace(node.range.clone(), new)])
    }

    pub fn add(&self, holder: &Node, entries: Vec<Entry>) -> Option<Vec<Splice>> {
        let wants_a_list = matches!(entries.first(), Some(Entry::Item(_)));
        match &holder.shape {
            Shape::Call(name) if name == if wants_a_list { "concat" } else { "merge" } => {
                let argument = Entry::Item(collection(&entries)?);
                self.add_to_brackets(holder, &[argument])
            }
            Shape::List if matches!(entries.first(), Some(Entry::Pair(..))) => None,
            Shape::Map | Shape::Block if wants_a_list => None,
            Shape::List | Shape::Map
                if holder.children.is_empty() && !self.has_a_comment(holder) =>
            {
                match collection(&entries) {
                    Some(whole) => self.replace(holder, &whole),
                    None => Some(vec![Splice::insert(
                        holder.range.start + 1,
                        entries.first()?.on_lines(),
                    )]),
                }
            }
            Shape::File if !wants_a_list => {
                let lines = entries
                    .iter()
                    .map(|entry| self.indented(&format!("\n\n{}", entry.on_lines()), ""));
                Some(vec![Splice::insert(self.text.trim_end().len(), lines.collect::<String>())])
            }
            Shape::Block if !starts_its_line(self.text, holder.range.end - 1) => {
                self.open_up(holder, &entries)
            }
            Shape::List | Shape::Map | Shape::Block => self.add_to_brackets(holder, &entries),
            _ => None,
        }
    }

    fn add_to_brackets(&self, holder: &Node, entries: &[Entry]) -> Option<Vec<Splice>> {
        let (text, closer) = (self.text, holder.range.end - 1);
        let same_kind = match entries.first()? {
            Entry::Block(kinds, _) => {
                holder.children.iter().rfind(|own| own.name() == kinds.first().map(String::as_str))
            }
            _ => None,
        };
        let last = same_kind.or(holder.children.last());
        let is_short = |node: &Node| !text[node.range.clone()].contains('\n');
        if !starts_its_line(text, closer) {
            let last = last?;
            let new = entries
                .iter()
                .map(|entry| format!(", {}", self.placed(entry, holder, is_short(last))));
            return Some(vec![Splice::insert(last.range.end, new.collect::<String>())]);
        }

        let has_a_comma = last.is_none_or(|last| comma_after(text, last.range.end).is_some());
        let needs_commas = holder.shape != Shape::Block
            && (holder.shape != Shape::Map || (has_a_comma && last.is_some()));
        let margin = match last.filter(|last| starts_its_line(text, last.entry().start)) {
            Some(last) => margin_of(text, last.entry().start).to_owned(),
            None => format!("{}{}", margin_of(text, closer), self.level),
        };
        let like_the_last = last.is_some_and(|last| is_short(last) && last.shape == Shape::Map);
        let mut lines = String::new();
        for (index, entry) in entries.iter().enumerate() {
            let is_apart = matches!(entry, Entry::Block(..))
                || last.is_some_and(|last| last.shape == Shape::Block);
            if is_apart && (last.is_some() || index > 0) {
                lines += line_break(text);
            }
            let new = if like_the_last && holder.shape != Shape::Block {
                entry.on_one_line()
            } else {
                entry.on_lines()
            };
            let comma =
                if needs_commas && (has_a_comma || index + 1 < entries.len()) { "," } else { "" };
            lines +=
                &format!("{}{margin}{}{comma}", line_break(text), self.indented(&new, &margin));
        }
        let end = last.map_or(text[..closer].trim_end().len(), |last| last.range.end);
        // No comma may follow the word that ends a heredoc.
        let is_a_heredoc = last.is_some_and(|last| last.shape == Shape::Scalar && !is_short(last));
        if needs_commas && !has_a_comma && is_a_heredoc {
            return Some(vec![Splice::insert(
                line_end(text, end),
                format!("{}{margin},{lines}", line_break(text)),
            )]);
        }
        let comma = if needs_commas && !has_a_comma { "," } else { "" };
        Some(vec![Splice::insert(end, comma), Splice::insert(line_end(text, end), lines)])
    }

    /// A block on one line holds at most one attribute, so it gets lines for more.
    fn open_up(&self, block: &Node, entries: &[Entry]) -> Option<Vec<Splice>> {
        let header = block.key.as_ref()?.range.end;
        let inside = header + self.text[header..].find('{')? + 1..block.range.end - 1;
        let old = Some(self.text[inside.clone()].trim().to_owned()).filter(|old| !old.is_empty());
        let all: Vec<String> = old.into_iter().chain(entries.iter().map(Entry::on_lines)).collect();
        let body = format!("\n  {}\n", all.join("\n").replace('\n', "\n  "));
        Some(vec![Splice::replace(inside, self.indented(&body, margin_of(self.text, header)))])
    }

    /// The entry's text, for the line on which `node` starts.
    fn placed(&self, entry: &Entry, node: &Node, on_one_line: bool) -> String {
        if on_one_line {
            return entry.on_one_line();
        }
        self.indented(&entry.on_lines(), margin_of(self.text, node.range.start))
    }

    /// All lines but the first get the margin, and the file's levels and line ends.
    fn indented(&self, new: &str, margin: &str) -> String {
        let mut lines = new.split('\n');
        let mut result = lines.next().unwrap_or_default().to_owned();
        for line in lines {
            let code = line.trim_start();
            let levels = self.level.repeat((line.len() - code.len()) / 2);
            result.extend([line_break(self.text), margin, &levels, code]);
        }
        result
    }

    /// Whether it is a part of an object that has just one line.
    fn is_in_a_line(&self, node: &Node) -> bool {
        node.key.is_some() && !starts_its_line(self.text, node.entry().start)
    }

    fn has_a_comment(&self, node: &Node) -> bool {
        let comments = crate::languages::read::hcl::opaque(self.text).comments;
        comments.iter().any(|comment| node.range.contains(&comment.start))
    }
}

/// The list or the object with just these entries.
fn collection(entries: &[Entry]) -> Option<Json> {
    let (mut items, mut fields) = (Vec::new(), serde_json::Map::new());
    for entry in entries {
        match entry {
            Entry::Item(value) => items.push(value.clone()),
            Entry::Pair(name, value) => drop(fields.insert(name.clone(), value.clone())),
            Entry::Block(..) | Entry::Code(_) => return None,
        }
    }
    Some(if fields.is_empty() { items.into() } else { fields.into() })
}
