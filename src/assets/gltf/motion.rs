//! A glTF scene's nodes, skins and animations, as a skeleton.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec4};
use gltf::Document;
use gltf::animation::{Interpolation, Property};
use rustc_hash::FxHashMap;

use super::data::Data;
use crate::assets::Bounds;
use crate::assets::skeleton::{Animation, Between, Bone, Channel, Node, Skeleton, Stance, Target};
use crate::base::{Result, bail, fault};

pub struct Tree<'a> {
    /// Those of the scene, in the skeleton's order.
    pub nodes: Vec<gltf::Node<'a>>,
    pub skeleton: Skeleton,
    /// From the file's numbers for the nodes.
    places: FxHashMap<usize, usize>,
    morphs: Vec<Range<usize>>,
    skins: FxHashMap<usize, Range<usize>>,
    at_rest: Vec<Mat4>,
}

/// What moves the mesh of one node.
pub struct Carrier {
    pub is_skinned: bool,
    pub bones: Range<usize>,
    pub matrices: Vec<Mat4>,
    pub morphs: Range<usize>,
    pub morph_weights: Vec<f32>,
}

/// Blender and others put the names of morph targets in a mesh's extras.
fn morphs_of(node: &gltf::Node) -> Vec<(Arc<str>, f32)> {
    let Some(mesh) = node.mesh() else { return Vec::new() };
    let extras = mesh.extras().as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let (extras, weights): (serde_json::Value, _) = (extras.unwrap_or_default(), node.weights().or(mesh.weights()));
    let count = mesh.primitives().map(|primitive| primitive.morph_targets().len()).max().unwrap_or(0);
    let morph = |number: usize| {
        let name = extras["targetNames"][number].as_str().map_or_else(|| number.to_string().into(), Arc::from);
        (name, weights.and_then(|weights| weights.get(number)).copied().unwrap_or(0.0))
    };
    (0..count).map(morph).collect()
}

impl<'a> Tree<'a> {
    pub fn of(document: &'a Document) -> Result<Self> {
        let scene = document.default_scene().or_else(|| document.scenes().next());
        let roots = scene.ok_or_else(|| fault!("it has no scene"))?.nodes();
        let mut pending: Vec<_> = roots.map(|root| (root, None)).collect();
        pending.reverse();
        let (mut nodes, mut skeleton, mut places, mut morphs) =
            (Vec::new(), Skeleton::default(), FxHashMap::default(), Vec::new());
        while let Some((node, parent)) = pending.pop() {
            if places.insert(node.index(), nodes.len()).is_some() {
                bail!("node {} has two parents, or is its own ancestor", node.index());
            }
            let name = node
                .name()
                .or_else(|| node.mesh()?.name())
                .map_or_else(|| format!("node {}", node.index()).into(), Arc::from);
            let (translation, rotation, scale) = node.transform().decomposed();
            let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
            skeleton.nodes.push(Node {
                name,
                parent,
                rest: Stance { translation: translation.into(), rotation, scale: scale.into() },
            });
            let first = skeleton.morphs.len();
            skeleton.morphs.extend(morphs_of(&node));
            morphs.push(first..skeleton.morphs.len());
            pending
                .extend(node.children().collect::<Vec<_>>().into_iter().rev().map(|child| (child, Some(nodes.len()))));
            nodes.push(node);
        }
        let at_rest = skeleton.node_matrices(&skeleton.posture(None), Mat4::IDENTITY);
        Ok(Self { nodes, skeleton, places, morphs, skins: FxHashMap::default(), at_rest })
    }

