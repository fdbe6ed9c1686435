//! A [`Frame`] to pixels, with a file for each pass. Every OpenGL call is in `gl/`.

mod draw_list;
mod effects;
mod gl;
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
mod scene;
mod shadows;
mod sky;
mod stage;
mod surface;
mod view;

use std::ffi::c_void;
use std::rc::Rc;

use glam::UVec2;
use image::RgbImage;

use self::gl::{Buffer, Gl, Target, VertexArray};
use self::hud::Hud;
use self::programs::Programs;
use self::resources::Resources;
use self::scene::Scene;
use self::shadows::ShadowMaps;
use self::stage::Stage;
use crate::base::{Diagnostic, Result};
use crate::world::{Frame, HudItem};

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
}

pub struct Renderer {
    painter: Painter,
    scene: Scene,
    shadows: ShadowMaps,
    hud: Hud,
    finished: Option<Rc<Target>>,
}

impl Renderer {
    /// `find` gives the address of a function in the current context, which must outlive the renderer.
    pub fn new(find: impl FnMut(&'static str) -> *const c_void) -> Result<Self> {
        let gl = Gl::load(find)?;
        let (resources, programs) = (Resources::new(&gl), Programs::default());
        let painter =
            Painter { gl, resources, programs, view_block: Buffer::default(), no_vertices: VertexArray::default() };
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
        let is_lavish = shot.is_lavish(&painter.gl);
        // Mesa's software anisotropy is slower still, and draws magnified texels as discs.
        painter.resources.begin_frame(shot.frame.settings.graphics.anisotropic.unwrap_or(!painter.gl.is_software()));
        painter.programs.begin_frame();
        scene.update(painter, shot.frame, shot.share);

        let samples =
            shot.frame.settings.graphics.msaa.unwrap_or(if is_lavish { 4 } else { 1 }).min(painter.gl.most_samples);
        let size = shot.size.clamp(UVec2::ONE, UVec2::splat(painter.gl.largest_texture));
        let picture = Stage::draw_all(painter, scene, shadows, shot, (size, samples));
        let picture = effects::apply(painter, shot.frame, picture);
        picture.begin_flat();
        hud.draw(painter, shot.frame.sketch.hud.iter().chain(shot.overlay), size, shot.scale);
        *finished = Some(picture);
        painter.gl.check()
    }

    /// Why one of the script's shaders that the last picture needed does not compile.
    pub fn shader_error(&self) -> Option<&Diagnostic> {
        self.painter.programs.error()
    }

    pub fn copy_to_window(&mut self, size: UVec2) {
        self.finished.iter().for_each(|picture| picture.copy_to_window(&mut self.painter.gl, size));
    }

    /// The last picture drawn.
    pub fn read(&mut self) -> RgbImage {
        self.finished.as_ref().map(|picture| picture.read(&mut self.painter.gl)).unwrap_or_default()
    }

    pub fn finish(&self) {
        self.painter.gl.finish();
    }

    /// Triangle-drawing calls and instances in the last picture, shadows and mirrors included.
    pub fn drawn(&self) -> (usize, usize) {
        self.painter.resources.drawn
    }
}
