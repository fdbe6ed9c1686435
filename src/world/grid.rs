//! A table of integers, with the searches that would be slow in a script.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use crate::base::row_length;
use crate::base::{Result, bail, count};

const WIDEST: usize = 4096;
/// The costs of steps, in the ratio of 1 to √2.
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

/// A copy shares the cells until either is changed.
#[derive(Clone, PartialEq)]
pub struct Grid {
    pub size: IVec2,
    pub cells: Arc<Vec<i64>>,
}

/// Where a search may step.
pub struct Walk {
    /// The values that block the way. With none given, every value but 0 does.
    pub walls: Option<Vec<i64>>,
    /// Diagonal steps never cut a wall's corner.
    pub diagonal: bool,
    /// Treats values as heights, and allows a step that rises by at most this.
    pub climb: Option<i64>,
}

impl Grid {
    /// Fails if there is no room for so many cells.
    pub fn allow(cells: usize) -> Result<()> {
        crate::base::memory::allow(cells * size_of::<i64>())
    }

    pub fn filled(width: i64, height: i64, value: i64) -> Result<Self> {
        let (width, height) =
            (count("a grid's width", width, 1..=WIDEST)?, count("a grid's height", height, 1..=WIDEST)?);
        Self::allow(width * height)?;
        Ok(Self { size: ivec2(width as i32, height as i32), cells: Arc::new(vec![value; width * height]) })
    }

    pub fn from_rows(rows: &[Vec<i64>]) -> Result<Self> {
        Ok(Self { cells: Arc::new(rows.concat()), ..Self::filled(row_length(rows)? as i64, rows.len() as i64, 0)? })
    }

    pub fn rows(&self) -> Vec<Vec<i64>> {
        self.cells.chunks(self.size.x as usize).map(<[i64]>::to_vec).collect()
    }

    fn place(&self, cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all()).then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn cell(&self, place: usize) -> IVec2 {
        ivec2(place as i32 % self.size.x, place as i32 / self.size.x)
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.place(cell).is_some()
    }

    fn checked(&self, cell: IVec2) -> Result<usize> {
        let Some(place) = self.place(cell) else {
            bail!("the cell ({}, {}) is outside the grid, which is {} by {}", cell.x, cell.y, self.size.x, self.size.y);
        };
        Ok(place)
    }

    pub fn get(&self, cell: IVec2) -> Result<i64> {
        Ok(self.cells[self.checked(cell)?])
    }

    pub fn set(&mut self, cell: IVec2, value: i64) -> Result<()> {
        let place = self.checked(cell)?;
        Arc::make_mut(&mut self.cells)[place] = value;
        Ok(())
    }

    /// The cells that hold a value, row by row.
    pub fn find(&self, value: i64) -> impl Iterator<Item = IVec2> {
        self.cells.iter().enumerate().filter(move |(_, held)| **held == value).map(|(place, _)| self.cell(place))
    }

    /// Gives `value` to a cell and to all that are joined to it by cells like it. Returns how many that is.
    pub fn flood(&mut self, from: IVec2, value: i64) -> Result<usize> {
        let (old, mut pending, mut filled) = (self.get(from)?, vec![from], 0);
        let mut seen = vec![false; self.cells.len()];
        while let Some(cell) = pending.pop() {
            if let Some(place) = self.place(cell).filter(|place| self.cells[*place] == old && !seen[*place]) {
                (seen[place], filled) = (true, filled + 1);
                pending.extend([IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| cell + step));
            }
        }
        Arc::make_mut(&mut self.cells)
            .iter_mut()
            .zip(seen)
            .filter(|(_, seen)| *seen)
            .for_each(|(cell, _)| *cell = value);
        Ok(filled)
    }

    /// The places one step from a cell, with the cost of getting to each.
    fn steps(&self, from: usize, walk: &Walk) -> impl Iterator<Item = (usize, u32)> {
        const WAYS: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
        let cell = self.cell(from);
        let open = move |step: IVec2| {
            let place = self.place(cell + step)?;
            let value = self.cells[place];
            let is_wall =
                walk.walls.as_ref().map_or(value != 0 && walk.climb.is_none(), |walls| walls.contains(&value));
            (!is_wall && walk.climb.is_none_or(|climb| value.saturating_sub(self.cells[from]) <= climb))
                .then_some(place)
        };
        WAYS[..if walk.diagonal { 8 } else { 4 }].iter().filter_map(move |&[x, y]| match x * y {
            0 => Some((open(ivec2(x, y))?, STRAIGHT)),
            _ => open(ivec2(x, 0)).and(open(ivec2(0, y))).and(open(ivec2(x, y))).map(|place| (place, DIAGONAL)),
        })
    }

    /// A shortest way, with both its ends, found by A*.
    pub fn path(&self, from: IVec2, to: IVec2, walk: &Walk) -> Result<Option<Vec<IVec2>>> {
        let (start, goal) = (self.checked(from)?, self.checked(to)?);
        let least_left = |place| {
            let apart = (self.cell(place) - to).abs().as_uvec2();
            STRAIGHT * apart.max_element()
                + apart.min_element() * if walk.diagonal { DIAGONAL - STRAIGHT } else { STRAIGHT }
        };
        // For each place, one more than the cost so far (0 if unseen), and where it was reached from.
        let mut reached = vec![[0_u32; 2]; self.cells.len()];
        reached[start] = [1, start as u32];
        let mut open = BinaryHeap::from([Reverse((0, Reverse(1), start))]);
        while let Some(Reverse((_, Reverse(cost), place))) = open.pop() {
            if place == goal {
                let back =
                    std::iter::successors(Some(goal), |place| (*place != start).then(|| reached[*place][1] as usize));
                return Ok(Some(back.map(|place| self.cell(place)).collect::<Vec<_>>().into_iter().rev().collect()));
            }
            if cost > reached[place][0] {
                continue;
            }
            for (next, price) in self.steps(place, walk) {
                if reached[next][0] == 0 || cost + price < reached[next][0] {
                    reached[next] = [cost + price, place as u32];
                    open.push(Reverse((cost + price + least_left(next), Reverse(cost + price), next)));
                }
            }
        }
        Ok(None)
    }

    /// The number of steps from a cell to each of the others, or -1 where there is no way.
    pub fn distances(&self, from: IVec2, walk: &Walk) -> Result<Self> {
        let (mut counts, mut queue) =
            (vec![-1; self.cells.len()], std::collections::VecDeque::from([self.checked(from)?]));
        counts[queue[0]] = 0;
        while let Some(place) = queue.pop_front() {
            for (next, _) in self.steps(place, walk) {
                if counts[next] < 0 {
                    counts[next] = counts[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        Ok(Self { size: self.size, cells: Arc::new(counts) })
    }
}
