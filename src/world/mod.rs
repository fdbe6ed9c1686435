//! Entities as components behind generational handles, the systems over them, and what crosses the
//! edge of a step: [`Input`], [`Frame`] and [`Effects`].

mod animator;
mod camera;
mod component;
mod controls;
mod crowd;
mod curve;
mod effects;
mod emitter;
mod entity;
mod frame;
mod grid;
mod hierarchy;
mod input;
mod light;
mod look;
pub mod material;
mod merge;
mod motion;
mod outlines;
mod pad;
mod particles;
mod physics;
mod picking;
mod pose;
mod record;
mod rig;
mod saves;
mod settings;
mod sketch;
mod sound;
mod storage;
mod timer;
mod uniforms;
mod volume;
pub mod widgets;

use std::sync::Arc;

pub use animator::{Animator, Playback};
pub use camera::{Lens, Projection};
pub use component::Component;
pub use controls::{Binding, Bindings, Control, Moment};
pub use curve::{Bezier, Easing};
pub use effects::{Effects, Ending, Rumble};
pub use emitter::{Emitter, Recipe, Span};
pub use entity::{Entity, Kind, Maker, Origin, Site, Traits};
pub use frame::{Drawn, Frame, Layout};
pub use grid::{Grid, Walk};
pub use input::{Input, Keys, Restart};
pub use light::{Light, LightKind};
pub use look::Look;
pub use merge::{Change, Merge, merge_value};
pub use motion::Motion;
pub use pad::Pad;
pub use particles::{Block, Particles};
pub use physics::{Body, Character, EntityHit, Filter, Joint, JointKind, Listener, Touch, TouchEvent};
pub use pose::Pose;
pub use record::Record;
pub use rig::{FirstPerson, Focus, Follow, Orbit, Route};
pub use saves::{SaveKey, Saves};
pub use settings::{Ambient, Audio, Fog, Gamepads, Graphics, PhysicsSettings, Settings, Shadows, Sky, Window};
pub use sketch::{Anchor, HudItem, HudShape, HudVertex, Line, Rect, Reveal, Sketch};
pub use sound::{Sound, Voice};
pub use storage::{CHUNK, Chunk, Chunked};
pub use timer::{Firing, Schedule, Timer, Tween, Tweened};
pub use uniforms::{Uniform, Uniforms};
pub use volume::{Contact, Hit, Ray, Volume, unit};

use self::entity::Node;
use self::look::{Looks, Paint};
use self::storage::{Index, Marks, Sparse};
use crate::base::Result;

/// Seconds in one step.
pub const STEP: f64 = 1.0 / 60.0;

/// Everything in a game that is not a script's own value. A clone shares all storage until one side writes.
#[derive(Clone)]
pub struct World {
    nodes: Chunked<Node>,
    positions: Chunked<glam::DVec3>,
    poses: Chunked<Pose>,
    motions: Chunked<Motion>,
    paints: Chunked<Paint>,
    looks: Chunked<Option<Arc<Look>>>,
    lenses: Sparse<Lens>,
    lights: Sparse<Light>,
    emitters: Sparse<Emitter>,
    timers: Sparse<Timer>,
    walkers: Sparse<FirstPerson>,
    orbits: Sparse<Orbit>,
    followers: Sparse<Follow>,
    routes: Sparse<Route>,
    bodies: Sparse<Body>,
    characters: Sparse<Character>,
    joints: Sparse<Joint>,
    listeners: Sparse<Listener>,
    tweens: Sparse<Tween>,
    sounds: Sparse<Sound>,
    animators: Sparse<Animator>,

    children: Index<Entity>,
    names: Index<Arc<str>>,
    tags: Index<Arc<str>>,
    slots: u32,
    vacant: Arc<Vec<u32>>,
    next_serial: u32,
    known_looks: Looks,

    /// What is drawn, now and a step ago. Only the `moved` and `shifted` entities are brought up to date.
    layout: Layout,
    layout_before: Layout,
    moved: Marks,
    /// Only their positions have changed.
    shifted: Marks,
    /// They have had a parent, a child or a component, so that moving them may affect something else.
    entangled: Marks,

    physics: Arc<physics::Physics>,
    /// The slots whose bodies and colliders may no longer match their entities.
    unsynced: Marks,
    collision_shapes: physics::ShapeCache,
    touches: Arc<Vec<Touch>>,
    /// The sequence whose action is running.
    pub acting: Option<Entity>,

    /// Entities despawned since the script's side last dropped their values.
    pub despawned: Vec<Entity>,
    pub settings: Arc<Settings>,
    pub sketch: Arc<Sketch>,
    pub input: Input,
    /// Where the left button last went down, which decides the widget that has the mouse.
    grab: Option<glam::DVec2>,
    pub mouse_on_hud: bool,
    pub saves: Arc<Saves>,
    pub args: Arc<[String]>,
    pub random: fastrand::Rng,
    /// Steps done since the game began or restarted.
    pub steps: u64,
    /// Seconds of play, as the time scale has let them pass.
    pub time: f64,
    /// The seconds that the present or last step covers.
    pub dt: f64,
}

