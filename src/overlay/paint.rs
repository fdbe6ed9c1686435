//! egui's output as HUD items.

use std::sync::Arc;

use egui::epaint::{ImageData, Primitive};
use egui::{Context, FontData, FontDefinitions, FontFamily, FullOutput, TextureId};
use glam::dvec2;
use image::{RgbaImage, imageops};

use crate::assets::{Image, Texture, Wrap};
use crate::base::read_builtin;
use crate::world::{HudItem, HudShape, HudVertex, Rect};

pub struct Painter {
    pub context: Context,
    /// The glyphs, which are all the texture that the overlay uses.
    atlas: RgbaImage,
    texture: Option<Texture>,
}

pub fn area(rect: egui::Rect) -> Rect {
    Rect { pos: dvec2(rect.min.x.into(), rect.min.y.into()), size: dvec2(rect.width().into(), rect.height().into()) }
}

impl Painter {
    pub fn new() -> Self {
        let (context, mut fonts) = (Context::default(), FontDefinitions::default());
        for (family, path) in
            [(FontFamily::Proportional, "fonts/DejaVuSans.ttf"), (FontFamily::Monospace, "fonts/DejaVuSansMono.ttf")]
        {
            let bytes = read_builtin(path).expect("the bundled fonts are embedded").into_owned();
            fonts.font_data.insert(path.into(), Arc::new(FontData::from_owned(bytes)));
            fonts.families.insert(family, vec![path.into()]);
        }
        context.set_fonts(fonts);
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            // While the game stands still, the overlay is painted only when something happens.
            (style.animation_time, style.visuals.text_cursor.blink) = (0.0, false);
            style.scroll_animation = egui::style::ScrollAnimation::none();
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(205);
            style.interaction.selectable_labels = false;
        });
        Self { context, atlas: RgbaImage::default(), texture: None }
    }

    pub fn paint(&mut self, mut output: FullOutput) -> Arc<[HudItem]> {
        for delta in output.textures_delta.set.remove(&TextureId::default()).into_iter().flatten() {
            let ImageData::Color(part) = &delta.image;
            let part = RgbaImage::from_fn(part.width() as u32, part.height() as u32, |x, y| {
                part[(x as usize, y as usize)].to_array().into()
            });
            match delta.pos {
                Some([x, y]) => imageops::replace(&mut self.atlas, &part, x as i64, y as i64),
                None => self.atlas = part,
            }
            self.texture = None;
        }
        output.textures_delta.clear();
        let texture = self
            .texture
            .get_or_insert_with(|| Texture { wrap: Wrap::Clamp, ..Image::new(self.atlas.clone(), None).into() });
        let items = self.context.tessellate(output.shapes, output.pixels_per_point).into_iter().filter_map(|clipped| {
            let Primitive::Mesh(mesh) = clipped.primitive else { return None };
            let vertex = |one: &egui::epaint::Vertex| HudVertex {
                pos: [one.pos.x, one.pos.y].into(),
                uv: [one.uv.x, one.uv.y].into(),
                color: one.color.to_array(),
            };
            let shape = HudShape::Mesh {
                vertices: mesh.vertices.iter().map(vertex).collect(),
                indices: mesh.indices,
                texture: texture.clone(),
            };
            Some(HudItem { shape, clip: Some(clipped.clip_rect).filter(egui::Rect::is_finite).map(area) })
        });
        items.collect()
    }
}
