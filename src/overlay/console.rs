//! The console: what the game has printed, and a line to type Rhai in.

use std::collections::{BTreeSet, VecDeque};

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Key, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use super::{Desk, Subject, Wish};
use crate::script::{EntryKind, as_written};

const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 400;

#[derive(Clone, Copy)]
pub enum Voice {
    Game,
    User,
    Notice,
    Warning,
    Error,
}

/// The last lines said. It is kept while the overlay is closed, to be there when it opens.
#[derive(Default)]
pub struct Log(VecDeque<(Voice, String)>);

impl Log {
    pub fn add(&mut self, voice: Voice, text: &str) {
        self.0.extend(text.lines().take(MOST_LINES).map(|line| (voice, line.chars().take(LONGEST_LINE).collect())));
        self.0.drain(..self.0.len().saturating_sub(MOST_LINES));
    }
}

#[derive(Default)]
pub struct Console {
    line: String,
    history: Vec<String>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
}

/// The word at the end of a line, and the names that it could become.
fn completions<'a>(line: &'a str, subject: Subject) -> (&'a str, BTreeSet<String>) {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let before = line.trim_end_matches(is_name);
    let (word, entries) = (&line[before.len()..], subject.machine.entries.iter());
    let cells = subject.machine.globals.cells();
    let names: Vec<String> = match before.strip_suffix('.') {
        Some(owner) => {
            let value = cells
                .get(&owner[owner.trim_end_matches(is_name).len()..])
                .map(|variable| variable.value.flatten_clone());
            let keys = value
                .as_ref()
                .and_then(|value| Some(value.read_lock::<rhai::Map>()?.keys().map(|key| key.to_string()).collect()));
            let kind = value.as_ref().map(crate::script::type_of);
            let members =
                entries.filter(|entry| entry.owner.is_some() && kind.is_none_or(|kind| entry.owner == Some(kind)));
            keys.unwrap_or_else(|| members.map(|entry| entry.name.to_owned()).collect())
        }
        None if word.is_empty() => Vec::new(),
        None => {
            let api = entries.filter(|entry| entry.owner.is_none());
            let api =
                api.map(|entry| format!("{}{}", entry.name, if entry.kind == EntryKind::Function { "(" } else { "" }));
            let own = subject
                .session
                .game
                .version()
                .program
                .definitions()
                .into_iter()
                .map(|(name, _)| name)
                .chain(cells.keys());
            own.map(|name| as_written(name)).chain(api).collect()
        }
    };
    (word, names.into_iter().filter(|name| name.starts_with(word)).collect())
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk) {
        let (id, height) = (ui.scope_id().with("line"), ui.text_style_height(&TextStyle::Monospace));
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
        area.max_height(ui.available_height() - 2.0 * height - 16.0).show_rows(
            ui,
            height,
            subject.log.0.len(),
            |ui, shown| {
                for (voice, line) in subject.log.0.range(shown) {
                    let color = match voice {
                        Voice::Game => Color32::from_gray(220),
                        Voice::User => Color32::from_rgb(130, 180, 255),
                        Voice::Notice => Color32::from_rgb(110, 215, 130),
                        Voice::Warning => Color32::from_rgb(255, 200, 80),
                        Voice::Error => Color32::from_rgb(255, 110, 100),
                    };
                    ui.add(egui::Label::new(RichText::new(line).monospace().color(color)).truncate());
                }
            },
        );
        let before = self.line.clone();
        if ui.memory(|memory| memory.has_focus(id)) {
            self.take_keys(ui, subject, desk);
        }
        if self.line != before {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            state.store(ui.ctx(), id);
        }
        let field =
            TextEdit::singleline(&mut self.line).id(id).code_editor().return_key(None).desired_width(f32::INFINITY);
        ui.add(field.hint_text("Rhai. Tab completes, ↑ recalls, Esc gives the keys back to the game"));
        let offered = completions(&self.line, subject).1.into_iter().take(20).collect::<Vec<_>>().join("  ");
        ui.add(egui::Label::new(RichText::new(offered).monospace().weak()).truncate());
    }

    fn take_keys(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let back = isize::from(pressed(Key::ArrowUp)) - isize::from(pressed(Key::ArrowDown));
        if back != 0 {
            self.recalled = self.recalled.saturating_add_signed(back).min(self.history.len());
            self.line = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
        }
        if pressed(Key::Tab) {
            let (word, names) = completions(&self.line, subject);
            // They are in order, so what the first and last have in common, all have.
            let ends = names.first().zip(names.last()).map(|(first, last)| first.chars().zip(last.chars()));
            let shared: String = ends
                .into_iter()
                .flatten()
                .take_while(|(a, b)| a == b)
                .map(|(a, _)| a)
                .skip(word.chars().count())
                .collect();
            self.line += &shared;
        }
        if pressed(Key::Enter) && !self.line.trim().is_empty() {
            let line = std::mem::take(&mut self.line);
            self.history.retain(|earlier| *earlier != line);
            self.history.push(line.clone());
            self.recalled = 0;
            desk.wishes.push(Wish::Ask(line));
        }
    }
}
