//! A point of view, what it can see, and the uniform block that describes it to shaders.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Mat3, Mat4, Vec2, Vec3, Vec3A, Vec4};

use super::Painter;
use super::gl::{Pipeline, PixelRect};
use crate::assets::Bounds;
use crate::world::material::Stencil;

/// A box along the axes, in the form that culling wants.
#[derive(Clone, Copy)]
pub struct Extent {
    pub center: Vec3A,
    pub half: Vec3A,
}

impl Extent {
    pub const POINT: Self = Self { center: Vec3A::ZERO, half: Vec3A::ZERO };

    pub fn of(bounds: Bounds) -> Self {
        let bounds = bounds.or_point(glam::DVec3::ZERO);
        Self { center: bounds.center().as_vec3().into(), half: (bounds.size().as_vec3() / 2.0).into() }
    }

    pub fn around(extents: impl IntoIterator<Item = Self>) -> Option<Self> {
        let corners = extents.into_iter().map(|extent| (extent.min(), extent.max()));
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { center: (min + max) / 2.0, half: (max - min) / 2.0 })
    }

    pub fn union(self, other: Self) -> Self {
        let (min, max) = (self.min().min(other.min()), self.max().max(other.max()));
        Self { center: (min + max) / 2.0, half: (max - min) / 2.0 }
    }

    pub fn is_finite(&self) -> bool {
        (self.center + self.half).is_finite()
    }

    pub fn min(self) -> Vec3A {
        self.center - self.half
    }

    pub fn max(self) -> Vec3A {
        self.center + self.half
    }

    pub fn transformed(self, transform: &Affine3) -> Self {
        let matrix = glam::Mat3A::from(transform.matrix3);
        Self { center: matrix * self.center + Vec3A::from(transform.translation), half: matrix.abs() * self.half }
    }

    pub fn distance(self, point: Vec3) -> f32 {
        ((Vec3A::from(point) - self.center).abs() - self.half).max(Vec3A::ZERO).length()
    }

    pub fn touches(self, other: Self) -> bool {
        (self.center - other.center).abs().cmple(self.half + other.half).all()
    }

    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        let side = |bits: u8, axis: u8| if bits & axis == 0 { -1.0 } else { 1.0 };
        (0..8)
            .map(move |bits| (self.center + self.half * Vec3A::new(side(bits, 1), side(bits, 2), side(bits, 4))).into())
    }
}

/// Up to eight planes, as the x, y, z and w of four at a time.
#[derive(Clone, Copy)]
pub struct Frustum([Mat4; 2]);

impl Frustum {
    pub const EVERYTHING: Self = Self([Mat4::ZERO; 2]);

    /// What `to_clip` maps inside `min` to `max` of the screen and, if `ends`, between its near and far planes.
    fn new(to_clip: Mat4, [min, max]: [Vec2; 2], ends: bool, extra: Option<Vec4>) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let (near, far) = if ends { (w + z, w - z) } else { (Vec4::ZERO, Vec4::ZERO) };
        let sides = Mat4::from_cols(x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y);
        Self(
            [sides, Mat4::from_cols(near, far, extra.unwrap_or_default(), Vec4::ZERO)].map(|planes| planes.transpose()),
        )
    }

    fn holds(&self, extent: Extent, margin: f32) -> bool {
        let (c, h) = (extent.center, extent.half * margin);
        self.0.iter().all(|p| {
            let reach = p.x_axis.abs() * h.x + p.y_axis.abs() * h.y + p.z_axis.abs() * h.z;
            (p.x_axis * c.x + p.y_axis * c.y + p.z_axis * c.z + p.w_axis + reach).cmpge(Vec4::ZERO).all()
        })
    }

    pub fn touches(&self, extent: Extent) -> bool {
        self.holds(extent, 1.0)
    }

    pub fn contains(&self, extent: Extent) -> bool {
        self.holds(extent, -1.0)
    }
}

#[derive(Clone, Copy)]
pub struct View {
    pub view: Mat4,
    pub projection: Mat4,
    pub viewport: PixelRect,
    /// The part of the viewport that is wanted.
    pub scissor: Option<PixelRect>,
    /// For a reflection: only what is in front of this plane is drawn, and only where `mask` passes.
    pub clip: Option<Vec4>,
    pub mask: Option<Stencil>,
}

impl View {
    pub fn new(view: Mat4, projection: Mat4, viewport: PixelRect) -> Self {
        Self { view, projection, viewport, scissor: None, clip: None, mask: None }
    }

    pub fn to_clip(self) -> Mat4 {
        self.projection * self.view
    }

    pub fn eye(&self) -> Vec3 {
        self.view.inverse().w_axis.truncate()
    }

    /// The camera's right, up and back.
    pub fn axes(&self) -> Mat3 {
        let axes = Mat3::from_mat4(self.view.inverse());
        Mat3::from_cols(axes.x_axis.normalize(), axes.y_axis.normalize(), axes.z_axis.normalize())
    }

