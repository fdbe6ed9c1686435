//! Constants as sliders and colour pickers.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Grid, Slider, SliderClamping, Ui};
use rhai::{Dynamic, ImmutableString};

use super::values::pick_color;
use super::{Desk, Subject, Wish};
use crate::base::{Color, Location, Source};
use crate::game::Knob;
use crate::script::{Literal, as_code, as_number, quoted};

#[derive(Default)]
pub struct Constants {
    /// Each file's, as of one text of it.
    known: BTreeMap<Location, (Arc<Source>, Vec<Literal>)>,
    /// What each slider's range is measured from, so that the range holds still while it is dragged.
    anchors: BTreeMap<Knob, f64>,
}

impl Constants {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk) {
        let mut is_empty = true;
        for file in &subject.session.newest().program.files {
            if self.known.get(&file.location).is_none_or(|(source, _)| !Arc::ptr_eq(source, &file.source)) {
                self.known.insert(file.location.clone(), (file.source.clone(), subject.machine.literals(&file.source)));
            }
            let (_, literals) = &self.known[&file.location];
            if literals.is_empty() {
                continue;
            }
            is_empty = false;
            ui.strong(file.location.path().file_name().unwrap_or_default().to_string_lossy());
            for literal in literals {
                let knob = (file.location.clone(), literal.label.clone());
                Grid::new(&knob).min_col_width(110.0).show(ui, |ui| {
                    ui.label(&literal.label);
                    let is_tweaked = subject.tuning.has(&knob);
                    let edited =
                        ui.horizontal(|ui| edit(ui, &literal.value, &knob, is_tweaked, &mut self.anchors)).inner;
                    desk.wishes.extend(edited.map(|code| Wish::Tune(knob.clone(), Some(code))));
                    if is_tweaked {
                        ui.end_row();
                        ui.label("");
                        ui.horizontal(|ui| {
                            desk.wishes
                                .extend(ui.button("Write to the file").clicked().then(|| Wish::Write(knob.clone())));
                            desk.wishes.extend(ui.button("Revert").clicked().then(|| Wish::Tune(knob.clone(), None)));
                        });
                    }
                });
            }
        }
        is_empty.then(|| ui.weak("A line such as  const JUMP = 6.0;  gets a slider here."));
    }
}

/// The new literal, if the user has changed the value. It has the old one's type, so that `/` divides as it did.
fn edit(
    ui: &mut Ui,
    value: &Dynamic,
    knob: &Knob,
    is_tweaked: bool,
    anchors: &mut BTreeMap<Knob, f64>,
) -> Option<String> {
    if let Ok(mut flag) = value.as_bool() {
        return ui.checkbox(&mut flag, "").changed().then(|| flag.to_string());
    }
    if let Some(name) = value.read_lock::<ImmutableString>() {
        let [r, g, b, a] = pick_color(ui, Color::parse(&name).ok()?)?.to_bytes();
        return Some(quoted(&format!(
            "#{r:02x}{g:02x}{b:02x}{}",
            if a == 255 { String::new() } else { format!("{a:02x}") }
        )));
    }
    if let Some(color) = value.read_lock::<Color>() {
        let Color { r, g, b, a } = pick_color(ui, *color)?;
        return Some(if a == 1.0 { format!("rgb({r}, {g}, {b})") } else { format!("rgba({r}, {g}, {b}, {a})") });
    }
    let mut number = as_number(value)?;
    let anchor = anchors.entry(knob.clone()).or_insert(number);
    if !is_tweaked {
        *anchor = number;
    }
    let reach = (anchor.abs() * 3.0).max(if value.is_int() { 10.0 } else { 0.0 });
    let range = match *anchor {
        0.0 => -reach.max(1.0)..=reach.max(1.0),
        ..0.0 => -reach..=0.0,
        _ => 0.0..=reach,
    };
    let slider = Slider::new(&mut number, range).clamping(SliderClamping::Never);
    let slider = if value.is_int() { slider.integer() } else { slider };
    ui.spacing_mut().slider_width = 140.0;
    ui.add(slider)
        .changed()
        .then(|| as_code(&if value.is_int() { (number.round() as i64).into() } else { number.into() }))?
}
