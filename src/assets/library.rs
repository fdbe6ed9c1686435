//! One version of a game's files, each loaded at most once.
//!
//! A library never changes its answer for a file, failures included, so a replayed step sees what
//! the first run saw. A save makes a new library that shares whatever did not change.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::font::Face;
use super::{Clip, Derivation, Font, Geometry, Image, Picture, Placement, Shader, Texture, gltf, obj};
use crate::base::{
    Diagnostic, Files, Fingerprint, Loading, Location, Result, Root, Source, clock, decode_text, fault, memory,
};

const MOST_WARNINGS: usize = 100;

type Inputs = Vec<(PathBuf, Fingerprint)>;

#[derive(Clone)]
struct Entry {
    value: Result<Arc<dyn Any + Send + Sync>>,
    /// The files that it was made from.
    inputs: Inputs,
}

pub struct Library {
    pub files: Rc<Files>,
    entries: RefCell<FxHashMap<(TypeId, Location), Entry>>,
    /// By the digests of the model and of its placement.
    placed: RefCell<FxHashMap<(u64, u64), Arc<Geometry>>>,
    /// The inputs so far of each load in progress.
    loading: RefCell<Vec<Inputs>>,
    warnings: RefCell<Vec<Diagnostic>>,
    /// Texts that stand in for files. A refreshed library has none.
    drafts: FxHashMap<Location, Arc<Source>>,
}

impl Library {
    fn new(files: Rc<Files>) -> Self {
        Self {
            files,
            entries: RefCell::default(),
            placed: RefCell::default(),
            loading: RefCell::default(),
            warnings: RefCell::default(),
            drafts: FxHashMap::default(),
        }
    }

    pub fn of(root: Root) -> Self {
        Self::new(Rc::new(Files::new(root)))
    }

    /// For work that reads no game.
    pub fn empty() -> Self {
        Self::of(Root::plain(Location::Builtin("main.rhai".into())))
    }

    /// The library for the files as they were last seen.
    pub fn refreshed(&self) -> Self {
        let mut entries = self.entries.borrow().clone();
        entries.retain(|_, entry| entry.inputs.iter().all(|(path, then)| self.files.last_seen(path) == *then));
        Self { entries: RefCell::new(entries), placed: self.placed.clone(), ..Self::new(self.files.clone()) }
    }

    pub fn with_drafts(mut self, drafts: impl IntoIterator<Item = (Location, String)>) -> Self {
        self.drafts.extend(
            drafts.into_iter().map(|(file, text)| (file.clone(), Arc::new(Source { name: file.to_string(), text }))),
        );
        self
    }

    pub fn warn(&self, problem: Diagnostic) {
        let (mut warnings, warning) = (self.warnings.borrow_mut(), problem.into_warning());
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.take()
    }

    pub(super) fn read(&self, file: &Location, named_by: Option<&Location>) -> Result<Vec<u8>> {
        let (bytes, fingerprint) = self.files.read(file, named_by);
        if let (Location::Disk(path), Some(inputs)) = (file, self.loading.borrow_mut().last_mut()) {
            inputs.push((path.clone(), fingerprint));
        }
        memory::allow(bytes.as_ref().map_or(0, |bytes| bytes.len()))?;
        Ok(bytes?.into_owned())
    }

    fn cached<T: Any + Send + Sync>(&self, file: &Location, load: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let key = (TypeId::of::<T>(), file.clone());
        if !self.entries.borrow().contains_key(&key) {
            self.loading.borrow_mut().push(Vec::new());
            let _shown = Loading::begin(file);
            let value = clock::uncounted(|| memory::excused(load)).map(|value| Arc::new(value) as _);
            let inputs = self.loading.borrow_mut().pop().unwrap_or_default();
            self.entries.borrow_mut().insert(key.clone(), Entry { value, inputs });
        }
        let entry = &self.entries.borrow()[&key];
        if let Some(outer) = self.loading.borrow_mut().last_mut() {
            outer.extend_from_slice(&entry.inputs);
        }
        Ok(entry.value.clone()?.downcast().expect("entries are keyed by their type"))
    }

    pub fn text(&self, file: &Location) -> Result<Arc<Source>> {
        if let Some(draft) = self.drafts.get(file) {
            return Ok(draft.clone());
        }
        self.cached(file, || Ok(Source { name: file.to_string(), text: decode_text(&self.read(file, None)?) }))
    }

