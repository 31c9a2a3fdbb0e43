//! Templates among the inputs: which ones a search reads, and the doubts that their marks cast.

use std::path::Path;
use std::sync::Arc;

use super::batch::Batch;
use super::load::{Chosen, Loader};
use crate::base::findings::{Concern, Ledger, Unread};
use crate::base::signs;
use crate::base::source::{Document, Gap, Source, Span, Value};
use crate::base::system::{file_name, folder_of};
use crate::helm;
use crate::intake::file_kind::FileKind;
use crate::intake::guess::TEMPLATES;
use crate::intake::unread;
use crate::languages::kustomize;
use crate::languages::read::{Files, Parsed, template};

const RENDER_IT: &str = "it is a template, so pipe in what it renders to, as in: helm template CHART | taintconv validate -";
/// Words in the names of files and folders that a generator makes others from.
const PATTERNS: [&str; 4] = ["skeleton", "scaffold", "boilerplate", "cookiecutter"];
/// Files at the top of a project's skeleton.
const GENERATORS: [&str; 3] = ["cookiecutter.json", "copier.yml", "copier.yaml"];

impl Loader<'_> {
    pub(super) fn template(
        &mut self,
        source: &Arc<Source>,
        mut parsed: Parsed<Document>,
        chosen: Chosen,
    ) {
        let doubts = Doubts::take_from(&mut parsed.documents);
        if chosen == Chosen::InBulk
            && (is_a_pattern(source, &self.files) || tells_nothing(&parsed.documents))
        {
            self.inventory.ledger.add_signs(unread::of_template(source));
            return self.skipped_files.push(source.name.clone());
        }
        let before = (self.batches.len(), self.lone_values.len(), self.of_no_use.len());
        self.parsed(source, parsed, chosen);
        let are_values = self.lone_values.len() > before.1;
        for batch in &mut self.batches[before.0..] {
            doubts.cast_on(batch);
            // A mark may hide what tells its format.
            if !batch.is_recognized
                && !are_values
                && let Some(sign) = unread::of_template(source)
            {
                batch.ledger = Ledger::default();
                batch.ledger.add_signs((self.of_no_use.len() == before.2).then_some(sign));
            }
        }
        for refusal in &mut self.of_no_use[before.2..] {
            *refusal = refusal.clone().with_help(RENDER_IT);
        }
    }
}

/// Whether they are no objects and no known chart's values, and expressions give all their settings.
fn tells_nothing(documents: &[Document]) -> bool {
    let is_blank = |document: &Value| {
        !document.has("kind")
            && !helm::is_for_a_known_chart(document)
            && signs::settings_in(document).iter().all(|setting| {
                setting
                    .members()
                    .first()
                    .is_some_and(|first| first.if_present().as_unknown().is_some())
            })
    };
    let data = || documents.iter().filter_map(Document::as_data);
    data().all(is_blank) && data().any(|document| !signs::settings_in(document).is_empty())
}

/// Whether a search should read a file that is named as a template. This parses nothing.
pub(super) fn is_worth_reading(path: &Path, files: &Files) -> bool {
    let name = file_name(path);
    let rendered = Path::new(template::without_its_ending(&name));
    let is_data = rendered.extension().is_none() || FileKind::of(rendered) == FileKind::Data;
    if !template::is_named_as_one(&name) || !is_data || kustomize::has_its_name(rendered) {
        return false;
    }
    // What it renders to is read in its place.
    if files.is_file(&folder_of(path).join(rendered)) {
        return false;
    }
    files.glance(path).is_ok_and(|source| {
        let may_matter = name.contains("values")
            || source.text.contains("singleuser:")
            || source.text.contains("kind: ClusterConfig")
            || signs::in_text(&source.text).is_some();
        may_matter && template::shows_its_engine(&source)
    })
}

/// Whether a template that a search found is not deployed as it stands: it is a chart's, or a
/// generator makes other files from it.
fn is_a_pattern(source: &Source, files: &Files) -> bool {
    let Some(path) = source.path().map(|path| files.identity(path)) else { return false };
    let top = files.top_of(folder_of(&path));
    let is_inside = |above: &&Path| top.as_ref().is_some_and(|top| above.starts_with(top));
    let is_named_so = |place: &Path| {
        let name = file_name(place).to_ascii_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        Some(place) != top.as_deref()
            && (TEMPLATES.contains(&stem) || PATTERNS.iter().any(|word| stem.contains(word)))
    };
    let has_a_generator =
        |folder: &Path| GENERATORS.iter().any(|name| files.is_file(&folder.join(name)));
    let mut places = path.ancestors().take_while(is_inside);
    source.text.contains("cookiecutter.")
        || places.any(|place| is_named_so(place) || has_a_generator(place))
}

/// Whether the documents are those of a template. Plain YAML has no unknowns.
pub(super) fn are_of_one(documents: &[Document], source: &Source) -> bool {
    let mut data = documents.iter().filter_map(Document::as_data);
    template::is_named_as_one(&source.name)
        || (data.any(Value::has_a_gap) && template::has_marks(source))
}

/// What is unknown of a template's documents as wholes.
#[derive(Default)]
struct Doubts {
    /// The documents that may not come out as they are written, in order.
    documents: Vec<(Span, Gap)>,
    /// The expressions that may print further ones, or further keys at the top of one.
    additions: Vec<Gap>,
}

impl Doubts {
    /// Leaves what is written of each document.
    fn take_from(documents: &mut Vec<Document>) -> Self {
        let mut doubts = Self::default();
        documents.retain_mut(|document| {
            let Document::Data(value) = document else { return true };
            let Some(gap) = value.as_unknown().cloned() else { return true };
            *value = value.if_present().clone();
            if value.is_map() {
                doubts.documents.push((value.span.clone(), gap));
            } else {
                doubts.additions.push(gap);
            }
            value.is_map()
        });
        doubts
    }

    fn cast_on(&self, batch: &mut Batch) {
        let decoded = &mut batch.decoded;
        let concern = if decoded.pools.is_empty() { Concern::Pods } else { Concern::Pools };
        if batch.is_recognized {
            let what = "what an expression adds to a template";
            let unread = |gap: &Gap| Unread::new(concern, what, &gap.span, &gap.remedy);
            batch.ledger.add_gaps(self.additions.iter().map(unread));
        }
        let pods = decoded.workloads.iter_mut().map(|pod| (&pod.span, &mut pod.existence_doubt));
        let pools = decoded.pools.iter_mut().map(|pool| (&pool.span, &mut pool.existence_doubt));
        let declarations = decoded.declarations.iter_mut();
        let declarations = declarations.map(|own| (own.document.span(), &mut own.existence_doubt));
        for (place, doubt) in pods.chain(pools).chain(declarations) {
            *doubt = doubt.take().or_else(|| self.about(place).cloned());
        }
        // A class or a limit does not tell its document.
        if let Some((_, gap)) = self.documents.first() {
            for scope in decoded.companions.scopes() {
                scope.existence_doubt.get_or_insert_with(|| gap.clone());
            }
        }
    }

    fn about(&self, place: &Span) -> Option<&Gap> {
        let start = |span: &Span| span.range().map(|range| range.start);
        let passed = self.documents.partition_point(|(own, _)| start(own) <= start(place));
        let (holder, gap) = self.documents[..passed].last()?;
        holder.contains(place).then_some(gap)
    }
}