    /// Adds the bones for the node at a place: those of its skin, or one of its own.
    pub fn carrier(&mut self, at: usize, data: &Data) -> Result<Carrier> {
        let (skin, bones) = (self.nodes[at].skin(), &mut self.skeleton.bones);
        let (first, bone) = (bones.len(), |node, inverse_bind| Bone { node, inverse_bind, reach: Bounds::EMPTY });
        let own = match &skin {
            Some(skin) if let Some(known) = self.skins.get(&skin.index()) => known.clone(),
            Some(skin) => {
                let binds = skin.inverse_bind_matrices().map_or(Ok(Vec::new()), |binds| data.floats(&binds, &[16]))?;
                let mut binds = binds.chunks(16).map(Mat4::from_cols_slice);
                for joint in skin.joints() {
                    let place = self
                        .places
                        .get(&joint.index())
                        .ok_or_else(|| fault!("joint {} is not in its scene", joint.index()))?;
                    bones.push(bone(*place, binds.next().unwrap_or_default()));
                }
                if bones.len() == first {
                    bail!("skin {} has no joints", skin.index());
                }
                self.skins.entry(skin.index()).or_insert(first..bones.len()).clone()
            }
            None => {
                bones.push(bone(at, Mat4::IDENTITY));
                first..first + 1
            }
        };
        Ok(Carrier {
            is_skinned: skin.is_some(),
            matrices: bones[own.clone()].iter().map(|bone| self.at_rest[bone.node] * bone.inverse_bind).collect(),
            bones: own,
            morph_weights: self.skeleton.morphs[self.morphs[at].clone()].iter().map(|(_, weight)| *weight).collect(),
            morphs: self.morphs[at].clone(),
        })
    }

    pub fn animations(&self, document: &Document, data: &Data) -> Result<Vec<Animation>> {
        let read = |animation: gltf::Animation| {
            let name: Arc<str> = animation.name().map_or_else(|| animation.index().to_string().into(), Arc::from);
            // The crate takes a channel's target to be valid, and does not check.
            let targets =
                document.as_json().animations[animation.index()].channels.iter().map(|channel| &channel.target);
            let channels = animation.channels().zip(targets).filter_map(|(channel, target)| {
                let gltf::json::validation::Checked::Valid(property) = target.path else { return None };
                self.channel(&channel.sampler(), *self.places.get(&target.node.value())?, property, data).transpose()
            });
            let channels: Vec<Channel> = channels
                .collect::<Result<_>>()
                .map_err(|error| error.with_note(format!("in the animation `{name}`")))?;
            let seconds =
                channels.iter().filter_map(|channel| channel.times.last()).fold(0.0, |end, last| last.max(end));
            Ok(Animation { name, seconds: seconds.into(), channels })
        };
        let mut animations: Vec<Animation> = document.animations().map(read).collect::<Result<_>>()?;
        let mut uses: FxHashMap<Arc<str>, usize> = FxHashMap::default();
        for Animation { name, .. } in &mut animations {
            let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            *name = if count > 1 { format!("{name} {count}").into() } else { name.clone() };
        }
        Ok(animations)
    }

    fn channel(
        &self,
        keys: &gltf::animation::Sampler,
        at: usize,
        property: Property,
        data: &Data,
    ) -> Result<Option<Channel>> {
        let (target, stored_width, width) = match property {
            Property::Translation => (Target::Translation(at), 3, 3),
            Property::Rotation => (Target::Rotation(at), 4, 4),
            Property::Scale => (Target::Scale(at), 3, 3),
            Property::MorphTargetWeights => (Target::Morphs(self.morphs[at].start), 1, self.morphs[at].len()),
        };
        let (between, values_per_key) = match keys.interpolation() {
            Interpolation::Step => (Between::Step, 1),
            Interpolation::Linear => (Between::Linear, 1),
            Interpolation::CubicSpline => (Between::Spline, 3),
        };
        let (times, values) = (data.floats(&keys.input(), &[1])?, data.floats(&keys.output(), &[stored_width])?);
        if times.is_empty() || width == 0 {
            return Ok(None);
        }
        if !times.is_sorted() || values.len() != times.len() * values_per_key * width {
            bail!("the keys of `{}` are out of order, or do not match their values", self.skeleton.nodes[at].name);
        }
        Ok(Some(Channel { target, between, times, values, width }))
    }
}
