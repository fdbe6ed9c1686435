//! A [`Frame`] to pixels, with a file for each pass. Every OpenGL call is in `gl/`.

mod detail;
mod draw_list;
mod effects;
mod features;
mod gl;
mod glsl;
mod group;
mod hud;
mod lamps;
mod lines;
mod mirrors;
mod order;
mod particles;
mod planar;
mod posture;
mod programs;
mod resources;
mod reveal;
mod scene;
mod shadow_cache;
mod shadows;
mod sky;
mod stage;
mod surface;
mod uniforms;
mod view;
mod weld;

use std::ffi::c_void;
use std::rc::Rc;

use glam::UVec2;
use image::RgbImage;

use self::gl::{Buffer, Canvas, Gl, Target, VertexArray};
use self::hud::Hud;
use self::programs::Programs;
use self::resources::Resources;
use self::scene::Scene;
use self::shadows::ShadowMaps;
use self::stage::Stage;
use self::weld::Welder;
use crate::base::{Diagnostic, Laps, Result, bail};
use crate::world::{Frame, HudItem};

const MOST_CAMERAS: usize = 64;

/// What one picture is to be.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub frame: &'a Frame,
    /// How far through the frame's last step to show it, from 0 to 1.
    pub share: f32,
    pub size: UVec2,
    /// Pixels to one of the HUD's, which is more than 1 on a HiDPI display.
    pub scale: f32,
    /// A screenshot or a test's picture, which gets smooth edges even from a software renderer.
    pub is_still: bool,
    /// It is to be shown, and not only read.
    pub to_window: bool,
    /// The host's own messages.
    pub overlay: &'a [HudItem],
}

impl Shot<'_> {
    /// A software renderer pays several times over for smooth edges and wide shadow filters.
    fn is_lavish(&self, gl: &Gl) -> bool {
        self.is_still || !gl.is_software()
    }
}

/// What every pass draws with.
struct Painter {
    gl: Gl,
    resources: Resources,
    programs: Programs,
    view_block: Buffer,
    /// For draws whose vertices come from their numbers alone.
    no_vertices: VertexArray,
    welder: Welder,
    profile: Option<Laps>,
}

impl Painter {
    /// While profiling, waits for the driver and counts the time since the last lap towards `pass`.
    fn lap(&mut self, pass: &'static str) {
        if let Some(laps) = &mut self.profile {
            self.gl.finish();
            laps.lap(pass);
        }
    }
}

pub struct Renderer {
    painter: Painter,
    scene: Scene,
    shadows: ShadowMaps,
    hud: Hud,
    /// The last picture, and its target unless that is the window.
    finished: Option<(Canvas, Option<Rc<Target>>)>,
}

impl Renderer {
    /// `find` gives the address of a function in the current context, which must outlive the renderer.
    pub fn new(find: impl FnMut(&'static str) -> *const c_void) -> Result<Self> {
        let gl = Gl::load(find)?;
        let (resources, programs) = (Resources::new(&gl), Programs::default());
        let (view_block, no_vertices, welder) = Default::default();
        let painter = Painter { gl, resources, programs, view_block, no_vertices, welder, profile: None };
        Ok(Self {
            painter,
            scene: Scene::default(),
            shadows: ShadowMaps::default(),
            hud: Hud::default(),
            finished: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.painter.gl.renderer
    }

    pub fn draw(&mut self, shot: Shot) -> Result<()> {
        let Self { painter, scene, shadows, hud, finished } = self;
        *finished = None;
        if shot.frame.lenses.keys().filter(|camera| shot.frame.drawn(**camera).visible).count() > MOST_CAMERAS {
            bail!("at most {MOST_CAMERAS} cameras can be visible at once");
        }
        let is_lavish = shot.is_lavish(&painter.gl);
        // Mesa's software anisotropy is slower still, and draws magnified texels as discs.
        painter.resources.begin_frame(shot.frame.settings.graphics.anisotropic.unwrap_or(!painter.gl.is_software()));
        painter.programs.begin_frame();
        painter.profile.iter_mut().for_each(Laps::begin);
        let is_exact = shot.is_still || shot.frame.settings.graphics.wireframe;
        scene.fineness = if is_exact {
            f32::INFINITY
        } else if is_lavish {
            4.0
        } else {
            1.0
        };
        scene.update(painter, shot.frame, shot.share);
        painter.lap("culling");

        let samples =
            shot.frame.settings.graphics.msaa.unwrap_or(if is_lavish { 4 } else { 1 }).min(painter.gl.most_samples);
        let size = shot.size.clamp(UVec2::ONE, UVec2::splat(painter.gl.largest_texture));
        let is_direct =
            shot.to_window && painter.gl.window_takes_scenes && samples == 1 && shot.frame.sketch.effects.is_empty();
        let target = (!is_direct).then(|| painter.resources.target(size, samples));
        Stage::draw_all(painter, scene, shadows, shot, target.as_deref().map_or(Canvas::window(size), Target::canvas));
        let target = target.map(|target| {
            target.resolve(&mut painter.gl);
            effects::apply(painter, shot.frame, target)
        });
        painter.lap("effects");
        let picture = target.as_deref().map_or(Canvas::window(size), Target::flat);
        shot.frame
            .sketch
            .reveal
            .shadow_maps
            .into_iter()
            .for_each(|area| reveal::shadow_maps(painter, shadows, picture, area, shot.scale));
        picture.begin(picture.area());
        hud.draw(painter, shot.frame.sketch.hud.iter().chain(shot.overlay), size, shot.scale);
        painter.lap("hud");
        target.iter().filter(|_| shot.to_window).for_each(|target| target.copy_to_window(&mut painter.gl, shot.size));
        painter.lap("effects");
        *finished = Some((picture, target));
        painter.gl.check().and(painter.resources.check())
    }

    /// Why one of the script's shaders that the last picture needed does not compile.
    pub fn shader_error(&self) -> Option<&Diagnostic> {
        self.painter.programs.error()
    }

    /// Starts or stops timing each pass, which slows drawing, and gives the times so far.
    pub fn profile(&mut self, is_on: bool) -> Option<Laps> {
        std::mem::replace(&mut self.painter.profile, is_on.then(Laps::default))
    }

    /// The last picture drawn, which must not have been swapped to the screen yet.
    pub fn read(&mut self) -> RgbImage {
        self.finished.as_ref().map(|(picture, _)| picture.read(&mut self.painter.gl)).unwrap_or_default()
    }

    pub fn finish(&self) {
        self.painter.gl.finish();
    }

    /// Triangle-drawing calls and instances in the last picture, shadows and mirrors included.
    pub fn drawn(&self) -> (usize, usize) {
        self.painter.resources.drawn
    }
}
