// Edit mode: adding and removing blocks, and saving the map.

const EDIT_REACH = 8.0;
const SAVE_FOLDERS = ["data:collect/", "data:maze/"];       // by mode

let editing = false;
let edited = false;             // a round on changed land sets no best time
let saved_to = "";              // where this round's map was last saved
let cursor = spawn(cube(1.01), #{ name: "cursor", color: "#ffffff38", unlit: true, visible: false });

bind("edit", ["b", "pad_up"]);
bind("add", ["mouse_right", "pad_left_trigger"]);
bind("save", ["enter", "pad_down"]);

fn start_editor() {
    editing = false;
    edited = false;
    saved_to = "";
}

fn update_editor() {
    if action_pressed("edit") {
        if level.smooth { announce("Terrain has no blocks to edit"); } else { editing = !editing; }
    }
    let aimed = if editing { aimed_cells() };
    cursor.visible = aimed != ();
    if aimed != () {
        cursor.pos = ground_at(aimed.remove) - vec3(0, 0.5, 0);
        debug_volume(cursor.bounds, "gold");
        if uses("fire") { change_column(aimed.remove, -1); }
        if uses("add") { change_column(aimed.add, 1); }
    }
    if editing && action_pressed("save") { save_map(); }
}

// A map holds columns, so blocks come and go at the top: of the column aimed at, or of the one before its side.
fn aimed_cells() {
    if view == "overhead" {
        let ahead = cell_of(player.pos + player.forward * 1.3);
        return #{ remove: ahead, add: ahead };
    }
    let hit = land_hit(aim(), EDIT_REACH);
    if hit != () { #{ remove: cell_of(hit.point - hit.normal * 0.01), add: cell_of(hit.point + hit.normal * 0.01) } }
}

fn change_column(cell, change) {
    let height = level.heights.get(cell.x, cell.y) + change;
    if height < 0 || height > TALLEST { return; }
    level.heights.set(cell.x, cell.y, height);
    land.set_height(cell.x.to_int(), cell.y.to_int(), height);
    note_change();
    play(if change > 0 { "click" } else { "hit" }, #{ volume: 0.5 });
}

// A script can write only to its own data folder, so the file that was opened stays as it is.
fn save_map() {
    let name = world.name;
    if !name.to_lower().ends_with(".txt") { name += ".txt"; }
    let map = level;
    if map.mode == MAZE { map.goal = target_cell; }
    let path = SAVE_FOLDERS[level.mode] + name;
    write_text(path, format_map(map));
    saved_to = place_on_disk(path);
    print(`Saved ${saved_to}`);
    announce(`Saved as ${name}, which is now in the menu`);
    play("power_up", #{ volume: 0.5 });
}

// A `data:` path as a player would give it to Notepad.
fn place_on_disk(path) {
    let place = data_folder() + "/" + path.sub_string("data:".len());
    if place.contains("\\") { place.replace("/", "\\"); }
    place
}
