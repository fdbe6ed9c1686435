//! Parents and children, and the step from an entity's own space to the world's.

use glam::{DAffine3, DVec3};

use super::{Entity, Kind, Pose, Traits, World};
use crate::assets::Bounds;
use crate::base::{Result, bail, fault};

const MOST_ANCESTORS: usize = 1000;

impl World {
    /// Its tweens, listeners and sounds are left out.
    pub fn children(&self, parent: Entity) -> Vec<Entity> {
        self.children.get(&parent).filter(|child| !matches!(self.kind(*child), Kind::Timer | Kind::Sound)).collect()
    }

    /// The entity, then its parent, and so on up.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |below| self.nodes.get(below.index()).traits.parent)
    }

    pub(super) fn allow_parent(&self, child: Entity, parent: Entity) -> Result<()> {
        self.slot(parent)?;
        if parent == child || self.children.has(&child) && self.lineage(parent).any(|above| above == child) {
            bail!("an entity cannot be its own ancestor");
        }
        let (mut depth, mut generation) = (self.lineage(parent).count(), self.children.get(&child).collect::<Vec<_>>());
        while !generation.is_empty() {
            (depth, generation) = (depth + 1, generation.iter().flat_map(|above| self.children.get(above)).collect());
        }
        if depth > MOST_ANCESTORS {
            bail!("an entity can have at most {MOST_ANCESTORS} ancestors");
        }
        Ok(())
    }

    /// Takes an entity from its parent without moving it in the world.
    pub fn cut_loose(&mut self, entity: Entity) {
        let placed = self.placement(entity);
        let pose = self.poses.get_mut(entity.index());
        let (_, rotation, pos) = placed.to_scale_rotation_translation();
        *pose = Pose { scale: pose.scale, ..Pose::default() };
        self.positions.set(entity.index(), pos);
        if rotation.is_finite() {
            pose.set_rotation(rotation.normalize());
        }
        let traits = Traits { parent: None, ..self.nodes.get(entity.index()).traits.clone() };
        self.store_traits(entity, traits);
    }

    pub(super) fn placement(&self, entity: Entity) -> DAffine3 {
        let own = self.local(entity.index());
        self.lineage(entity).skip(1).fold(own, |below, above| self.local(above.index()) * below)
    }

    /// From the entity's own space to the world.
    pub fn to_world(&self, entity: Entity) -> Result<DAffine3> {
        self.slot(entity)?;
        Ok(self.placement(entity))
    }

    /// From the world to the entity's own space.
    pub fn to_local(&self, entity: Entity) -> Result<DAffine3> {
        let inverse = Some(self.to_world(entity)?.inverse()).filter(DAffine3::is_finite);
        inverse.ok_or_else(|| fault!("an entity with a scale of 0 has no space of its own"))
    }

    /// From the world to the space that the entity's `pos` is in.
    pub fn to_parent(&self, entity: Entity) -> Result<DAffine3> {
        self.traits(entity)?.parent.map_or(Ok(DAffine3::IDENTITY), |parent| self.to_local(parent))
    }

    pub fn set_world_pos(&mut self, entity: Entity, point: DVec3) -> Result<()> {
        let pos = self.to_parent(entity)?.transform_point3(point);
        self.set_pos(entity, pos)
    }

    /// One of the entity's own axes, as a direction in the world.
    pub fn axis(&self, entity: Entity, axis: DVec3) -> Result<DVec3> {
        Ok(self.to_world(entity)?.transform_vector3(axis).normalize_or(axis))
    }

    /// Turns the entity's front along a direction in the world.
    pub fn aim(&mut self, entity: Entity, direction: DVec3) -> Result<()> {
        let direction = self.to_parent(entity)?.transform_vector3(super::unit(direction)?);
        self.pose_mut(entity)?.face(direction);
        Ok(())
    }

    /// Turns the entity's front to a point in the world. One that is already there stays as it is.
    pub fn look_at(&mut self, entity: Entity, point: DVec3) -> Result<()> {
        let direction = point - self.to_world(entity)?.translation;
        if direction == DVec3::ZERO { Ok(()) } else { self.aim(entity, direction) }
    }

    /// The bounds of an entity and its descendants, in the space that `placed` leads to from its own.
    pub fn bounds(&self, entity: Entity, placed: DAffine3) -> Result<Bounds> {
        let (mut bounds, mut pending) = (Bounds::EMPTY, vec![(entity, placed)]);
        while let Some((entity, placed)) = pending.pop() {
            if let Some(model) = self.model(entity)? {
                bounds = bounds.union(model.bounds().transformed(placed));
            }
            let inner = |child: Entity| (child, placed * self.local(child.index()));
            pending.extend(self.children.get(&entity).map(inner));
        }
        Ok(bounds.or_point(placed.translation))
    }
}
