//! CSV files as people and spreadsheets save them.

use std::sync::Arc;

use crate::base::{Diagnostic, Place, Result, Source, fault};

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
    pub warnings: Vec<Diagnostic>,
}

struct Row {
    line: usize,
    /// With no spaces around them.
    cells: Vec<String>,
}

impl Row {
    /// Up to its last cell that has anything in it.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// The parser takes a quote after a space for text.
fn bare(cell: &str) -> &str {
    let quoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    quoted.unwrap_or(cell).trim()
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let records =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes()).into_records();
    let rows = records.flatten().map(move |record| {
        // A record's position is that of any empty lines before it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        Row { line, cells: record.iter().map(|cell| bare(cell).to_owned()).collect() }
    });
    rows.filter(|row| row.width() > 0 && !(row.line == 1 && row.cells[0].starts_with("sep=")))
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

/// Drops the lines above the table, and returns how many there were.
fn drop_titles(rows: &mut Vec<Row>, has_header: bool) -> usize {
    let median = |measure: fn(&Row) -> usize| {
        let mut all: Vec<usize> = rows.iter().map(measure).collect();
        *all.select_nth_unstable(rows.len() / 2).1
    };
    let (usual, has_columns) =
        (median(Row::width), median(|row| row.cells.len()) > 1 && rows.iter().any(|row| row.width() > 1));
    let is_number = |row: &Row| ['.', ','].iter().any(|mark| number(&row.cells[0], *mark).is_some());
    let numbers_below =
        rows.iter().skip_while(|row| !is_number(row)).all(is_number) && rows.last().is_some_and(is_number);
    let is_title = |row: &&Row| {
        // A spreadsheet pads a title with empty cells.
        let is_alone = row.width() == 1 && has_columns && (has_header || numbers_below || row.cells.len() == 1);
        !is_number(row) && (is_alone || has_header && 2 * row.width() < usual)
    };
    let titles = rows.iter().take_while(is_title).count().min(rows.len().saturating_sub(1));
    rows.drain(..titles).count()
}

/// A line of the file, and what is wrong there.
type Problem = (usize, Diagnostic);

/// Returns how many columns there are.
fn check_shape(header: Option<&Row>, rows: &[Row], separator: u8) -> Result<usize, Problem> {
    let width = header.map_or_else(|| rows.iter().map(Row::width).max().unwrap_or(0), Row::width);
    if let Some(row) = rows.iter().find(|row| row.cells.len() < width) {
        return Err((row.line, fault!("this row has {} cell(s), but the table has {width} columns", row.cells.len())));
    }
    if let Some(row) = rows.iter().find(|row| row.width() > width) {
        let hint = format!("a cell with `{}` in it needs a pair of quotes", (separator as char).escape_default());
        return Err((
            row.line,
            fault!("this row has {} cells, but the table has {width} columns", row.width()).with_hint(hint),
        ));
    }
    let Some(Row { line, cells: names }) = header else { return Ok(width) };
    let is_used = |column: &usize| !names[*column].is_empty() || rows.iter().any(|row| !row.cells[*column].is_empty());
    match (1..width).filter(is_used).find(|column| names[..*column].contains(&names[*column])) {
        Some(twice) => Err((*line, fault!("two columns are called \"{}\"", names[twice]))),
        None => Ok(width),
    }
}

fn column(rows: &[Row], place: usize) -> impl Iterator<Item = (usize, &str)> {
    rows.iter().map(move |row| (row.line, &*row.cells[place])).filter(|(_, cell)| !cell.is_empty())
}

/// The decimal mark of each column, or `None` for one in which fewer than half of the cells are numbers.
fn decimal_marks(
    rows: &[Row],
    width: usize,
    separator: u8,
    stated: Option<char>,
) -> Result<Vec<Option<char>>, Problem> {
    let counts =
        |place| ['.', ','].map(|mark| column(rows, place).filter(|(_, cell)| number(cell, mark).is_some()).count());
    let is_code = |(_, cell): (usize, &str)| {
        cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
    };
    let are_numbers =
        |place, most: usize| most > 0 && 2 * most >= column(rows, place).count() && !column(rows, place).any(is_code);
    let counts: Vec<Option<[usize; 2]>> =
        (0..width).map(|place| Some(counts(place)).filter(|[a, b]| are_numbers(place, *a.max(b)))).collect();
    let shown = [0, 1].map(|side| counts.iter().flatten().any(|count| count[side] > count[1 - side]));
    let mark = |(place, count): (usize, &Option<[usize; 2]>)| {
        let Some([points, commas]) = *count else { return Ok(None) };
        let unclear = column(rows, place)
            .find(|(_, cell)| cell.contains(['.', ',']) && number(cell, '.').is_some() && number(cell, ',').is_some());
        Ok(Some(match (stated, unclear) {
            _ if points > commas => '.',
            _ if points < commas => ',',
            (Some(mark), _) => mark,
            _ if shown == [true, false] => '.',
            _ if shown == [false, true] => ',',
            (None, Some((line, cell))) if separator == b';' || cell.contains(',') => {
                let error = fault!("`{cell}` could have a decimal mark or a mark for thousands");
                return Err((line, error.with_hint("say which with `#{ decimal: \",\" }` or `#{ decimal: \".\" }`")));
            }
            _ => '.',
        }))
    };
    counts.iter().enumerate().map(mark).collect()
}

impl Table {
    pub fn parse(source: &Arc<Source>, has_header: bool, decimal_mark: Option<char>) -> Result<Self> {
        let locate = |(line, error): Problem| error.at(Place::line(source, line));
        let (table, oddities) = Self::read(&source.text, has_header, decimal_mark).map_err(locate)?;
        Ok(Self { warnings: oddities.into_iter().map(locate).collect(), ..table })
    }

