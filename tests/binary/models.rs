//! OBJ and MTL files, as exporters write them.

use crate::support::{Project, assert_has, png};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\n";
const SHOW: &str = "let m = load_model(\"m.obj\");\nspawn(m, #{ unlit: true });\ncamera.pos = vec3(0.5, 0.5, 1);\n";

fn check(project: Project, assertions: &str) -> String {
    project.write("main.rhai", format!("{SHOW}fn test_it() {{ resize(32, 32); step(1); {assertions} }}"));
    project.sandlot("test").succeeds().err
}

fn model(obj: impl AsRef<[u8]>) -> Project {
    Project::new("").with("m.obj", obj)
}

#[test]
fn a_concave_face_keeps_its_area() {
    let arrow = "v 0 0 0\nv 2 1 0\nv 0 2 0\nv 1 1 0\nf 1 2 3 4\n";
    check(model(arrow), "assert_near(m.area, 1, 1e-6); assert_eq(m.bounds.max, vec3(2, 2, 0));");
}

#[test]
fn loose_syntax_reads_as_clean_syntax_does() {
    let faces = [
        "f 1 2 3 4 # top",
        "  f\t1 2 \\\n3 4",
        "f -4 -3 -2 -1",
        "f 1 2 3\nf 1/1 3/1 4/1",
        "f 1 2 3 4\nl 1 2 3",
        "vn nan 0 0\nf 1//1 2//1 3//1 4//1",
    ];
    for face in faces {
        check(
            model(format!("\u{feff}{SQUARE}{face}\n").replace('\n', "\r\n")),
            "assert_eq(m.area, 1); assert_eq(m.triangles, 2);",
        );
    }
}

#[test]
fn names_in_an_old_encoding_stay_apart() {
    let obj = [b"mtllib m.mtl\nusemtl m\xe9tal\n", SQUARE.as_bytes(), b"f 1 2 3 4\n"].concat();
    let project = model(obj).with("m.mtl", b"newmtl m\xeatal\nKd 0 0 1\nnewmtl m\xe9tal\nKd 1 0 0\nKa 0.5\n");
    check(project, "assert_eq(pixel(16, 16), \"red\");");
}

#[test]
fn a_texture_is_found_despite_options_case_and_another_computers_path() {
    let project = model(format!("mtllib M.MTL\nusemtl a\n{SQUARE}f 1/1 2/1 3/1 4/1\n"))
        .with("m.mtl", "newmtl a\nmap_Kd -s 2 2 1 C:\\Users\\me\\Green Leaf.PNG\n")
        .with("green leaf.png", png([0, 255, 0]));
    assert_eq!(check(project, "assert_eq(pixel(16, 16), \"lime\");"), "");
}

#[test]
fn a_missing_material_file_is_one_warning_and_a_stand_in() {
    let project = model(format!("mtllib gone.mtl\n{SQUARE}usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n"));
    let warnings = check(project, "assert(pixel(16, 16).r > pixel(16, 16).g + 0.3);");
    assert_has(&warnings, &["gone.mtl"]);
    assert_eq!(warnings.matches("warning").count(), 1);
}

#[test]
fn parts_have_names_and_move_about_their_own_centres() {
    let obj = format!("{SQUARE}o lower\nf 1 2 3\no upper\nf 1 3 4\n");
    let moves = "let e = entities()[0]; let part = e.part(\"upper\"); assert_eq(part.pos, vec3(0.5, 0.5, 0));
        assert_eq(pixel(8, 8), \"white\"); part.pos.z = 5; assert(pixel(8, 8) != \"white\"); assert_eq(pixel(24, 24), \"white\");";
    check(model(obj), &format!("assert_eq(m.parts, [\"lower\", \"upper\"]); {moves}"));
}

#[test]
fn broken_files_are_refused_with_the_line_and_the_cause() {
    for (obj, saying) in [
        (format!("{SQUARE}f 1 2 9\n"), ["m.obj:6:1", "vertex `9`"]),
        ("v 0 0 0\nv nan 0 0\n".into(), ["m.obj:2:1", "finite"]),
        ("<!DOCTYPE html>".into(), ["m.obj", "web page"]),
        ("version https://git-lfs.github.com/spec/v1".into(), ["m.obj", "LFS"]),
        (SQUARE.into(), ["m.obj", "no faces"]),
    ] {
        model(obj).with("main.rhai", SHOW).run(0).fails(1, &saying);
    }
}
