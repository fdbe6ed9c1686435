//! Lenses, and conversions between the screen and the world.

use glam::dcamera::rh::proj::opengl;
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec2, DVec3, DVec4, dvec2};

use super::merge::properties;
use super::{Easing, Entity, Ray, Rect, STEP, World};
use crate::assets::{Picture, Texture};
use crate::base::{Positive, Result, bail, choice, fault};

choice!(Projection, "projection" { Perspective = "perspective", Orthographic = "orthographic" });

properties!(Lens {
    projection: Projection = Projection::Perspective,
    /// Vertical.
    fov: f64 = std::f64::consts::FRAC_PI_3,
    /// Metres from the bottom of an orthographic view to its top.
    view_height: Positive = Positive(10.0),
    near: f64 = 0.1,
    far: Positive = Positive(1000.0),
    /// In fractions of the screen, from its top left.
    viewport: Rect = Rect { pos: DVec2::ZERO, size: DVec2::ONE },
    target: Option<Texture> = None,
    view_matrix: Option<DMat4> = None,
    projection_matrix: Option<DMat4> = None,
    /// The room that a rig keeps around it. The near plane is drawn in to fit, so that it never cuts a wall.
    clearance: Option<f64> = None,
    glide: Option<Glide> = None,
});

/// The picture easing from where the camera was to where it is.
#[derive(Clone, Copy, PartialEq)]
pub struct Glide {
    from: (DVec3, DQuat),
    seconds: f64,
    elapsed: f64,
}

impl Lens {
    pub fn projection(&self, aspect: f64) -> DMat4 {
        // Only an orthographic view can start behind the camera, and the projection may since have changed.
        let near = if self.projection == Projection::Perspective && self.near <= 0.0 {
            Self::default().near
        } else {
            self.near
        };
        let to_corner = (1.0 + (self.fov / 2.0).tan().powi(2) * (1.0 + aspect * aspect)).sqrt();
        let near = self.clearance.map_or(near, |room| near.min(room / to_corner));
        let far = self.far.max(near + near.abs() * 0.001);
        let half = dvec2(aspect, 1.0) * *self.view_height / 2.0;
        self.projection_matrix.unwrap_or_else(|| match self.projection {
            Projection::Perspective => opengl::perspective(self.fov, aspect, near, far),
            Projection::Orthographic => opengl::orthographic(-half.x, half.x, -half.y, half.y, near, far),
        })
    }

    /// The view matrix of a camera placed by `to_world`. A parent's scale does not stretch the picture.
    /// `share` is how far through the last step to show it.
    pub fn view(&self, to_world: DAffine3, share: f64) -> DMat4 {
        let DMat3 { x_axis, y_axis, z_axis } = to_world.matrix3;
        let matrix3 = DMat3::from_cols(
            x_axis.normalize_or(DVec3::X),
            y_axis.normalize_or(DVec3::Y),
            z_axis.normalize_or(DVec3::Z),
        );
        let mut placed = DAffine3 { matrix3, ..to_world };
        if let Some(Glide { from: (pos, rotation), seconds, elapsed }) = self.glide {
            let (along, (_, to, _)) = (
                Easing::InOut.apply((elapsed - (1.0 - share) * STEP) / seconds),
                placed.to_scale_rotation_translation(),
            );
            placed = DAffine3::from_rotation_translation(
                rotation.slerp(to.normalize(), along),
                pos.lerp(placed.translation, along),
            );
        }
        self.view_matrix.unwrap_or_else(|| placed.inverse().into())
    }

    pub(super) fn advance_glide(&mut self, dt: f64) {
        self.glide = self
            .glide
            .filter(|glide| glide.elapsed < glide.seconds)
            .map(|glide| Glide { elapsed: glide.elapsed + dt, ..glide });
    }

