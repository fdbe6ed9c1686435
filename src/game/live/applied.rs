//! What an edit did, for the notice that follows a save.

use std::fmt;

const MOST_NAMED: usize = 6;

#[derive(Default)]
pub struct Applied {
    pub changed: Vec<String>,
    /// Those of `changed` that play had given another value.
    pub overwritten: Vec<String>,
    pub added: usize,
    pub removed: usize,
    pub left_old_closure: bool,
}

impl Applied {
    pub(super) fn note(&mut self, what: String, overwrote: bool) {
        for list in [Some(&mut self.changed), overwrote.then_some(&mut self.overwritten)].into_iter().flatten() {
            // The entities of one loop have one label, and arrive together.
            if !list.iter().rev().take(32).any(|known| *known == what) {
                list.push(what.clone());
            }
        }
    }
}

fn listed(names: &[String], most: usize) -> String {
    let more = (names.len() > most).then(|| format!("{} more", names.len() - most));
    names.iter().take(most).cloned().chain(more).collect::<Vec<_>>().join(", ")
}

/// Continues "applied FILE".
impl fmt::Display for Applied {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = [(self.added, "added"), (self.removed, "removed")].into_iter().filter(|(count, _)| *count > 0);
        let mut parts: Vec<String> = counts.map(|(count, verb)| format!("{count} {verb}")).collect();
        parts.extend((!self.changed.is_empty()).then(|| listed(&self.changed, MOST_NAMED)));
        if !parts.is_empty() {
            write!(f, ": {}", parts.join(", "))?;
        }
        if !self.overwritten.is_empty() {
            write!(f, "\noverwrote what was played: {}", listed(&self.overwritten, 5 * MOST_NAMED))?;
        }
        if self.left_old_closure {
            write!(
                f,
                "\na running closure keeps its old code until it is made again: the new code needs a local variable that it never captured"
            )?;
        }
        Ok(())
    }
}
