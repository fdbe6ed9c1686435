//! Buttons, sliders and toggles. They keep no state: the one under the last press has the mouse.

use glam::{DVec2, dvec2};

use super::{HudShape, Keys, Rect, World};
use crate::assets::{Align, TextStyle};
use crate::base::{Color, Result, bail};

pub const ACCENT: Color = Color::rgb(0.16, 0.45, 0.85);
const TRACK: Color = Color::rgb(0.25, 0.28, 0.33);

pub struct Widget {
    pub area: Rect,
    pub color: Color,
    pub text: TextStyle,
}

pub(super) fn follow_mouse(world: &mut World) {
    let input = &world.input;
    if input.was_pressed(Keys::MOUSE_LEFT) {
        world.grab = Some(input.mouse);
    } else if !input.is_down(Keys::MOUSE_LEFT) && !input.was_released(Keys::MOUSE_LEFT) {
        world.grab = None;
    }
    let point = world.grab.unwrap_or(input.mouse);
    world.mouse_on_hud =
        !world.settings.window.capture_mouse && world.sketch.widgets.iter().any(|area| area.contains(point));
}

impl Widget {
    fn reaches(&self, world: &World, point: DVec2) -> bool {
        let unclipped = world.sketch.clip.is_none_or(|clip| clip.contains(point));
        self.area.contains(point) && unclipped && !world.settings.window.capture_mouse
    }

    fn is_held(&self, world: &World) -> bool {
        world.grab.is_some_and(|point| self.reaches(world, point))
    }

    /// Pressed and let go, both over the widget.
    fn is_clicked(&self, world: &World) -> bool {
        self.is_held(world) && world.input.was_released(Keys::MOUSE_LEFT) && self.reaches(world, world.input.mouse)
    }

    fn shade(&self, world: &World, color: Color) -> Color {
        match (self.is_held(world), self.reaches(world, world.input.mouse)) {
            (true, _) => color.mix(Color::BLACK, 0.2),
            (false, true) => color.mix(Color::WHITE, 0.15),
            (false, false) => color,
        }
    }

    pub fn button(self, world: &mut World, label: String) -> Result<bool> {
        let (clicked, color) = (self.is_clicked(world), self.shade(world, self.color));
        fill(world, self.area.outline(self.area.size.y / 5.0), color)?;
        let (at, style) = (self.area.center(), TextStyle { align: Align::Center, ..self.text });
        world.sketch_mut().add(HudShape::Text { text: label, at, pivot: DVec2::splat(0.5), style })?;
        Ok(clicked)
    }

    pub fn slider(self, world: &mut World, value: f64, min: f64, max: f64) -> Result<f64> {
        if min >= max {
            bail!("a slider's `min` must be below its `max`, but they are {min} and {max}");
        }
        let Rect { pos, size } = self.area;
        let dragged = min + (max - min) * ((world.input.mouse.x - pos.x) / size.x).clamp(0.0, 1.0);
        let value = if self.is_held(world) { dragged } else { value };
        let filled = size.x * ((value - min) / (max - min)).clamp(0.0, 1.0);
        let bar =
            |length| Rect { pos: pos + dvec2(0.0, size.y * 0.375), size: dvec2(length, size.y / 4.0) }.outline(size.y);
        fill(world, bar(size.x), TRACK)?;
        fill(world, bar(filled), self.color)?;
        let knob = HudShape::circle_outline(pos + dvec2(filled, size.y / 2.0), size.y * 0.4);
        fill(world, knob, self.shade(world, Color::gray(0.92)))?;
        Ok(value)
    }

    /// The switch is twice as wide as it is high; the label fills the rest of the area.
    pub fn toggle(self, world: &mut World, label: String, on: bool) -> Result<bool> {
        let on = on != self.is_clicked(world);
        let (pos, height) = (self.area.pos, self.area.size.y);
        let color = self.shade(world, if on { self.color } else { TRACK });
        fill(world, Rect { pos, size: dvec2(2.0, 1.0) * height }.outline(height), color)?;
        let knob = pos + dvec2(if on { 1.5 } else { 0.5 }, 0.5) * height;
        fill(world, HudShape::circle_outline(knob, height * 0.38), Color::gray(0.95))?;
        let at = pos + dvec2(Self::TOGGLE_INDENT, 0.5) * height;
        world.sketch_mut().add(HudShape::Text { text: label, at, pivot: dvec2(0.0, 0.5), style: self.text })?;
        Ok(on)
    }

    /// Where a toggle's label starts, in heights.
    pub const TOGGLE_INDENT: f64 = 2.4;
}

fn fill(world: &mut World, outline: Vec<DVec2>, color: Color) -> Result<()> {
    world.sketch_mut().add(HudShape::Fill { outline, color })
}
