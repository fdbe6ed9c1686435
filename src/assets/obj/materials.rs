//! MTL libraries. Whatever is missing becomes one warning and a visible stand-in.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::statements::{Text, finite, words};
use crate::assets::{Finish, Image, Library, Picture, Texture, Wrap, patterns};
use crate::base::{Amount, Color, Location, Real, Result, bail, fault};

pub struct Finishes<'a> {
    model: &'a Location,
    library: &'a Library,
    by_name: FxHashMap<Vec<u8>, Arc<Finish>>,
    /// A library could not be read, which explains any unknown name.
    incomplete: bool,
}

impl<'a> Finishes<'a> {
    pub fn read(libraries: &[String], model: &'a Location, library: &'a Library) -> Self {
        let mut finishes = Self { model, library, by_name: FxHashMap::default(), incomplete: false };
        for line in libraries {
            // The line is one name with spaces in it, or several names.
            let whole = model.find_named(model, line);
            let split: Vec<Location> = line.split_whitespace().map(|name| model.find_named(model, name)).collect();
            for file in if !whole.exists() && split.iter().any(Location::exists) { split } else { vec![whole] } {
                if let Err(error) = finishes.read_library(&file) {
                    library.warn(error.with_note(format!("`{model}` keeps its materials there")));
                    finishes.incomplete = true;
                }
            }
        }
        finishes
    }

    pub fn get(&mut self, name: &[u8]) -> Arc<Finish> {
        let unknown = || {
            // Exporters write these names to mean "no material".
            if matches!(name, b"" | b"None" | b"(null)" | b"default") {
                return Arc::default();
            }
            if !self.incomplete {
                let name = String::from_utf8_lossy(name);
                self.library.warn(fault!("`{}` uses the material `{name}`, which is not defined", self.model));
            }
            Arc::new(Finish { color: Some(Color::rgb(1.0, 0.4, 1.0)), ..Finish::default() })
        };
        self.by_name.entry(name.to_vec()).or_insert_with(unknown).clone()
    }

    fn read_library(&mut self, file: &Location) -> Result<()> {
        let bytes = self.library.read(file, Some(self.model))?;
        let mut read: Vec<(Vec<u8>, Finish, f64, Option<Texture>)> = Vec::new();
        Text::new(&bytes, file).for_each(|keyword, rest| {
            if keyword == b"newmtl" {
                read.push((rest.to_vec(), Finish::default(), 1.0, None));
            }
            let Some((_, finish, opacity, mask)) = read.last_mut() else { return Ok(()) };
            let first = words(rest).next().and_then(finite).map(f64::from);
            // All of a material's maps move together: as the diffuse one says or, without that, the first.
            let mut map = || {
                let (texture, transform) = self.map(file, rest);
                finish.uv_transform = finish.uv_transform.or(transform);
                texture
            };
            match &keyword.to_ascii_lowercase()[..] {
                b"kd" => finish.color = Some(color(rest)?),
                b"ks" => finish.specular = Some(color(rest)?),
                b"ke" => finish.emission = Some(color(rest)?),
                b"ns" => finish.shininess = first.map(|power| Amount(power.max(0.0))),
                b"d" => *opacity = first.unwrap_or(1.0),
                // Some exporters write opacity under this name, and nobody means "invisible".
                b"tr" => *opacity = first.filter(|clear| *clear < 1.0).map_or(*opacity, |clear| 1.0 - clear),
                b"map_kd" => (finish.texture, finish.uv_transform) = self.map(file, rest),
                b"map_ks" => finish.specular_map = map(),
                b"map_ke" => finish.emission_map = map(),
                b"map_d" => *mask = map(),
                b"norm" | b"map_kn" => finish.normal_map = map().filter(is_real),
                b"bump" | b"map_bump" => {
                    let strength =
                        words(rest).skip_while(|word| *word != b"-bm").nth(1).and_then(finite).unwrap_or(1.0);
                    let bumps = map().filter(is_real);
                    finish.normal_map = bumps.map(|bumps| bumps.redrawn(|image| image.bumps_as_normals(strength)));
                }
                _ => {}
            }
            Ok(())
        })?;
        for (name, mut finish, opacity, mask) in read {
            if let Some(mask) = mask.filter(is_real).and_then(|mask| mask.image().ok().cloned()) {
                let white = || Image::painted(glam::UVec2::ONE, |_, _| Color::WHITE).into();
                finish.texture = Some(finish.texture.unwrap_or_else(white).redrawn(|image| image.masked(&mask)));
            }
            for (color, map) in
                [(&mut finish.specular, &finish.specular_map), (&mut finish.emission, &finish.emission_map)]
            {
                if map.is_some() && color.is_none_or(|color| color == Color::BLACK) {
                    *color = Some(Color::WHITE);
                }
            }
            // Exporters write 0 for "rough", where the textbook's highlight would cover everything.
            if finish.shininess.take_if(|power| **power < 1.0).is_some() {
                finish.specular = Some(Color::BLACK);
            }
            // A black colour under a texture is an exporter's way of leaving the colour out.
            let color = finish.color.filter(|color| finish.texture.is_none() || *color != Color::BLACK);
            finish.color = Some(color.unwrap_or(Color::WHITE).with_alpha(opacity.clamp(0.0, 1.0)));
            self.by_name.entry(name).or_insert(Arc::new(finish));
        }
        Ok(())
    }

    /// Reads `-option values... file name`.
    fn map(&self, from: &Location, rest: &[u8]) -> (Option<Texture>, Option<[Real; 4]>) {
        let (mut transform, mut wrap) = ([1.0, 1.0, 0.0, 0.0], Wrap::Repeat);
        let mut words = words(rest).peekable();
        while let Some(option) = words.next_if(|word| word.starts_with(b"-")) {
            let mut values: Vec<&[u8]> = words.next().into_iter().collect();
            values.extend(std::iter::from_fn(|| words.next_if(|word| finite(word).is_some())));
            let numbers = values.iter().filter_map(|word| finite(word));
            match option {
                b"-s" => transform[..2].iter_mut().zip(numbers).for_each(|(slot, value)| *slot = value),
                b"-o" => transform[2..].iter_mut().zip(numbers).for_each(|(slot, value)| *slot = value),
                b"-clamp" if values == [b"on"] => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        // The name runs to the end of the line, with whatever spaces it has.
        let Some(first) = words.next() else { return (None, None) };
        let name = String::from_utf8_lossy(&rest[first.as_ptr().addr() - rest.as_ptr().addr()..]);
        let texture = match self.library.image(&self.model.find_named(from, &name), Some(self.model)) {
            Ok(image) => Texture { wrap, ..Texture::new(Picture::Flat(image)) },
            Err(error) => {
                self.library.warn(error.with_note(format!("`{from}` names it as a texture")));
                patterns::stand_in()
            }
        };
        (Some(texture), Some(transform.map(|value| Real(value.into()))))
    }
}

/// The stand-in for a missing file is for showing, and means nothing as bumps or holes.
fn is_real(texture: &Texture) -> bool {
    texture.image().is_ok_and(|image| image.file.is_some())
}

fn color(rest: &[u8]) -> Result<Color> {
    let numbers: Option<Vec<f64>> = words(rest).map(|word| finite(word).map(f64::from)).collect();
    match numbers.as_deref() {
        Some(&[level]) => Ok(Color::gray(level)),
        Some(&[r, g, b, ..]) => Ok(Color::rgb(r, g, b)),
        _ => bail!("a colour needs one number or three"),
    }
}
