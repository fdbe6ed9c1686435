//! Spheres, boxes, planes and rays as plain values, and the tests between them, through parry.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use rapier3d_f64::parry::math::Pose;
use rapier3d_f64::parry::query;
use rapier3d_f64::parry::shape::{Ball, Cuboid, HalfSpace, Shape};

use crate::assets::Bounds;
use crate::base::{Result, bail, fault};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    Sphere {
        center: DVec3,
        radius: f64,
    },
    Box(Bounds),
    /// A box that is turned about its centre.
    Turned(Bounds, DQuat),
    /// Everything behind the plane counts as inside it.
    Plane {
        point: DVec3,
        normal: DVec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
}

pub struct Hit {
    pub point: DVec3,
    pub normal: DVec3,
    pub distance: f64,
}

/// Moving the first volume by `normal * depth` parts the two. `point` is on the second's surface.
pub struct Contact {
    pub point: DVec3,
    pub normal: DVec3,
    pub depth: f64,
}

pub fn unit(direction: DVec3) -> Result<DVec3> {
    direction.try_normalize().ok_or_else(|| fault!("a direction cannot have zero length"))
}

impl Volume {
    pub fn plane(point: DVec3, normal: DVec3) -> Result<Self> {
        Ok(Self::Plane { point, normal: unit(normal)? })
    }

    pub fn center(&self) -> DVec3 {
        match *self {
            Self::Sphere { center, .. } | Self::Plane { point: center, .. } => center,
            Self::Box(bounds) | Self::Turned(bounds, _) => bounds.center(),
        }
    }

    pub fn rotation(&self) -> DQuat {
        if let Self::Turned(_, rotation) = self { *rotation } else { DQuat::IDENTITY }
    }

    /// A box in an entity's own space, as it stands in the world.
    pub fn placed(bounds: Bounds, to_world: DAffine3) -> Self {
        let (rigid, stretch) = super::physics::split(to_world);
        Self::Turned(
            Bounds::centered(to_world.transform_point3(bounds.center()), stretch.abs() * bounds.size()),
            rigid.rotation,
        )
    }

    /// Its furthest point in a direction.
    fn furthest(&self, direction: DVec3) -> Option<DVec3> {
        self.with_shape(|at, shape| Some(shape.as_support_map()?.support_point(at, direction)))
    }

    pub fn as_box(&self) -> Result<Bounds> {
        let Self::Box(bounds) = self else { bail!("only a box along the axes has this property") };
        Ok(*bounds)
    }

    pub(super) fn with_shape<T>(&self, query: impl FnOnce(&Pose, &dyn Shape) -> T) -> T {
        let pose = Pose::from_parts(self.center(), self.rotation());
        match *self {
            Self::Sphere { radius, .. } => query(&pose, &Ball::new(radius)),
            Self::Box(bounds) | Self::Turned(bounds, _) => query(&pose, &Cuboid::new(bounds.size() / 2.0)),
            Self::Plane { normal, .. } => query(&pose, &HalfSpace::new(normal)),
        }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.clamp(point) == point
    }

    /// The nearest point that is inside.
    pub fn clamp(&self, point: DVec3) -> DVec3 {
        match *self {
            Self::Sphere { center, radius } if center.distance(point) > radius => center.move_towards(point, radius),
            Self::Sphere { .. } => point,
            Self::Box(bounds) => point.clamp(bounds.min, bounds.max),
            Self::Turned(bounds, rotation) => {
                let (local, half) = (rotation.inverse() * (point - bounds.center()), bounds.size() / 2.0);
                if local.abs().cmple(half + 1e-12).all() {
                    point
                } else {
                    bounds.center() + rotation * local.clamp(-half, half)
                }
            }
            Self::Plane { point: on, normal } => point - normal * normal.dot(point - on).max(0.0),
        }
    }

