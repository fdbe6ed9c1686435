//! The entity tree, and the selected entity's properties.

use std::collections::BTreeSet;

use egui::{ScrollArea, TextEdit, Ui};
use rhai::Map;

use super::{Desk, Subject, values};
use crate::script::EntryKind;
use crate::world::{Emitter, Entity, Kind, Lens, Light, World};

/// These say again what other properties say, or are shown apart.
const LEFT_OUT: [&str; 5] = ["data", "matrix", "rotation", "tag", "forward"];

#[derive(Default)]
pub struct Tree {
    filter: String,
    unfolded: BTreeSet<Entity>,
    /// An entity to unfold and scroll to.
    pub reveal: Option<Entity>,
}

pub fn title(world: &World, entity: Entity) -> String {
    let Ok(traits) = world.traits(entity) else { return format!("#{} (despawned)", entity.serial) };
    let file = || {
        Some(world.model(entity).ok()??.geometry.source.as_ref()?.0.path().file_name()?.to_string_lossy().into_owned())
    };
    let role = match world.kind(entity) {
        _ if entity == Entity::SUN => "sun",
        _ if world.component::<Lens>(entity).is_ok() => "camera",
        _ if world.component::<Light>(entity).is_ok() => "light",
        _ if world.component::<Emitter>(entity).is_ok() => "particles",
        Kind::Timer => "timer",
        Kind::Joint => "joint",
        Kind::Sound => "sound",
        _ if world.required_model(entity).is_ok() => "shape",
        _ => "group",
    };
    let name = traits.name.as_ref().or(traits.tags().first()).map(|name| name.to_string()).or_else(file);
    format!("#{} {}", entity.serial, name.as_deref().unwrap_or(role))
}

impl Tree {
    /// The rows that show, each with its depth.
    fn rows(&self, world: &World) -> Vec<(Entity, usize)> {
        let (all, filter) = (world.all().into_iter(), self.filter.to_lowercase());
        if !filter.is_empty() {
            return all
                .filter(|entity| title(world, *entity).to_lowercase().contains(&filter))
                .map(|e| (e, 0))
                .collect();
        }
        let is_root = |entity: &Entity| world.traits(*entity).is_ok_and(|traits| traits.parent.is_none());
        let (mut pending, mut rows): (Vec<_>, _) =
            (all.filter(is_root).rev().map(|root| (root, 0)).collect(), Vec::new());
        while let Some((entity, depth)) = pending.pop() {
            rows.push((entity, depth));
            if self.unfolded.contains(&entity) {
                pending.extend(world.children(entity).into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
        rows
    }

    pub fn show(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk) {
        let world = &subject.machine.live().world;
        ui.add(
            TextEdit::singleline(&mut self.filter)
                .hint_text("Find by name or tag, or click the scene")
                .desired_width(f32::INFINITY),
        );
        let parent = |entity: &Entity| world.traits(*entity).ok()?.parent;
        self.unfolded.extend(std::iter::successors(self.reveal, parent).skip(1));
        let (rows, height) = (self.rows(world), ui.spacing().interact_size.y);
        let mut area =
            ScrollArea::vertical().id_salt("tree").auto_shrink(false).max_height(ui.available_height() / 3.0);
        if let Some(row) = self.reveal.take().and_then(|wanted| rows.iter().position(|(entity, _)| *entity == wanted)) {
            area = area.vertical_scroll_offset(row.saturating_sub(2) as f32 * (height + ui.spacing().item_spacing.y));
        }
        area.show_rows(ui, height, rows.len(), |ui, shown| {
            for &(entity, depth) in &rows[shown] {
                ui.horizontal(|ui| {
                    ui.add_space(14.0 * depth.min(12) as f32);
                    let arrow = egui::Button::new(if self.unfolded.contains(&entity) { "▾" } else { "▸" }).frame(false);
                    if ui.add_visible(!world.children(entity).is_empty(), arrow).clicked()
                        && !self.unfolded.remove(&entity)
                    {
                        self.unfolded.insert(entity);
                    }
                    ui.selectable_value(&mut desk.selected, Some(entity), title(world, entity));
                });
            }
        });
        ui.separator();
    }
}

pub fn details(ui: &mut Ui, subject: Subject, desk: &mut Desk) {
    let (machine, Some(entity)) = (subject.machine, desk.selected) else { return };
    let (origin, data) = {
        let live = machine.live();
        ui.strong(title(&live.world, entity));
        (live.world.origin(entity), live.attached.get(&entity).cloned().filter(|data| data.is::<Map>()))
    };
    let Ok(site) = origin.map(|origin| origin.site) else { return };
    let mut lines = vec![site.call, site.callers[0], site.callers[1], site.statement];
    lines.retain(|line| *line > 0);
    lines.dedup();
    let places = lines.into_iter().filter_map(|line| subject.session.game.version().program.place_of_line(line));
    for (place, verb) in places.zip(["spawned at"].into_iter().chain(std::iter::repeat("called from"))) {
        ui.weak(format!("{verb} {place}"));
        ui.add(
            egui::Label::new(egui::RichText::new(&place.source.text[place.span.clone()]).monospace().size(11.0)).wrap(),
        );
    }
    let target = |name: &str| Some(format!("entity({}).{name}", entity.serial));
    data.iter().for_each(|data| values::show(ui, subject, desk, ("data", target("data")), data));
    let is_listed = |entry: &&crate::script::Entry| {
        entry.owner == Some("entity") && entry.kind == EntryKind::Property && !LEFT_OUT.contains(&entry.name)
    };
    let properties: Vec<_> = machine.entries.iter().filter(is_listed).collect();
    for (number, topic) in properties.chunk_by(|a, b| a.topic == b.topic).enumerate() {
        let present: Vec<_> =
            topic.iter().filter_map(|entry| Some((entry.name, machine.property(entity, entry.name)?))).collect();
        (!present.is_empty()).then(|| {
            egui::CollapsingHeader::new(topic[0].topic).default_open(number == 0).show(ui, |ui| {
                present.iter().for_each(|(name, value)| values::show(ui, subject, desk, (name, target(name)), value));
            })
        });
    }
}
