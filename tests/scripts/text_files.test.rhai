import "modules/head_on" as stage;
import "files/text/Zoë’s folder/bom" as bom;
import "files/text/Zoë’s folder/utf16" as utf16;

fn saved_by_windows(name) { `files/text/Zoë’s folder/${name}` }

fn csv(text, options) {
    write_text("data:table.csv", text);
    read_csv("data:table.csv", options)
}

fn csv(text) { csv(text, #{}) }

fn json(text) {
    write_text("data:value.json", text);
    read_json("data:value.json")
}

fn test_scripts_with_a_byte_order_mark_crlf_or_utf16() {
    assert_eq([bom::greeting(), utf16::greeting()], ["café\nZoë", "café\nZoë"]);
}

fn test_shaders_in_any_of_those_or_with_ansi_comments() {
    stage::set_up();
    for name in ["bom", "utf16", "ansi"] {
        let shader = load_shader(saved_by_windows(`${name}.glsl`));
        stage::expect(stage::quarters(quad(2, 2), #{ shader: shader, unlit: true }), ["lime"]);
    }
}

fn test_data_in_any_of_those() {
    for name in ["bom", "utf16"] {
        assert_eq(read_csv(saved_by_windows(`${name}.csv`)), [#{ name: "Zoë", hp: 1.5 }]);
        assert_eq(read_json(saved_by_windows(`${name}.json`)), #{ name: "Zoë" });
    }
}

fn test_ansi_data_is_refused() {
    assert_error(|| read_csv(saved_by_windows("ansi.csv")), "not UTF-8");
    assert_error(|| read_json(saved_by_windows("ansi.json")), "not UTF-8");
}

fn test_a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "name,hp\norc,1200.5\nimp,-2",
        "name;hp\r\norc;1200,5\r\nimp;-2\r\n",
        "name\thp\norc\t1200.5\nimp\t-2",
        "name | hp\norc | 1 200,5\nimp | −2",
        "name, hp\n\"orc\", \"1200.5\"\nimp, -2",
        "name,hp\norc,1200.5,\nimp,-2,",
        "sep=;\nname;hp\norc;1.200,5\nimp;-2",
        "\"name\",\"hp\"\n\"orc\",\"1,200.5\"\n\"imp\",\"-2\"",
        "Enemies,,\n,,\nname,hp,\norc,1200.5,\n\n,,\nimp,-2,\n,,",
        "# Enemies\nname,hp\norc,1200.5\nimp,-2",
    ] {
        assert_eq([text, csv(text)], [text, [#{ name: "orc", hp: 1200.5 }, #{ name: "imp", hp: -2 }]]);
    }
}

fn test_cells_have_types() {
    assert_eq(csv("a,b,c,d\n007,TRUE,,\"x, \"\"y\"\"\"")[0], #{ a: "007", b: true, c: (), d: "x, \"y\"" });
    assert_eq(csv("Heights\n1;2\n3;4", #{ header: false }), [[1, 2], [3, 4]]);
}

fn test_a_mark_that_could_mean_two_things_is_asked_about() {
    assert_error(|| csv("name;hp\norc;1.234"), "decimal");
    assert_eq(csv("name;hp\norc;1.234", #{ decimal: "," })[0].hp, 1234);
    assert_eq(csv("name;hp\norc;1.234", #{ decimal: "." })[0].hp, 1.234);
    assert_eq(csv("speed;hp\n0,5;1.234")[0].hp, 1234);
}

fn test_a_header_with_an_empty_corner_is_no_title() {
    assert_eq(csv(",hp\norc,1\nimp,2").map(|row| row.hp), [1, 2]);
}

fn test_a_row_of_numbers_is_never_taken_for_the_header() {
    let rows = ();
    try { rows = csv("hp\n1,5\n2,5"); } catch { return; }
    assert_eq(rows, [#{ hp: 1.5 }, #{ hp: 2.5 }]);
}

fn test_a_sparse_first_row_is_no_title() {
    assert_eq(csv("orc,,\nimp,1,2", #{ header: false }), [["orc", (), ()], ["imp", 1, 2]]);
}

fn test_a_quote_that_never_closes_is_named() {
    assert_error(|| csv("name,note\norc,\"big\nimp,small\n"), "quote");
    assert_eq(csv("name,note\norc,\"big\nslow\"\n,\n")[0].note, "big\nslow");
}

fn test_one_odd_cell_does_not_turn_numbers_into_text() {
    assert_eq(csv("name,hp\norc,1\nelf,2\nimp,N/A")[0].hp, 1);
}

fn test_faults_in_tables_are_named() {
    assert_error(|| csv("a,a\n1,2"), "two columns are called \"a\"");
    assert_error(|| csv("a,b\n1,2\n3,4\n5,6,7"), "3 cells");
    assert_error(|| csv("name,note\norc,big, slow\nimp,small, fast"), "quotes");
    assert_error(|| csv("a,b\n1,2\n3\n5,6"), "1 cell(s)");
    assert_error(|| csv("name,,,hp\norc,1,2,3"), "two columns");
    assert_error(|| csv("\n"), "no rows");
}

fn test_json_values_and_faults() {
    assert_eq(json("{\"a\": [1, 2.5, null, true, \"x\"]}"), #{ a: [1, 2.5, (), true, "x"] });
    assert_error(|| json("[1,\n2,]"), "trailing comma at line 2");
}
