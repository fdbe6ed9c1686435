//! Checks an OBJ file, with line numbers, and rewrites it in the plain form that tobj reads correctly.

use std::sync::mpsc::SyncSender;

use super::statements::{Text, index, is_finite, words};
use crate::assets::MeshBuilder;
use crate::base::{Loading, Result, bail, fault};

const BATCH: usize = 1 << 18;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Smoothing {
    #[default]
    Unstated,
    Off,
    Group(u64),
}

/// Consecutive faces that are alike. tobj returns one model for each.
#[derive(Clone, Default, PartialEq)]
pub struct Run {
    pub part: Vec<u8>,
    pub material: Vec<u8>,
    pub smoothing: Smoothing,
    pub has_uv: bool,
    pub has_normals: bool,
}

#[derive(Default)]
pub struct Scan {
    cleaned: Vec<u8>,
    pub runs: Vec<Run>,
    pub libraries: Vec<String>,
    current: Run,
    /// Positions, texture coordinates and normals so far.
    counts: [i64; 3],
    triangles: usize,
    /// tobj wants colours on every vertex or on none.
    colored: bool,
    named_by_object: bool,
    /// Since the last face. Comparing names at every face is slow.
    was_renamed: bool,
}

/// Sends the rewritten text to `cleaned`, a batch of lines at a time.
pub fn scan(text: &Text, cleaned: SyncSender<Vec<u8>>) -> Result<Scan> {
    let file = text.file;
    if text.bytes.starts_with(b"version https://git-lfs") {
        return Err(fault!("`{file}` is a Git LFS pointer, not the model itself").with_hint("run `git lfs pull`"));
    }
    let mut scan = Scan::default();
    text.for_each(|keyword, rest| {
        // Counting the gaps is much quicker than finding the words.
        scan.colored |=
            keyword == b"v" && rest.iter().filter(|byte| **byte <= b' ').count() >= 5 && words(rest).nth(5).is_some();
        Ok(())
    })?;
    text.for_each(|keyword, rest| {
        if scan.cleaned.len() >= BATCH {
            cleaned.send(std::mem::replace(&mut scan.cleaned, Vec::with_capacity(BATCH + 256))).ok();
            Loading::reach(0.7 * text.share_before(rest));
        }
        scan.statement(keyword, rest)
    })?;
    cleaned.send(std::mem::take(&mut scan.cleaned)).ok();
    match scan.runs.len() {
        0 if text.bytes.trim_ascii_start().starts_with(b"<") => bail!("`{file}` is a web page, not a model"),
        0 => bail!("the model `{file}` has no faces"),
        _ => Ok(scan),
    }
}

impl Scan {
    fn statement(&mut self, keyword: &[u8], rest: &[u8]) -> Result<()> {
        self.was_renamed |= keyword != b"f";
        match keyword {
            b"v" => {
                let mut given = words(rest);
                let six: [&[u8]; 6] = std::array::from_fn(|_| given.next().unwrap_or_default());
                if !six[..3].iter().all(|word| is_finite(word)) {
                    bail!("a vertex needs three finite numbers");
                }
                let color = if six[5].is_empty() || !six[3..].iter().all(|word| is_finite(word)) {
                    &[&b"1"[..]; 3]
                } else {
                    &six[3..]
                };
                self.write(b"v", six[..3].iter().chain(color).copied().take(if self.colored { 6 } else { 3 }));
                self.counts[0] += 1;
            }
            b"vt" | b"vn" => {
                let kind = if keyword == b"vt" { 1 } else { 2 };
                // Exporters write NaN for faces with no area; such normals are computed afresh.
                let usable = words(rest).map(|word| if is_finite(word) { word } else { b"0" });
                self.write(keyword, usable.chain([&b"0"[..]; 3]).take(kind + 1));
                self.counts[kind] += 1;
            }
            b"f" => return self.face(rest),
            b"o" => (self.current.part, self.named_by_object) = (rest.to_vec(), true),
            // Exporters that name objects use groups for materials, so those do not make parts.
            b"g" if !self.named_by_object => self.current.part = rest.to_vec(),
            b"usemtl" => self.current.material = rest.to_vec(),
            b"mtllib" => self.libraries.push(String::from_utf8_lossy(rest).into()),
            b"s" => {
                let off = matches!(words(rest).next(), None | Some(b"off" | b"0"));
                self.current.smoothing = if off { Smoothing::Off } else { Smoothing::Group(crate::base::digest(rest)) };
            }
            _ => {}
        }
        Ok(())
    }

    fn face(&mut self, rest: &[u8]) -> Result<()> {
        let (mut corners, mut given) = (0, [0; 3]);
        for corner in words(rest) {
            corners += 1;
            for (kind, word) in corner.split(|byte| *byte == b'/').take(3).enumerate() {
                let known = self.counts[kind];
                match index(word) {
                    None if kind > 0 && word.is_empty() => {}
                    Some(index) if index != 0 && (-known..=known).contains(&index) => given[kind] += 1,
                    Some(_) if kind > 0 && known == 0 => {}
                    _ => {
                        let (what, index) = (["vertex", "texture coordinate", "normal"][kind], word.escape_ascii());
                        bail!("this face uses {what} `{index}`, but {known} are defined above it");
                    }
                }
            }
        }
        if corners < 3 {
            return Ok(());
        }
        self.triangles += corners - 2;
        MeshBuilder::allow(self.triangles)?;
        let has = (given[1] == corners, given[2] == corners);
        let may_differ =
            std::mem::take(&mut self.was_renamed) || has != (self.current.has_uv, self.current.has_normals);
        (self.current.has_uv, self.current.has_normals) = has;
        // tobj leaves out the attributes that a corner lacks, and would put the rest out of step.
        let is_even = given[1..].iter().all(|count| [0, corners].contains(count));
        if self.runs.is_empty() || may_differ && self.runs.last() != Some(&self.current) {
            self.runs.push(self.current.clone());
            self.cleaned.extend(b"g run\n");
        }
        if is_even && memchr::memchr(b'#', rest).is_none() && rest.is_ascii() {
            self.write(b"f", [rest].into_iter());
        } else {
            let kept = [true, self.current.has_uv, self.current.has_normals];
            let trimmed = |corner: &[u8]| {
                let indices =
                    corner.split(|byte| *byte == b'/').zip(kept).map(|(index, kept)| if kept { index } else { b"" });
                indices.collect::<Vec<_>>().join(&b'/')
            };
            self.write(b"f", words(rest).map(trimmed).collect::<Vec<_>>().iter().map(Vec::as_slice));
        }
        Ok(())
    }

    fn write<'a>(&mut self, keyword: &[u8], words: impl Iterator<Item = &'a [u8]>) {
        self.cleaned.extend(keyword);
        for word in words {
            self.cleaned.push(b' ');
            self.cleaned.extend(word);
        }
        self.cleaned.push(b'\n');
    }
}
