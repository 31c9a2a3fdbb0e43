//! A client of the language server.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::{FLEET, ROOT, VALUES};
use crate::support::{BINARY, Folder};

/// A home folder that is not in the test's own, which could otherwise not be surveyed.
pub const AWAY: &str = "../nobody";

pub struct Editor {
    pub folder: Rc<Folder>,
    pub server: Child,
    output: BufReader<ChildStdout>,
    pub texts: BTreeMap<String, String>,
    pub diagnostics: BTreeMap<String, Json>,
    pub errors: Vec<i64>,
    /// All that the server has sent.
    pub heard: Vec<Json>,
}

impl Editor {
    pub fn start(files: &[(&str, &str)]) -> Self {
        Self::start_in(Folder::with(files).into(), AWAY, json!({"capabilities": {}}))
    }

    /// `home` is the user's home folder, as a name in `folder`.
    pub fn start_in(folder: Rc<Folder>, home: &str, initialize: Json) -> Self {
        let mut server = Command::new(BINARY)
            .arg("lsp")
            .current_dir(folder.path(""))
            .env("HOME", folder.path(home))
            .env("USERPROFILE", folder.path(home))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            folder,
            server,
            output,
            texts: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
            errors: Vec::new(),
            heard: Vec::new(),
        };
        editor.ask("initialize", initialize);
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn of_a_fleet() -> Self {
        Self::start(&[("tf/main.tf", ROOT), ("my values.yaml", VALUES), ("taintconv.yaml", FLEET)])
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display()).replace(' ', "%20")
    }

    pub fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Json) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The server answers in order, so all that it had to say before has been heard.
    pub fn ask(&mut self, method: &str, params: Json) -> Json {
        self.send(
            &json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
        );
        loop {
            let mut header = String::new();
            self.output.read_line(&mut header).unwrap();
            let mut body =
                vec![0; header.trim().rsplit(' ').next().unwrap().parse::<usize>().unwrap() + 2];
            self.output.read_exact(&mut body).unwrap();
            let message: Json = serde_json::from_slice(&body).unwrap();
            self.heard.push(message.clone());
            self.errors.extend(message["error"]["code"].as_i64());
            if let Some(uri) = message["params"]["uri"].as_str() {
                self.diagnostics.insert(uri.to_owned(), message["params"]["diagnostics"].clone());
            } else if message["id"] == 1 {
                return message["result"].clone();
            }
        }
    }

    pub fn types(&mut self, name: &str, text: &str) {
        let uri = self.uri(name);
        match self.texts.insert(name.to_owned(), text.to_owned()) {
            None => self.tell("textDocument/didOpen", json!({"textDocument": {"uri": uri, "version": 1, "text": text}})),
            Some(_) => self.tell("textDocument/didChange", json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]})),
        }
    }

    pub fn opens(&mut self, name: &str) {
        self.types(name, &self.folder.read(name));
    }

    pub fn closes(&mut self, name: &str) {
        self.texts.remove(name);
        self.tell("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    pub fn saves(&mut self, name: &str) {
        self.folder.write(name, &self.texts[name]);
        self.tell("textDocument/didSave", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// The diagnostics of each file that has some, by its name in the folder.
    pub fn all_shown(&mut self) -> BTreeMap<String, Json> {
        self.at("hover", "none", 0, 0);
        let marked = self.diagnostics.iter().filter(|(_, all)| **all != json!([]));
        marked.map(|(uri, all)| (self.name_of(uri), all.clone())).collect()
    }

    pub fn marked_files(&mut self) -> Vec<String> {
        self.all_shown().into_keys().collect()
    }

    pub fn name_of(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap().replace("%20", " ")
    }

    /// For what the server finds out by itself.
    pub fn wait_until(&mut self, is_so: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "{:#?}", self.diagnostics);
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn wait_for(&mut self, name: &str, rule: &str) {
        self.wait_until(|editor| editor.rules(name).iter().any(|own| own == rule));
    }

    pub fn at(&mut self, method: &str, name: &str, line: usize, character: usize) -> Json {
        let position = json!({"line": line, "character": character});
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": position, "range": {"start": position, "end": position}});
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub fn shown(&mut self, name: &str) -> Vec<Json> {
        self.at("hover", name, 0, 0);
        self.diagnostics
            .get(&self.uri(name))
            .map(|all| all.as_array().unwrap().clone())
            .unwrap_or_default()
    }

    pub fn rules(&mut self, name: &str) -> Vec<String> {
        self.shown(name).iter().map(|each| each["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Applies the quick fix whose title starts so.
    pub fn fix(&mut self, name: &str, line: usize, title: &str) {
        let actions = self.at("codeAction", name, line, 0);
        let action = actions
            .as_array()
            .unwrap()
            .iter()
            .find(|action| action["title"].as_str().unwrap().starts_with(title));
        let edit = &action.unwrap_or_else(|| panic!("{actions:#}"))["edit"];
        let text = edited(&self.texts[name], &edit["changes"][self.uri(name)]);
        self.types(name, &text);
    }

    /// `|` marks the cursor.
    pub fn completions(&mut self, name: &str, text: &str) -> Vec<String> {
        let before = text.split('|').next().unwrap();
        self.types(name, &text.replace('|', ""));
        let items = self.at(
            "completion",
            name,
            before.matches('\n').count(),
            before.rsplit('\n').next().unwrap().len(),
        );
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["textEdit"]["newText"].as_str().unwrap().to_owned())
            .collect()
    }
}

/// Applies edits, which are in the order of their places, to a text of one-unit characters.
pub fn edited(text: &str, edits: &Json) -> String {
    let offset = |at: &Json| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut edited = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        edited.replace_range(range, edit["newText"].as_str().unwrap());
    }
    edited
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}
