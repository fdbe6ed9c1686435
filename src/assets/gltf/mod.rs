//! glTF 2.0 models, as `.gltf` or `.glb`, through the gltf crate.

mod data;
mod materials;
mod meshes;
mod motion;

use std::sync::Arc;

use ::gltf::{Document, Gltf};
use glam::Mat4;

use self::data::Data;
use self::materials::Finishes;
use self::motion::Tree;
use super::{Geometry, Library, MeshBuilder, Piece};
use crate::base::{Loading, Location, Result, bail, decode_text, fault};

const EXTENSIONS: [&str; 8] = [
    "KHR_materials_transmission",
    "EXT_texture_webp",
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    // A model's lights are left out, and it is whole without them.
    "KHR_lights_punctual",
];

pub fn load(bytes: &[u8], file: &Location, library: &Library) -> Result<Geometry> {
    read(bytes, file, library).map_err(|mut error| {
        error.message = format!("cannot read the model `{file}`: {}", error.message);
        error
    })
}

fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>)> {
    let parsed = match bytes.strip_prefix(b"glTF").and_then(|header| header.get(4..8)?.first_chunk()) {
        Some(length) if !(20..=bytes.len()).contains(&(u32::from_le_bytes(*length) as usize)) => {
            bail!("it is cut short")
        }
        Some(_) => Gltf::from_slice_without_validation(bytes),
        None => Gltf::from_slice_without_validation(decode_text(bytes).as_bytes()),
    };
    let Gltf { document, blob } = parsed.map_err(|error| fault!("it is not glTF 2.0: {error}"))?;
    let mut json = document.into_json();
    if let Some(needed) = json.extensions_required.drain(..).find(|name| !EXTENSIONS.contains(&name.as_str())) {
        return Err(fault!("it needs the extension `{needed}`, which Sandlot does not read")
            .with_hint("export it again with no compression"));
    }
    // The crate's own check of positions takes these to be in range.
    let attributes = json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|part| part.attributes.values());
    if let Some(missing) = attributes.map(|index| index.value()).find(|index| *index >= json.accessors.len()) {
        bail!("a mesh uses accessor {missing}, which does not exist");
    }
    Ok((Document::from_json(json).map_err(|error| fault!("{error}"))?, blob))
}

fn read(bytes: &[u8], file: &Location, library: &Library) -> Result<Geometry> {
    let (document, blob) = parse(bytes)?;
    if document.extensions_used().any(|name| name == "EXT_mesh_gpu_instancing") {
        library.warn(fault!("`{file}` repeats meshes with `EXT_mesh_gpu_instancing`, and only one of each is drawn"));
    }
    let mut tree = Tree::of(&document)?;
    let drawn: Vec<_> = tree.nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.mesh()?))).collect();
    let corners = drawn.iter().flat_map(|(_, mesh)| mesh.primitives()).filter_map(|primitive| {
        Some(primitive.indices().or_else(|| primitive.get(&::gltf::Semantic::Positions))?.count())
    });
    MeshBuilder::allow(corners.fold(0, usize::saturating_add) / 3)?;

    let data = Data::read(&document, blob, file, library)?;
    let mut finishes = Finishes::new(&document, &data, library);
    let animations = tree.animations(&document, &data)?;
    let mut pieces = Vec::new();
    for (done, (at, mesh)) in drawn.iter().cloned().enumerate() {
        Loading::reach(done as f64 / drawn.len() as f64);
        let carrier = tree.carrier(at, &data)?;
        for primitive in mesh.primitives() {
            let in_mesh = |error: crate::base::Diagnostic| {
                error.with_note(format!("in the mesh `{}`", tree.skeleton.nodes[at].name))
            };
            let Some(unposed) = meshes::read(&primitive, &data, &carrier).map_err(in_mesh)? else {
                library.warn(fault!("`{file}` has points, lines or an empty mesh, which are not drawn"));
                continue;
            };
            let (part, finish) = (tree.skeleton.nodes[at].name.clone(), finishes.get(&primitive.material()));
            let moves = !animations.is_empty() || !tree.skeleton.morphs.is_empty();
            let deform = moves.then(|| Arc::new(unposed.deform(&carrier, &mut tree.skeleton.bones)));
            pieces.push(Piece { part, finish, mesh: unposed.at_rest(&carrier).build(), deform });
        }
    }
    if pieces.is_empty() {
        bail!("its scene has no triangles");
    }
    tree.skeleton.animations = animations;
    let geometry = Geometry::new(pieces);
    let id = crate::base::digest((geometry.id, bytes, data.digest()));
    Ok(Geometry { id, skeleton: Some((Arc::new(tree.skeleton), Mat4::IDENTITY)), ..geometry })
}
