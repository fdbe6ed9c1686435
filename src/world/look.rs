//! What an entity looks like. Entities with equal looks share one, and are drawn in one batch.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DMat4, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::material::{Material, Preset};
use super::merge::properties;
use super::{Entity, Kind, Origin, World};
use crate::assets::{Derivation, Geometry, Library, Model};
use crate::base::{Color, Result, fault};

#[derive(Clone, Default, PartialEq, Hash)]
pub struct Look {
    pub geometry: Option<Arc<Geometry>>,
    pub material: Material,
}

// No NaN gets past the checked number types.
impl Eq for Look {}

properties!(
    /// What can differ between the entities of one batch.
    Paint { color: Color = Color::WHITE, size: DVec3 = DVec3::ONE }
);

/// Every look in use. Snapshots share it, since no script can tell.
#[derive(Clone, Default)]
pub(super) struct Looks(Rc<RefCell<FxHashSet<Arc<Look>>>>);

impl Looks {
    pub fn share(&self, look: Look) -> Arc<Look> {
        let mut known = self.0.borrow_mut();
        if let Some(shared) = known.get(&look) {
            return shared.clone();
        }
        // A look can hold a large texture, so a small table is swept often.
        if known.len() < 256 && known.len() % 16 == 15 || known.len() == known.capacity() {
            known.retain(|look| Arc::strong_count(look) > 1);
            let kept = known.len();
            known.reserve(kept);
        }
        let look = Arc::new(look);
        known.insert(look.clone());
        look
    }
}

impl Look {
    fn as_in(&self, library: &Library) -> Self {
        let mut look = self.clone();
        let Material { texture, normal_map, reflection, shader, uniforms, .. } = &mut look.material;
        for texture in [texture, normal_map, reflection].into_iter().flatten().chain(uniforms.textures_mut()) {
            *texture = library.current_texture(texture);
        }
        *shader = shader.as_ref().map(|shader| library.current_shader(shader));
        look.geometry = self.geometry.as_ref().map(|geometry| library.current_geometry(geometry));
        look
    }

    /// The meshes and the texture that a script made for this look, as (digest, bytes).
    fn made_assets(&self) -> impl Iterator<Item = (u64, usize)> {
        let pieces = self.geometry.iter().filter(|geometry| geometry.source.is_none()).flat_map(|made| &made.pieces);
        let meshes = pieces.map(|piece| (piece.mesh.id, 2 * size_of_val(&piece.mesh.vertices[..])));
        let images = self.material.texture.iter().filter_map(|texture| texture.image().ok());
        meshes.chain(images.filter(|image| image.file.is_none()).map(|image| (image.id, image.pixels.len())))
    }
}

impl World {
    pub fn color(&self, entity: Entity) -> Result<Color> {
        Ok(self.paints.get(self.slot(entity)?).color)
    }

    pub fn set_color(&mut self, entity: Entity, color: Color) -> Result<()> {
        let slot = self.slot(entity)?;
        if self.paints.get(slot).color != color {
            self.paints.get_mut(slot).color = color;
            self.layout.drawn.get_mut(slot).color = color.linear().to_array();
        }
        Ok(())
    }

    pub fn look(&self, entity: Entity) -> Result<Arc<Look>> {
        Ok(self.looks.get(self.slot(entity)?).clone().unwrap_or_default())
    }

    pub fn change_look(&mut self, entity: Entity, change: impl FnOnce(&mut Look) -> Result<()>) -> Result<()> {
        let slot = self.slot(entity)?;
        let mut look = self.looks.get(slot).as_deref().cloned().unwrap_or_default();
        change(&mut look)?;
        self.looks.set(slot, Some(self.known_looks.share(look)));
        Ok(())
    }

    pub fn apply_preset(&mut self, entity: Entity, preset: Preset) -> Result<()> {
        let (color, specular, shininess) = preset.values();
        color.map_or(Ok(()), |color| self.set_color(entity, color))?;
        self.change_look(entity, |Look { material, .. }| {
            (material.preset, material.specular, material.shininess) = (Some(preset), Some(specular), Some(shininess));
            Ok(())
        })
    }

