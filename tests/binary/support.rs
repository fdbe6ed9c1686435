//! A game in a temporary folder, to run to its end or to edit while it plays.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Project(TempDir);

#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ended {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{err}");
        Self { status: output.status.code().expect("it is not killed by a signal"), out, err }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, lines: &str) -> Self {
        assert_eq!(self.out.trim_end(), lines, "{}", self.err);
        self.succeeds()
    }

    #[track_caller]
    pub fn fails(self, status: i32, saying: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert_has(&self.err, saying);
        self
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

impl Project {
    /// The game is in `game/`, so that there is somewhere outside it.
    pub fn new(main: &str) -> Self {
        Self(TempDir::new().unwrap()).with("main.rhai", main)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_sandlot").into(), arguments)
    }

    pub fn command_of(&self, program: PathBuf, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.env("XDG_DATA_HOME", self.0.path().join("data")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn sandlot(&self, arguments: &str) -> Ended {
        Ended::of(&mut self.command(arguments))
    }

    pub fn run(&self, steps: u32) -> Ended {
        self.sandlot(&format!("run main.rhai --headless --size 64x36 --frames {steps}"))
    }

    pub fn saves_file(&self) -> PathBuf {
        let mut games = fs::read_dir(self.0.path().join("data/sandlot")).unwrap();
        games.next().unwrap().unwrap().path().join("saves.json")
    }

    pub fn play(self) -> Playing {
        let command = self.command("run main.rhai --headless --size 64x36 --seed 7 --screenshot ../last.png");
        Playing::start(self, command)
    }
}

/// A one-pixel PNG.
pub fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(1, 1, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A script whose `update` runs `play` once, early on, and whose `draw` then prints `report` in every step.
pub fn game(setup: &str, play: &str, report: &str) -> String {
    format!(
        "{setup}\nfn update(dt) {{\n    if frame() == 2 {{ {play} }}\n}}\n\
         fn draw() {{\n    if frame() > 4 {{ print(`state {report}`); }}\n}}\n"
    )
}

/// A running game. Its output and its errors arrive in one stream, in the order they happened.
pub struct Playing {
    pub project: Project,
    pub child: Child,
    lines: Receiver<String>,
    pub log: Vec<String>,
    last_save: Option<Instant>,
}

impl Playing {
    pub fn start(project: Project, mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { project, child, lines, log: Vec::new(), last_save: None }
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            assert!(!line.contains("panicked"), "{line}");
            self.log.push(line.clone());
            if wanted(&line) {
                return line;
            }
            assert!(Instant::now() < deadline, "waited for {what}, and last saw: {line}");
        }
        self.log.dedup();
        panic!("waited for {what}, and saw:\n{}", self.log[self.log.len().saturating_sub(30)..].join("\n"));
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |line| line.contains(text))
    }

    /// Everything said in the next while, and before it.
    pub fn listen(&mut self, milliseconds: u64) -> Vec<String> {
        std::thread::sleep(Duration::from_millis(milliseconds));
        let lines: Vec<String> = self.lines.try_iter().collect();
        self.log.extend(lines.iter().cloned());
        lines
    }

    /// The next report from [`game`].
    #[track_caller]
    pub fn state(&mut self) -> String {
        self.wait_until("a report", |line| line.starts_with("state "))["state ".len()..].to_owned()
    }

    /// Saves a file, as an edit of its own and not as a replacement for the last.
    pub fn save(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        if let Some(last) = self.last_save {
            std::thread::sleep(Duration::from_millis(650).saturating_sub(last.elapsed()));
        }
        self.project.write(name, contents);
    }

    /// Waits for a save to be taken, and returns the notice.
    #[track_caller]
    pub fn applied(&mut self) -> String {
        let line = self.wait_until("the edit", |line| line.starts_with("applied") || line.starts_with("error"));
        assert!(line.starts_with("applied"), "{line}\n{}", self.listen(100).join("\n"));
        self.last_save = Some(Instant::now());
        line
    }

    /// Waits for an error, and returns all of it.
    #[track_caller]
    pub fn error(&mut self) -> String {
        self.wait_until("an error", |line| line.starts_with("error"));
        let first = self.log.len() - 1;
        self.wait_until("the end of the error", str::is_empty);
        self.log[first..].join("\n")
    }

    #[track_caller]
    pub fn replace_in(&mut self, name: &str, from: &str, to: &str) {
        let text = self.project.read(name);
        assert!(text.contains(from), "{name} has no {from:?}");
        self.save(name, text.replacen(from, to, 1));
    }

    /// Changes the main script, and returns the first report after that.
    #[track_caller]
    pub fn edit(&mut self, from: &str, to: &str) -> String {
        self.replace_in("main.rhai", from, to);
        self.applied();
        self.state()
    }

    /// Closes the game as a window manager would, and returns its last picture.
    pub fn close(self) -> image::RgbImage {
        image::open(self.stop().path("../last.png")).unwrap().into_rgb8()
    }

    pub fn stop(mut self) -> Project {
        Command::new("kill").arg(self.child.id().to_string()).status().unwrap();
        assert!(self.child.wait().unwrap().success());
        std::mem::replace(&mut self.project, Project::new(""))
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Starts a [`game`], and checks its first report.
#[track_caller]
pub fn playing(setup: &str, play: &str, report: &str, expected: &str) -> Playing {
    let mut playing = Project::new(&game(setup, play, report)).play();
    assert_eq!(playing.state(), expected);
    playing
}

/// The seed of a long run, which `make endurance` asks for.
pub fn endurance() -> Option<u64> {
    std::env::var("SANDLOT_ENDURANCE").ok().map(|seed| seed.parse().expect("SANDLOT_ENDURANCE is a number"))
}
