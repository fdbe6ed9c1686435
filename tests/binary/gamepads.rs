//! SDL's virtual joysticks, through the real host. They exist only within a process, so this
//! executable runs itself as the host, and plugs in and presses what its standard input says.

use std::ffi::{c_int, c_void};
use std::io::Write;
use std::process::{Command, Stdio};

use sandlot::base::{Location, Root};
use sandlot::host::{self, RunOptions};
use sdl2::sys::{self, SDL_JoystickType};

use crate::support::{Playing, Project, game};

const GAME_TO_HOST: &str = "SANDLOT_TEST_GAME";

unsafe extern "C" fn report_rumble(_: *mut c_void, low: u16, _: u16) -> c_int {
    println!("rumble {low}");
    0
}

/// The devices are numbered as SDL numbers them: from 0, with no gaps.
fn obey(order: &str) {
    let (verb, numbers) = order.split_once(' ').unwrap();
    let numbers: Vec<i32> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
    // SAFETY: SDL's joystick functions lock for themselves, and a description of all zeros is valid.
    let status = unsafe {
        let device = || sys::SDL_JoystickOpen(numbers[0]);
        match verb {
            "gamepad" | "joystick" => {
                let kind = match verb {
                    "gamepad" => SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                    _ => SDL_JoystickType::SDL_JOYSTICK_TYPE_FLIGHT_STICK,
                };
                sys::SDL_JoystickAttachVirtualEx(&sys::SDL_VirtualJoystickDesc {
                    version: 1,
                    type_: kind as u16,
                    naxes: numbers[0] as u16,
                    nbuttons: numbers[1] as u16,
                    name: c"Virtual".as_ptr(),
                    Rumble: Some(report_rumble),
                    ..std::mem::zeroed()
                })
            }
            "unplug" => sys::SDL_JoystickDetachVirtual(numbers[0]),
            "button" => sys::SDL_JoystickSetVirtualButton(device(), numbers[1], numbers[2] as u8),
            _ => sys::SDL_JoystickSetVirtualAxis(device(), numbers[1], numbers[2] as i16),
        }
    };
    assert!(status >= 0, "{order}: {}", sdl2::get_error());
}

fn be_the_host(main: Location) {
    std::thread::spawn(|| std::io::stdin().lines().for_each(|order| obey(&order.unwrap())));
    let root = Root { main, folder: None, args: Vec::new() };
    let options = RunOptions {
        root,
        headless: true,
        frames: None,
        screenshot: None,
        size: [64, 36].into(),
        seed: 1,
        is_packed: false,
        record: None,
        replay: None,
        gif: None,
        gif_length: std::time::Duration::ZERO,
        make_test: None,
        write_test: sandlot::tools::testing::write_test,
    };
    assert!(host::run(&options).is_ok());
}

#[test]
fn pads_are_plugged_in_pressed_shaken_and_unplugged_while_a_game_plays() {
    if let Some(path) = std::env::var_os(GAME_TO_HOST) {
        return be_the_host(Location::on_disk(path.as_ref()));
    }
    let setup = r#"bind("jump", ["space", "pad_a"]); every(0, || if action_pressed("jump") { rumble(1, 5, 1); });"#;
    let report = r#"${pads()} jump ${action_down("jump")} ${stick("left", 1)} far ${key_down("pad2_button_20")}"#;
    let project = Project::new(&game(setup, "", report));
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["gamepads::", "--nocapture"]).env(GAME_TO_HOST, project.path("main.rhai")).stdin(Stdio::piped());
    // A window that is never shown never has the focus.
    command.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").env("XDG_DATA_HOME", project.path("../data"));
    let mut host = Playing::start(project, command);
    host.wait_for("state [] jump false");
    host.listen(200);
    for (order, seen) in [
        ("gamepad 6 15", "[1] jump false vec2(0, 0)"),
        ("button 0 0 1", "rumble 65535"),
        ("axis 0 0 -32768", "[1] jump true vec2(-1, 0)"),
        ("axis 0 0 5000", "[1] jump true vec2(0, 0)"),
        ("joystick 2 24", "[1, 2] jump true"),
        ("button 1 20 1", "far true"),
        ("unplug 0", "[2] jump false vec2(0, 0) far true"),
        ("gamepad 6 15", "[1, 2] jump false"),
    ] {
        writeln!(host.child.stdin.as_ref().unwrap(), "{order}").unwrap();
        host.wait_for(seen);
    }
}
