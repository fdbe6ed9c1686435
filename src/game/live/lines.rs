//! Follows each line of a program through an edit.

use std::time::{Duration, Instant};

use rhai::ImmutableString;
use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp};

use crate::script::Program;
use crate::world::Site;

/// How alike two lines must be, from 0 to 1, for one to count as the other rewritten.
const LEAST_LIKENESS: f64 = 0.4;
/// Past this many pairs, a rewritten stretch is not searched for likenesses.
const MOST_COMPARISONS: usize = 10_000;

pub type Renames = FxHashMap<ImmutableString, ImmutableString>;

/// From each old line that survives to its new number.
pub struct Lines(FxHashMap<usize, usize>);

impl Lines {
    pub fn between(old: &Program, new: &Program) -> Self {
        // Code can move from one file to another, so the files are compared as one text, in the old order.
        let order =
            |file: &&crate::script::ProgramFile| old.files.iter().position(|known| known.location == file.location);
        let mut new_files: Vec<_> = new.files.iter().collect();
        new_files.sort_by_key(order);
        let [(old_numbers, old_lines), (new_numbers, new_lines)] =
            [old.files.iter().collect(), new_files].map(|files| {
                let lines =
                    files.into_iter().flat_map(|file| (file.offset + 1..).zip(file.source.text.lines().map(str::trim)));
                lines.filter(|(_, text)| !text.is_empty()).unzip::<_, _, Vec<usize>, Vec<&str>>()
            });
        let pairs = pair(&old_lines, &new_lines);
        Self(pairs.into_iter().map(|(old, new)| (old_numbers[old], new_numbers[new])).collect())
    }

    pub fn line(&self, old: usize) -> Option<usize> {
        self.0.get(&old).copied()
    }

    pub fn site(&self, old: Site) -> Option<Site> {
        let follow = |line: u16| if line == 0 { Some(0) } else { self.line(line.into()).map(|line| line as u16) };
        let callers = [follow(old.callers[0])?, follow(old.callers[1])?];
        Some(Site { call: follow(old.call)?, statement: follow(old.statement)?, callers })
    }

    /// From old name to new, for each function or variable whose defining line now defines a fresh name.
    pub fn renames(&self, old: &Program, new: &Program) -> Renames {
        let [old, new] = [old, new].map(Program::definitions);
        let [only_old, only_new] = [(&old, &new), (&new, &old)].map(|(these, others)| {
            let others: FxHashSet<_> = others.iter().map(|(name, _)| name).collect();
            these.iter().filter(|(name, _)| !others.contains(name)).collect::<Vec<_>>()
        });
        let renamed = only_old.into_iter().filter_map(|(name, line)| {
            let (successor, _) = only_new.iter().find(|(_, new_line)| self.line(*line) == Some(*new_line))?;
            Some(((*name).clone(), (*successor).clone()))
        });
        renamed.collect()
    }
}

fn pair(old: &[&str], new: &[&str]) -> FxHashMap<usize, usize> {
    let deadline = Instant::now() + Duration::from_secs(1);
    let operations = similar::capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(deadline));
    let (kept, changed): (Vec<&DiffOp>, Vec<&DiffOp>) =
        operations.iter().partition(|op| matches!(op, DiffOp::Equal { .. }));
    let mut pairs: FxHashMap<usize, usize> = kept.iter().flat_map(|op| op.old_range().zip(op.new_range())).collect();

    // A line that was cut and pasted.
    let mut inserted: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for line in changed.iter().flat_map(|op| op.new_range()).rev() {
        inserted.entry(new[line]).or_default().push(line);
    }
    pairs.extend(
        changed
            .iter()
            .flat_map(|op| op.old_range())
            .filter_map(|line| Some((line, inserted.get_mut(old[line])?.pop()?))),
    );

    // A line that was rewritten where it stood.
    let mut taken: FxHashSet<usize> = pairs.values().copied().collect();
    for op in changed {
        let olds: Vec<usize> = op.old_range().filter(|line| !pairs.contains_key(line)).collect();
        let news: Vec<usize> = op.new_range().filter(|line| !taken.contains(line)).collect();
        let mut likely: Vec<(f64, usize, usize)> = Vec::new();
        if olds.len() * news.len() <= MOST_COMPARISONS {
            let every_pair = olds.iter().flat_map(|a| news.iter().map(move |b| (*a, *b)));
            likely.extend(every_pair.map(|(a, b)| (strsim::sorensen_dice(old[a], new[b]), a, b)));
            likely.retain(|(likeness, ..)| *likeness >= LEAST_LIKENESS);
            likely.sort_by(|x, y| y.0.total_cmp(&x.0));
        }
        let in_step = olds.iter().zip(&news).filter(|_| olds.len() == news.len()).map(|(a, b)| (*a, *b));
        for (a, b) in likely.into_iter().map(|(_, a, b)| (a, b)).chain(in_step) {
            if !pairs.contains_key(&a) && taken.insert(b) {
                pairs.insert(a, b);
            }
        }
    }
    pairs
}
