//! What a script can read.

use crate::support::Project;

#[test]
fn paths_are_relative_to_the_game_and_stay_inside_it() {
    let project = Project::new("")
        .with("../secret.txt", "no")
        .with("deep/g.rhai", "print(read_text(\"a.txt\"));")
        .with("deep/a.txt", "yes");
    project.sandlot("run deep/g.rhai --headless --frames 0").prints("yes");
    let absolute = project.path("../secret.txt").display().to_string();
    for path in ["../secret.txt", "deep/../../secret.txt", "..\\\\secret.txt", &absolute] {
        project.write("main.rhai", format!("print(read_text(\"{path}\"));"));
        project.run(0).fails(1, &["outside the game's folder"]);
    }
    project.sandlot("run . --headless --frames 0 --root ..").prints("no");
    project.write("main.rhai", "read_text(\"builtin:../Cargo.toml\");");
    project.run(0).fails(1, &["no file"]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out() {
    let project = Project::new("import \"link\";").with("../secret.rhai", "print(1);");
    std::os::unix::fs::symlink(project.path("../secret.rhai"), project.path("link.rhai")).unwrap();
    project.run(0).fails(1, &["outside the game's folder"]);
}

#[test]
fn a_file_named_on_the_command_line_can_be_read() {
    let project = Project::new("print(read_text(args()[0]));").with("../map.txt", "maze");
    project.sandlot("run . --headless --frames 0 -- ../map.txt").prints("maze");
}

#[test]
fn scripts_read_the_same_however_windows_saved_them() {
    let script = "// Olá\r\nprint(`é\r\n中`);\r\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(script.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [script.into(), format!("\u{feff}{script}").into_bytes(), utf16] {
        Project::new("").with("main.rhai", bytes).run(0).prints("é\n中");
    }
}

#[test]
fn a_missing_file_suggests_its_neighbour() {
    Project::new("load_texture(\"gras.png\");")
        .with("grass.png", "")
        .run(0)
        .fails(1, &["main.rhai:1:15", "did you mean `grass.png`?"]);
}

#[test]
fn a_script_in_an_old_encoding_is_refused_only_where_its_text_would_be_wrong() {
    Project::new("").with("main.rhai", b"// caf\xe9\nprint(1);").run(0).prints("1");
    Project::new("").with("main.rhai", b"\nprint(\"caf\xe9\");").run(0).fails(1, &["main.rhai:2", "UTF-8"]);
}

#[cfg(unix)]
#[test]
fn models_and_saves_do_not_lead_out() {
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    let gltf = r#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "URI", "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "nodes": [{ "mesh": 0 }], "scenes": [{ "nodes": [0] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }] }"#;
    for way_out in ["../secret", "link"] {
        let project = Project::new("")
            .with("../secret/a.mtl", "newmtl m\nKd 1 0 0\n")
            .with("../secret/a.png", crate::support::png([255, 0, 0]))
            .with("../secret/a.bin", [0; 36])
            .with("library.obj", format!("mtllib {way_out}/a.mtl\n{triangle}"))
            .with("map.obj", format!("mtllib map.mtl\n{triangle}"))
            .with("map.mtl", format!("newmtl m\nmap_Kd {way_out}/a.png\n"))
            .with("buffer.gltf", gltf.replace("URI", &format!("{way_out}/a.bin")));
        std::os::unix::fs::symlink(project.path("../secret"), project.path("link")).unwrap();
        for load in ["library.obj", "map.obj", "buffer.gltf"] {
            project.write("main.rhai", format!("load_model(\"{load}\");"));
            crate::support::assert_has(&project.run(0).err, &["outside the game's folder"]);
        }
    }
    for name in ["../x", "a/../../x", "/tmp/x", "..\\\\x", "con"] {
        Project::new(&format!("write_text(\"data:{name}\", \"\");")).run(0).fails(1, &["main.rhai:1:"]);
    }
}
