//! Follows a script, and collects the commands that it may run. No condition is evaluated: every
//! branch counts as run, and what it sets is unknown after it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::syntax::{Command, Statement, Word};
use super::variables::{ARGUMENTS, Moment, Values, Variables};
use crate::base::source::limits::{JOB_STEPS, NESTING, VALUES};
use crate::base::source::{Allowance, Budget, ShellCommand, Source, Span, Value};

/// A script at its own limit takes all of a small job's budget, and no more.
const STEPS_PER_WORD: usize = JOB_STEPS / VALUES;

pub(super) struct Shell<'a> {
    source: &'a Arc<Source>,
    pub variables: Variables,
    /// Variables whose values cannot be followed from here on. The empty name stands for all.
    pub untraceable: HashMap<String, Value>,
    functions: IndexMap<&'a str, Function<'a>>,
    pub calls: Vec<Call<'a>>,
    /// How many branches and subshells are open.
    pub uncertainty: usize,
    /// `break`, `continue` or `return` may have skipped what came after it.
    pub may_have_jumped: bool,
    pub commands: Vec<ShellCommand>,
    /// What the current top-level command has run, so that a loop of retries runs each once.
    seen: HashSet<Vec<String>>,
    depth: usize,
    pub work: usize,
    /// How much of it the job has been charged for.
    paid_work: usize,
    budget: &'a Budget,
    allowance: Allowance,
}

#[derive(Default)]
struct Function<'a> {
    /// Several, if branches define it differently.
    bodies: Vec<&'a Command>,
    /// No branch or subshell is around its definition.
    is_sure: bool,
    is_called: bool,
    /// The variables that it sets, once that has been asked.
    sets: Option<Vec<(String, Span)>>,
}

pub(super) struct Call<'a> {
    name: &'a str,
    pub uncertainty: usize,
    /// Its local variables, each with what it hides.
    pub locals: Vec<(String, Option<Values>)>,
}

impl<'a> Shell<'a> {
    /// Nothing, if the script is past the limits.
    pub fn commands_of(
        script: &'a [Command],
        source: &'a Arc<Source>,
        budget: &'a Budget,
    ) -> Option<Vec<ShellCommand>> {
        let mut shell = Self {
            source,
            variables: Variables::default(),
            untraceable: HashMap::new(),
            functions: IndexMap::new(),
            calls: Vec::new(),
            uncertainty: 0,
            may_have_jumped: false,
            commands: Vec::new(),
            seen: HashSet::new(),
            depth: 0,
            work: 0,
            paid_work: 0,
            budget,
            allowance: Allowance::default(),
        };
        for command in script {
            shell.seen.clear();
            shell.run(command);
        }
        // A function that nothing here calls is for another script, or is chosen by an argument.
        // There is no telling when, so it can rely only on the variables that are set once.
        let changing = shell.variables.set_more_than_once();
        shell.doubt_each(&changing);
        for index in (0..shell.functions.len()).rev() {
            if !shell.functions[index].is_called {
                let start = shell.variables.now();
                shell.call_with_unknown_arguments(index);
                shell.variables.undo_to(start);
            }
        }
        shell.pay();
        (shell.work <= VALUES).then_some(shell.commands)
    }

    /// A refusal ends the script as its own limit would.
    fn pay(&mut self) {
        let work = self.work.min(VALUES);
        let steps = (work - self.paid_work) * STEPS_PER_WORD;
        self.paid_work = work;
        if steps > 0 && self.allowance.spend(steps, self.budget, &Span::whole(self.source)).is_err()
        {
            self.work = VALUES + 1;
        }
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        Span::new(self.source, range.clone())
    }

    pub fn emit(&mut self, words: Vec<Value>, statement: &Statement) {
        let Some(span) = words.first().map(|first| first.span.clone()) else { return };
        let places =
            words.iter().map(|word| format!("{:?} {}", word.span.range(), word.partial_text()));
        if self.seen.insert(places.collect()) {
            self.commands.push(ShellCommand {
                words,
                comment: statement.comment.clone().unwrap_or_default(),
                span,
                whole: self.span(&statement.range()),
            });
        }
    }

    fn run_all(&mut self, commands: &'a [Command]) {
        commands.iter().for_each(|command| self.run(command));
    }

    fn run(&mut self, command: &'a Command) {
        self.work += if self.depth > 2 * NESTING { VALUES + 1 } else { 1 };
        self.pay();
        if self.work > VALUES {
            return;
        }
        self.depth += 1;
        match command {
            Command::Simple(statement) => self.statement(statement),
            Command::Arithmetic(range) => self.doubt_what_it_sets(range),
            Command::Sequence(commands) => self.run_all(commands),
            Command::Maybe(commands) => self.maybe(|shell| shell.run_all(commands)),
            Command::Apart(commands) => self.apart(commands),
            Command::Repeated(commands) => self.repeatedly(|shell| shell.run_all(commands)),
            Command::For { variable, items, body } => self.for_loop(variable, items, body),
            Command::Function { name, body } => {
                let function = self.functions.entry(name).or_default();
                if self.uncertainty == 0 {
                    function.bodies.clear();
                    function.is_sure = true;
                }
                if !function.bodies.iter().any(|known| std::ptr::eq(*known, &**body)) {
                    function.bodies.push(body);
                }
                function.sets = None;
            }
        }
        self.depth -= 1;
    }