    /// Lines that show it: a box's edges, a sphere's three great circles, a plane's normal and a ring around that.
    pub fn edges(&self) -> Vec<[DVec3; 2]> {
        let ring = |axis: DVec3, radius: f64| {
            let turn = move |step: u8| DQuat::from_axis_angle(axis, f64::from(step) * std::f64::consts::TAU / 32.0);
            let point = move |step| self.center() + turn(step) * axis.any_orthonormal_vector() * radius;
            (0..32).map(move |step| [point(step), point(step + 1)])
        };
        match *self {
            Self::Sphere { radius, .. } => DVec3::AXES.into_iter().flat_map(|axis| ring(axis, radius)).collect(),
            Self::Plane { point, normal } => ring(normal, 1.0).chain([[point, point + normal]]).collect(),
            Self::Box(Bounds { min, max }) | Self::Turned(Bounds { min, max }, _) => {
                let corner = |bits: u8| DVec3::select([1, 2, 4].map(|axis| bits & axis != 0).into(), max, min);
                let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]));
                pairs
                    .filter(|[from, to]| from != to)
                    .map(|pair| pair.map(|bits| self.center() + self.rotation() * (corner(bits) - self.center())))
                    .collect()
            }
        }
    }

    pub fn contact(&self, other: &Self) -> Result<Option<Contact>> {
        let no_planes = || fault!("two planes cannot be tested against each other");
        let contact = match (*self, *other) {
            (_, Self::Plane { point, normal }) => {
                let deepest = self.furthest(-normal).ok_or_else(no_planes)?;
                let depth = normal.dot(point - deepest);
                Contact { point: deepest + normal * depth, normal, depth }
            }
            (Self::Plane { point, normal }, _) => {
                let deepest = other.furthest(-normal).ok_or_else(no_planes)?;
                Contact { point: deepest, normal: 0.0 - normal, depth: normal.dot(point - deepest) }
            }
            (Self::Box(first) | Self::Turned(first, _), Self::Box(second) | Self::Turned(second, _)) => {
                between_boxes([self, other], [first.size() / 2.0, second.size() / 2.0])
            }
            _ => {
                // parry leaves out shapes that only touch, unless it may look a little further.
                let found = self
                    .with_shape(|at, first| other.with_shape(|to, second| query::contact(at, first, to, second, 1e-9)));
                let Ok(Some(found)) = found else { return Ok(None) };
                Contact { point: found.point2, normal: found.normal2, depth: (-found.dist).max(0.0) }
            }
        };
        Ok((contact.depth >= -1e-12).then_some(Contact { depth: contact.depth.max(0.0), ..contact }))
    }
}

/// By separating axes, which is exact where parry's general method only converges.
fn between_boxes([first, second]: [&Volume; 2], halves: [DVec3; 2]) -> Contact {
    let turns = [first, second].map(|volume| DMat3::from_quat(volume.rotation()));
    let faces = turns.map(|turn| [turn.x_axis, turn.y_axis, turn.z_axis]);
    let edges = faces[0]
        .iter()
        .flat_map(|a| faces[1].map(|b| a.cross(b)))
        .filter(|axis| axis.length() > 1e-9)
        .map(DVec3::normalize);
    let apart = first.center() - second.center();
    let reach = |side: usize, axis: DVec3| (turns[side].transpose() * axis).abs().dot(halves[side]);
    let depth = |axis: DVec3| reach(0, axis) + reach(1, axis) - apart.dot(axis).abs();
    let axis =
        faces.into_iter().flatten().chain(edges).min_by(|a, b| depth(*a).total_cmp(&depth(*b))).unwrap_or(DVec3::Y);
    let normal = axis * apart.dot(axis).signum() + 0.0;
    // Parted, they only touch. Stepping from one to the other and back closes in on where.
    let shift = normal * depth(axis);
    let point = (0..32).fold(first.center() + shift, |point, _| second.clamp(first.clamp(point - shift) + shift));
    Contact { point, normal, depth: depth(axis) }
}

impl Ray {
    pub fn new(origin: DVec3, direction: DVec3) -> Result<Self> {
        Ok(Self { origin, direction: unit(direction)? })
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    pub fn transformed(&self, transform: DAffine3) -> Result<Self> {
        Self::new(transform.transform_point3(self.origin), transform.transform_vector3(self.direction))
    }

    /// A ray that starts inside a sphere or box hits at once. A plane is hit from either side.
    pub fn hit(&self, volume: &Volume) -> Option<Hit> {
        let (distance, normal) = match *volume {
            Volume::Plane { point, normal } => {
                let approach = normal.dot(self.direction);
                (normal.dot(point - self.origin) / approach, normal * -approach.signum() + 0.0)
            }
            _ if volume.contains(self.origin) => (0.0, -self.direction),
            _ => {
                let ray = query::Ray::new(self.origin, self.direction);
                let found = volume.with_shape(|at, shape| shape.cast_ray_and_get_normal(at, &ray, f64::MAX, true))?;
                // A box with no thickness has both its faces in one place.
                (found.time_of_impact, found.normal * -found.normal.dot(self.direction).signum() + 0.0)
            }
        };
        (distance >= 0.0 && distance.is_finite()).then(|| Hit { point: self.at(distance), normal, distance })
    }
}
