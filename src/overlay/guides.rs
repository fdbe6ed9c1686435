//! What the overlay draws in the scene: outlines, the trail, and the renderer's own buffers.

use egui::{Color32, RichText, Ui};
use glam::{DVec3, dvec2};

use super::Subject;
use crate::base::Color;
use crate::world::{Entity, Line, Rect, Reveal, Sketch};

#[derive(Default)]
pub struct Guides {
    colliders: bool,
    bounds: bool,
    lights: bool,
    shadow_maps: bool,
    stencil: bool,
}

impl Guides {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.colliders, "Colliders, in green, and triggers in magenta");
        ui.checkbox(&mut self.bounds, "Bounds");
        ui.checkbox(&mut self.lights, "Lights and their reach");
        ui.checkbox(&mut self.shadow_maps, "Shadow maps: the sun's, widest first, then spots'");
        ui.checkbox(&mut self.stencil, "Stencil buffer, with a colour for each bit");
        ui.horizontal(|ui| {
            for (bit, [r, g, b, _]) in Reveal::BIT_COLORS.map(Color::to_bytes).into_iter().enumerate() {
                ui.label(RichText::new(format!("■{}", 1 << bit)).color(Color32::from_rgb(r, g, b)));
            }
        });
    }

    pub fn add_to(&self, sketch: &mut Sketch, subject: Subject, selected: Option<Entity>, free: Option<Rect>) {
        let world = &subject.machine.live().world;
        let mut add = |lines: &mut dyn Iterator<Item = [DVec3; 2]>, [r, g, b]: [f64; 3]| {
            sketch.lines.extend(lines.take(Sketch::MOST_GUIDES).map(|ends| Line { ends, color: Color::rgb(r, g, b) }));
        };
        if self.colliders {
            let (triggers, solids): (Vec<_>, Vec<_>) = world.collider_outlines().into_iter().partition(|(_, is)| *is);
            add(&mut solids.into_iter().map(|(ends, _)| ends), [0.1, 1.0, 0.3]);
            add(&mut triggers.into_iter().map(|(ends, _)| ends), [1.0, 0.2, 1.0]);
        }
        self.bounds.then(|| add(&mut world.bounds_outlines(), [0.2, 0.8, 1.0]));
        self.lights.then(|| add(&mut world.light_outlines(), [1.0, 0.9, 0.4]));
        add(&mut selected.into_iter().flat_map(|entity| world.outline_of(entity)), [1.0, 0.6, 0.1]);
        for rehearsal in subject.rehearsal.iter() {
            add(&mut trail(&rehearsal.earlier_trail), [0.35, 0.35, 0.4]);
            add(&mut trail(&rehearsal.trail), [1.0, 0.1, 0.5]);
        }
        let strip = |free: Rect| Rect {
            pos: free.pos + dvec2(4.0, 4.0),
            size: dvec2(free.size.x - 8.0, (free.size.x / 4.0).min(free.size.y)),
        };
        sketch.reveal = Reveal { stencil: self.stencil, shadow_maps: free.filter(|_| self.shadow_maps).map(strip) };
    }
}

/// The path, with a tick at each step, whose spacing shows the speed.
fn trail(points: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    points.windows(2).flat_map(|pair| [[pair[0], pair[1]], [pair[1] - DVec3::Y * 0.05, pair[1] + DVec3::Y * 0.05]])
}
