//! Models: named pieces of mesh, each with the finish that its file gave it.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec3, Mat4};

use super::blocks::BlockGrid;
use super::shapes::Primitive;
use super::skeleton::{Deform, Skeleton};
use super::{Bounds, Mesh, MeshBuilder, Placement, Texture, identified};
use crate::base::{Amount, Color, Diagnostic, Location, Real, Result, digest, memory};

/// The part of a material that comes with a model. An entity's own properties override it.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Finish {
    pub color: Option<Color>,
    pub specular: Option<Color>,
    pub shininess: Option<Amount>,
    pub emission: Option<Color>,
    pub texture: Option<Texture>,
    /// Scale, then offset.
    pub uv_transform: Option<[Real; 4]>,
    pub normal_map: Option<Texture>,
    /// These multiply `specular` and `emission`.
    pub specular_map: Option<Texture>,
    pub emission_map: Option<Texture>,
    pub alpha: Alpha,
    pub unlit: bool,
    pub two_sided: bool,
}

/// What a finish's alpha is for.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub enum Alpha {
    /// Its texture's pixels decide.
    #[default]
    Unstated,
    Ignored,
    Cutout(Real),
    Blended,
}

#[derive(Clone, Hash)]
pub struct Piece {
    pub part: Arc<str>,
    pub mesh: Arc<Mesh>,
    pub finish: Arc<Finish>,
    /// `mesh` is how it stands at rest.
    pub deform: Option<Arc<Deform>>,
}

impl Piece {
    pub fn plain(mesh: MeshBuilder) -> Self {
        Self { part: "".into(), mesh: mesh.build(), finish: Arc::default(), deform: None }
    }
}

/// One step from a model to another. Kept so that it can be redone when the model's file is saved.
#[derive(Clone)]
pub enum Derivation {
    Only(Arc<str>),
    Without(Arc<str>),
    Transformed(DMat4),
    Placed(Placement),
    Painted(Color),
}

pub struct Geometry {
    pub id: u64,
    pub pieces: Vec<Piece>,
    pub bounds: Bounds,
    pub source: Option<(Location, Vec<Derivation>)>,
    pub blocks: Option<BlockGrid>,
    /// The solid that it approximates, which collides exactly.
    pub primitive: Option<Primitive>,
    /// With the transform that the model has been given since it was loaded.
    pub skeleton: Option<(Arc<Skeleton>, Mat4)>,
}
identified!(Geometry);

impl Geometry {
    pub fn new(pieces: Vec<Piece>) -> Self {
        let bounds = pieces.iter().fold(Bounds::EMPTY, |bounds, piece| bounds.union(piece.mesh.bounds));
        Self { id: digest(&pieces), pieces, bounds, source: None, blocks: None, primitive: None, skeleton: None }
    }

    pub fn loaded_from(self, file: Location, steps: Vec<Derivation>) -> Self {
        Self { id: digest((self.id, &file)), source: Some((file, steps)), ..self }
    }

    pub fn derive(&self, step: &Derivation) -> Self {
        let matrix = match step {
            Derivation::Transformed(matrix) => matrix.as_mat4(),
            Derivation::Placed(placement) => placement.matrix(self).as_mat4(),
            _ => Mat4::IDENTITY,
        };
        let changed = |piece: &Piece| match step {
            Derivation::Only(part) => (piece.part == *part).then(|| piece.clone()),
            Derivation::Without(part) => (piece.part != *part).then(|| piece.clone()),
            Derivation::Transformed(_) | Derivation::Placed(_) => {
                Some(Piece { mesh: MeshBuilder::transformed(&piece.mesh, matrix).build(), ..piece.clone() })
            }
            Derivation::Painted(color) => {
                let finish = Finish { color: Some(*color), ..Finish::clone(&piece.finish) };
                Some(Piece { finish: Arc::new(finish), ..piece.clone() })
            }
        };
        let mut derived = Self::new(self.pieces.iter().filter_map(changed).collect());
        if let Some((skeleton, root)) = &self.skeleton {
            (derived.id, derived.skeleton) = (digest((derived.id, self.id)), Some((skeleton.clone(), matrix * *root)));
        }
        match &self.source {
            Some((file, steps)) => derived.loaded_from(file.clone(), steps.iter().chain([step]).cloned().collect()),
            None => derived,
        }
    }
}

