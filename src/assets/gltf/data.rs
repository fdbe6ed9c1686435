//! A glTF file's buffers, and the numbers in them. The crate's own readers panic on a damaged file.

use base64::Engine;
use gltf::accessor::DataType;
use gltf::buffer::{Source, View};
use gltf::{Accessor, Document};

use crate::assets::{Library, MeshBuilder, Vertex};
use crate::base::{Location, Result, bail, digest, fault, memory};

pub struct Data<'a> {
    pub file: &'a Location,
    buffers: Vec<Vec<u8>>,
}

pub enum Linked {
    Inline(Vec<u8>),
    File(Location),
}

pub fn follow(uri: &str, model: &Location) -> Result<Linked> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let bytes = base64::prelude::BASE64_STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
        return bytes.map(Linked::Inline).map_err(|error| fault!("its embedded data is damaged: {error}"));
    }
    Ok(Linked::File(model.find_named(model, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy())))
}

fn number(kind: DataType, is_normalised: bool, bytes: &[u8]) -> f64 {
    let mut word = [0; 4];
    word[..kind.size()].copy_from_slice(&bytes[..kind.size()]);
    let bits = u32::from_le_bytes(word);
    let (value, most) = match kind {
        DataType::F32 => return f32::from_bits(bits).into(),
        DataType::I8 => (f64::from(bits as i8), 127.0),
        DataType::I16 => (f64::from(bits as i16), 32_767.0),
        DataType::U8 => (bits.into(), 255.0),
        DataType::U16 => (bits.into(), 65_535.0),
        DataType::U32 => (bits.into(), u32::MAX.into()),
    };
    if is_normalised { (value / most).max(-1.0) } else { value }
}

impl<'a> Data<'a> {
    pub fn read(document: &Document, mut blob: Option<Vec<u8>>, file: &'a Location, library: &Library) -> Result<Self> {
        let buffers = document.buffers().map(|buffer| match buffer.source() {
            Source::Bin => Ok(blob.take().unwrap_or_default()),
            Source::Uri(uri) => match follow(uri, file)? {
                Linked::Inline(bytes) => Ok(bytes),
                Linked::File(linked) => library.read(&linked, Some(file)),
            },
        });
        Ok(Self { file, buffers: buffers.collect::<Result<_>>()? })
    }

    pub fn digest(&self) -> u64 {
        digest(&self.buffers)
    }

    pub fn view(&self, view: &View) -> Result<&[u8]> {
        let bytes = self.buffers[view.buffer().index()].get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| fault!("buffer view {} reaches past the end of its buffer", view.index()))
    }

    /// `count` records of `size` bytes each.
    fn records(
        &self,
        view: &View,
        offset: usize,
        size: usize,
        count: usize,
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>> {
        let (bytes, stride) =
            (self.view(view)?.get(offset..).unwrap_or_default(), view.stride().unwrap_or(size).max(size));
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(size) > bytes.len() {
            bail!("buffer view {} is too short for the {count} values that it should hold", view.index());
        }
        Ok(bytes.chunks(stride).take(count).map(move |record| &record[..size]))
    }

    /// All of an accessor's numbers, which must come in one of these `widths`.
    pub fn numbers<T: Copy>(&self, accessor: &Accessor, widths: &[usize], convert: fn(f64) -> T) -> Result<Vec<T>> {
        let (index, kind, count, width) =
            (accessor.index(), accessor.data_type(), accessor.count(), accessor.dimensions().multiplicity());
        if !widths.contains(&width) {
            bail!("accessor {index} has {width} numbers to a value, where {} are needed", widths[0]);
        }
        if count > 3 * MeshBuilder::MOST_TRIANGLES {
            bail!("accessor {index} has {count} values, and the limit is {}", 3 * MeshBuilder::MOST_TRIANGLES);
        }
        // Zeros need no bytes, but are only of use beside as many values that do.
        if count > self.buffers.iter().map(Vec::len).sum() {
            bail!("accessor {index} claims {count} values, which is more than the file has bytes");
        }
        memory::allow(count * width * size_of::<Vertex>() / 3)?;
        let decode = |view: &View, offset, count| {
            let mut numbers = Vec::new();
            for bytes in
                self.records(view, offset, accessor.size(), count)?.flat_map(|record| record.chunks(kind.size()))
            {
                match number(kind, accessor.normalized(), bytes) {
                    number if number.is_finite() => numbers.push(convert(number)),
                    number => bail!("accessor {index} holds {number}, which is not a number that can be used"),
                }
            }
            Ok(numbers)
        };
        let zeros = || Ok(vec![convert(0.0); count * width]);
        let mut numbers = accessor.view().map_or_else(zeros, |view| decode(&view, accessor.offset(), count))?;
        if let Some(sparse) = accessor.sparse() {
            let (places, values) = (sparse.indices(), sparse.values());
            let values = decode(&values.view(), values.offset(), sparse.count())?;
            let places = self.records(&places.view(), places.offset(), places.index_type().size(), sparse.count())?;
            for (place, value) in places.zip(values.chunks(width)) {
                let place = place.iter().rfold(0, |high, byte| high << 8 | usize::from(*byte));
                let slot = numbers.get_mut(place * width..(place + 1) * width);
                slot.ok_or_else(|| fault!("accessor {index} has no value {place} to replace"))?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    pub fn floats(&self, accessor: &Accessor, widths: &[usize]) -> Result<Vec<f32>> {
        self.numbers(accessor, widths, |number| number as f32)
    }
}
