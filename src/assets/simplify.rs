//! Coarser versions of a mesh, for when it is too far away for its triangles to show.

use bytemuck::cast_slice;
use glam::Vec2;
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::{Mesh, MeshBuilder, Vertex};

/// How much a change in the normal, the texture coordinates and the colour counts against one in position.
const WEIGHTS: [f32; 9] = [0.2, 0.2, 0.2, 1.0, 1.0, 0.5, 0.5, 0.5, 0.5];
/// A position, and then what the weights are for.
type Corner = [f32; 12];

/// A version for each of the growing `errors`, in the mesh's units. `None` where it would be little better than the last.
pub fn simplified(mesh: &Mesh, keeps_uv: bool, errors: impl Iterator<Item = f32>) -> Vec<Option<MeshBuilder>> {
    let corner = |(number, vertex): (usize, &Vertex)| -> Corner {
        // Without its texture coordinates a sphere has no seam, and its poles are single points.
        let uv = if keeps_uv { vertex.uv } else { Vec2::ZERO };
        let color = mesh.colors.get(number).copied().unwrap_or_default();
        let [first, second]: [[f32; 4]; 2] = bytemuck::cast(Vertex { uv, ..*vertex });
        // Adding zero turns -0 into 0, so that equal corners have equal bytes.
        bytemuck::cast::<_, Corner>([first, second, color]).map(|value| value + 0.0)
    };
    let corners: Vec<Corner> = mesh.vertices.iter().enumerate().map(corner).collect();
    let (count, remap) = meshopt::generate_vertex_remap(&corners, Some(&mesh.indices));
    let corners = meshopt::remap_vertex_buffer(&corners, count, &remap);
    let mut indices = meshopt::remap_index_buffer(Some(&mesh.indices), count, &remap);
    let Ok(positions) = VertexDataAdapter::new(cast_slice(&corners), size_of::<Corner>(), 0) else { return Vec::new() };
    let attributes: Vec<f32> = corners.iter().flat_map(|corner| &corner[3..]).copied().collect();
    // Open edges stay, or cracks would show between the pieces of a model.
    let (options, unlocked) = (SimplifyOptions::ErrorAbsolute | SimplifyOptions::LockBorder, vec![false; count]);
    let level = |error: f32| {
        let fewer = meshopt::simplify_with_attributes_and_locks(
            &indices,
            &positions,
            &attributes,
            &WEIGHTS,
            size_of_val(&WEIGHTS),
            &unlocked,
            12,
            error,
            options,
            None,
        );
        (!fewer.is_empty() && fewer.len() <= indices.len() * 4 / 5).then(|| {
            indices = fewer;
            compact(&indices, &corners, !mesh.colors.is_empty())
        })
    };
    errors.map(level).collect()
}

fn compact(indices: &[u32], corners: &[Corner], has_colors: bool) -> MeshBuilder {
    let mut indices = meshopt::optimize_vertex_cache(indices, corners.len());
    let used = meshopt::optimize_vertex_fetch(&mut indices, corners);
    let vertices = used.iter().map(|corner| cast_slice::<_, Vertex>(&corner[..8])[0]).collect();
    let colors = used.iter().filter(|_| has_colors).map(|&[.., r, g, b, a]| [r, g, b, a]).collect();
    MeshBuilder { vertices, colors, indices }
}