/// Geometry at a size. Cubes of all sizes share one geometry, and so are drawn together.
#[derive(Clone, PartialEq)]
pub struct Model {
    pub geometry: Arc<Geometry>,
    pub size: DVec3,
}

impl Model {
    pub fn bounds(&self) -> Bounds {
        self.geometry.bounds.transformed(DAffine3::from_scale(self.size))
    }

    pub fn triangle_count(&self) -> usize {
        self.geometry.pieces.iter().map(|piece| piece.mesh.indices.len() / 3).sum()
    }

    pub fn area(&self) -> f64 {
        let triangles = self.geometry.pieces.iter().flat_map(|piece| piece.mesh.triangles());
        let corners = triangles.map(|corners| corners.map(|corner| corner.as_dvec3() * self.size));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// The names of the parts, in the file's order.
    pub fn parts(&self) -> Vec<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = self.geometry.pieces.iter().map(|piece| &*piece.part);
        names.filter(|name| !name.is_empty() && seen.insert(*name)).collect()
    }

    pub fn part(&self, name: &str) -> Result<Self> {
        if !self.parts().contains(&name) {
            return Err(Diagnostic::unknown(format!("the model has no part `{name}`"), name, self.parts()));
        }
        Ok(self.derive(&Derivation::Only(name.into())))
    }

    pub fn derive(&self, step: &Derivation) -> Self {
        Self { geometry: Arc::new(self.geometry.derive(step)), size: self.size }
    }

    pub fn transformed(&self, matrix: DMat4) -> Self {
        Self { size: DVec3::ONE, ..self.derive(&Derivation::Transformed(matrix * DMat4::from_scale(self.size))) }
    }

    /// One model with a single mesh for each finish of each part.
    pub fn merged(models: &[Self]) -> Result<Self> {
        MeshBuilder::allow(models.iter().map(Self::triangle_count).sum())?;
        let meshes = models.iter().flat_map(|model| &model.geometry.pieces).map(|piece| &piece.mesh);
        memory::allow(meshes.map(|mesh| size_of_val(&mesh.vertices[..])).sum())?;
        let pieces = models.iter().flat_map(|model| {
            let scale = DMat4::from_scale(model.size).as_mat4();
            let placed = move |piece: &Piece| MeshBuilder::transformed(&piece.mesh, scale);
            model.geometry.pieces.iter().map(move |piece| (piece.part.clone(), piece.finish.clone(), placed(piece)))
        });
        Ok(Geometry::new(join_alike(pieces)).into())
    }
}

impl From<Geometry> for Model {
    fn from(geometry: Geometry) -> Self {
        Self { geometry: Arc::new(geometry), size: DVec3::ONE }
    }
}

impl From<MeshBuilder> for Model {
    fn from(mesh: MeshBuilder) -> Self {
        Geometry::new(vec![Piece::plain(mesh)]).into()
    }
}

/// Joins the meshes that have the same part and finish, in order of first appearance.
pub fn join_alike(meshes: impl IntoIterator<Item = (Arc<str>, Arc<Finish>, MeshBuilder)>) -> Vec<Piece> {
    let mut joined: Vec<(Arc<str>, Arc<Finish>, MeshBuilder)> = Vec::new();
    let mut places = rustc_hash::FxHashMap::default();
    for (part, finish, mesh) in meshes {
        let place = *places.entry(digest((&part, &finish))).or_insert(joined.len());
        match joined.get_mut(place) {
            Some((_, _, earlier)) => earlier.append(mesh),
            None => joined.push((part, finish, mesh)),
        }
    }
    joined.into_iter().map(|(part, finish, mesh)| Piece { part, finish, mesh: mesh.build(), deform: None }).collect()
}
