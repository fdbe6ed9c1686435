//! The overlay, worked with a real mouse and keyboard. `make test-window` runs those that need a window.

use sandlot::assets::Library;
use sandlot::base::{Location, Root};
use sandlot::game::Tuning;
use sandlot::tools::reference::machine;

use crate::desktop::{Desktop, eventually};
use crate::support::{Playing, Project, assert_has};

const JUMPER: &str = r#"const HOP = #{ speed: 5.0 }; // m/s
window.fullscreen = true;
spawn(cube(30, 1, 3), #{ pos: vec3(0, -0.5, 0), color: "gray", solid: true, stencil: #{ reference: 1, pass: "replace" } });
let hero = spawn(capsule(0.4, 1.4), #{ pos: vec3(0, 0.7, 0), color: "silver" });
hero.character();
let jumps = 0;
camera.pos = vec3(0, 0.7, 14);
camera.look_at(hero.pos);
fn update(dt) {
    if screen_size().x == 1280 && frame() % 30 == 0 { print("ready"); }
    if key_pressed("j") && hero.on_ground { hero.vel.y = HOP.speed; jumps += 1; after(1.2, || print("landed")); }
    if key_pressed("x") { throw "oops"; }
    if key_pressed("k") || mouse_pressed("left") { print("the game saw it"); }
}
"#;

/// Where things are on a screen of 1280×720.
type Spot = (u32, u32);
const HERO: Spot = (640, 360);
const VARIABLES_TAB: Spot = (965, 18);
const CONSTANTS_TAB: Spot = (1125, 18);
const SHOW_TAB: Spot = (1199, 18);
const TICK_JUMPS: Spot = (936, 95);
const VALUE_OF_JUMPS: Spot = (1024, 95);
const SLIDER_NEAR_TEN: Spot = (1140, 71);
const WRITE: Spot = (1105, 95);
const HERO_IS_VISIBLE: Spot = (1005, 393);
const LOOP: Spot = (460, 549);
const MAKE_A_TEST: Spot = (552, 549);
const BAR_START: Spot = (9, 573);
const BAR_END: Spot = (1271, 573);
const CONSOLE: Spot = (700, 677);

struct Developer {
    game: Playing,
    desktop: Desktop,
}

impl Developer {
    /// Plays one jump, pauses and opens the overlay.
    fn new() -> Self {
        let desktop = Desktop::new("1280x720");
        let mut game = desktop.play(JUMPER);
        game.wait_for("ready");
        game.wait_for("ready");
        desktop.focus();
        desktop.xdotool("key j");
        game.wait_for("landed");
        desktop.xdotool("key F6 F12");
        eventually("the overlay", || desktop.picture()[(1270, 500)].0.iter().all(|channel| *channel < 60));
        Self { game, desktop }
    }

    fn click(&self, (x, y): Spot) {
        self.desktop.xdotool(&format!("mousemove {x} {y} sleep 0.2 click 1 sleep 0.4"));
    }

    fn type_in_console(&self, keys: &str) {
        self.click(CONSOLE);
        self.desktop.xdotool(&format!("type {keys}"));
    }

    /// The value of an expression that has no spaces.
    fn ask(&mut self, expression: &str) -> String {
        self.type_in_console(&format!("print(`is:${{{expression}}}`)\r"));
        self.game.wait_for("is:")["is:".len()..].to_owned()
    }

    /// The topmost row of the scene that has such a colour.
    fn highest(&self, is_it: fn([u8; 3]) -> bool) -> Option<u32> {
        let picture = self.desktop.picture();
        picture.enumerate_pixels().find(|(x, y, color)| *x < 900 && *y < 520 && is_it(color.0)).map(|(_, y, _)| y)
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_console_and_inspector_change_the_game_and_rewind_exactly() {
    let mut dev = Developer::new();
    dev.type_in_console("jum\t+=10\r");
    dev.desktop.xdotool("key Up Return");
    assert_eq!(dev.ask("jumps"), "21");
    dev.type_in_console("jumps=0;nope()\r");
    assert_has(&dev.game.error(), &["no function `nope`"]);
    assert_eq!(dev.ask("jumps"), "21");

    dev.click(VALUE_OF_JUMPS);
    dev.desktop.xdotool("type 7\r");
    dev.click(HERO);
    dev.click(HERO_IS_VISIBLE);
    assert_eq!(dev.ask("[jumps,hero.visible]"), "[7, false]");

    dev.desktop.xdotool("key F6");
    dev.game.wait_for("ready");
    dev.type_in_console("k\r");
    dev.game.error();
    dev.click(BAR_START);
    dev.click(BAR_END);
    assert_eq!(dev.ask("[jumps,hero.visible]"), "[7, false]");
    dev.click(BAR_START);
    assert_eq!(dev.ask("[jumps,hero.visible]"), "[0, true]");
    assert!(!dev.game.log.iter().any(|line| line == "the game saw it"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_looped_jump_is_tuned_with_a_slider_and_written_back() {
    let mut dev = Developer::new();
    let trail = |dev: &Developer| dev.highest(|[r, g, b]| r > 240 && g < 60 && (100..160).contains(&b));
    dev.click(HERO);
    dev.click(LOOP);
    eventually("the trail", || trail(&dev).is_some_and(|top| (290..320).contains(&top)));
    dev.click(CONSTANTS_TAB);
    dev.click(SLIDER_NEAR_TEN);
    eventually("a higher trail", || trail(&dev).is_some_and(|top| top < 200));
    assert_eq!(dev.game.project.read("main.rhai"), JUMPER);
    dev.click(WRITE);
    dev.game.applied();
    let (written, (before, after)) = (dev.game.project.read("main.rhai"), JUMPER.split_once("5.0").unwrap());
    let speed: f64 = written.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).unwrap().parse().unwrap();
    assert!((9.0..11.0).contains(&speed), "{speed}");
    dev.game.save("main.rhai", JUMPER.replace("5.0", "4.0"));
    eventually("a lower trail", || trail(&dev).is_some_and(|top| top > 315));
}

#[test]
#[ignore = "needs Xvfb"]
fn colliders_bounds_lights_shadow_maps_and_the_stencil_can_be_shown() {
    let dev = Developer::new();
    dev.click(SHOW_TAB);
    let marks: [fn([u8; 3]) -> bool; 5] = [
        |[r, g, b]| r < 60 && g > 240 && b < 110,
        |[r, g, b]| r < 70 && (190..220).contains(&g) && b > 245,
        |[r, g, b]| r > 245 && (215..240).contains(&g) && b < 120,
        |color| color == [255; 3],
        |[r, g, b]| r > 150 && g < 110 && b < 110,
    ];
    for (row, mark) in (0..).zip(marks) {
        eventually("no guide", || dev.highest(mark).is_none());
        dev.click((936, 52 + 24 * row));
        eventually("the guide", || dev.highest(mark).is_some());
        dev.click((936, 52 + 24 * row));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn play_becomes_a_test_pictures_and_a_recording_of_an_error() {
    let mut dev = Developer::new();
    dev.click(VARIABLES_TAB);
    dev.click(TICK_JUMPS);
    dev.click(MAKE_A_TEST);
    dev.game.wait_for("added `test_played_1`");
    assert_has(&dev.game.project.read("main.test.rhai"), &["\"j\"", "assert_eq(jumps, 1);"]);
    dev.game.project.sandlot("test").succeeds();

    dev.game.project.write("game-1.png", "mine");
    dev.desktop.xdotool("key shift+F12");
    dev.game.wait_for("wrote `game-2.png`");
    assert_eq!(dev.game.project.read("game-1.png"), "mine");
    assert_eq!(image::image_dimensions(dev.game.project.path("game-2.png")).unwrap(), (1280, 720));
    dev.desktop.xdotool("key ctrl+F12");
    dev.game.wait_for("wrote `game-1.gif`");

    dev.desktop.xdotool("key F12 F6 sleep 0.5 key x");
    assert_has(&dev.game.error(), &["oops", "Shift+F6"]);
    dev.desktop.xdotool("key shift+F6");
    dev.game.wait_for("wrote `game-1.replay`");
    dev.game.project.sandlot("run . --headless --replay game-1.replay").fails(1, &["oops"]);
}

#[test]
fn a_constant_is_not_written_to_a_file_that_has_changed() {
    let project = Project::new("const JUMP = 5.0;");
    let file = Location::on_disk(&project.path("main.rhai"));
    let (machine, library, mut tuning) = (machine(), Library::of(Root::plain(file.clone())), Tuning::default());
    library.text(&file).unwrap();
    let knob = (file, "JUMP".to_owned());
    tuning.set(&machine, &library, knob.clone(), Some("7.5".into()));
    project.write("main.rhai", "const JUMP = 5.0; // new");
    assert_has(&tuning.write(&machine, &library, &knob).unwrap_err().message, &["has changed"]);
    assert_eq!(project.read("main.rhai"), "const JUMP = 5.0; // new");
    project.write("main.rhai", "const JUMP = 5.0;");
    tuning.write(&machine, &library, &knob).unwrap();
    assert_eq!(project.read("main.rhai"), "const JUMP = 7.5;");
}
