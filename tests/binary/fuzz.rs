//! The parsers that Sandlot has of its own, on real files that have been damaged at random. None may panic or hang.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sandlot::assets::{Library, Shader, table::Table};
use sandlot::base::{Location, Root, Source, decode_text, spliced};
use sandlot::script::{Tests, lint};
use sandlot::tools::reference::machine;

use crate::support::{Project, endurance};

const LONG_RUN: Duration = Duration::from_secs(600);
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "0", "1", "2", "3", "-1", "65536", "4294967295", "99999999999999999999", "1e39", "1e-46", "nan", "inf", "-", ".", ",",
    ";", "/", "//", "/*", "\\", "\\\n", "\n", "\r", "\t", " ", "\0", "\"", "'", "`", "${", "#", "#{", "(", ")", "[", "]",
    "{", "}", "|", "::", "=", "é", "😀", "\u{feff}", "\u{a0}", "\u{2028}", "null", "[]", "{}",
];

fn mutated(samples: &[Vec<u8>], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = random.choice(samples).unwrap().clone();
    for _ in 0..1 << random.u32(..4) {
        let (other, at) = (random.choice(samples).unwrap(), random.usize(..=bytes.len()));
        let run = |bytes: &[u8], from: usize, goes_on: fn(&u8) -> bool| {
            from..from + bytes[from..].iter().take_while(|byte| goes_on(byte)).count()
        };
        let from = random.usize(..other.len());
        let (span, put) = match random.u8(..12) {
            0 => (at..bytes.len(), vec![]),
            1 => (at..bytes.len().min(at + 1), vec![random.u8(..)]),
            2 => (at..bytes.len().min(at + random.usize(..20)), vec![]),
            3 => (at..at, other[from..other.len().min(from + random.usize(..80))].to_vec()),
            4 => (run(&bytes, at, |byte| *byte != b'\n'), other[run(other, from, |byte| *byte != b'\n')].to_vec()),
            5 => (run(&bytes, at, u8::is_ascii_alphabetic), other[run(other, from, u8::is_ascii_alphabetic)].to_vec()),
            6 | 7 => (at..at, random.choice(SPLINTERS).unwrap().as_bytes().to_vec()),
            // Another number in a number's place keeps the syntax, and so reaches what lies behind it.
            _ => {
                let digit = run(&bytes, at, |byte| !byte.is_ascii_digit()).end;
                (run(&bytes, digit, u8::is_ascii_digit), SPLINTERS[random.usize(..10)].as_bytes().to_vec())
            }
        };
        bytes.splice(span, put);
    }
    bytes
}

/// Gives `parse` so many inputs or, in a long run, ten minutes of them. It says whether it took each one.
pub fn fuzz(samples: &[Vec<u8>], inputs: usize, mut parse: impl FnMut(&[u8], &mut fastrand::Rng) -> bool) {
    let (mut random, began) = (fastrand::Rng::with_seed(endurance().unwrap_or(1)), Instant::now());
    let (mut tried, mut taken, mut slowest) = (0, 0, Duration::ZERO);
    while if endurance().is_some() { began.elapsed() < LONG_RUN } else { tried < inputs } {
        let (bytes, started) = (mutated(samples, &mut random), Instant::now());
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| parse(&bytes, &mut random)));
        taken += usize::from(outcome.unwrap_or_else(|_| panic!("the input was b\"{}\"", bytes.escape_ascii())));
        (tried, slowest) = (tried + 1, slowest.max(started.elapsed()));
    }
    println!("{tried} inputs, {taken} taken, the slowest in {slowest:.1?}");
    assert!(taken > tried / 100, "only {taken} of {tried} inputs got past the first checks");
}

/// The small files of the repository with one of these endings.
pub fn samples(endings: &[&str]) -> Vec<Vec<u8>> {
    let folders =
        ["tests/scripts", "scripts", "assets", "shaders"].map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    let files = folders.into_iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()).flatten();
    let wanted = files.filter(|file| endings.iter().any(|ending| file.file_name().to_string_lossy().ends_with(ending)));
    wanted.map(|file| std::fs::read(file.path()).unwrap()).filter(|bytes| (1..20_000).contains(&bytes.len())).collect()
}

fn library_with(project: &Project, name: &str, bytes: &[u8]) -> (Library, Location) {
    project.write(name, bytes);
    let root = Root::plain(Location::on_disk(&project.path("main.rhai")));
    (Library::of(root), Location::on_disk(&project.path(name)))
}

fn loads(project: &Project, name: &str, bytes: &[u8]) -> bool {
    let (library, file) = library_with(project, name, bytes);
    let geometry = library.geometry(&file).map_err(|error| error.to_string());
    library.take_warnings().iter().for_each(|warning| drop(warning.to_string()));
    geometry.is_ok()
}

fn source(bytes: &[u8]) -> Arc<Source> {
    Arc::new(Source { name: "file".into(), text: decode_text(bytes) })
}

#[test]
fn obj_and_mtl() {
    let (project, materials) = (Project::new(""), samples(&[".mtl"]));
    fuzz(&samples(&[".obj"]), 1500, |bytes, random| {
        project.write("maps.mtl", mutated(&materials, random));
        loads(&project, "model.obj", &[b"mtllib maps.mtl\n", bytes].concat())
    });
}

#[test]
fn gltf() {
    let project = Project::new("");
    fuzz(&samples(&[".gltf", ".glb"]), 3000, |bytes, _| loads(&project, "model.gltf", bytes));
}

#[test]
fn csv() {
    let mut tables = samples(&[".csv"]);
    tables.push(b"sep=;\nname;hp;cost\n\"a;b\";1,5;1.234,5\n\norc;-2;50 %\n".to_vec());
    fuzz(&tables, 10_000, |bytes, random| {
        let mark = random.choice([None, None, Some('.'), Some(',')]).unwrap();
        Table::parse(&source(bytes), random.bool(), mark).map_err(|error| error.to_string()).is_ok()
    });
}

#[test]
fn shader_snippets() {
    fuzz(&samples(&[".glsl", ".frag", ".vert"]), 5000, |bytes, _| {
        Shader::program(source(bytes), source(bytes), Vec::new());
        Shader::snippet(source(bytes), Vec::new()).map_err(|error| error.to_string()).is_ok()
    });
}

#[test]
fn linking_checking_and_rewriting_scripts() {
    let work = || {
        let (project, machine) = (Project::new(""), machine());
        fuzz(&samples(&[".rhai"]), 400, |bytes, random| {
            let (library, _) = library_with(&project, "main.rhai", bytes);
            lint::check(&machine, &library, &Tests::default()).iter().for_each(|found| drop(found.to_string()));
            machine.literals(&source(bytes));
            spliced(bytes, Some((random.usize(..20), random.usize(..20))), "", "1");
            machine.link(&library, &Tests::default()).is_ok()
        });
    };
    sandlot::host::spawn_game_thread(work).unwrap().join().unwrap();
}
