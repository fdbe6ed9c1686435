//! What moves in an animated model: its nodes, the clips that drive them, and the bones that carry its vertices.

use std::sync::Arc;

use glam::{DAffine3, Mat4, Quat, Vec3, Vec4};

use super::{Bounds, identified};
use crate::base::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub struct Stance {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

pub struct Node {
    pub name: Arc<str>,
    /// Always an earlier node.
    pub parent: Option<usize>,
    pub rest: Stance,
}

/// Carries vertices with a node.
pub struct Bone {
    pub node: usize,
    pub inverse_bind: Mat4,
    /// Around the vertices that it carries, before they are posed.
    pub reach: Bounds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    /// As many morphs as a key has values, from this one on.
    Morphs(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Between {
    Step,
    Linear,
    /// Each key is an in-tangent, a value and an out-tangent.
    Spline,
}

pub struct Channel {
    pub target: Target,
    pub between: Between,
    /// At least one, in order.
    pub times: Vec<f32>,
    pub values: Vec<f32>,
    /// The numbers in one value.
    pub width: usize,
}

pub struct Animation {
    pub name: Arc<str>,
    pub seconds: f64,
    pub channels: Vec<Channel>,
}

#[derive(Default)]
pub struct Skeleton {
    pub nodes: Vec<Node>,
    pub bones: Vec<Bone>,
    /// Each morph target's name and weight at rest.
    pub morphs: Vec<(Arc<str>, f32)>,
    pub animations: Vec<Animation>,
}

/// How one piece of a model follows its skeleton.
pub struct Deform {
    pub id: u64,
    /// For each vertex: its unposed position and normal, four bones, their weights, and then a position and a normal
    /// to add for each morph.
    pub records: Vec<Vec4>,
    pub morphs: std::ops::Range<usize>,
}
identified!(Deform);

/// A skeleton at one moment.
#[derive(Clone)]
pub struct Posture {
    stances: Vec<Stance>,
    pub morphs: Vec<f32>,
}

impl Channel {
    fn apply(&self, time: f32, posture: &mut Posture) {
        let next = self.times.partition_point(|key| *key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 && self.between != Between::Step { (time - self.times[from]) / span } else { 0.0 };
        let stored = |value: usize, part: usize| self.values[value * self.width + part];
        let part = |part: usize| match self.between {
            Between::Spline => {
                let (start, end) = (stored(3 * from + 1, part), stored(3 * to + 1, part));
                let bend = (1.0 - t) * stored(3 * from + 2, part) - t * stored(3 * to, part);
                start + (end - start) * t * t * (3.0 - 2.0 * t) + span * t * (1.0 - t) * bend
            }
            _ => stored(from, part) * (1.0 - t) + stored(to, part) * t,
        };
        let unit = |parts: [f32; 4]| Quat::from_vec4(Vec4::from(parts).normalize_or(Vec4::W));
        match self.target {
            Target::Translation(node) => posture.stances[node].translation = [0, 1, 2].map(part).into(),
            Target::Scale(node) => posture.stances[node].scale = [0, 1, 2].map(part).into(),
            Target::Rotation(node) if self.between == Between::Spline => {
                posture.stances[node].rotation = unit([0, 1, 2, 3].map(part));
            }
            Target::Rotation(node) => {
                let [start, end] = [from, to].map(|key| unit([0, 1, 2, 3].map(|part| stored(key, part))));
                posture.stances[node].rotation = start.slerp(end, t);
            }
            Target::Morphs(first) => (0..self.width).for_each(|morph| posture.morphs[first + morph] = part(morph)),
        }
    }
}

impl Posture {
    pub fn blend_toward(&mut self, other: &Self, share: f32) {
        for (own, other) in self.stances.iter_mut().zip(&other.stances) {
            own.translation = own.translation.lerp(other.translation, share);
            own.rotation = own.rotation.slerp(other.rotation, share);
            own.scale = own.scale.lerp(other.scale, share);
        }
        self.morphs.iter_mut().zip(&other.morphs).for_each(|(own, other)| *own += (other - *own) * share);
    }
}

impl Skeleton {
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        self.animations.iter().find(|animation| *animation.name == *name).ok_or_else(|| {
            let known = self.animations.iter().map(|animation| &*animation.name);
            Diagnostic::unknown(format!("the model has no animation `{name}`"), name, known)
        })
    }

    pub fn node(&self, name: &str) -> Result<usize> {
        self.nodes.iter().position(|node| *node.name == *name).ok_or_else(|| {
            Diagnostic::unknown(
                format!("the model has no bone `{name}`"),
                name,
                self.nodes.iter().map(|node| &*node.name),
            )
        })
    }

    /// At rest, but for what `playing` moves.
    pub fn posture(&self, playing: Option<(&Animation, f64)>) -> Posture {
        let stances = self.nodes.iter().map(|node| node.rest).collect();
        let mut posture = Posture { stances, morphs: self.morphs.iter().map(|(_, weight)| *weight).collect() };
        if let Some((animation, time)) = playing {
            animation.channels.iter().for_each(|channel| channel.apply(time as f32, &mut posture));
        }
        posture
    }

    /// From each node's space to the model's, where the file's own space is at `root`.
    pub fn node_matrices(&self, posture: &Posture, root: Mat4) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.nodes.len());
        for (node, Stance { translation, rotation, scale }) in self.nodes.iter().zip(&posture.stances) {
            let above = node.parent.map_or(root, |parent| matrices[parent]);
            matrices.push(above * Mat4::from_scale_rotation_translation(*scale, *rotation, *translation));
        }
        matrices
    }

    pub fn bone_matrices(&self, posture: &Posture, root: Mat4) -> Vec<Mat4> {
        let nodes = self.node_matrices(posture, root);
        self.bones.iter().map(|bone| nodes[bone.node] * bone.inverse_bind).collect()
    }

    /// Around the whole model, with its bones at `matrices`.
    pub fn bounds(&self, matrices: &[Mat4]) -> Bounds {
        let used = self.bones.iter().zip(matrices).filter(|(bone, _)| !bone.reach.is_empty());
        let reaches = used.map(|(bone, matrix)| bone.reach.transformed(DAffine3::from_mat4(matrix.as_dmat4())));
        reaches.fold(Bounds::EMPTY, Bounds::union)
    }
}
