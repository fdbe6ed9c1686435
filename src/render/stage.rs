//! What each camera draws.

use glam::{DAffine3, DVec2};

use super::draw_list::{DrawList, Pass};
use super::features::Features;
use super::gl::{Canvas, Pipeline, PixelRect};
use super::lamps::Lighting;
use super::mirrors::{self, Reflections};
use super::order::{Entry, Job, Layer, in_order, mesh_entries};
use super::resources::GpuPicture;
use super::scene::{Batch, Scene};
use super::shadows::ShadowMaps;
use super::view::{Frustum, View};
use super::{Painter, Shot, lines, particles, planar, reveal, sky};
use crate::world::material::Cull;
use crate::world::{Entity, Frame, Lens, Shadows};

/// One camera's surroundings.
pub struct Stage<'a> {
    pub frame: &'a Frame,
    pub share: f32,
    pub lighting: Lighting,
    pub canvas: Canvas,
    scene: &'a Scene,
    shadows: &'a ShadowMaps,
    /// Held things get a layer of their own, which is only right for the camera that holds them.
    is_main: bool,
    pub is_lavish: bool,
}

impl Stage<'_> {
    /// Draws every camera, those with textures first so that the others can show them.
    pub fn draw_all(painter: &mut Painter, scene: &Scene, shadows: &mut ShadowMaps, shot: Shot, picture: Canvas) {
        let frame = shot.frame;
        let cameras = || frame.lenses.iter().filter(|(camera, _)| frame.drawn(**camera).visible);
        for (camera, lens, texture) in
            cameras().filter_map(|(camera, lens)| Some((camera, lens, lens.target.as_ref()?)))
        {
            let stored = painter.resources.texture(&mut painter.gl, texture, true).picture;
            let GpuPicture::Drawn(stored) = &*stored else { continue };
            // By way of another picture, since the camera may be able to see its own.
            let scratch = painter.resources.target(stored.texture.size, picture.samples);
            draw_camera(painter, scene, shadows, shot, (*camera, lens), scratch.canvas());
            scratch.resolve(&mut painter.gl);
            scratch.copy_to(&mut painter.gl, stored);
            stored.texture.make_mipmaps();
        }
        if !cameras().any(|(_, lens)| lens.target.is_none() && lens.viewport == Lens::default().viewport) {
            picture.begin(picture.area());
            painter.gl.clear(None, Some(frame.settings.sky.background.linear()));
        }
        for (camera, lens) in cameras().filter(|(_, lens)| lens.target.is_none()) {
            draw_camera(painter, scene, shadows, shot, (*camera, lens), picture);
        }
    }

    pub fn visible(&self, view: &View) -> Vec<Batch> {
        self.scene.visible(view, |group| !(group.key.is_held && self.is_main))
    }

    pub fn pass<'a>(&'a self, view: &'a View, adjust: &'a dyn Fn(Pipeline) -> Pipeline) -> Pass<'a> {
        let (sun_maps, spot_maps) = self.shadows.textures();
        let features = Features {
            colored: 1,
            fog: self.lighting.has_fog.into(),
            lamps: self.lighting.lamps,
            lamp_terms: self.lighting.terms,
            lamp_cones: self.lighting.cones,
            lavish: self.is_lavish.into(),
            ..Features::default()
        };
        Pass {
            view,
            block: &self.lighting.block,
            features,
            samples: self.canvas.samples,
            sun_maps,
            spot_maps,
            mirror_image: None,
            adjust,
        }
    }

    /// Everything but lines and held things, into a target that has been cleared.
    pub fn draw_scene(&self, painter: &mut Painter, view: &View, seen: &[Batch], reflections: &Reflections) {
        let mut list = DrawList::default();
        let mut entries = mesh_entries(&mut list, view, seen);
        // The sky fills only what is left, unless something may leave depth and colour out of step.
        let is_in_step = |entry: &Entry| match &entry.job {
            Job::Mesh(draw) | Job::Single(draw, _) if entry.rank.1 == Layer::Unusual => !draw.surface().is_unusual(),
            _ => true,
        };
        let is_plain = entries.iter().all(|entry| entry.rank.0 >= 0 && is_in_step(entry));
        entries.push(Entry { rank: (if is_plain { 0 } else { i64::MIN }, Layer::Backdrop, 0.0), job: Job::Sky });
        entries.push(Entry { rank: (0, Layer::Backdrop, 1.0), job: Job::GroundShadows });
        entries.extend(self.emitter_entries(view, false));
        self.run(painter, view, (list, entries), seen, reflections);
    }

    fn emitter_entries(&self, view: &View, held: bool) -> impl Iterator<Item = Entry> {
        let emitters = self.frame.emitters.keys().map(|emitter| (*emitter, self.frame.drawn(*emitter)));
        emitters.filter(move |(_, drawn)| (drawn.held && self.is_main) == held).map(|(emitter, _)| {
            let order = self.frame.looks.get(emitter.index()).as_ref().map_or(0, |look| look.material.order);
            let place = *self.frame.now.origins.get(emitter.index());
            Entry { rank: (order, Layer::Blended, -view.depth(place)), job: Job::Particles(emitter, place) }
        })
    }

    fn run(
        &self,
        painter: &mut Painter,
        view: &View,
        (mut list, entries): (DrawList, Vec<Entry>),
        seen: &[Batch],
        reflections: &Reflections,
    ) {
        let jobs = in_order(&mut list, entries, view);
        self.lighting.block.send(painter, view);
        let graphics = &self.frame.settings.graphics;
        let adjust = |own| if graphics.wireframe { Pipeline { wireframe: true, cull: Cull::None, ..own } } else { own };
        let mut jobs = jobs.into_iter().peekable();
        while let Some(job) = jobs.next() {
            let pass = job.pass();
            match job {
                Job::Mesh(draw) | Job::Single(draw, _) => {
                    let mirror = list.instances_of(&draw).first().filter(|_| draw.group.is_mirror());
                    let mirror_image = mirror.and_then(|instance| reflections.picture_for(&draw.group, instance, view));
                    list.draw(painter, &draw, Pass { mirror_image, ..self.pass(view, &adjust) });
                }
                Job::Sky => sky::draw(painter, self, view),
                Job::Particles(emitter, _) => particles::draw(painter, self, view, emitter),
                Job::GroundShadows if graphics.wireframe => {}
                Job::GroundShadows => {
                    // A reflection's stencil already uses the mirrors' bit.
                    if view.clip.is_none() && !matches!(self.shadows.textures(), (None, None)) {
                        mirrors::lift_shadows(painter, self, view, seen);
                    }
                    if graphics.shadows == Shadows::Planar && self.lighting.sun_casts {
                        planar::draw(painter, self.scene, view, &self.lighting.block);
                    }
                }
            }
            if jobs.peek().is_none_or(|next| next.pass() != pass) {
                painter.lap(if view.clip.is_some() { "mirrors" } else { pass });
            }
        }
    }

    fn draw_held(&self, painter: &mut Painter, view: &View) {
        let seen = self.scene.visible(view, |group| group.key.is_held);
        let mut list = DrawList::default();
        let mut entries = mesh_entries(&mut list, view, &seen);
        entries.extend(self.emitter_entries(view, true));
        if !entries.is_empty() {
            painter.gl.clear(view.scissor, None);
            self.run(painter, view, (list, entries), &seen, &Reflections::default());
        }
    }
}

