//! Constants that have been given other values without saving their files.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assets::Library;
use crate::base::{Location, Result, Source, bail, fault, replace_file, spliced};
use crate::script::{Literal, Machine};

/// A literal of a constant, by its file and label.
pub type Knob = (Location, String);

struct Tweak {
    /// The literal in the file. Once that is another, the file wins.
    was: String,
    now: String,
}

#[derive(Default)]
pub struct Tuning(BTreeMap<Knob, Tweak>);

/// A knob's literal in its file as last saved.
fn find(machine: &Machine, saved: &Library, (file, label): &Knob) -> Option<(Arc<Source>, Literal)> {
    let source = saved.text(file).ok()?;
    let literal = machine.literals(&source).into_iter().find(|literal| literal.label == *label)?;
    Some((source, literal))
}

impl Tuning {
    pub fn has(&self, knob: &Knob) -> bool {
        self.0.contains_key(knob)
    }

    pub fn labels(&self) -> Vec<&str> {
        self.0.keys().map(|(_, label)| label.as_str()).collect()
    }

    /// Gives a knob this literal, or the file's own again.
    pub fn set(&mut self, machine: &Machine, library: &Library, knob: Knob, now: Option<String>) {
        let was =
            find(machine, &library.refreshed(), &knob).map(|(source, literal)| source.text[literal.span].to_owned());
        match was.zip(now).filter(|(was, now)| was != now) {
            Some((was, now)) => self.0.insert(knob, Tweak { was, now }),
            None => self.0.remove(&knob),
        };
    }

    /// The `saved` files with the tweaks made in them.
    pub fn applied_to(&mut self, machine: &Machine, saved: Library) -> Library {
        let mut changes: BTreeMap<Location, (String, Vec<_>)> = BTreeMap::new();
        self.0.retain(|knob, tweak| {
            let Some((source, literal)) = find(machine, &saved, knob) else {
                // A save that does not compile says nothing about it.
                return saved.text(&knob.0).is_ok_and(|source| machine.literals(&source).is_empty());
            };
            let stands = source.text[literal.span.clone()] == tweak.was;
            let (_, spans) = changes.entry(knob.0.clone()).or_insert_with(|| (source.text.clone(), Vec::new()));
            spans.extend(stands.then(|| (literal.span, tweak.now.clone())));
            stands
        });
        saved.with_drafts(changes.into_iter().map(|(file, (mut text, mut spans))| {
            spans.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
            spans.into_iter().for_each(|(span, now)| text.replace_range(span, &now));
            (file, text)
        }))
    }

    /// Changes that one literal in its file, unless the file is no longer what the game has read.
    pub fn write(&self, machine: &Machine, library: &Library, knob: &Knob) -> Result<()> {
        let (file, saved) = (&knob.0, library.refreshed());
        let Location::Disk(path) = file else { bail!("`{file}` is inside Sandlot; `sandlot new --from` makes a copy") };
        let changed = || fault!("`{file}` has changed since the game read it, so it was left as it is");
        let (tweak, (source, literal)) = self.0.get(knob).zip(find(machine, &saved, knob)).ok_or_else(changed)?;
        let (bytes, fingerprint) = saved.files.read(file, None);
        if fingerprint != saved.files.last_seen(path) {
            return Err(changed());
        }
        let before = &source.text[..literal.span.start];
        let at = (before.matches('\n').count(), before.chars().rev().take_while(|c| *c != '\n').count());
        replace_file(path, &spliced(&bytes?, Some(at), &tweak.was, &tweak.now).ok_or_else(changed)?)
    }
}