    /// The pixels that it draws to, on a screen of the given size or on its target.
    pub fn area(&self, screen: DVec2) -> Rect {
        match &self.target {
            Some(target) => Rect { pos: DVec2::ZERO, size: target.size().as_dvec2() },
            None => Rect { pos: self.viewport.pos * screen, size: self.viewport.size * screen },
        }
    }

    pub fn set_depths(&mut self, near: f64, far: Positive) -> Result<()> {
        if near <= 0.0 && near != self.near && self.projection == Projection::Perspective {
            bail!("a perspective camera's `near` must be above 0, but is {near}");
        }
        if near >= *far {
            bail!("`near` must be less than `far`, but they would be {near} and {}", *far);
        }
        (self.near, self.far) = (near, far);
        Ok(())
    }

    pub fn checked_fov(angle: f64) -> Result<f64> {
        if angle <= 0.0 || angle >= std::f64::consts::PI {
            let error = fault!("expected an angle between 0 and deg(180), in radians, but got {angle}");
            return Err(if (4.0..180.0).contains(&angle) {
                error.with_hint(format!("write deg({angle})"))
            } else {
                error
            });
        }
        Ok(angle)
    }

    pub fn checked_viewport(area: Rect) -> Result<Rect> {
        if area.pos.min_element() < 0.0 || area.size.min_element() <= 0.0 || area.end().max_element() > 1.0 + 1e-9 {
            bail!("x, y, width and height are fractions of the screen, and must stay on it");
        }
        Ok(area)
    }

    pub fn checked_target(texture: Texture) -> Result<Texture> {
        if !matches!(texture.picture, Picture::Target(..)) {
            bail!("a camera draws only to a texture made by `render_target`");
        }
        Ok(texture)
    }

    pub fn checked_matrix(matrix: DMat4) -> Result<DMat4> {
        matrix.try_inverse().map(|_| matrix).ok_or_else(|| fault!("a camera's matrix must have an inverse"))
    }
}

impl World {
    pub fn view_matrix(&self, camera: Entity) -> Result<DMat4> {
        Ok(self.component::<Lens>(camera)?.view(self.to_world(camera)?, 1.0))
    }

    /// From what the camera shows now, over `seconds`, to wherever it is put next.
    pub fn start_glide(&mut self, camera: Entity, seconds: Positive) -> Result<()> {
        let (_, rotation, pos) = self.view_matrix(camera)?.inverse().to_scale_rotation_translation();
        self.component_mut::<Lens>(camera)?.glide =
            Some(Glide { from: (pos, rotation.normalize()), seconds: *seconds, elapsed: 0.0 });
        Ok(())
    }

    pub fn projection_matrix(&self, camera: Entity) -> Result<DMat4> {
        let lens = self.component::<Lens>(camera)?;
        let size = lens.area(self.input.screen).size;
        Ok(lens.projection(size.x / size.y))
    }

    /// The ray through a point of the screen, from the camera's near plane.
    pub fn screen_ray(&self, camera: Entity, point: DVec2) -> Result<Ray> {
        let area = self.component::<Lens>(camera)?.area(self.input.screen);
        let across = ((point - area.pos) / area.size * 2.0 - 1.0) * dvec2(1.0, -1.0);
        let to_world = (self.projection_matrix(camera)? * self.view_matrix(camera)?).inverse();
        let [near, beyond] = [-1.0, 0.5].map(|depth| to_world.project_point3(across.extend(depth)));
        Ray::new(near, beyond - near)
    }

    /// Where a point of the world falls on the screen, unless it is behind the camera.
    pub fn to_screen(&self, camera: Entity, point: DVec3) -> Result<Option<DVec2>> {
        let area = self.component::<Lens>(camera)?.area(self.input.screen);
        let DVec4 { x, y, z, w } = self.projection_matrix(camera)? * self.view_matrix(camera)? * point.extend(1.0);
        Ok((w > 0.0 && z >= -w).then(|| area.pos + (dvec2(x, -y) / w + 1.0) / 2.0 * area.size))
    }
}
