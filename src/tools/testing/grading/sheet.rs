//! The CSV file of marks.

use std::fs::File;
use std::io;
use std::path::Path;

use super::super::outcome::printable;
use super::{Marks, Submission};

const LONGEST_CELL: usize = 300;
/// What starts a formula. Some spreadsheets take the full-width forms too.
const FORMULA_SIGNS: &str = "=+-@＝＋－＠";

pub struct Sheet(csv::Writer<File>);

impl Sheet {
    pub fn create(path: &Path, tests: &[String]) -> io::Result<Self> {
        let mut sheet = Self(csv::Writer::from_path(path)?);
        let names = ["submission", "status", "passed", "failed"].into_iter().chain(tests.iter().map(String::as_str));
        sheet.write(names.chain(["first_error", "screenshot"]))?;
        Ok(sheet)
    }

    pub fn add(&mut self, submission: &Submission, marks: &Marks) -> io::Result<()> {
        let [passed, failed] = [marks.passed(), marks.outcomes.len() - marks.passed()].map(|count| count.to_string());
        let each = marks.outcomes.iter().map(|outcome| if outcome.fault.is_none() { "1" } else { "0" });
        let error = marks.outcomes.iter().find_map(|outcome| Some(outcome.fault.as_ref()?.message.as_str()));
        let last = [error, marks.screenshot.as_deref()].map(Option::unwrap_or_default);
        self.write([submission.shown.as_str(), marks.status(), &passed, &failed].into_iter().chain(each).chain(last))
    }

    /// Each row reaches the disk at once, so a run that is interrupted keeps its marks.
    fn write<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> io::Result<()> {
        self.0.write_record(cells.map(as_text))?;
        self.0.flush()
    }
}

/// One line that no spreadsheet takes for a formula, even one that splits cells at semicolons.
fn as_text(cell: &str) -> String {
    let line = printable(&cell.chars().take(LONGEST_CELL).collect::<String>()).replace('\n', " ");
    let guarded = |part: &str| {
        let first = part.chars().find(|c| !c.is_whitespace() && *c != '"');
        if first.is_some_and(|c| FORMULA_SIGNS.contains(c)) { format!("'{part}") } else { part.to_owned() }
    };
    line.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
