// Saved values and `data:` files. A test starts with none, and writes nothing to the disk.
const NAN = 0.0 / 0.0;

let best_at_start = saved("best", 0);

fn test_a_test_starts_with_nothing_saved() {
    assert_eq([saved("best", "none"), data_files()], ["none", []]);
}

fn test_every_kind_of_value_comes_back_as_it_was() {
    let values = [
        1, 1.0, 0.1 + 0.2, -9007199254740993, 1e300, true, (), "", "Zoë \"\n", vec2(0.1, 2), vec3(1, 1 / 3.0, -3),
        rgba(0.1, 0.2, 0.3, 0.4), [], #{}, [1, [vec3(1, 2, 3), #{ tint: color("teal") }]],
        #{ "$vec3": [1, 2, 3], "$$": 1, "": 2 },
    ];
    for value in values {
        save("value", value);
        assert_eq(type_of(saved("value", "missing")), type_of(value));
        assert_eq(saved("value", "missing"), value);
    }
}

fn test_a_saved_value_is_a_copy() {
    let bag = ["key"];
    save("bag", bag);
    bag.push("map");
    saved("bag", []).push("rope");
    assert_eq(saved("bag", []), ["key"]);
}

fn test_values_and_files_outlive_a_restart() {
    save("best", 12);
    write_text("data:note.txt", "hello");
    restart();
    step();
    assert_eq([best_at_start, read_text("data:note.txt")], [12, "hello"]);
}

fn test_what_cannot_be_saved_is_an_error_that_keeps_the_old_value() {
    save("best", 12);
    assert_error(|| save("best", NAN), "NaN");
    assert_error(|| save("best", [#{ time: 1.0 / 0.0 }]), "inf");
    assert_error(|| save("best", camera), "to save");
    assert_error(|| save("best", [|| 1]), "to save");
    assert_error(|| save("best", grid(1, 1)), "to save");
    let deep = [];
    for i in 0..101 { deep = [deep]; }
    assert_error(|| save("best", deep), "100 levels");
    assert_eq(saved("best", 0), 12);
}

fn test_a_file_is_read_back_replaced_and_listed() {
    write_text("data:maps/b.txt", "a longer text");
    write_text("data:maps/b.txt", "é\r\n");
    write_text("data:a", "");
    save("a", "not a file");
    assert_eq([read_text("data:maps/b.txt"), read_text("data:a")], ["é\n", ""]);
    assert_eq(data_files(), ["data:a", "data:maps/b.txt"]);
}

fn test_a_missing_file_suggests_one_that_is_there() {
    write_text("data:level.txt", "");
    assert_error(|| read_text("data:levle.txt"), "`data:level.txt`");
}

fn test_the_games_own_files_can_be_read_but_not_written() {
    assert(read_text("data_files.test.rhai").starts_with("// Saved values"));
    assert_error(|| write_text("note.txt", ""), "data:note.txt");
    assert_error(|| write_text("builtin:note.txt", ""), "own data folder");
}

fn test_only_plain_names_are_allowed() {
    for name in ["", "../note", "a/../b", "/note", "a//b", "a/", ".hidden", "a\\b", "c:note", "a?", "dot.", "a\nb"] {
        assert_error(|| write_text(`data:${name}`, ""), "not a plain name");
        assert_error(|| read_text(`data:${name}`), "not a plain name");
    }
    assert_eq(data_files(), []);
}

fn test_names_that_some_system_would_confuse_are_refused() {
    write_text("data:maps/one.txt", "");
    for name in ["maps", "Maps/ONE.txt", "maps/one.txt/two.txt"] {
        assert_error(|| write_text(`data:${name}`, ""), "clashes with `data:maps/one.txt`");
    }
    write_text("data:maps/one.txt2", "");
}

fn test_values_and_files_rewind() {
    every(0, || { save("best", frame()); write_text(`data:${frame() / 10}.txt`, `${random()}`); });
    let state = || `${saved("best", 0)} ${data_files().map(|path| read_text(path))}`;
    let states = [];
    for i in 0..40 { step(); states.push(state.call()); }
    rewind(35);
    for i in 4..40 { assert_eq(state.call(), states[i]); step(); }
}