impl World {
    /// A world with only a camera and a sun.
    pub fn new(seed: u64, input: Input, saves: Arc<Saves>, args: Arc<[String]>) -> Self {
        let mut world = Self {
            nodes: Chunked::default(),
            positions: Chunked::default(),
            poses: Chunked::default(),
            motions: Chunked::default(),
            paints: Chunked::default(),
            looks: Chunked::default(),
            lenses: Sparse::default(),
            lights: Sparse::default(),
            emitters: Sparse::default(),
            timers: Sparse::default(),
            walkers: Sparse::default(),
            orbits: Sparse::default(),
            followers: Sparse::default(),
            routes: Sparse::default(),
            bodies: Sparse::default(),
            characters: Sparse::default(),
            joints: Sparse::default(),
            listeners: Sparse::default(),
            tweens: Sparse::default(),
            sounds: Sparse::default(),
            animators: Sparse::default(),
            children: Index::default(),
            names: Index::default(),
            tags: Index::default(),
            slots: 0,
            vacant: Arc::default(),
            next_serial: 1,
            known_looks: Looks::default(),
            layout: Layout::default(),
            layout_before: Layout::default(),
            shifted: Marks::default(),
            entangled: Marks::default(),
            moved: Marks::default(),
            physics: Arc::default(),
            unsynced: Marks::default(),
            collision_shapes: physics::ShapeCache::default(),
            touches: Arc::default(),
            acting: None,
            despawned: Vec::new(),
            settings: Arc::default(),
            sketch: Arc::default(),
            input,
            grab: None,
            mouse_on_hud: false,
            saves,
            args,
            random: fastrand::Rng::with_seed(seed),
            steps: 0,
            time: 0.0,
            dt: STEP,
        };
        world.add_camera_and_sun().expect("an empty world has room for two entities");
        world
    }

    fn add_camera_and_sun(&mut self) -> Result<()> {
        let origin = Origin { maker: Maker::TopLevel, site: Site::default() };
        let camera = self.spawn(Kind::BuiltIn, origin)?;
        self.attach(camera, Lens::default());
        self.set_pos(camera, glam::dvec3(0.0, 2.0, 6.0))?;
        let sun = self.spawn(Kind::BuiltIn, origin)?;
        self.attach(sun, Light { shadows: true, ..Light::new(LightKind::Sun) });
        self.set_color(sun, crate::base::Color::rgb(0.92, 0.9, 0.85))?;
        self.aim(sun, glam::dvec3(-0.5, -0.75, -0.35))
    }

    /// The start of a step: takes the input, and lets it steer before the script looks.
    pub fn begin_step(&mut self, input: &Input) -> Result<()> {
        self.refresh();
        self.layout_before = self.layout.clone();
        self.input.clone_from(input);
        self.dt = STEP * *self.settings.physics.time_scale;
        widgets::follow_mouse(self);
        self.sketch = Arc::new(Sketch { hud: Vec::with_capacity(self.sketch.hud.len()), ..Sketch::default() });
        self.age_sounds();
        self.steer_walkers(self.dt)
    }

    /// The systems that move things. Returns the calls that are owed to the script for what touched.
    pub fn move_things(&mut self) -> Result<Vec<TouchEvent>> {
        let before = self.touches.clone();
        if self.dt > 0.0 {
            self.apply_motion(self.dt);
            self.step_animators(self.dt)?;
            self.move_tweened_solids(self.dt)?;
            self.step_physics(self.dt)?;
        }
        Ok(self.touch_events(&before))
    }

    /// The timers that are due, in the order they were made.
    pub fn due_timers(&mut self) -> Vec<Firing> {
        if self.dt > 0.0 { self.tick_timers(self.dt) } else { Vec::new() }
    }

    /// The systems that follow where things have got to.
    pub fn follow_things(&mut self) {
        self.steer_watchers(self.dt);
        if self.dt > 0.0 {
            self.step_emitters(self.dt);
        }
    }

    pub fn end_step(&mut self) {
        self.steps += 1;
        // Counting in steps keeps whole seconds exact.
        self.time = (self.time / STEP * 1e6 + self.dt / STEP * 1e6).round() / 1e6 / 60.0;
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.settings)
    }

    pub fn sketch_mut(&mut self) -> &mut Sketch {
        Arc::make_mut(&mut self.sketch)
    }

    /// Roughly the memory that keeping this world costs, when `other` is kept anyway.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let particles: usize = self.emitters.values().map(|emitter| emitter.particles.bytes()).sum();
        let moving = self.layout.bytes_beyond(&other.layout) + self.layout_before.bytes_beyond(&self.layout);
        let chunks = self.nodes.bytes_beyond(&other.nodes)
            + self.positions.bytes_beyond(&other.positions)
            + self.poses.bytes_beyond(&other.poses)
            + self.motions.bytes_beyond(&other.motions)
            + self.paints.bytes_beyond(&other.paints)
            + self.looks.bytes_beyond(&other.looks);
        let indexes = self.children.bytes_beyond(&other.children)
            + self.names.bytes_beyond(&other.names)
            + self.tags.bytes_beyond(&other.tags);
        let lists = size_of_val(&self.sketch.hud[..]) + self.timers.len() * 2 * size_of::<Timer>();
        let physics = if Arc::ptr_eq(&self.physics, &other.physics) { 0 } else { self.physics.bytes() };
        let bodies =
            if Arc::ptr_eq(&self.bodies, &other.bodies) { 0 } else { self.bodies.len() * 2 * size_of::<Body>() };
        size_of::<Self>()
            + physics
            + bodies
            + chunks
            + moving
            + indexes
            + lists
            + particles
            + self.made_asset_bytes_beyond(other)
    }
}
