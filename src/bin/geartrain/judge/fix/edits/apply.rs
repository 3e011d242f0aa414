//! Makes the edits that a table of rules describes.

use super::pattern::{Found, Pattern};
use super::rules::{At, Rule};
use super::splice::Slot;
use super::{Editor, MOST_EDITS, Replacement, replacement, template};
use crate::judge::run::languages::Language;

/// The rules for one language, each with its pattern.
pub(super) struct RuleSet(Vec<(Rule, Pattern)>);

impl RuleSet {
    pub fn of(rules: &[Rule], language: &Language) -> Self {
        let name = language.extensions[0];
        let suits = |rule: &&Rule| rule.languages.is_empty() || rule.languages.contains(&name);
        let with_pattern = |rule: &Rule| (*rule, Pattern::new(rule.find));
        Self(rules.iter().filter(suits).map(with_pattern).collect())
    }

    /// Adds each edit of the statement that is being edited.
    pub fn apply(&self, editor: &mut Editor<'_, '_>) {
        for (rule, pattern) in &self.0 {
            let holds = |found: &Found<'_>| rule.when.iter().all(|it| it.1(found) == it.0);
            let found = pattern.find_all(editor).into_iter().filter(holds);
            let edits = found
                .take_while(|_| !editor.is_full())
                .flat_map(|it| edits_at(&it, rule));
            for (action, replacement) in Vec::from_iter(edits.take(MOST_EDITS)) {
                editor.add(rule.odds, rule.change, &action, vec![replacement]);
            }
        }
    }
}

/// Each edit comes with a description that its twins share.
fn edits_at(found: &Found<'_>, rule: &Rule) -> Vec<(String, Replacement)> {
    let mut edits = Vec::new();
    for template in rule.put.iter().flat_map(|it| template::choices(found, it)) {
        // Twins fill in the same template, or else put the same text in place of the same.
        let is_plain = !template.contains('$');
        let old = if is_plain { found.text() } else { "" };
        let action = format!("{old} {} to {template}", rule.find);
        let placed = placed(found, rule.at, &template).into_iter();
        edits.extend(placed.map(|it| (action.clone(), it)));
    }
    edits
}

/// Each way to put a template at its place.
fn placed(found: &Found<'_>, at: At, template: &str) -> Vec<Replacement> {
    let editor = found.editor;
    let outline = found.editor.outline;
    let bodies = editor.bodies().iter();
    let parent = outline.statements[editor.statement].parent;
    let length = |block: usize| outline.blocks[block].statements.len();
    let slots: Vec<(usize, usize)> = match at {
        At::Found if template.is_empty() => return vec![editor.removal(&found.target())],
        At::Found => {
            let edit = replacement(
                outline.span(&found.target()),
                template::filled(found, template),
            );
            let changes = editor.source.bytes[edit.bytes.clone()] != edit.with;
            return Vec::from_iter(changes.then_some(edit));
        }
        At::Else => return vec![editor.with_else(template)],
        At::After => vec![(parent, editor.names.position(editor.statement) + 1)],
        At::TopOfBody => bodies.take(1).map(|&body| (body, 0)).collect(),
        At::EndOfBodies => bodies.map(|&body| (body, length(body))).collect(),
        At::TopOfFile if editor.source.text.lines().any(|it| it.trim() == template) => Vec::new(),
        At::TopOfFile => vec![(0, 0)],
    };
    let end = if editor.is_python() { "" } else { ";" };
    let lines = Vec::from_iter(template.lines().map(|it| format!("{it}{end}").into()));
    let slots = slots
        .into_iter()
        .map(|(block, index)| Slot { block, index });
    slots
        .filter_map(|it| editor.insertion(it, &lines, true))
        .collect()
}
