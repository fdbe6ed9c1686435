//! Draws batches of instances. This is the one path by which any mesh reaches the screen or a shadow map.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use glam::{Mat3, Mat4, Vec4};

use super::Painter;
use super::detail::Zoom;
use super::features::{Features, SCENE};
use super::gl::{Attribute, Buffer, Pipeline, Program, Texture, Value};
use super::group::Group;
use super::scene::{Batch, Instance};
use super::surface::Surface;
use super::view::{Frustum, View, ViewBlock};
use super::weld::Unseen;
use crate::assets::ShaderCode;
use crate::world::material::Cull;

/// A model with more pieces than this, such as a block grid, has them culled one by one.
const FEW_PIECES: usize = 4;
/// A batch of this many instances has a buffer of its own, which saves copying them into the list.
const LARGE: usize = 1024;

/// One surface of some instances.
#[derive(Clone)]
pub struct Draw {
    pub group: Rc<Group>,
    pub surface: usize,
    pub zoom: Zoom,
    /// In the list, unless the batch is large enough to be sent by itself.
    pub instances: Range<usize>,
    pub large: Option<Rc<Large>>,
}

type Large = (Rc<Vec<Instance>>, OnceCell<Rc<Buffer>>);

impl Draw {
    pub fn surface(&self) -> &Surface {
        &self.group.surfaces[self.surface]
    }
}

/// How a pass draws its meshes.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub view: &'a View,
    pub block: &'a ViewBlock,
    /// The features that come from the scene and not from a material.
    pub features: Features,
    pub samples: u8,
    pub sun_maps: Option<&'a Texture>,
    pub spot_maps: Option<&'a Texture>,
    pub mirror_image: Option<&'a Texture>,
    /// Has the last word on a surface's state.
    pub adjust: &'a dyn Fn(Pipeline) -> Pipeline,
}

impl<'a> Pass<'a> {
    /// Writes depth or stencil, and no colour of the mesh's own.
    pub fn outlines(view: &'a View, block: &'a ViewBlock, adjust: &'a dyn Fn(Pipeline) -> Pipeline) -> Self {
        Self {
            view,
            block,
            features: Features::default(),
            samples: 0,
            sun_maps: None,
            spot_maps: None,
            mirror_image: None,
            adjust,
        }
    }
}

#[derive(Default)]
pub struct DrawList {
    pub instances: Vec<Instance>,
    /// Sent with the first draw, after which no more can be added.
    buffer: OnceCell<Rc<Buffer>>,
}

impl DrawList {
    /// Adds a batch, and returns a draw for each of its surfaces that is `wanted` and may be seen.
    pub fn add(&mut self, batch: &Batch, frustum: &Frustum, wanted: impl Fn(&Surface) -> bool) -> Vec<Draw> {
        let (group, first) = (&batch.group, self.instances.len());
        let culls_pieces = group.surfaces.len() > FEW_PIECES
            && batch.instances.len() <= FEW_PIECES
            && !group.is_unbounded()
            && group.key.posed.is_none();
        let is_seen = |surface: &Surface| {
            !culls_pieces
                || batch.instances.iter().any(|one| frustum.touches(surface.extent.transformed(&one.transform)))
        };
        let chosen = group.surfaces.iter().enumerate().filter(|(_, surface)| wanted(surface) && is_seen(surface));
        let large = (batch.instances.len() >= LARGE).then(|| Rc::new((batch.instances.clone(), OnceCell::new())));
        let first = if large.is_some() { 0 } else { first };
        let whole = Draw {
            group: group.clone(),
            surface: 0,
            zoom: batch.zoom,
            instances: first..first + batch.instances.len(),
            large,
        };
        let draws: Vec<Draw> = chosen.map(|(surface, _)| Draw { surface, ..whole.clone() }).collect();
        if !draws.is_empty() && whole.large.is_none() {
            self.instances.extend_from_slice(&batch.instances);
        }
        draws
    }

    /// Whole batches, for a pass in which their order does not matter.
    pub fn of(batches: &[Batch], frustum: &Frustum, wanted: impl Fn(&Surface) -> bool) -> (Self, Vec<Draw>) {
        let mut list = Self::default();
        let draws = batches.iter().flat_map(|batch| list.add(batch, frustum, &wanted)).collect();
        (list, draws)
    }

    pub fn instances_of<'a>(&'a self, draw: &'a Draw) -> &'a [Instance] {
        &draw.large.as_ref().map_or(&self.instances, |large| &large.0)[draw.instances.clone()]
    }

    fn buffer_for<'a>(&'a self, painter: &mut Painter, draw: &'a Draw) -> &'a Buffer {
        let (instances, buffer) =
            draw.large.as_ref().map_or((&self.instances, &self.buffer), |large| (&large.0, &large.1));
        buffer.get_or_init(|| painter.resources.stream(instances))
    }

    pub fn draw_all(&self, painter: &mut Painter, draws: &[Draw], pass: Pass) {
        draws.iter().for_each(|draw| self.draw(painter, draw, pass));
    }

