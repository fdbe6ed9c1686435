//! The glyph atlas. It grows when it is full, which rusttype's own cache does not.

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::assets::{Font, Glyph};
use crate::render::gl::Texture;

const FIRST_SIDE: u32 = 512;
const LARGEST_SIDE: u32 = 4096;

#[derive(Clone, Copy)]
pub struct Placed {
    /// In the atlas.
    pub corner: Vec2,
    pub size: Vec2,
    /// From the pen.
    pub offset: Vec2,
}

/// Filled in shelves from the top. Its first texel is solid, for shapes.
pub struct Atlas {
    pub texture: Texture,
    /// By font, glyph, and size and spread in quarters of a pixel.
    placed: FxHashMap<(u64, Glyph, u16, u16), Placed>,
    next: UVec2,
    shelf_height: u32,
    overflowed: bool,
    /// It holds nothing from an earlier picture, so emptying it again would not help.
    is_fresh: bool,
}

impl Atlas {
    pub fn new() -> Self {
        Self::with_side(FIRST_SIDE)
    }

    fn with_side(side: u32) -> Self {
        let texture = Texture::coverage(UVec2::splat(side));
        texture.write_coverage(UVec2::ZERO, UVec2::ONE, &[255]);
        Self {
            texture,
            placed: FxHashMap::default(),
            next: UVec2::X * 2,
            shelf_height: 1,
            overflowed: false,
            is_fresh: true,
        }
    }

    pub fn place(&mut self, font: &Font, glyph: Glyph, size: f32, spread: f32) -> Option<Placed> {
        let key = (font.id, glyph, (size * 4.0 + 0.5) as u16, (spread * 4.0 + 0.5) as u16);
        if let Some(placed) = self.placed.get(&key) {
            return Some(*placed);
        }
        if self.overflowed {
            return None;
        }
        let bitmap = font.rasterize(glyph, f32::from(key.2) / 4.0, f32::from(key.3) / 4.0);
        if self.next.x + bitmap.size.x > self.texture.size.x {
            (self.next, self.shelf_height) = (UVec2::new(0, self.next.y + self.shelf_height + 1), 0);
        }
        if (self.next + bitmap.size).cmpgt(self.texture.size).any() {
            self.overflowed = true;
            return None;
        }
        self.texture.write_coverage(self.next, bitmap.size, &bitmap.coverage);
        let placed =
            Placed { corner: self.next.as_vec2(), size: bitmap.size.as_vec2(), offset: bitmap.offset.as_vec2() };
        self.next.x += bitmap.size.x + 1;
        self.shelf_height = self.shelf_height.max(bitmap.size.y);
        self.placed.insert(key, placed);
        Some(placed)
    }

    /// Call after placing a picture's glyphs. True if some did not fit and now might, so all must be placed again.
    pub fn make_room(&mut self, largest_texture: u32) -> bool {
        let side = self.texture.size.x;
        let next_side = if self.is_fresh { side * 2 } else { side };
        let helps = self.overflowed && next_side <= LARGEST_SIDE.min(largest_texture);
        if helps {
            *self = Self::with_side(next_side);
        } else {
            self.is_fresh = false;
        }
        helps
    }
}
