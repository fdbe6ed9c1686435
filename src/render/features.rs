//! What the scene shader is specialised for.

use super::glsl::Recipe;
use crate::assets::{Hook, Shader};

pub const SCENE: Recipe = Recipe { common: Some("material.glsl"), vertex: "scene.vert", fragment: "scene.frag" };

macro_rules! features {
    ($($field:ident $define:literal),*) => {
        /// The `#define`s of the scene shader.
        #[derive(Clone, Copy, Default, PartialEq)]
        pub struct Features {
            $(pub $field: u8),*
        }

        impl Features {
            pub fn defines(self) -> [(&'static str, u8); [$($define),*].len()] {
                [$(($define, self.$field)),*]
            }
        }
    };
}

features! {
    colored "COLORED", flattened "FLATTENED", clipped "CLIPPED", fog "FOG", lamps "LAMPS",
    sun_shadows "SUN_SHADOWS", spot_shadows "SPOT_SHADOWS", lavish "LAVISH", relay "RELAY", even "EVEN",
    faceted "FACETED", ambient_color "AMBIENT_COLOR", lamp_terms "LAMP_TERMS", lamp_cones "LAMP_CONES",
    mirror "MIRROR", texture "TEXTURE", normal_map "NORMAL_MAP", mapping "MAPPING", pixel_mapping "PIXEL_MAPPING",
    vertex_colors "VERTEX_COLORS", cutout "CUTOUT", unlit "UNLIT", highlights "HIGHLIGHTS",
    broad_highlights "BROAD_HIGHLIGHTS", gouraud "GOURAUD", flat "FLAT", two_sided "TWO_SIDED",
    reflection "REFLECTION", additive "ADDITIVE", vertex_hook "VERTEX_HOOK", surface_hook "SURFACE_HOOK",
    posed "POSED", specular_map "SPECULAR_MAP", emission_map "EMISSION_MAP"
}

impl Features {
    pub fn with_hooks_of(self, shader: Option<&Shader>) -> Self {
        let has = |hook| shader.is_some_and(|shader| shader.has(hook)).into();
        Self { vertex_hook: has(Hook::Vertex), surface_hook: has(Hook::Surface), ..self }
    }

    /// For a surface whose every face is one colour all over, which can be worked out at a corner.
    pub fn evened(self) -> Option<Self> {
        let Self { clipped, lavish, unlit, additive, .. } = self;
        let plain = Self { colored: 1, faceted: 1, clipped, lavish, unlit, additive, ..Self::default() };
        (self == plain).then_some(Self { even: 1, ..plain })
    }

    /// With as much relayed as fits in 32 varyings, counted generously.
    pub fn relayed(self) -> Self {
        let own = 4 + 2 * self.pixel_mapping + 5 * self.gouraud;
        let view = 6 + 4 * self.fog.max(self.mirror.min(1)) + 8 * self.sun_shadows;
        Self { relay: if (1..=4).contains(&self.lamps) && own + view + 3 * self.lamps <= 32 { 2 } else { 1 }, ..self }
    }

    /// Only what decides which pixels are covered.
    pub fn for_outline(self) -> Self {
        let cut = Self {
            cutout: 1,
            texture: self.texture,
            mapping: self.mapping,
            pixel_mapping: self.pixel_mapping,
            vertex_colors: self.vertex_colors,
            ..Self::default()
        };
        Self { posed: self.posed, ..if self.cutout == 1 { cut } else { Self::default() } }
    }
}
