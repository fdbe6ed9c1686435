//! The developer overlay: inspector, constants, console and timeline.
//!
//! It runs on the game's thread and only looks at the game. Whatever it wants changed goes back to the host as a
//! [`Wish`], and a change to the game is a line of Rhai, so that the timeline and recordings need to know no more.

mod console;
mod constants;
mod entities;
mod guides;
mod paint;
mod timeline;
mod values;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use egui::{Color32, Event, Panel, RawInput, ScrollArea, Sense, Ui};
use glam::{DVec2, dvec2};

use self::console::Console;
pub use self::console::{Log, Voice};
use self::constants::Constants;
use self::entities::Tree;
use self::guides::Guides;
use self::paint::Painter;
use self::timeline::Bar;
use crate::game::{Knob, Rehearsal, Session, Tuning};
use crate::script::Machine;
use crate::world::{Entity, Frame, HudItem, Rect};

pub enum Wish {
    Seek(u64),
    TogglePause,
    /// Typed in the console, which shows its value.
    Ask(String),
    Set(String),
    /// A literal for a constant, or the file's own again.
    Tune(Knob, Option<String>),
    Write(Knob),
    /// With the entity whose path is shown.
    Loop(Option<Range<u64>>, Option<Entity>),
    Record,
    /// With the expressions to assert.
    MakeTest(Vec<String>),
    Screenshot,
    Gif,
}

/// The game as the overlay sees it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub machine: &'a Machine,
    pub session: &'a Session,
    pub tuning: &'a Tuning,
    pub rehearsal: Option<&'a Rehearsal>,
    pub log: &'a Log,
    pub is_running: bool,
}

/// What the window needs of it.
#[derive(Clone)]
pub struct Painted {
    pub items: Arc<[HudItem]>,
    /// The part of the screen that its panels leave.
    pub free: Rect,
    /// A text field has the keyboard.
    pub is_typing: bool,
    pub copied: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Variables,
    Entities,
    Constants,
    Show,
}

/// What the panels share.
#[derive(Default)]
struct Desk {
    tab: Tab,
    selected: Option<Entity>,
    /// The variables that a test made from play asserts.
    asserted: BTreeSet<String>,
    wishes: Vec<Wish>,
}

impl Desk {
    fn select(&mut self, entity: Entity) {
        (self.selected, self.tab) = (Some(entity), Tab::Entities);
    }
}

pub struct Overlay {
    painter: Painter,
    opened: Instant,
    pub events: Vec<Event>,
    pub painted: Option<Painted>,
    desk: Desk,
    tree: Tree,
    constants: Constants,
    guides: Guides,
    console: Console,
    bar: Bar,
}

impl Default for Overlay {
    fn default() -> Self {
        let (events, painted, desk, tree, constants, guides, console, bar) = Default::default();
        Self {
            painter: Painter::new(),
            opened: Instant::now(),
            events,
            painted,
            desk,
            tree,
            constants,
            guides,
            console,
            bar,
        }
    }
}

impl Overlay {
    /// Takes the events that have gathered, and paints the panels for a screen with `scale` pixels to a point.
    pub fn run(&mut self, subject: Subject, screen: DVec2, scale: f32) -> Vec<Wish> {
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                egui::Pos2::ZERO,
                egui::vec2(screen.x as f32, screen.y as f32),
            )),
            time: Some(self.opened.elapsed().as_secs_f64()),
            max_texture_side: Some(1024),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let (context, mut free) = (self.painter.context.clone(), egui::Rect::ZERO);
        let output = context.run_ui(input, |ui| free = self.panels(ui, subject));
        let copied = output.platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        let copied = copied.or(self.painted.take().and_then(|painted| painted.copied));
        let items = self.painter.paint(output);
        self.painted = Some(Painted { items, free: paint::area(free), is_typing: context.text_edit_focused(), copied });
        std::mem::take(&mut self.desk.wishes)
    }

    fn panels(&mut self, ui: &mut Ui, subject: Subject) -> egui::Rect {
        let desk = &mut self.desk;
        let frame = egui::Frame::NONE.fill(Color32::from_rgba_unmultiplied(18, 20, 26, 235)).inner_margin(8.0);
        Panel::bottom("time").frame(frame).resizable(true).default_size(190.0).min_size(130.0).show(ui, |ui| {
            ui.set_min_height(ui.available_height());
            self.bar.show(ui, subject, desk);
            ui.separator();
            self.console.show(ui, subject, desk);
        });
        Panel::right("inspector").frame(frame).resizable(true).default_size(360.0).show(ui, |ui| {
            ui.horizontal(|ui| {
                let tabs = [
                    (Tab::Variables, "Variables"),
                    (Tab::Entities, "Entities"),
                    (Tab::Constants, "Constants"),
                    (Tab::Show, "Show"),
                ];
                tabs.into_iter().for_each(|(tab, name)| drop(ui.selectable_value(&mut desk.tab, tab, name)));
            });
            ui.separator();
            if desk.tab == Tab::Entities {
                self.tree.show(ui, subject, desk);
            }
            ScrollArea::both().id_salt(desk.tab as u8).auto_shrink(false).show(ui, |ui| match desk.tab {
                Tab::Variables => values::variables(ui, subject, desk),
                Tab::Entities => entities::details(ui, subject, desk),
                Tab::Constants => self.constants.show(ui, subject, desk),
                Tab::Show => self.guides.show(ui),
            });
        });
        let free = ui.available_rect_before_wrap();
        let scene = ui.allocate_rect(free, Sense::CLICK);
        if let Some(at) = scene.interact_pointer_pos().filter(|_| scene.clicked()) {
            let hit = subject.machine.live().world.pick(Entity::CAMERA, dvec2(at.x.into(), at.y.into()));
            desk.selected = None;
            hit.into_iter().flatten().for_each(|hit| desk.select(hit.entity));
            self.tree.reveal = desk.selected;
        }
        free
    }

    /// Adds what it shows in the scene itself.
    pub fn decorate(&self, frame: &mut Frame, subject: Subject) {
        let free = self.painted.as_ref().map(|painted| painted.free);
        self.guides.add_to(Arc::make_mut(&mut frame.sketch), subject, self.desk.selected, free);
    }
}
