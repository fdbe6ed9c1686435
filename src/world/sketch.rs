//! What a script draws afresh each step: the HUD, debug lines and full-screen effects.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::Uniforms;
use crate::assets::{Hook, Shader, TextStyle, Texture};
use crate::base::{Color, Result, bail, choice};

choice!(Anchor, "anchor" {
    TopLeft = "top_left", Top = "top", TopRight = "top_right", Left = "left", Center = "center", Right = "right",
    BottomLeft = "bottom_left", Bottom = "bottom", BottomRight = "bottom_right",
});

impl Anchor {
    /// Its place in a rectangle, from (0, 0) at the top left to (1, 1).
    pub fn share(self) -> DVec2 {
        dvec2(f64::from(self as u8 % 3), f64::from(self as u8 / 3)) / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub pos: DVec2,
    pub size: DVec2,
}

impl Rect {
    pub fn end(self) -> DVec2 {
        self.pos + self.size
    }

    pub fn center(self) -> DVec2 {
        self.pos + self.size / 2.0
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.pos).all() && point.cmplt(self.end()).all()
    }

    /// Its outline, with corners rounded by `radius`.
    pub fn outline(self, radius: f64) -> Vec<DVec2> {
        let radius = radius.min(self.size.min_element() / 2.0);
        let steps = if radius > 0.0 { arc_steps(radius).div_ceil(4) } else { 0 };
        let corner = |(inward, quarter): (DVec2, u8)| {
            let center = self.center() + inward * (self.size / 2.0 - radius);
            let turn = move |step| (f64::from(quarter) + step as f64 / steps.max(1) as f64) * FRAC_PI_2;
            (0..=steps).map(move |step| center + DVec2::from_angle(turn(step)) * radius)
        };
        [dvec2(1.0, 1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0), dvec2(1.0, -1.0)]
            .into_iter()
            .zip(0..)
            .flat_map(corner)
            .collect()
    }
}

/// Enough segments for a circle to look round.
fn arc_steps(radius: f64) -> usize {
    (radius.sqrt() * 7.0).clamp(12.0, 256.0) as usize
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct HudVertex {
    pub pos: glam::Vec2,
    pub uv: glam::Vec2,
    pub color: [u8; 4],
}

#[derive(Clone)]
pub enum HudShape {
    /// `pivot` is the share of the text's size that lies left of and above `at`.
    Text {
        text: String,
        at: DVec2,
        pivot: DVec2,
        style: TextStyle,
    },
    /// The overlay's triangles. Only the alpha of the texture is used.
    Mesh {
        vertices: Vec<HudVertex>,
        indices: Vec<u32>,
        texture: Texture,
    },
    Fill {
        outline: Vec<DVec2>,
        color: Color,
    },
    Stroke {
        path: Vec<DVec2>,
        closed: bool,
        width: f64,
        color: Color,
    },
    /// `region` is in fractions of the texture; `angle` turns it clockwise about its centre.
    Image {
        texture: Texture,
        area: Rect,
        region: Rect,
        angle: f64,
        color: Color,
    },
}

impl HudShape {
    pub fn circle_outline(center: DVec2, radius: f64) -> Vec<DVec2> {
        let steps = arc_steps(radius);
        (0..steps).map(|step| center + DVec2::from_angle(TAU * step as f64 / steps as f64) * radius).collect()
    }
}

#[derive(Clone)]
pub struct HudItem {
    pub shape: HudShape,
    pub clip: Option<Rect>,
}

#[derive(Clone)]
pub struct Line {
    pub ends: [DVec3; 2],
    pub color: Color,
}

/// What the inspector has the renderer show of its own workings.
#[derive(Clone, Copy, Default)]
pub struct Reveal {
    pub stencil: bool,
    /// Where on the screen.
    pub shadow_maps: Option<Rect>,
}

impl Reveal {
    pub const BIT_COLORS: [Color; 8] = [
        Color::rgb(1.0, 0.0, 0.0),
        Color::rgb(0.0, 1.0, 0.0),
        Color::rgb(0.1, 0.3, 1.0),
        Color::rgb(1.0, 1.0, 0.0),
        Color::rgb(1.0, 0.0, 1.0),
        Color::rgb(0.0, 1.0, 1.0),
        Color::rgb(1.0, 0.5, 0.0),
        Color::WHITE,
    ];
}

#[derive(Clone, Default)]
pub struct Sketch {
    pub reveal: Reveal,
    pub hud: Vec<HudItem>,
    pub clip: Option<Rect>,
    /// Where widgets are, so that the next step knows whether the mouse is on one.
    pub widgets: Vec<Rect>,
    pub lines: Vec<Line>,
    pub effects: Vec<(Arc<Shader>, Uniforms)>,
}

impl Sketch {
    /// The most lines of each kind that the inspector adds.
    pub const MOST_GUIDES: usize = 100_000;
    const MOST_ITEMS: usize = 1_000_000;
    const MOST_EFFECTS: usize = 32;

    fn make_room(&self) -> Result<()> {
        if self.hud.len() + self.lines.len() >= Self::MOST_ITEMS {
            bail!("one step can draw at most {} HUD items and lines", Self::MOST_ITEMS);
        }
        Ok(())
    }

    pub fn add(&mut self, shape: HudShape) -> Result<()> {
        self.make_room().map(|()| self.hud.push(HudItem { shape, clip: self.clip }))
    }

    pub fn add_line(&mut self, line: Line) -> Result<()> {
        self.make_room().map(|()| self.lines.push(line))
    }

    pub fn add_effect(&mut self, shader: Arc<Shader>, uniforms: Uniforms) -> Result<()> {
        if !shader.has(Hook::Effect) {
            bail!("a full-screen effect must define `vec4 effect(vec2 uv)`");
        }
        if self.effects.len() == Self::MOST_EFFECTS {
            bail!("one step can have at most {} effects", Self::MOST_EFFECTS);
        }
        let uniforms = uniforms.checked(Some(&shader))?;
        self.effects.push((shader, uniforms));
        Ok(())
    }

    /// Every text on the HUD, a line each.
    pub fn text(&self) -> String {
        let texts = self.hud.iter().filter_map(|item| match &item.shape {
            HudShape::Text { text, .. } => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n")
    }
}