    pub fn draw(&self, painter: &mut Painter, draw: &Draw, pass: Pass) {
        let (group, surface) = (&*draw.group, draw.surface());
        let is_colored = pass.features.colored == 1;
        let is_whole = |code: &ShaderCode| matches!(code, ShaderCode::Program { .. });
        let shader = group.shader.as_ref().filter(|_| is_colored || group.has_shaped_outline());
        let features = features(group, surface, pass);
        let features = match features.evened().filter(|_| shader.is_none()) {
            Some(even) => even,
            None if is_colored && painter.gl.relays => features.relayed(),
            None => features,
        };
        let own = shader
            .map(|shader| painter.programs.get(SCENE, &features.with_hooks_of(Some(shader)).defines(), Some(shader)));
        let own = own.and_then(|program| program.inspect_err(|error| painter.programs.report(error)).ok());
        let shader = shader.filter(|_| own.is_some());
        let program = own.unwrap_or_else(|| painter.programs.own(SCENE, &features.defines()));

        shader.into_iter().for_each(|shader| group.uniforms.set(painter, &program, shader));
        surface.set_uniforms(painter, &program, group.posture.borrow().as_ref());
        let resources = &painter.resources;
        let maps =
            [("sl_sun_maps", pass.sun_maps, &resources.shadow), ("sl_spot_maps", pass.spot_maps, &resources.shadow)];
        for (name, texture, sampler) in
            maps.into_iter().chain([("sl_mirror_image", pass.mirror_image, &resources.exact)])
        {
            texture.map(|texture| program.set(name, Value::Texture(texture, sampler)));
        }

        let clockwise = surface.pipeline.clockwise != pass.view.is_mirrored();
        let pipeline = (pass.adjust)(pass.view.adapt(Pipeline { clockwise, ..surface.pipeline }));
        // Seen through, the far side of a shape must be drawn before the near.
        let both_sides = is_colored && surface.is_blended() && pipeline.cull == Cull::None && !pipeline.wireframe;
        let (mesh, instances) = (surface.meshes.at(draw.zoom, painter.resources.frame), self.instances_of(draw));
        painter.resources.drawn.0 += 1;
        painter.resources.drawn.1 += instances.len();
        // The rest need the mesh's own space, are moved by their shader, need two passes, or exactly the depths of another draw.
        let is_plain = shader.is_none()
            && features.posed | features.mapping | features.flattened == 0
            && !both_sides
            && !pipeline.wireframe;
        let may_weld = painter.gl.is_software() && is_plain && !surface.is_unusual() && !group.is_mirror();
        if let Some(outline) = may_weld.then(|| mesh.outline()).flatten() {
            let turning = match pipeline.cull {
                Cull::None => 0.0,
                cull if clockwise == (cull == Cull::Front) => 1.0,
                _ => -1.0,
            };
            painter.gl.set(&pipeline);
            let unseen = Unseen { turning, slivers: pass.samples == 1 };
            return painter.welder.draw(&painter.gl, (&mesh.mesh, outline), instances, pass.view, unseen);
        }
        let columns = [3, 3, 3, 3, 4].map(Attribute::Floats);
        mesh.layout.source(self.buffer_for(painter, draw), 4, &columns, Some(draw.instances.start));
        let culls = if both_sides { [Some(Cull::Front), Some(Cull::Back)] } else { [Some(pipeline.cull), None] };
        for cull in culls.into_iter().flatten() {
            painter.gl.set(&Pipeline { cull, ..pipeline });
            if shader.is_some_and(|shader| is_whole(&shader.code)) {
                self.draw_one_by_one(painter, &program, draw, pass);
            } else {
                mesh.draw(instances.len());
            }
        }
    }

    /// A whole program gets the textbook's uniforms in place of instancing.
    fn draw_one_by_one(&self, painter: &Painter, program: &Program, draw: &Draw, Pass { view, block, .. }: Pass) {
        let surface = draw.surface();
        program.set("view", Value::Mat4(view.view)).set("projection", Value::Mat4(view.projection));
        program.set("camera_pos", Value::Vec3(view.eye())).set("time", Value::Float(block.time));
        program.set("to_sun", Value::Vec4(block.to_sun)).set("sun_color", Value::Vec4(block.sun_color));
        program.set("ambient_color", Value::Vec4(block.ambient));
        let (resources, texture) = (&painter.resources, surface.texture.as_ref());
        let blank = Value::Texture(&resources.white, &resources.exact);
        program.set("base_texture", texture.map_or(blank, |texture| resources.sampled(texture)));
        for Instance { transform, color } in self.instances_of(draw) {
            program.set("model", Value::Mat4(Mat4::from(*transform)));
            program.set("normal_matrix", Value::Mat3(Mat3::transpose(&transform.matrix3.inverse())));
            program.set("color", Value::Vec4(Vec4::from(*color) * surface.color));
            surface.meshes.whole.draw(1);
        }
    }
}

fn features(group: &Group, surface: &Surface, pass: Pass) -> Features {
    let (scene, clipped) = (pass.features, pass.view.clip.is_some().into());
    if scene.colored == 0 {
        // A surface hook can cut holes, from any of its inputs.
        let own = if group.has_shaped_outline() { surface.features } else { surface.features.for_outline() };
        return Features { flattened: scene.flattened, clipped, gouraud: 0, ..own };
    }
    let is_lit = surface.features.unlit == 0;
    let is_shaded = is_lit && group.look.material.receives_shadow;
    let lamps = if is_lit { scene.lamps } else { 0 };
    Features {
        colored: 1,
        clipped,
        fog: scene.fog,
        lavish: scene.lavish,
        lamp_terms: if is_lit { scene.lamp_terms } else { 0 },
        lamp_cones: if is_lit { scene.lamp_cones } else { 0 },
        lamps,
        sun_shadows: (is_shaded && pass.sun_maps.is_some()).into(),
        spot_shadows: (is_shaded && pass.spot_maps.is_some()).into(),
        mirror: if group.is_mirror() { 2 - u8::from(pass.mirror_image.is_some()) } else { 0 },
        // Lines have no face to take a normal from.
        flat: surface.features.flat & u8::from(!(pass.adjust)(surface.pipeline).wireframe),
        ..surface.features
    }
}
