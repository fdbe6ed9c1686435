//! A virtual X display with a window manager.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{PATIENCE, Playing, Project};

pub struct Desktop {
    display: String,
    processes: Vec<Child>,
}

impl Desktop {
    pub fn new(size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp", "-noreset"]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self { display: format!(":{number}"), processes: vec![server] };
        // Openbox announces itself before it is ready, and never shows a window that is opened in between.
        let mut manager = desktop.tool("openbox");
        let mut manager =
            manager.args(["--startup", "echo ready"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut said = BufReader::new(manager.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        assert!(said.any(|line| line == "ready"), "Openbox did not start");
        desktop.processes.push(manager);
        desktop
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.tool("xdotool").args(arguments.split(' ')).output().unwrap().stdout).unwrap()
    }

    pub fn play(&self, script: &str) -> Playing {
        let project = Project::new(script);
        let mut command = project.command("run . --size 320x240");
        command.env("DISPLAY", &self.display);
        Playing::start(project, command)
    }

    pub fn focus(&self) {
        eventually("the window to have the focus", || self.xdotool("getactivewindow getwindowname") == "game\n");
    }

    pub fn picture(&self) -> image::RgbImage {
        let shot = self.tool("import").args(["-window", "root", "png:-"]).output().unwrap().stdout;
        image::load_from_memory(&shot).unwrap().into_rgb8()
    }

    pub fn pointer_can_leave(&self) -> bool {
        self.xdotool("mousemove 5 5 sleep 0.1 getmouselocation").starts_with("x:5 y:5 ")
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked to stop, and not killed, the server removes its lock file.
        for process in self.processes.iter_mut().rev() {
            Command::new("kill").arg(process.id().to_string()).status().ok();
            process.wait().ok();
        }
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "waited for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
