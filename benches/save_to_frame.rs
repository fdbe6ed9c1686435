//! From writing a script to the new frame being ready, under the real binary playing each bundled game.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SAVES: usize = 20;

fn main() -> std::io::Result<()> {
    ["chase", "motorbike", "circuits", "maze", "viewer"].into_iter().try_for_each(time_saves)
}

fn time_saves(name: &str) -> std::io::Result<()> {
    let (game, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name), tempfile::tempdir()?);
    for entry in walkdir::WalkDir::new(&game) {
        let entry = entry?;
        let to = copy.path().join(entry.path().strip_prefix(&game).expect("it is below the game"));
        if entry.file_type().is_dir() { fs::create_dir_all(to)? } else { fs::copy(entry.path(), to).map(drop)? }
    }
    let main = copy.path().join("main.rhai");
    let script = fs::read_to_string(&main)?;
    let mut sandlot = Command::new(env!("CARGO_BIN_EXE_sandlot"));
    let mut child = sandlot
        .arg("run")
        .arg(&main)
        .arg("--headless")
        .env("SDL_AUDIODRIVER", "dummy")
        .stderr(Stdio::piped())
        .spawn()?;
    let mut notices = BufReader::new(child.stderr.take().expect("it is piped")).lines();

    std::thread::sleep(Duration::from_secs(3));
    let mut times = Vec::new();
    for save in 0..SAVES {
        let started = Instant::now();
        fs::write(&main, format!("{script}\nspawn(cube(1), #{{ pos: vec3({save}, 0, 0) }});\n"))?;
        // The notice is printed once the frame has been handed to the window.
        let notice = notices.next().expect("the game is running")?;
        assert!(notice.starts_with("applied"), "{notice}");
        times.push(started.elapsed().as_secs_f64() * 1e3);
        std::thread::sleep(Duration::from_millis(600));
    }
    child.kill()?;
    child.wait()?;
    times.sort_by(f64::total_cmp);
    println!(
        "{{\"game\":\"{name}\",\"saves\":{SAVES},\"median_ms\":{:.1},\"worst_ms\":{:.1}}}",
        times[SAVES / 2],
        times[SAVES - 1]
    );
    Ok(())
}
