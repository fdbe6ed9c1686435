//! What each camera draws, and in what order.

use std::rc::Rc;

use glam::{DAffine3, DVec2, UVec2};

use super::draw_list::{Draw, DrawList, Pass};
use super::gl::{Pipeline, PixelRect, Target};
use super::lamps::Lighting;
use super::mirrors::{self, Reflections};
use super::resources::GpuPicture;
use super::scene::{Batch, Instance, Scene};
use super::shadows::ShadowMaps;
use super::surface::Features;
use super::view::{Frustum, View};
use super::{Painter, Shot, lines, particles, planar, sky};
use crate::world::material::Cull;
use crate::world::{Entity, Frame, Lens, Shadows};

/// One camera's surroundings.
pub struct Stage<'a> {
    pub frame: &'a Frame,
    pub share: f32,
    pub lighting: Lighting,
    /// The size and samples of the picture being drawn.
    pub canvas: (UVec2, u8),
    scene: &'a Scene,
    shadows: &'a ShadowMaps,
    /// Held things get a layer of their own, which is only right for the camera that holds them.
    is_main: bool,
}

/// Within one `order`, layers are drawn in this sequence.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Layer {
    /// Near to far, so that hidden pixels are not shaded.
    Opaque,
    /// Oldest first, since stencil and depth tricks depend on the order.
    Unusual,
    Backdrop,
    /// Usually on the ground, under whatever else is blended.
    ClearMirror,
    /// Far to near.
    Blended,
}

enum Job {
    Mesh(Draw),
    /// One instance, whose place in the list is settled by sorting.
    Single(Draw, Instance),
    Sky,
    GroundShadows,
    Particles(Entity),
}

struct Entry {
    rank: (i64, Layer, f32),
    job: Job,
}

