//! Grids of integers, and searches on them.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use rhai::{Dynamic, ImmutableString, Map};

use crate::base::{Result, fault};
use crate::script::convert::{Ret, Several};
use crate::script::{Api, Arg, Options, ok};
use crate::world::{Grid, Walk};

/// A cell is named by any point in it, so a position can be passed as it is.
fn cell(x: f64, y: f64) -> IVec2 {
    DVec2::new(x, y).floor().as_ivec2()
}

pub fn declare(api: &mut Api) {
    api.function(
        "grid(width, height, value?)",
        "A table of integers, all 0 unless told. Cell (x, y) is column x of row y, from 0; fractions are rounded down.",
        "grid(10, 8)",
        |width: i64, height: i64, value: Option<i64>| Grid::filled(width, height, value.unwrap_or(0)),
    );
    api.function("grid(rows)", "A grid from arrays of integers.", "grid([[0, 1], [0, 0]])", |rows: Vec<Vec<i64>>| {
        Grid::from_rows(&rows)
    });
    api.function(
        "text_grid(rows, legend)",
        "A grid from strings, with a map from each character to its value.",
        r##"text_grid(["#.#", "..."], #{ "#": 1, ".": 0 })"##,
        |rows: Vec<ImmutableString>, legend: Map| {
            Grid::allow(rows.iter().map(|row| row.len()).sum())?;
            let value = |row: usize, character: char| {
                let known = legend.get(character.encode_utf8(&mut [0; 4]) as &str);
                i64::from_script(
                    &mut known
                        .ok_or_else(|| fault!("row {row} has {character:?}, which is not in the legend"))?
                        .clone(),
                )
            };
            let rows = rows
                .iter()
                .enumerate()
                .map(|(number, row)| row.chars().map(|character| value(number, character)).collect());
            Grid::from_rows(&rows.collect::<Result<Vec<_>>>()?)
        },
    );
    cells(api);
    searches(api);
}

fn cells(api: &mut Api) {
    api.read_only("grid.width", "Its number of columns.", "grid(3, 2).width", |_, grid: Grid| i64::from(grid.size.x));
    api.read_only("grid.height", "Its number of rows.", "grid(3, 2).height", |_, grid: Grid| i64::from(grid.size.y));
    api.function("grid.get(x, y)", "A cell's value.", "grid(3, 2).get(2, 1)", |grid: Grid, x: f64, y: f64| {
        grid.get(cell(x, y))
    });
    api.mutator(
        "grid.set(x, y, value)",
        "Changes a cell.",
        "let map = grid(3, 2); map.set(0, 1, 5)",
        |grid: &mut Grid, (x, y, value): (f64, f64, i64)| grid.set(cell(x, y), value),
    );
    api.function(
        "grid.contains(x, y)",
        "Whether there is such a cell.",
        "grid(3, 2).contains(3, 0)",
        |grid: Grid, x: f64, y: f64| grid.contains(cell(x, y)),
    );
    api.mutator(
        "grid.fill(value)",
        "Changes every cell.",
        "let map = grid(3, 2); map.fill(1)",
        |grid: &mut Grid, (value,): (i64,)| {
            Arc::make_mut(&mut grid.cells).fill(value);
        },
    );
    api.function(
        "grid.count(value)",
        "How many cells hold a value.",
        "grid(3, 2).count(0)",
        |grid: Grid, value: i64| grid.find(value).count(),
    );
    api.function(
        "grid.cells(value)",
        "Those cells, as an array of vec2.",
        "pick(grid(3, 2).cells(0))",
        |grid: Grid, value: i64| {
            Grid::allow(8 * grid.find(value).count()).map(|()| grid.find(value).collect::<Vec<_>>())
        },
    );
    api.function("grid.rows()", "Its values, as arrays.", "height_field(grid(3, 2).rows(), 1)", |grid: Grid| {
        grid.rows()
    });
}

fn searches(api: &mut Api) {
    api.function(
        "grid.path(from, to, options?)",
        "A shortest way between two cells, as an array of vec2 with both ends, or `()`. Every value but 0 is a wall, \
         unless the option `walls` lists those that are, or `climb` treats values as heights and says how far a step may \
         rise. `diagonal: true` allows steps that cut no corner.",
        "grid([[0, 1], [0, 0]]).path(vec2(0, 0), vec2(1, 1))",
        |grid: Grid, from: DVec2, to: DVec2, walk: Walk| grid.path(cell(from.x, from.y), cell(to.x, to.y), &walk),
    );
    api.function(
        "grid.distances(from, options?)",
        "A grid of the steps from a cell to each of the others, with -1 where there is no way. Options as for `path`.",
        "grid(3, 2).distances(vec2(0, 0)).get(2, 1)",
        |grid: Grid, from: DVec2, walk: Walk| grid.distances(cell(from.x, from.y), &walk),
    );
    api.mutator(
        "grid.flood(x, y, value)",
        "Gives a value to a cell and to all joined to it by cells like it, and returns how many that is.",
        "let map = grid(3, 2); map.flood(0, 0, 7)",
        |grid: &mut Grid, (x, y, value): (f64, f64, i64)| grid.flood(cell(x, y), value),
    );
}

impl Arg for Walk {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let mut options = Options::from_script(value)?;
        let walls = options.get("walls")?.map(|Several(walls)| walls);
        let walk = Self { walls, diagonal: options.or("diagonal", false)?, climb: options.get("climb")? };
        options.finish(walk)
    }
}

impl Ret for IVec2 {
    fn into_script(self) -> Result<Dynamic> {
        ok(self.as_dvec2()).into_script()
    }
}
