// Reading terrain from a height image or an ESRI ASCII grid. Each sample becomes a cell, one metre square.

import "map_file";

const MOST_SAMPLES = 513;       // along a side; a larger source is thinned
const LARGEST_GRID = 2048;
const IMAGE_RELIEF = 0.1;       // from black to white, as a share of the longer side
const MOST_RELIEF = 0.15;       // a steeper grid is flattened to this, so that it can be walked
const ESRI_KEYS = [
    "ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value",
];

fn read_height_image(picture) {
    let width = picture.size.x.to_int();
    let depth = picture.size.y.to_int();
    if min(width, depth) < 2 { throw "a height image must be at least 2 pixels each way"; }
    let stride = thinning(width, depth);
    let rows = [];
    for y in range(0, depth, stride) {
        let row = [];
        for x in range(0, width, stride) {
            let shade = picture.texel(x, y);
            row.push((shade.r + shade.g + shade.b) / 3);
        }
        rows.push(row);
    }
    terrain_level(blurred(rows), 0.0, IMAGE_RELIEF * max(rows.len(), rows[0].len()))
}

// An image has only 256 shades, which would show as terraces.
fn blurred(rows) {
    let last = rows[0].len() - 1;
    let smooth = [];
    for y in 0..rows.len() {
        let above = rows[max(y - 1, 0)];
        let below = rows[min(y + 1, rows.len() - 1)];
        let sums = rows[y];
        for x in 0..=last { sums[x] += above[x] + below[x]; }
        let row = [];
        for x in 0..=last { row.push((sums[max(x - 1, 0)] + sums[x] + sums[min(x + 1, last)]) / 9); }
        smooth.push(row);
    }
    smooth
}

fn thinning(width, depth) {
    (max(width, depth) - 1) / MOST_SAMPLES + 1
}

// A map's first line is a comment that could say anything, so it takes two keys to tell a grid by its contents.
fn is_esri_grid(path, source) {
    let head = source.sub_string(0, 400).to_lower().split("\n");
    path.to_lower().ends_with(".asc") || head.filter(|one| (one.split().get(0) ?? "") in ESRI_KEYS).len() >= 2
}

fn parse_esri_grid(source) {
    let lines = source.split("\n");
    let header = parse_esri_header(lines);
    let rows = parse_esri_rows(lines, header);

    let low = ();
    let high = ();
    for row in rows {
        for height in row {
            if height == () { continue; }
            if low == () || height < low { low = height; }
            if high == () || height > high { high = height; }
        }
    }
    if low == () { reject(header.lines + 1, "every height is the NODATA_value"); }

    let true_scale = 1 / (header.cellsize * thinning(header.ncols, header.nrows));
    let most_scale = MOST_RELIEF * max(rows.len(), rows[0].len()) / max(high - low, 1e-9);
    terrain_level(rows, low, min(true_scale, most_scale))
}

fn parse_esri_header(lines) {
    let header = #{ lines: 0, nodata_value: -9999.0 };
    for (one, i) in lines {
        let words = words_in(one);
        if words.is_empty() { continue; }
        if esri_number(words[0]) != () || words[0].to_lower() == "nan" { break; }
        let key = words[0].to_lower();
        if key !in ESRI_KEYS { reject(i + 1, `expected a key such as ncols, or heights, but found "${words[0]}"`); }
        if words.len() != 2 { reject(i + 1, `expected one number after ${words[0]}`); }
        header[key] = header_value(key, words[1], i + 1);
        header.lines = i + 1;
    }
    if "dx" in header { header.cellsize = header.dx; }
    for key in ["ncols", "nrows", "cellsize"] {
        if key !in header { reject(header.lines + 1, `the header ends with no ${key}`); }
    }
    header
}

fn header_value(key, word, line_number) {
    if key in ["ncols", "nrows"] { return within(whole_number(word, line_number), 2, LARGEST_GRID, key, line_number); }
    if key == "nodata_value" { return esri_height(word, (), line_number); }
    let value = esri_number(word);
    if value == () { reject(line_number, `"${word}" is not a number`); }
    if key in ["cellsize", "dx", "dy"] && value <= 0 { reject(line_number, `${key} must be above 0, not ${word}`); }
    value
}

// Rows of heights, with () where there is no data. A row may run over several lines, or share one.
fn parse_esri_rows(lines, header) {
    let stride = thinning(header.ncols, header.nrows);
    let rows = [];
    let count = 0;
    let odd_line = ();          // the first that is not one whole row, and so the first to suspect
    let used = 0;
    let last_line = header.lines;
    for number in header.lines + 1..=lines.len() {
        let words = words_in(lines[number - 1]);
        if words.is_empty() { continue; }
        used += 1;
        last_line = number;
        if words.len() != header.ncols { odd_line = odd_line ?? number; }
        for word in words {
            let column = count % header.ncols;
            if column % stride == 0 && count / header.ncols % stride == 0 {
                if column == 0 { rows.push([]); }
                rows[-1].push(esri_height(word, header.nodata_value, number));
            }
            count += 1;
        }
    }
    let wanted = `the header says ${header.nrows} rows of ${header.ncols} heights`;
    if count != header.ncols * header.nrows { reject(odd_line ?? last_line, `${wanted}, but there are ${count}`); }
    if odd_line != () && used == header.ncols { reject(odd_line, `${wanted}, but they lie the other way round`); }
    if odd_line != () && used == header.nrows { reject(odd_line, `expected ${header.ncols} heights in this row`); }
    rows
}

fn esri_height(word, no_data, line_number) {
    let height = to_number(word) ?? esri_number(word);
    if height == () && word.to_lower() != "nan" { reject(line_number, `"${word}" is not a number`); }
    if height != no_data { height }
}

// ArcGIS writes decimal commas in the countries that use them.
fn esri_number(word) {
    word.replace(",", ".");
    to_number(word)
}

// `low` becomes sea level, as does a missing height. `scale` is metres to a unit of height.
fn terrain_level(rows, low, scale) {
    let heights = grid(rows[0].len(), rows.len());
    let top = 0;
    let checksum = 0;
    for (row, y) in rows {
        for (value, x) in row {
            let height = (((value ?? low) - low) * scale * CENTIMETRES + 0.5).to_int();
            heights.set(x, y, height);
            if height > top { top = height; }
            checksum = (checksum * 31 + height) % 1000000007;
        }
    }
    #{
        mode: COLLECT, start: vec2(heights.width / 2, heights.height / 2), goal: (), heights: heights,
        smooth: true, stamp: `${checksum}`, top: top / CENTIMETRES,
    }
}