    pub fn is_orthographic(&self) -> bool {
        self.projection.z_axis.w == 0.0
    }

    pub fn is_mirrored(&self) -> bool {
        self.view.determinant() < 0.0
    }

    /// A metre away, if it has perspective.
    pub fn pixels_in_a_metre(&self) -> f32 {
        self.projection.y_axis.y.abs() * self.viewport.size().y as f32 / 2.0
    }

    /// How far ahead of the camera a point is.
    pub fn depth(&self, point: Vec3) -> f32 {
        -self.view.row(2).dot(point.extend(1.0))
    }

    pub fn frustum(&self) -> Frustum {
        self.frustum_with(true)
    }

    /// Without its `ends`, it has no near or far plane.
    pub fn frustum_with(&self, ends: bool) -> Frustum {
        let area = self.scissor.unwrap_or(self.viewport);
        let across =
            |pixel: glam::IVec2| (pixel - self.viewport.min).as_vec2() / self.viewport.size().as_vec2() * 2.0 - 1.0;
        Frustum::new(self.to_clip(), [across(area.min), across(area.max)], ends, self.clip)
    }

    /// The pixels that a box can cover.
    pub fn area_of(&self, extent: Extent) -> PixelRect {
        let (to_clip, whole) = (self.to_clip(), self.scissor.unwrap_or(self.viewport));
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in extent.corners().map(|corner| to_clip * corner.extend(1.0)) {
            if corner.w <= 1e-4 {
                return whole;
            }
            let pixel = (Vec2::new(corner.x, corner.y) / corner.w + 1.0) / 2.0 * self.viewport.size().as_vec2();
            (min, max) = (min.min(pixel), max.max(pixel));
        }
        let corner = self.viewport.min.as_vec2();
        PixelRect { min: (corner + min - 2.0).as_ivec2(), max: (corner + max + 2.0).as_ivec2() }.within(whole)
    }

    /// The side of a box's thinnest dimension that faces the viewer.
    pub fn facing_plane(&self, extent: Extent, transform: &Affine3) -> Vec4 {
        let (matrix, half) = (transform.matrix3, Vec3::from(extent.half));
        let thinnest = Vec3::from_array([0, 1, 2].map(|axis| matrix.col(axis).length() * half[axis])).min_position();
        let normal = matrix.col((thinnest + 1) % 3).cross(matrix.col((thinnest + 2) % 3)).normalize_or(Vec3::Y);
        let center = transform.transform_point3(extent.center.into());
        let to_viewer = if self.is_orthographic() { self.axes().z_axis } else { self.eye() - center };
        let normal = normal * normal.dot(to_viewer).signum();
        normal.extend(-normal.dot(center) - normal.dot(matrix.col(thinnest)).abs() * half[thinnest])
    }

    /// `pipeline` as it must be to draw in this view.
    pub fn adapt(&self, pipeline: Pipeline) -> Pipeline {
        Pipeline {
            scissor: self.scissor,
            clip_plane: self.clip.is_some(),
            stencil: pipeline.stencil.or(self.mask),
            ..pipeline
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lamp {
    pub pos: Vec4,
    pub color: Vec4,
    pub axis: Vec4,
    pub attenuation: Vec4,
    pub extra: Vec4,
}

/// `shaders/view.glsl` says what each field holds.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ViewBlock {
    view_projection: Mat4,
    view: Mat4,
    pub to_sun_space: [Vec4; 3],
    pub to_spot_space: [Mat4; 4],
    pub cascades: [Vec4; 4],
    eye: Vec4,
    clip_plane: Vec4,
    pub to_sun: Vec4,
    pub sun_color: Vec4,
    pub ambient: Vec4,
    pub fog_color: Vec4,
    pub sky_top: Vec4,
    pub sky_horizon: Vec4,
    pub fog: Vec2,
    screen_size: Vec2,
    pub camera_pos: Vec3,
    pub time: f32,
    pub lamp_count: i32,
    pub last_cascade: f32,
    pixel: f32,
    unused: f32,
    pub lamps: [Lamp; 64],
}

impl ViewBlock {
    /// Hands shaders this block, as seen from `view`.
    pub fn send(&self, painter: &Painter, view: &View) {
        let eye = if view.is_orthographic() { view.axes().z_axis.extend(0.0) } else { view.eye().extend(1.0) };
        let (view_projection, clip_plane) = (view.to_clip(), view.clip.unwrap_or_default());
        let (screen_size, pixel) = (view.viewport.size().as_vec2(), view.pixels_in_a_metre().recip());
        painter.view_block.stream(&[Self {
            view_projection,
            view: view.view,
            eye,
            clip_plane,
            screen_size,
            pixel,
            ..*self
        }]);
        painter.view_block.bind_as_block();
    }
}
