//! Files and recipes to plain, immutable data: meshes, models, textures, fonts and shader sources.

pub mod blocks;
mod bounds;
mod clip;
mod decode;
mod font;
mod gltf;
mod library;
mod mesh;
mod model;
mod obj;
pub mod patterns;
mod placement;
mod shader;
pub mod shapes;
mod simplify;
pub mod skeleton;
pub mod table;
mod text;
mod texture;

pub use bounds::Bounds;
pub use clip::{Clip, Jingle, Tone, Wave};
pub use font::{Bitmap, Font, Glyph};
pub use library::Library;
pub use mesh::{Mesh, MeshBuilder, Vertex, triangulate};
pub use model::{Alpha, Derivation, Finish, Geometry, Model, Piece};
pub use placement::{Center, Placement, Up};
pub use shader::{Hook, Shader, ShaderCode, UniformType};
pub use simplify::simplified;
pub use text::{Align, Layout, TextStyle, Typesetter};
pub use texture::{Coverage, Filter, Image, Picture, Texture, Wrap};

/// Makes a type with an `id` digest compare and hash by it, since its contents can be megabytes.
macro_rules! identified {
    ($type:ty) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }
    };
}
use identified;