impl Stage<'_> {
    /// Draws every camera, those with textures first so that the others can show them.
    pub fn draw_all(
        painter: &mut Painter,
        scene: &Scene,
        shadows: &mut ShadowMaps,
        shot: Shot,
        (size, samples): (UVec2, u8),
    ) -> Rc<Target> {
        let frame = shot.frame;
        let cameras = || frame.lenses.iter().filter(|(camera, _)| frame.drawn.get(camera.index()).visible);
        for (camera, lens, texture) in
            cameras().filter_map(|(camera, lens)| Some((camera, lens, lens.target.as_ref()?)))
        {
            let stored = painter.resources.texture(&mut painter.gl, texture, true).picture;
            let GpuPicture::Drawn(stored) = &*stored else { continue };
            // By way of another picture, since the camera may be able to see its own.
            let scratch = painter.resources.target(stored.texture.size, samples);
            draw_camera(painter, scene, shadows, shot, (*camera, lens), &scratch);
            scratch.resolve(&mut painter.gl);
            scratch.copy_to(&mut painter.gl, stored);
            stored.texture.make_mipmaps();
        }
        let picture = painter.resources.target(size, samples);
        if !cameras().any(|(_, lens)| lens.target.is_none() && lens.viewport == Lens::default().viewport) {
            picture.begin(picture.area());
            painter.gl.clear(None, Some(frame.settings.sky.background.linear()));
        }
        for (camera, lens) in cameras().filter(|(_, lens)| lens.target.is_none()) {
            draw_camera(painter, scene, shadows, shot, (*camera, lens), &picture);
        }
        picture.resolve(&mut painter.gl);
        picture
    }

    pub fn visible(&self, view: &View) -> Vec<Batch> {
        self.scene.visible(&view.frustum(), view.axes(), |group| !(group.key.is_held && self.is_main))
    }

    pub fn pass<'a>(&'a self, view: &'a View, adjust: &'a dyn Fn(Pipeline) -> Pipeline) -> Pass<'a> {
        let (sun_maps, spot_maps) = self.shadows.textures();
        let features = Features {
            colored: 1,
            fog: self.lighting.has_fog.into(),
            lamps: self.lighting.lamps,
            ..Features::default()
        };
        Pass { view, block: &self.lighting.block, features, sun_maps, spot_maps, mirror_image: None, adjust }
    }

    /// Everything but lines and held things, into a target that has been cleared.
    pub fn draw_scene(&self, painter: &mut Painter, view: &View, seen: &[Batch], reflections: &Reflections) {
        let mut list = DrawList::default();
        let mut entries = mesh_entries(&mut list, view, seen);
        // The sky fills only what is left, unless something may leave depth and colour out of step.
        let is_plain = entries.iter().all(|entry| entry.rank.0 >= 0 && entry.rank.1 != Layer::Unusual);
        entries.push(Entry { rank: (if is_plain { 0 } else { i64::MIN }, Layer::Backdrop, 0.0), job: Job::Sky });
        entries.push(Entry { rank: (0, Layer::Backdrop, 1.0), job: Job::GroundShadows });
        entries.extend(self.frame.emitters.keys().map(|emitter| {
            let order = self.frame.looks.get(emitter.index()).as_ref().map_or(0, |look| look.material.order);
            let depth = view.depth(self.frame.drawn.get(emitter.index()).transform.translation);
            Entry { rank: (order, Layer::Blended, -depth), job: Job::Particles(*emitter) }
        }));
        self.run(painter, view, (list, entries), seen, reflections);
    }

    fn run(
        &self,
        painter: &mut Painter,
        view: &View,
        (mut list, entries): (DrawList, Vec<Entry>),
        seen: &[Batch],
        reflections: &Reflections,
    ) {
        let jobs = in_order(&mut list, entries);
        list.send();
        self.lighting.block.send(painter, view);
        let graphics = &self.frame.settings.graphics;
        let adjust = |own| if graphics.wireframe { Pipeline { wireframe: true, cull: Cull::None, ..own } } else { own };
        for job in jobs {
            match job {
                Job::Mesh(draw) | Job::Single(draw, _) => {
                    let mirror = Some(&list.instances[draw.instances.start]).filter(|_| draw.group.is_mirror());
                    let mirror_image = mirror.and_then(|instance| reflections.picture_for(&draw.group, instance, view));
                    list.draw(painter, &draw, Pass { mirror_image, ..self.pass(view, &adjust) });
                }
                Job::Sky => sky::draw(painter, self, view),
                Job::Particles(emitter) => particles::draw(painter, self, view, emitter),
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
        }
    }

    fn draw_held(&self, painter: &mut Painter, view: &View) {
        let seen = self.scene.visible(&view.frustum(), view.axes(), |group| group.key.is_held);
        if !seen.is_empty() {
            painter.gl.clear(view.scissor, None);
            let mut list = DrawList::default();
            let entries = mesh_entries(&mut list, view, &seen);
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
    target: &Target,
) {
    let Shot { frame, share, .. } = shot;
    let size = target.texture.size.as_dvec2();
    let area = lens.area(size);
    let from_bottom = |corner: DVec2| DVec2::new(corner.x, size.y - corner.y).round().as_ivec2();
    let (top_left, bottom_right) = (from_bottom(area.pos), from_bottom(area.end()));
    let viewport = PixelRect { min: top_left.min(bottom_right), max: top_left.max(bottom_right) }.within(target.area());
    if viewport.size().min_element() == 0 {
        return;
    }
    let placed = frame.between(camera, share).transform;
    let placed = DAffine3 { matrix3: placed.matrix3.as_dmat3(), translation: placed.translation.as_dvec3() };
    let projection = |lens: &Lens| lens.projection(area.size.x / area.size.y).as_mat4();
    let scissor = Some(viewport).filter(|viewport| *viewport != target.area());
    let view = View { scissor, ..View::new(lens.view(placed).as_mat4(), projection(lens), viewport) };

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

    let canvas = (target.texture.size, target.samples);
    let stage = Stage { frame, share, lighting, canvas, scene, shadows, is_main: camera == Entity::CAMERA };
    let seen = stage.visible(&view);
    let reflections = Reflections::draw(painter, &stage, &view, &seen);
    target.begin(viewport);
    let sky = &frame.settings.sky;
    painter.gl.clear(scissor, (!sky.visible).then(|| sky.background.linear()));
    stage.draw_scene(painter, &view, &seen, &reflections);
    lines::draw(painter, &frame.sketch.lines, &view);
    if stage.is_main && scene.has_held {
        let close = Lens { near: lens.near.min(0.01), ..lens.clone() };
        stage.draw_held(painter, &View { projection: projection(&close), ..view });
    }
}

fn mesh_entries(list: &mut DrawList, view: &View, seen: &[Batch]) -> Vec<Entry> {
    let (frustum, mut entries) = (view.frustum(), Vec::new());
    for batch in seen {
        let (group, order) = (&batch.group, batch.group.look.material.order);
        let extent = batch.extent();
        // By its far side, so that the ground comes after what stands on it.
        let far = view.depth(extent.center.into()) + extent.half.length();
        let whole = list.add(batch, &frustum, |surface| !surface.is_blended() && !group.is_mirror());
        entries.extend(whole.into_iter().map(|draw| {
            let rank = if draw.surface().is_unusual() {
                (order, Layer::Unusual, batch.oldest as f32)
            } else {
                (order, Layer::Opaque, far)
            };
            Entry { rank, job: Job::Mesh(draw) }
        }));
        for (number, surface) in
            group.surfaces.iter().enumerate().filter(|(_, surface)| surface.is_blended() || group.is_mirror())
        {
            let layer = match (surface.is_blended(), group.is_mirror()) {
                (false, _) => Layer::Unusual,
                (true, true) => Layer::ClearMirror,
                (true, false) => Layer::Blended,
            };
            entries.extend(batch.instances.iter().map(|instance| {
                let depth = view.depth(instance.transform.transform_point3(surface.extent.center.into()));
                let draw = Draw { group: group.clone(), surface: number, instances: 0..0 };
                Entry { rank: (order, layer, -depth), job: Job::Single(draw, *instance) }
            }));
        }
    }
    entries
}

/// Sorts the entries, and joins neighbouring single instances of one surface into one draw.
fn in_order(list: &mut DrawList, mut entries: Vec<Entry>) -> Vec<Job> {
    entries.sort_by(|a, b| {
        (a.rank.0, a.rank.1 as u8).cmp(&(b.rank.0, b.rank.1 as u8)).then(a.rank.2.total_cmp(&b.rank.2))
    });
    let mut jobs = Vec::new();
    for Entry { job, .. } in entries {
        let Job::Single(draw, instance) = job else {
            jobs.push(job);
            continue;
        };
        list.instances.push(instance);
        let end = list.instances.len();
        let needs_own_draw = draw.group.is_mirror() || draw.surface().pipeline.cull == Cull::None;
        match jobs.last_mut() {
            Some(Job::Single(last, _))
                if Rc::ptr_eq(&last.group, &draw.group) && last.surface == draw.surface && !needs_own_draw =>
            {
                last.instances.end = end;
            }
            _ => jobs.push(Job::Single(Draw { instances: end - 1..end, ..draw }, instance)),
        }
    }
    jobs
}
