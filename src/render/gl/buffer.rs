//! Buffers, vertex layouts and draw calls.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Pod;

use super::generate;

/// With the bytes that it has room for.
pub struct Buffer(u32, Cell<usize>);

impl Default for Buffer {
    fn default() -> Self {
        Self(generate(gl::GenBuffers), Cell::new(0))
    }
}

impl Buffer {
    /// For data that never changes.
    pub fn with<T: Pod>(data: &[T]) -> Self {
        let buffer = Self::default();
        // SAFETY: the pointer and size are the slice's.
        unsafe {
            gl::BindBuffer(gl::ARRAY_BUFFER, buffer.0);
            gl::BufferData(gl::ARRAY_BUFFER, size_of_val(data) as isize, data.as_ptr().cast(), gl::STATIC_DRAW);
        }
        buffer
    }

    /// Replaces the contents. Draws that are still under way keep the old ones.
    pub fn stream<T: Pod>(&self, data: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        // SAFETY: the mapping, if the driver has memory for one, is as long as the slice.
        unsafe {
            gl::BindBuffer(gl::ARRAY_BUFFER, self.0);
            // A driver can recycle storage whose size stays the same.
            if bytes.len() >= self.1.get() {
                self.1.set((bytes.len() + 1).next_power_of_two());
                gl::BufferData(gl::ARRAY_BUFFER, self.1.get() as isize, std::ptr::null(), gl::STREAM_DRAW);
            }
            let access = gl::MAP_WRITE_BIT | gl::MAP_INVALIDATE_BUFFER_BIT;
            let mapped = gl::MapBufferRange(gl::ARRAY_BUFFER, 0, bytes.len().max(1) as isize, access);
            if !mapped.is_null() {
                mapped.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                gl::UnmapBuffer(gl::ARRAY_BUFFER);
            }
        }
    }

    /// Makes this the one uniform block that programs read.
    pub fn bind_as_block(&self) {
        // SAFETY: it takes no pointers.
        unsafe { gl::BindBufferBase(gl::UNIFORM_BUFFER, 0, self.0) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: one name is read.
        unsafe { gl::DeleteBuffers(1, &self.0) }
    }
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Floats(i32),
    /// Four bytes, read as 0 to 1.
    Rgba8,
}

#[derive(Clone, Copy)]
pub enum Topology {
    Triangles = gl::TRIANGLES as isize,
    Strip = gl::TRIANGLE_STRIP as isize,
    Lines = gl::LINES as isize,
    Points = gl::POINTS as isize,
}

pub struct VertexArray(u32);

impl Default for VertexArray {
    fn default() -> Self {
        Self(generate(gl::GenVertexArrays))
    }
}

impl VertexArray {
    /// Reads attributes, numbered from `location`, from packed records in `buffer`. With `from_instance` there is
    /// a record for each instance, starting at that one; otherwise one for each vertex.
    pub fn source(&self, buffer: &Buffer, location: u32, layout: &[Attribute], from_instance: Option<usize>) {
        self.source_at(buffer, location.., layout, from_instance);
    }

    pub fn source_at(
        &self,
        buffer: &Buffer,
        locations: impl IntoIterator<Item = u32>,
        layout: &[Attribute],
        from_instance: Option<usize>,
    ) {
        let bytes = |attribute: &Attribute| if let Attribute::Floats(count) = attribute { 4 * count } else { 4 };
        let stride: i32 = layout.iter().map(bytes).sum();
        let mut offset = from_instance.unwrap_or(0) * stride as usize;
        // SAFETY: with a buffer bound, the pointer is an offset and is not followed.
        unsafe {
            gl::BindVertexArray(self.0);
            gl::BindBuffer(gl::ARRAY_BUFFER, buffer.0);
            for (attribute, location) in layout.iter().zip(locations) {
                let (count, kind) =
                    if let Attribute::Floats(count) = attribute { (*count, gl::FLOAT) } else { (4, gl::UNSIGNED_BYTE) };
                gl::EnableVertexAttribArray(location);
                gl::VertexAttribPointer(
                    location,
                    count,
                    kind,
                    u8::from(kind != gl::FLOAT),
                    stride,
                    std::ptr::without_provenance(offset),
                );
                gl::VertexAttribDivisor(location, from_instance.is_some().into());
                offset += bytes(attribute) as usize;
            }
        }
    }

    pub fn use_indices(&self, indices: &Buffer) {
        // SAFETY: these take no pointers.
        unsafe {
            gl::BindVertexArray(self.0);
            gl::BindBuffer(gl::ELEMENT_ARRAY_BUFFER, indices.0);
        }
    }

    /// Draws triangles from 32-bit indices.
    pub fn draw_indexed(&self, indices: Range<usize>, instances: usize) {
        let offset = std::ptr::without_provenance(4 * indices.start);
        // SAFETY: with indices in a buffer, the pointer is an offset and is not followed.
        unsafe {
            gl::BindVertexArray(self.0);
            gl::DrawElementsInstanced(gl::TRIANGLES, indices.len() as i32, gl::UNSIGNED_INT, offset, instances as i32);
        }
    }

    pub fn draw(&self, topology: Topology, vertices: usize, instances: usize) {
        self.draw_range(topology, 0..vertices, instances);
    }

    pub fn draw_range(&self, topology: Topology, vertices: Range<usize>, instances: usize) {
        // SAFETY: these take no pointers.
        unsafe {
            gl::BindVertexArray(self.0);
            gl::DrawArraysInstanced(topology as u32, vertices.start as i32, vertices.len() as i32, instances as i32);
        }
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        // SAFETY: one name is read.
        unsafe { gl::DeleteVertexArrays(1, &self.0) }
    }
}
