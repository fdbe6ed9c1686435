//! CSV files as people and spreadsheets save them.

use crate::base::{Diagnostic, Place, Result, Source, fault};
use std::sync::Arc;

#[derive(Clone)]
pub enum Cell {
    Empty,
    Integer(i64),
    Float(f64),
    Flag(bool),
    Text(String),
}

pub struct Table {
    /// Empty where the file has no header.
    pub names: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

struct Row {
    line: usize,
    /// With no spaces around them.
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Up to its last cell that has anything in it.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let records =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes()).into_records();
    let rows = records.flatten().map(move |record| {
        // A record's position is that of any empty lines before it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        Row { line, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    });
    rows.filter(|row| row.filled() > 0 && !(row.line == 1 && row.cells[0].starts_with("sep=")))
}

/// The one that cuts the most of the first rows to one width. Commas come last, as they may be in numbers.
fn separator(text: &str) -> u8 {
    let agreement = |separator: &u8| {
        let widths: Vec<usize> = rows(text, *separator).take(50).map(|row| row.cells.len()).collect();
        widths
            .iter()
            .filter(|width| **width > 1)
            .map(|width| widths.iter().filter(|other| *other == width).count())
            .max()
    };
    b",|;\t".iter().copied().max_by_key(agreement).filter(|best| agreement(best).is_some()).unwrap_or(b',')
}

/// What a cell spells if `mark` is the decimal mark, and the other of `.` and `,` can only set off thousands.
fn number(cell: &str, mark: char) -> Option<Cell> {
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(mark).map_or((&*cell, None), |(whole, fraction)| (whole, Some(fraction)));
    let is_gap = |letter| letter != mark && ".,'’ \u{a0}\u{202f}".contains(letter);
    let groups: Vec<&str> = whole.trim_start_matches(['-', '+']).split(is_gap).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    // With a zero in front, as in 007, it is a code.
    let is_code =
        groups[0].starts_with('0') && (groups[0].len() > 1 && !groups[0].contains(['e', 'E']) || groups.len() > 1);
    if is_code || groups.len() > 1 && !is_grouped {
        return None;
    }
    let whole = whole.replace(is_gap, "");
    let float = |text: String| text.parse().ok().filter(|number: &f64| number.is_finite()).map(Cell::Float);
    match fraction {
        Some(fraction) => float(format!("{whole}.{fraction}")),
        None if whole.contains(['e', 'E']) => float(whole),
        None => whole.parse().ok().map(Cell::Integer),
    }
}

fn flag(cell: &str) -> Option<Cell> {
    cell.to_ascii_lowercase().parse().ok().map(Cell::Flag)
}

impl Table {
    /// A column is of numbers, or of flags, only if every cell that is not empty is one.
    pub fn parse(source: &Arc<Source>, has_header: bool, decimal_mark: Option<char>) -> Result<Self> {
        let at = |line: usize, error: Diagnostic| error.at(Place::line(source, line));
        if let Some(line) = source.text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
            return Err(at(line + 1, fault!("this file is not UTF-8").with_hint("save it as \"CSV UTF-8\"")));
        }
        let separator = separator(&source.text);
        let mut rows: Vec<Row> = rows(&source.text, separator).collect();
        let fullest = rows.iter().map(Row::filled).max().unwrap_or(0);
        let is_title = |row: &Row| row.cells[0].starts_with('#') && row.cells.len() == 1 || 2 * row.filled() <= fullest;
        rows.drain(
            ..rows
                .iter()
                .take_while(|row| {
                    is_title(row) && (has_header || row.cells[0].starts_with(|c: char| c.is_alphabetic() || c == '#'))
                })
                .count(),
        );
        if rows.is_empty() {
            return Err(fault!("`{}` has no rows", source.name));
        }
        let header = has_header.then(|| rows.remove(0));
        let width = header.as_ref().map_or_else(|| rows.iter().map(Row::width).max().unwrap_or(0), Row::width);
        if let Some(Row { line, cells }) = &header
            && let Some(twice) =
                (1..width).find(|column| !cells[*column].is_empty() && cells[..*column].contains(&cells[*column]))
        {
            return Err(at(*line, fault!("two columns are called `{}`", cells[twice])));
        }
        if let Some(row) = rows.iter().find(|row| row.cells.len() < width || row.width() > width) {
            let error = fault!("this row has {} cell(s), but the table has {width} columns", row.width());
            return Err(at(
                row.line,
                error.with_hint(format!(
                    "a cell with `{}` in it needs a pair of quotes",
                    (separator as char).escape_default()
                )),
            ));
        }

        let column = |column: usize| {
            rows.iter().map(move |row| (row.line, &*row.cells[column])).filter(|(_, cell)| !cell.is_empty())
        };
        let fits: Vec<[bool; 2]> = (0..width)
            .map(|at| ['.', ','].map(|mark| column(at).all(|(_, cell)| number(cell, mark).is_some())))
            .collect();
        let shown = [fits.contains(&[true, false]), fits.contains(&[false, true])];
        let mut marks = Vec::new();
        for (place, fit) in fits.iter().enumerate() {
            let unclear = column(place).find(|(_, cell)| cell.contains(['.', ',']));
            marks.push(match (*fit, decimal_mark, unclear) {
                ([false, false], ..) => None,
                ([true, true], Some(mark), _) => Some(mark),
                ([true, true], None, Some(_)) if shown[0] != shown[1] => Some(if shown[0] { '.' } else { ',' }),
                ([true, true], None, Some((line, cell))) if separator == b';' || cell.contains(',') => {
                    let error = fault!("`{cell}` could have a decimal mark or a mark for thousands");
                    return Err(at(
                        line,
                        error.with_hint("say which with `#{ decimal: \",\" }` or `#{ decimal: \".\" }`"),
                    ));
                }
                ([is_point, _], ..) => Some(if is_point { '.' } else { ',' }),
            });
        }
        let are_flags: Vec<bool> = (0..width).map(|at| column(at).all(|(_, cell)| flag(cell).is_some())).collect();
        let cell = |(text, place): (String, usize)| {
            let typed =
                marks[place].and_then(|mark| number(&text, mark)).or_else(|| flag(&text).filter(|_| are_flags[place]));
            typed.unwrap_or(if text.is_empty() { Cell::Empty } else { Cell::Text(text) })
        };
        Ok(Self {
            names: header.map_or(Vec::new(), |header| header.cells.into_iter().take(width).collect()),
            rows: rows.into_iter().map(|row| row.cells.into_iter().zip(0..width).map(cell).collect()).collect(),
        })
    }
}
