// Reading and writing maps. The format is in docs/maze.md. A wrong map throws a message that starts with its line.

const LONGEST_SIDE = 256;
const TALLEST = 64;
const FIRST_ROW_LINE = 5;
const SEPARATORS = [",", ";", "，", "\"", "\x1a"];      // besides white space; the last ends files from DOS

fn parse_map(source) {
    let lines = source.split("\n");
    lines.pad(FIRST_ROW_LINE, "");

    let header = numbers_on(lines[1], 2);
    if header.len() != 3 { reject(2, `expected 3 numbers (rows, columns, mode), but found ${header.len()}`); }
    let rows = within(header[0], 1, LONGEST_SIDE, "the number of rows", 2);
    let columns = within(header[1], 1, LONGEST_SIDE, "the number of columns", 2);
    if header[2] != COLLECT && header[2] != MAZE { reject(2, `the mode is 0 (collect) or 1 (maze), not ${header[2]}`); }

    let start = parse_cell(numbers_on(lines[2], 3), "the start", 3, rows, columns);
    let goal = numbers_on(lines[3], 4);
    goal = if !goal.is_empty() { parse_cell(goal, "the goal, or an empty line", 4, rows, columns) };
    #{
        mode: header[2], start: start, goal: goal, heights: parse_heights(lines, rows, columns),
        smooth: false, stamp: source, comment: lines[0],
    }
}

fn parse_cell(numbers, what, line_number, rows, columns) {
    if numbers.len() != 2 {
        reject(line_number, `expected 2 numbers (column, row) for ${what}, but found ${numbers.len()}`);
    }
    let column = within(numbers[0], 0, columns - 1, "the column", line_number);
    vec2(column, within(numbers[1], 0, rows - 1, "the row", line_number))
}

fn parse_heights(lines, rows, columns) {
    let heights = [];
    let used = [];              // the `number` and `count` of each line that has any heights
    for number in FIRST_ROW_LINE..=lines.len() {
        let found = numbers_on(lines[number - 1], number);
        for height in found { heights.push(within(height, 0, TALLEST, "a height", number)); }
        if !found.is_empty() { used.push(#{ number: number, count: found.len() }); }
    }
    check_layout(used, heights.len(), rows, columns);

    let table = [];
    for row in 0..rows { table.push(heights.extract(row * columns, columns)); }
    grid(table)
}

// Lines may break anywhere. But where they are plainly meant as rows, a wrong one would shift all that follow.
fn check_layout(used, total, rows, columns) {
    if rows != columns && min(rows, columns) > 1 && used.len() == columns && used.all(|one| one.count == rows) {
        reject(2, `this says ${rows} rows of ${columns}, but the map has ${columns} rows of ${rows}`);
    }
    if total == rows * columns && used.len() != rows { return; }

    let odd = used.find(|one| one.count != columns);
    if odd != () { reject(odd.number, `expected ${columns} heights in this row, but found ${odd.count}`); }
    if used.len() > rows { reject(used[rows].number, `line 2 says ${rows} rows, but here is another`); }
    if used.len() < rows {
        let next = if used.is_empty() { FIRST_ROW_LINE } else { used[-1].number + 1 };
        reject(next, `line 2 says ${rows} rows, but the map ends after ${used.len()}`);
    }
}

fn numbers_on(words, line_number) {
    for separator in SEPARATORS { words.replace(separator, " "); }
    words_in(words).map(|word| whole_number(word, line_number))
}

// `split` alone gives an empty string one empty word.
fn words_in(string) {
    if string == "" { [] } else { string.split() }
}

fn whole_number(word, line_number) {
    let number = to_number(word);
    if number == () || number != floor(number) { reject(line_number, `"${word}" is not a whole number`); }
    within(number, -999999, 999999, "a number", line_number).to_int()
}

fn within(number, low, high, what, line_number) {
    if number < low || number > high { reject(line_number, `${what} must be from ${low} to ${high}, not ${number}`); }
    number
}

fn reject(line_number, message) {
    throw `line ${line_number}: ${message}`;
}

// Line ends are Windows's, for old versions of Notepad.
fn format_map(map) {
    // A comment in another encoding was unreadable, and would be saved as rubbish.
    let comment = if map.comment.contains("\ufffd") { "// Saved from edit mode" } else { map.comment };
    comment.trim();
    let lines = [comment, `${map.heights.height} ${map.heights.width} ${map.mode}`];
    for cell in [map.start, map.goal] {
        lines.push(if cell == () { "" } else { `${cell.x.to_int()} ${cell.y.to_int()}` });
    }
    for row in map.heights.rows() { lines.push(joined(row, " ")); }
    joined(lines, "\r\n") + "\r\n"
}

fn joined(items, separator) {
    items.reduce(|all, item, i| if i == 0 { `${item}` } else { all + separator + item })
}