fn draw_camera(
    painter: &mut Painter,
    scene: &Scene,
    shadows: &mut ShadowMaps,
    shot: Shot,
    (camera, lens): (Entity, &Lens),
    target: Canvas,
) {
    let Shot { frame, share, .. } = shot;
    let size = target.size.as_dvec2();
    let area = lens.area(size);
    let from_bottom = |corner: DVec2| DVec2::new(corner.x, size.y - corner.y).round().as_ivec2();
    let (top_left, bottom_right) = (from_bottom(area.pos), from_bottom(area.end()));
    let viewport = PixelRect { min: top_left.min(bottom_right), max: top_left.max(bottom_right) }.within(target.area());
    if viewport.is_empty() {
        return;
    }
    let placed = frame.between(camera, share);
    let placed = DAffine3 { matrix3: placed.matrix3.as_dmat3(), translation: placed.translation.as_dvec3() };
    let projection = |lens: &Lens| lens.projection(area.size.x / area.size.y).as_mat4();
    let scissor = Some(viewport).filter(|viewport| *viewport != target.area());
    let view = View { scissor, ..View::new(lens.view(placed, share.into()).as_mat4(), projection(lens), viewport) };

    let graphics = &frame.settings.graphics;
    // A mirror can show what a lamp out of view lights.
    let lit = if scene.has_mirrors { Frustum::EVERYTHING } else { view.frustum() };
    let mut lighting = Lighting::gather(frame, share, view.eye(), &lit);
    if graphics.shadows != Shadows::Soft {
        lighting.casting_spots.clear();
    }
    let sun_reach = (graphics.shadows == Shadows::Soft && lighting.sun_casts)
        .then(|| graphics.shadow_distance.f32().clamp(1.0, 1e5));
    shadows.update(painter, scene, &view, &mut lighting, sun_reach);

    painter.lap("shadows");
    let stage = Stage {
        frame,
        share,
        lighting,
        canvas: target,
        scene,
        shadows,
        is_main: camera == Entity::CAMERA,
        is_lavish: shot.is_lavish(&painter.gl),
    };
    let seen = stage.visible(&view);
    painter.lap("culling");
    let reflections = Reflections::draw(painter, &stage, &view, &seen);
    painter.lap("mirrors");
    target.begin(viewport);
    let sky = &frame.settings.sky;
    painter.gl.clear(scissor, (!sky.visible).then(|| sky.background.linear()));
    stage.draw_scene(painter, &view, &seen, &reflections);
    if frame.sketch.reveal.stencil {
        reveal::stencil(painter, &view);
    }
    lines::draw(painter, &frame.sketch.lines, &view);
    if stage.is_main && (scene.has_held || !frame.emitters.is_empty()) {
        let close = Lens { near: lens.near.min(0.01), ..lens.clone() };
        stage.draw_held(painter, &View { projection: projection(&close), ..view });
    }
}