    pub fn model(&self, entity: Entity) -> Result<Option<Model>> {
        let slot = self.slot(entity)?;
        let geometry = self.looks.get(slot).as_ref().and_then(|look| look.geometry.clone());
        Ok(geometry.map(|geometry| Model { geometry, size: self.paints.get(slot).size }))
    }

    pub fn required_model(&self, entity: Entity) -> Result<Model> {
        self.model(entity)?.ok_or_else(|| fault!("this entity has no shape"))
    }

    pub fn set_model(&mut self, entity: Entity, model: Option<Model>) -> Result<()> {
        let slot = self.slot(entity)?;
        let size = model.as_ref().map_or(DVec3::ONE, |model| model.size);
        self.paints.set(slot, Paint { size, ..*self.paints.get(slot) });
        self.moved.insert(slot);
        self.change_look(entity, |look| {
            look.geometry = model.map(|model| model.geometry);
            Ok(())
        })
    }

    /// A part of the entity's model as a child that turns about its own centre. It is split off on first use.
    pub fn part(&mut self, owner: Entity, name: &str, origin: Origin) -> Result<Entity> {
        let is_it = |child: &Entity| {
            let node = self.nodes.get(child.index());
            node.kind == Kind::Part && node.traits.name.as_deref() == Some(name)
        };
        if let Some(part) = self.children.get(&owner).find(is_it) {
            return Ok(part);
        }
        let whole = self.required_model(owner)?;
        let piece = whole.part(name)?;
        let center = piece.bounds().center();
        // The part must last as long as its owner, which no longer draws it.
        let part = self.spawn(Kind::Part, Origin { maker: self.node(owner)?.origin.maker, ..origin })?;
        self.looks.set(part.index(), self.looks.get(owner.index()).clone());
        self.set_color(part, self.color(owner)?)?;
        self.set_model(part, Some(piece.transformed(DMat4::from_translation(-center))))?;
        self.set_pos(part, center)?;
        self.change_traits(part, |traits| (traits.name, traits.parent) = (Some(name.into()), Some(owner)))?;
        self.set_model(owner, Some(whole.derive(&Derivation::Without(name.into()))))?;
        Ok(part)
    }

    /// Swaps every asset that came from a file for the version in `library`.
    pub fn adopt_assets(&mut self, library: &Library) {
        let mut swapped: FxHashMap<*const Look, Arc<Look>> = FxHashMap::default();
        let looks = self.looks.clone();
        for (number, chunk) in looks.chunks() {
            for (look, slot) in chunk.iter().zip(number * super::CHUNK..) {
                let Some(look) = look else { continue };
                let current = match swapped.get(&Arc::as_ptr(look)) {
                    Some(current) => current.clone(),
                    None => self.known_looks.share(look.as_in(library)),
                };
                swapped.insert(Arc::as_ptr(look), current.clone());
                if !Arc::ptr_eq(look, &current) {
                    *self.looks.get_mut(slot) = Some(current);
                    self.moved.insert(slot);
                }
            }
        }
        for clip in Arc::make_mut(&mut self.sounds).values_mut().filter_map(|sound| sound.clip.as_mut()) {
            *clip = library.current_clip(clip);
        }
        let recipes = Arc::make_mut(&mut self.emitters).values_mut().map(|emitter| Arc::make_mut(&mut emitter.recipe));
        let sky = Arc::make_mut(&mut self.settings).sky.texture.as_mut();
        for texture in recipes.filter_map(|recipe| recipe.texture.as_mut()).chain(sky) {
            *texture = library.current_texture(texture);
        }
    }

    pub(super) fn made_asset_bytes_beyond(&self, other: &Self) -> usize {
        let made = |world: &Self, against: &Self| -> FxHashMap<u64, usize> {
            let looks = world.looks.chunks_not_in(&against.looks).flat_map(|(_, chunk)| chunk.iter().flatten());
            let mut seen = FxHashSet::default();
            looks.filter(|look| seen.insert(Arc::as_ptr(look))).flat_map(|look| look.made_assets()).collect()
        };
        let theirs = made(other, self);
        made(self, other).iter().filter(|(id, _)| !theirs.contains_key(id)).map(|(_, bytes)| bytes).sum()
    }
}