    pub fn image(&self, file: &Location, named_by: Option<&Location>) -> Result<Arc<Image>> {
        self.cached(file, || Image::decode(&self.read(file, named_by)?, file))
    }

    pub fn geometry(&self, file: &Location) -> Result<Arc<Geometry>> {
        self.cached(file, || {
            let bytes = self.read(file, None)?;
            let load = match &*file.path().extension().unwrap_or_default().to_string_lossy().to_lowercase() {
                "obj" => obj::load,
                "gltf" | "glb" => gltf::load,
                _ => {
                    return Err(fault!("`{file}` is not an OBJ, glTF or GLB model")
                        .with_hint("Blender can open most formats, and export GLB"));
                }
            };
            Ok(load(&bytes, file, self)?.loaded_from(file.clone(), Vec::new()))
        })
    }

    pub fn placed_geometry(&self, file: &Location, placement: Placement) -> Result<Arc<Geometry>> {
        let loaded = self.geometry(file)?;
        if placement == Placement::AS_IT_IS {
            return Ok(loaded);
        }
        let (mut placed, key) = (self.placed.borrow_mut(), (loaded.id, placement.digest()));
        placed.retain(|known, geometry| *known == key || Arc::strong_count(geometry) > 1);
        Ok(placed.entry(key).or_insert_with(|| Arc::new(loaded.derive(&Derivation::Placed(placement)))).clone())
    }

    pub fn font(&self, files: &[Location]) -> Result<Font> {
        let faces = files.iter().map(|file| self.cached(file, || Face::decode(self.read(file, None)?, file)));
        Ok(Font::new(faces.collect::<Result<_>>()?))
    }

    pub fn clip(&self, file: &Location) -> Result<Arc<Clip>> {
        self.cached(file, || Clip::decode(self.read(file, None)?, file))
    }

    pub fn snippet(&self, file: &Location) -> Result<Arc<Shader>> {
        self.cached(file, || Shader::snippet(self.text(file)?, vec![file.clone()]))
    }

    pub fn program(&self, vertex: &Location, fragment: &Location) -> Result<Arc<Shader>> {
        Ok(Arc::new(Shader::program(self.text(vertex)?, self.text(fragment)?, vec![vertex.clone(), fragment.clone()])))
    }

    /// `geometry` as this library has it. The other `current_` methods do the same for their kinds.
    pub fn current_geometry(&self, geometry: &Arc<Geometry>) -> Arc<Geometry> {
        let Some((file, steps)) = &geometry.source else { return geometry.clone() };
        let derived = |loaded| steps.iter().fold(loaded, |so_far: Arc<Geometry>, step| Arc::new(so_far.derive(step)));
        self.or_keep(self.geometry(file).map(derived), geometry)
    }

    pub fn current_texture(&self, texture: &Texture) -> Texture {
        let current = |image: &Arc<Image>| image.file.as_ref().map_or(Ok(image.clone()), |file| self.image(file, None));
        let cube = |faces: &[Arc<Image>]| Ok(Texture::cube(faces.iter().map(current).collect::<Result<_>>()?)?.picture);
        let picture = match &texture.picture {
            Picture::Flat(image) => current(image).map(Picture::Flat),
            Picture::Cube(faces) => cube(&faces[..]),
            Picture::Target(..) => Ok(texture.picture.clone()),
        };
        Texture { picture: self.or_keep(picture, &texture.picture), ..*texture }
    }

    pub fn current_clip(&self, clip: &Arc<Clip>) -> Arc<Clip> {
        clip.file.as_ref().map_or_else(|| clip.clone(), |file| self.or_keep(self.clip(file), clip))
    }

    pub fn current_font(&self, font: &Font) -> Font {
        self.or_keep(self.font(&font.faces.iter().map(|face| face.file.clone()).collect::<Vec<_>>()), font)
    }

    pub fn current_shader(&self, shader: &Arc<Shader>) -> Arc<Shader> {
        match &shader.files[..] {
            [file] => self.or_keep(self.snippet(file), shader),
            [vertex, fragment] => self.or_keep(self.program(vertex, fragment), shader),
            _ => shader.clone(),
        }
    }

    /// Only a warning, since the script may no longer name the file. If it does, its set-up fails.
    fn or_keep<T: Clone>(&self, current: Result<T>, old: &T) -> T {
        current.unwrap_or_else(|error| {
            self.warn(error.with_note("the game keeps the version that it had"));
            old.clone()
        })
    }
}
