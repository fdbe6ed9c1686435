//! Smooth ground from a table of heights.

use glam::{Vec3, vec2};

use crate::assets::{MeshBuilder, Vertex};
use crate::base::{Result, bail};

/// Centred on the origin, with the first row at the far (-Z) edge and `spacing` between samples.
pub fn height_field(rows: &[Vec<f64>], spacing: f32) -> Result<MeshBuilder> {
    let width = crate::base::row_length(rows)?;
    if width < 2 || rows.len() < 2 {
        bail!("a height field needs at least 2 rows of 2 heights");
    }
    let (last_column, last_row) = (width - 1, rows.len() - 1);
    MeshBuilder::allow(2 * last_column * last_row)?;
    let point = |column: usize, row: usize| {
        let centred = |index: usize, last: usize| (index as f32 - last as f32 / 2.0) * spacing;
        Vec3::new(centred(column, last_column), rows[row][column] as f32, centred(row, last_row))
    };
    let mut mesh = MeshBuilder::default();
    mesh.sheet(last_column, last_row, |column, from_front| {
        let row = last_row - from_front;
        let across = point((column + 1).min(last_column), row) - point(column.saturating_sub(1), row);
        let away = point(column, row.saturating_sub(1)) - point(column, (row + 1).min(last_row));
        Vertex {
            pos: point(column, row),
            normal: across.cross(away).normalize_or(Vec3::Y),
            uv: vec2(column as f32 / last_column as f32, from_front as f32 / last_row as f32),
        }
    });
    Ok(mesh)
}
