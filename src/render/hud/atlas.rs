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

/// The room that is left, which is filled in shelves from the top.
#[derive(Default)]
struct Shelves {
    next: UVec2,
    height: u32,
    overflowed: bool,
}

pub struct Atlas {
    pub texture: Texture,
    /// By font, and size and spread in quarters of a pixel.
    placed: FxHashMap<(u64, [u16; 2]), FxHashMap<Glyph, Placed>>,
    shelves: Shelves,
    /// It holds nothing from an earlier picture, so emptying it again would not help.
    is_fresh: bool,
}

/// The glyphs of one font at one size.
pub struct Alphabet<'a> {
    font: &'a Font,
    quarters: [u16; 2],
    placed: &'a mut FxHashMap<Glyph, Placed>,
    texture: &'a Texture,
    shelves: &'a mut Shelves,
}

impl Alphabet<'_> {
    #[inline]
    pub fn place(&mut self, glyph: Glyph) -> Option<Placed> {
        self.placed.get(&glyph).copied().or_else(|| self.add(glyph))
    }

    #[cold]
    fn add(&mut self, glyph: Glyph) -> Option<Placed> {
        let Shelves { next, height, overflowed } = self.shelves;
        if *overflowed {
            return None;
        }
        let [size, spread] = self.quarters.map(|quarters| f32::from(quarters) / 4.0);
        let bitmap = self.font.rasterize(glyph, size, spread);
        let side = bitmap.size.max_element();
        let cell = if side <= Atlas::LARGEST_SQUARE { UVec2::splat(side) } else { bitmap.size };
        if next.x + cell.x > self.texture.size.x {
            (*next, *height) = (UVec2::new(0, next.y + *height + 1), 0);
        }
        *overflowed = (*next + cell).cmpgt(self.texture.size).any();
        if *overflowed {
            return None;
        }
        self.texture.write_coverage(*next, bitmap.size, &bitmap.coverage);
        let placed = Placed { corner: next.as_vec2(), size: bitmap.size.as_vec2(), offset: bitmap.offset.as_vec2() };
        (next.x, *height) = (next.x + cell.x + 1, cell.y.max(*height));
        self.placed.insert(glyph, placed);
        Some(placed)
    }
}

impl Atlas {
    /// A glyph up to this size has a square to itself, so that it can be drawn as a point.
    pub const LARGEST_SQUARE: u32 = 40;

    pub fn new() -> Self {
        Self::with_side(FIRST_SIDE)
    }

    fn with_side(side: u32) -> Self {
        let texture = Texture::coverage(UVec2::splat(side));
        Self { texture, placed: FxHashMap::default(), shelves: Shelves::default(), is_fresh: true }
    }

    pub fn alphabet<'a>(&'a mut self, font: &'a Font, size: f32, spread: f32) -> Alphabet<'a> {
        let quarters = [size, spread].map(|pixels| (pixels * 4.0 + 0.5) as u16);
        let placed = self.placed.entry((font.id, quarters)).or_default();
        Alphabet { font, quarters, placed, texture: &self.texture, shelves: &mut self.shelves }
    }

    /// Call after placing a picture's glyphs. True if some did not fit and now might, so all must be placed again.
    pub fn make_room(&mut self, largest_texture: u32) -> bool {
        let side = self.texture.size.x;
        let next_side = if self.is_fresh { side * 2 } else { side };
        let helps = self.shelves.overflowed && next_side <= LARGEST_SIDE.min(largest_texture);
        if helps {
            *self = Self::with_side(next_side);
        } else {
            self.is_fresh = false;
        }
        helps
    }
}
