//! Columns of unit blocks on a grid. Only faces that can be seen are built, a tile at a time.

use std::sync::Arc;

use glam::{IVec2, Vec3, dvec3, ivec2, vec2};

use super::{Bounds, Geometry, MeshBuilder, Piece};
use crate::base::{Result, bail, count, row_length};

/// Columns along the side of a tile: an edit rebuilds one tile, or two at a border.
const TILE: i32 = 16;
const TALLEST: usize = 4096;
const WIDEST: usize = 2048;

/// Column (x, z) fills x..x+1 and z..z+1, from 0 up to its height.
#[derive(Clone)]
pub struct BlockGrid {
    /// Shared by row, so that an edit copies one row.
    rows: Vec<Arc<[u16]>>,
}

pub fn build(heights: &[Vec<i64>]) -> Result<Geometry> {
    count("the number of rows", heights.len() as i64, 1..=WIDEST)?;
    count("the number of columns", row_length(heights)? as i64, 1..=WIDEST)?;
    MeshBuilder::allow(4 * heights.len() * heights[0].len())?;
    let rows = heights.iter().map(|row| row.iter().map(|height| checked_height(*height)).collect());
    let grid = BlockGrid { rows: rows.collect::<Result<_>>()? };
    let tiles = grid.tiles();
    let pieces = (0..tiles.y).flat_map(|z| (0..tiles.x).map(move |x| ivec2(x, z))).map(|tile| grid.mesh(tile));
    let geometry = Geometry::new(pieces.collect());
    Ok(Geometry { blocks: Some(grid), ..geometry })
}

/// The grid in `geometry` with one column changed.
pub fn with_height(geometry: &Geometry, column: i64, row: i64, height: i64) -> Result<Geometry> {
    let mut grid = BlockGrid::of(geometry)?.clone();
    let x = count("the column", column, 0..=grid.rows[0].len() - 1)?;
    let z = count("the row", row, 0..=grid.rows.len() - 1)?;
    Arc::make_mut(&mut grid.rows[z])[x] = checked_height(height)?;
    let cell = ivec2(x as i32, z as i32);
    let tile_of = |step: IVec2| ((cell + step) / TILE).min(grid.tiles() - 1).to_array();
    let touched = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(tile_of);
    let mut pieces = geometry.pieces.clone();
    for [x, z] in std::collections::BTreeSet::from(touched) {
        pieces[(z * grid.tiles().x + x) as usize] = grid.mesh(ivec2(x, z));
    }
    Ok(Geometry { blocks: Some(grid), ..Geometry::new(pieces) })
}

fn checked_height(height: i64) -> Result<u16> {
    Ok(count("a height", height, 0..=TALLEST)? as u16)
}

impl BlockGrid {
    pub fn of(geometry: &Geometry) -> Result<&Self> {
        let Some(grid) = &geometry.blocks else { bail!("this entity was not spawned from `blocks`") };
        Ok(grid)
    }

    /// Zero outside the grid.
    pub fn height(&self, column: i64, row: i64) -> u16 {
        let cell = || self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied();
        cell().unwrap_or(0)
    }

    fn size(&self) -> IVec2 {
        ivec2(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    fn tiles(&self) -> IVec2 {
        (self.size() + TILE - 1) / TILE
    }

    /// A tile's blocks as few boxes: rectangles of columns of one height. Tiles are numbered as the pieces are.
    pub fn boxes(&self, tile: usize) -> Vec<Bounds> {
        let start = ivec2(tile as i32 % self.tiles().x, tile as i32 / self.tiles().x) * TILE;
        let mut left: [[u16; TILE as usize]; TILE as usize] = std::array::from_fn(|z| {
            std::array::from_fn(|x| self.height(i64::from(start.x) + x as i64, i64::from(start.y) + z as i64))
        });
        let mut boxes = Vec::new();
        for (z, x) in (0..left.len()).flat_map(|z| (0..TILE as usize).map(move |x| (z, x))) {
            let height = left[z][x];
            if height > 0 {
                let width = left[z][x..].iter().take_while(|other| **other == height).count();
                let depth =
                    left[z..].iter().take_while(|row| row[x..x + width].iter().all(|other| *other == height)).count();
                left[z..z + depth].iter_mut().for_each(|row| row[x..x + width].fill(0));
                let min = dvec3(f64::from(start.x) + x as f64, 0.0, f64::from(start.y) + z as f64);
                boxes.push(Bounds { min, max: min + dvec3(width as f64, height.into(), depth as f64) });
            }
        }
        boxes
    }

    fn mesh(&self, tile: IVec2) -> Piece {
        let height = |cell: IVec2| f32::from(self.height(cell.x.into(), cell.y.into()));
        let (start, end) = (tile * TILE, ((tile + 1) * TILE).min(self.size()));
        let mut mesh = MeshBuilder::default();
        for cell in (start.y..end.y).flat_map(|z| (start.x..end.x).map(move |x| ivec2(x, z))) {
            let (top, middle) = (height(cell), Vec3::new(cell.x as f32 + 0.5, 0.0, cell.y as f32 + 0.5));
            if top == 0.0 {
                continue;
            }
            let lid = |(u, v): (f32, f32)| (middle + Vec3::new(u - 0.5, top, 0.5 - v), vec2(u, v));
            mesh.face(Vec3::Y, [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(lid));
            for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                let (hidden, normal) = (height(cell + step), Vec3::new(step.x as f32, 0.0, step.y as f32));
                let wall = |(u, y): (f32, f32)| {
                    (middle + normal / 2.0 + Vec3::Y.cross(normal) * (u - 0.5) + Vec3::Y * y, vec2(u, y))
                };
                if hidden < top {
                    mesh.face(normal, [(0.0, hidden), (1.0, hidden), (1.0, top), (0.0, top)].map(wall));
                }
            }
        }
        Piece::plain(mesh)
    }
}