    fn read(text: &str, has_header: bool, decimal_mark: Option<char>) -> Result<(Self, Vec<Problem>), Problem> {
        if let Some(line) = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
            return Err((line + 1, fault!("this file is not UTF-8").with_hint("save it as \"CSV UTF-8\"")));
        }
        let separator = separator(text);
        let mut rows: Vec<Row> = rows(text, separator).collect();
        let last = rows.last().ok_or_else(|| (1, fault!("this file has no rows")))?;
        if last.cells.last().is_some_and(|cell| cell.contains('\n'))
            && !text.trim_end_matches([' ', '\n', separator as char]).ends_with('"')
        {
            return Err((last.line, fault!("a quote that opens in this row is never closed")));
        }
        let titles = drop_titles(&mut rows, has_header);
        let header = has_header.then(|| rows.remove(0));
        if let Some(header) = header
            .as_ref()
            .filter(|header| titles > 0 && header.cells[1..].iter().any(|name| number(name, '.').is_some()))
        {
            let error =
                fault!("this row has numbers, so it is not clear whether it or a line above it names the columns");
            return Err((header.line, error.with_hint("name every column in the first line, or use `header: false`")));
        }
        let width = check_shape(header.as_ref(), &rows, separator)?;
        let marks = decimal_marks(&rows, width, separator, decimal_mark)?;
        let odd_one = |(place, mark): (usize, &Option<char>)| {
            let (line, cell) =
                column(&rows, place).find(|(_, cell)| mark.is_some_and(|mark| number(cell, mark).is_none()))?;
            Some((line, fault!("`{cell}` is read as text, in a column of numbers")))
        };
        let oddities = marks.iter().enumerate().filter_map(odd_one).collect();
        let are_flags: Vec<bool> = (0..width)
            .map(|place| {
                2 * column(&rows, place).filter(|(_, cell)| flag(cell).is_some()).count() > column(&rows, place).count()
            })
            .collect();
        let cell = |(text, place): (String, usize)| {
            let typed =
                marks[place].and_then(|mark| number(&text, mark)).or_else(|| flag(&text).filter(|_| are_flags[place]));
            typed.unwrap_or(if text.is_empty() { Cell::Empty } else { Cell::Text(text) })
        };
        let names = header.map_or(Vec::new(), |header| header.cells.into_iter().take(width).collect());
        let rows = rows.into_iter().map(|row| row.cells.into_iter().zip(0..width).map(cell).collect()).collect();
        Ok((Self { names, rows, warnings: Vec::new() }, oddities))
    }
}