    /// Gives the moment before `work`.
    fn uncertainly(&mut self, work: impl FnOnce(&mut Self)) -> Moment {
        let start = self.variables.now();
        self.uncertainty += 1;
        work(self);
        self.uncertainty -= 1;
        start
    }

    fn maybe(&mut self, work: impl FnOnce(&mut Self)) {
        let start = self.uncertainly(work);
        self.doubt_since(start);
    }

    pub fn apart(&mut self, commands: &'a [Command]) {
        let start = self.uncertainly(|shell| shell.run_all(commands));
        self.variables.undo_to(start);
    }

    fn doubt_since(&mut self, start: Moment) {
        self.work += self.variables.changes_since(start) / 8;
        let changed = self.variables.changed_since(start);
        self.doubt_each(&changed);
    }

    fn doubt_each(&mut self, variables: &[(String, Span)]) {
        self.work += variables.len();
        for (name, place) in variables {
            self.variables.doubt(name, "is set only under a condition", place);
        }
    }

    /// The variables that `work` sets. It leaves no other trace.
    fn rehearse(&mut self, work: impl FnOnce(&mut Self)) -> Vec<(String, Span)> {
        let (commands, seen) = (self.commands.len(), std::mem::take(&mut self.seen));
        let start = self.uncertainly(work);
        let changed = self.variables.changed_since(start);
        self.variables.undo_to(start);
        self.commands.truncate(commands);
        self.seen = seen;
        changed
    }

    /// Any round but the first starts with what the one before has set.
    fn repeatedly(&mut self, round: impl Fn(&mut Self)) {
        let changed = self.rehearse(&round);
        self.doubt_each(&changed);
        self.maybe(round);
    }

    fn for_loop(&mut self, variable: &str, items: &'a [Word], body: &'a [Command]) {
        let values: Vec<Value> = items.iter().flat_map(|word| self.expand(word)).collect();
        let start = self.variables.now();
        let jumped_outside = std::mem::take(&mut self.may_have_jumped);
        for mut value in values {
            if value.as_str().is_some_and(|text| text.contains(['*', '?'])) {
                value = Value::unresolved(
                    "only a shell knows which files this matches",
                    "list the values",
                    &value.span,
                );
            }
            let is_sure = value.as_unknown().is_none();
            let values: Values = [value].into();
            let round = |shell: &mut Self| {
                shell.variables.set(variable, Some(values.clone()));
                shell.run_all(body);
            };
            if is_sure {
                round(self)
            } else {
                self.repeatedly(round)
            }
            if self.may_have_jumped {
                self.doubt_since(start);
            }
        }
        self.may_have_jumped |= jumped_outside;
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.functions.contains_key(name)
    }

    /// Returns whether there is such a function. `environment` is what stands before its name.
    pub fn call(
        &mut self,
        name: &str,
        arguments: &[Value],
        environment: Vec<(String, Value)>,
    ) -> bool {
        let Some((_, &name, function)) = self.functions.get_full_mut(name) else { return false };
        function.is_called = true;
        let (bodies, is_sure) = (function.bodies.clone(), function.is_sure);
        // A wrapper calls the tool of its own name, and recursion ends by a condition.
        if self.calls.iter().any(|call| call.name == name) {
            return false;
        }

        let start = self.variables.now();
        let jumped_outside = std::mem::take(&mut self.may_have_jumped);
        let mut locals = Vec::new();
        let given = environment.into_iter().map(|(name, value)| (name, Values::from([value])));
        for (name, values) in given.chain([(ARGUMENTS.to_owned(), arguments.into())]) {
            locals.push((name.clone(), self.variables.get(&name)));
            self.variables.set(&name, Some(values));
        }
        self.calls.push(Call { name, uncertainty: self.uncertainty, locals });
        match bodies[..] {
            [only] if is_sure => self.run(only),
            _ => bodies.iter().for_each(|body| self.maybe(|shell| shell.run(body))),
        }
        let locals = self.calls.pop().map(|call| call.locals).unwrap_or_default();
        for (name, hidden) in locals.into_iter().rev() {
            self.variables.set(&name, hidden);
        }
        if self.may_have_jumped {
            self.doubt_since(start);
        }
        self.may_have_jumped = jumped_outside;
        true
    }

    fn call_with_unknown_arguments(&mut self, index: usize) {
        let Some((&name, _)) = self.functions.get_index(index) else { return };
        let message = format!("the arguments of `{name}` are not in this file");
        self.call(
            name,
            &[Value::unresolved(message, "call it here", &Span::whole(self.source))],
            Vec::new(),
        );
    }

    /// For a command whose name is not known.
    pub fn doubt_what_functions_set(&mut self) {
        for index in 0..self.functions.len() {
            if self.functions[index].sets.is_none() {
                self.functions[index].sets = Some(Vec::new());
                let were_called: Vec<bool> =
                    self.functions.values().map(|function| function.is_called).collect();
                self.work += were_called.len();
                self.functions[index].sets =
                    Some(self.rehearse(|shell| shell.call_with_unknown_arguments(index)));
                self.functions
                    .values_mut()
                    .zip(were_called)
                    .for_each(|(function, was)| function.is_called = was);
            }
            let sets = self.functions[index].sets.clone().unwrap_or_default();
            self.work += 1;
            self.doubt_each(&sets);
        }
    }
}
