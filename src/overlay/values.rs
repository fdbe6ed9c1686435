//! Script values as widgets. Editing one asks for the line of Rhai that sets it.

use egui::{CollapsingHeader, DragValue, TextEdit, Ui};
use glam::{DVec2, DVec3};
use rhai::{Array, Dynamic, ImmutableString, Map};

use super::{Desk, Subject, Wish, entities};
use crate::base::Color;
use crate::script::{as_code, as_written, describe, quoted};
use crate::world::Entity;

const MOST_ITEMS: usize = 200;
const LONGEST_TEXT: usize = 200;

pub fn variables(ui: &mut Ui, subject: Subject, desk: &mut Desk) {
    let (constants, variables): (Vec<_>, Vec<_>) =
        subject.machine.globals.cells().into_iter().partition(|(_, one)| one.constant);
    ui.weak("Tick those that “Make a test” should assert.");
    for (name, variable) in variables {
        ui.horizontal_top(|ui| {
            let (name, mut is_ticked) = (as_written(&name), desk.asserted.contains(&as_written(&name)));
            if ui.checkbox(&mut is_ticked, "").changed() && !desk.asserted.remove(&name) {
                desk.asserted.insert(name.clone());
            }
            ui.vertical(|ui| show(ui, subject, desk, (&name, Some(name.clone())), &variable.value));
        });
    }
    ui.collapsing("constants", |ui| {
        constants
            .iter()
            .for_each(|(name, constant)| show(ui, subject, desk, (&as_written(name), None), &constant.value));
    });
}

/// Shows a value under a `label`. With a `target`, which is how a script would name it, it can be edited.
pub fn show(ui: &mut Ui, subject: Subject, desk: &mut Desk, (label, target): (&str, Option<String>), value: &Dynamic) {
    let mut branch =
        |ui: &mut Ui, summary: String, count: usize, items: &mut dyn Iterator<Item = (String, String, &Dynamic)>| {
            CollapsingHeader::new(format!("{label}  {summary}")).id_salt(label).show(ui, |ui| {
                for (label, step, item) in items.take(MOST_ITEMS) {
                    show(ui, subject, desk, (&label, target.as_ref().map(|target| format!("{target}[{step}]"))), item);
                }
                (count > MOST_ITEMS)
                    .then(|| ui.weak(format!("and {} more, which the console can show", count - MOST_ITEMS)));
            });
        };
    if let Some(items) = value.read_lock::<Array>() {
        let mut numbered = items.iter().enumerate().map(|(at, item)| (at.to_string(), at.to_string(), item));
        return branch(ui, format!("[{}]", items.len()), items.len(), &mut numbered);
    }
    if let Some(map) = value.read_lock::<Map>() {
        let mut keyed = map.iter().map(|(key, item)| (key.to_string(), quoted(key), item));
        return branch(ui, format!("#{{{}}}", map.len()), map.len(), &mut keyed);
    }
    ui.horizontal(|ui| {
        ui.label(label);
        if let Some(entity) = value.read_lock::<Entity>().map(|entity| *entity) {
            let link = ui.link(entities::title(&subject.machine.live().world, entity));
            if link.clicked() {
                desk.select(entity);
            }
            return;
        }
        let edited = ui.add_enabled_ui(target.is_some(), |ui| ui.push_id(label, |ui| edit(ui, value)).inner).inner;
        let line = target.as_ref().zip(edited.as_ref().and_then(as_code));
        desk.wishes.extend(line.map(|(target, code)| Wish::Set(assignment(target, &code))));
    });
}

/// Rhai cannot assign to the result of a call.
fn assignment(target: &str, code: &str) -> String {
    match target.split_once(").").filter(|_| target.starts_with("entity(")) {
        Some((call, path)) => format!("{{ let it = {call}); it.{path} = {code}; }}"),
        None => format!("{target} = {code}"),
    }
}

/// The new value, if the user has changed it.
fn edit(ui: &mut Ui, value: &Dynamic) -> Option<Dynamic> {
    let numbers = |ui: &mut Ui, numbers: &mut [f64]| {
        numbers.iter_mut().fold(false, |changed, number| {
            ui.add(DragValue::new(number).speed(0.02).max_decimals(3)).changed() | changed
        })
    };
    if let Ok(mut whole) = value.as_int() {
        ui.add(DragValue::new(&mut whole).speed(0.1)).changed().then(|| whole.into())
    } else if let Ok(mut number) = value.as_float() {
        numbers(ui, std::slice::from_mut(&mut number)).then(|| number.into())
    } else if let Ok(mut flag) = value.as_bool() {
        ui.checkbox(&mut flag, "").changed().then(|| flag.into())
    } else if let Some(mut vector) = value.read_lock::<DVec3>().map(|vector| *vector) {
        numbers(ui, vector.as_mut()).then(|| Dynamic::from(vector))
    } else if let Some(mut vector) = value.read_lock::<DVec2>().map(|vector| *vector) {
        numbers(ui, vector.as_mut()).then(|| Dynamic::from(vector))
    } else if let Some(color) = value.read_lock::<Color>() {
        pick_color(ui, *color).map(Dynamic::from)
    } else if let Some(text) =
        value.read_lock::<ImmutableString>().filter(|text| text.len() <= LONGEST_TEXT && !text.contains('\n'))
    {
        // A half-typed word is seldom a valid choice, so it is kept aside until Enter.
        let mut draft = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or_else(|| text.to_string());
        let field = ui.add(TextEdit::singleline(&mut draft).desired_width(160.0));
        let id = ui.scope_id();
        ui.data_mut(|data| data.remove::<String>(id));
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, draft.clone()));
        }
        (field.lost_focus() && draft != text.as_str() && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
            .then(|| draft.into())
    } else {
        ui.weak(describe(value).lines().next().unwrap_or("").chars().take(LONGEST_TEXT / 4).collect::<String>());
        None
    }
}

pub fn pick_color(ui: &mut Ui, color: Color) -> Option<Color> {
    let mut bytes = color.to_bytes();
    let rounded = |channel: f64| (channel * 1000.0).round() / 1000.0;
    ui.color_edit_button_srgba_unmultiplied(&mut bytes)
        .changed()
        .then(|| Color::from_bytes(bytes).channels().map(rounded).into())
}
