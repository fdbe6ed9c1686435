//! Meshes made by sweeping an outline: around an axis, along a line or along a path.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2};

use super::around_y;
use crate::assets::{MeshBuilder, Vertex, triangulate};
use crate::base::{Result, bail};

/// Spins a profile of (radius, height) points about Y.
pub fn lathe(profile: &[Vec2], segments: usize) -> MeshBuilder {
    let mut points = profile.to_vec();
    points.dedup();
    // Closed through the axis, a profile listed from the top down is clockwise, and would face inwards.
    let axis = [points[points.len() - 1], points[0]].map(|end| end.with_x(0.0));
    if signed_area(&[&points[..], &axis].concat()) < 0.0 {
        points.reverse();
    }
    let mut mesh = MeshBuilder::default();
    revolve(&mut mesh, &with_normals(&points), segments);
    mesh
}

/// Spins (point, normal) pairs about Y.
pub(super) fn revolve(mesh: &mut MeshBuilder, profile: &[(Vec2, Vec2)], segments: usize) {
    let along = shares_of_length(profile.iter().map(|(point, _)| point.extend(0.0)));
    mesh.sheet(segments, profile.len().saturating_sub(1), |column, row| {
        let (turns, (point, normal)) = (column as f32 / segments as f32, profile[row]);
        let spun = |flat: Vec2| around_y(turns) * flat.x + Vec3::Y * flat.y;
        Vertex { pos: spun(point), normal: spun(normal), uv: vec2(turns, along[row]) }
    });
}

/// Thickens an outline in the XY plane to `depth` along Z. With no depth it is one face, towards +Z.
pub fn extrusion(outline: &[Vec2], depth: f32) -> Result<MeshBuilder> {
    let mut points = outline.to_vec();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    if signed_area(&points) < 0.0 {
        points.reverse();
    }
    let low = points.iter().fold(Vec2::INFINITY, |low, point| low.min(*point));
    let size = points.iter().fold(Vec2::splat(1e-9), |size, point| size.max(*point - low));
    let (mut mesh, triangles, area) = (MeshBuilder::default(), triangulate(&points), signed_area(&points));
    let covered: f32 = triangles.iter().map(|triangle| signed_area(&triangle.map(|i| points[i as usize]))).sum();
    if !area.is_finite() || area <= 0.0 || (covered - area).abs() > 1e-3 * area {
        bail!("an outline must enclose an area, and must not cross itself");
    }
    for triangle in triangles {
        let corners = |z: f32| triangle.map(|i| (points[i as usize].extend(z), (points[i as usize] - low) / size));
        mesh.face(Vec3::Z, corners(depth / 2.0));
        if depth > 0.0 {
            mesh.face(Vec3::NEG_Z, corners(-depth / 2.0).into_iter().rev());
        }
    }
    if depth > 0.0 {
        points.push(points[0]);
        let rim = with_normals(&points);
        let along = shares_of_length(rim.iter().map(|(point, _)| point.extend(0.0)));
        mesh.sheet(rim.len() - 1, 1, |column, row| Vertex {
            pos: rim[column].0.extend((row as f32 - 0.5) * depth),
            normal: rim[column].1.extend(0.0),
            uv: vec2(along[column], row as f32),
        });
    }
    Ok(mesh)
}

/// An extrusion of (x, z) points along Y.
pub fn slab(outline: &[Vec2], height: f32) -> Result<MeshBuilder> {
    let mut mesh = extrusion(&outline.iter().map(|point| vec2(point.x, -point.y)).collect::<Vec<_>>(), height)?;
    let laid = |upright: Vec3| Vec3::new(upright.x, upright.z, -upright.y);
    mesh.vertices.iter_mut().for_each(|vertex| (vertex.pos, vertex.normal) = (laid(vertex.pos), laid(vertex.normal)));
    Ok(mesh)
}

/// A round pipe along `path`, closed at both ends.
pub fn tube(path: &[Vec3], radius: f32, sides: usize) -> MeshBuilder {
    let mut path = path.to_vec();
    path.dedup();
    let heading = |segment: usize| (path[segment + 1] - path[segment]).normalize_or(Vec3::Y);
    // Each ring is a point, a turn and a tilt. Carrying the turn from one to the next keeps the pipe from twisting.
    let (mut rings, mut turn) = (Vec::<(Vec3, Quat, Vec3)>::new(), Quat::IDENTITY);
    for (i, &point) in path.iter().enumerate() {
        let (before, after) = (heading(i.saturating_sub(1)), heading(i.min(path.len() - 2)));
        let middle = (before + after).normalize_or(after);
        // A sharp corner gets a ring for each leg, both in the mitre's plane.
        for axis in if before.dot(after) < MeshBuilder::CREASE.cos() { vec![before, after] } else { vec![middle] } {
            turn = (Quat::from_rotation_arc((turn * Vec3::Y).normalize(), axis) * turn).normalize();
            rings.push((point, turn, middle));
        }
    }
    let along = shares_of_length(rings.iter().map(|(point, ..)| *point));
    let vertex = |side: usize, ring: usize| {
        let ((point, turn, tilt), turns) = (rings[ring], side as f32 / sides as f32);
        let (normal, axis) = (turn * around_y(turns), turn * Vec3::Y);
        let pos = point + (normal - axis * normal.dot(tilt) / axis.dot(tilt).max(0.25)) * radius;
        Vertex { pos, normal, uv: vec2(turns, along[ring]) }
    };
    let mut mesh = MeshBuilder::default();
    let legs: Vec<usize> = (0..rings.len()).collect();
    for leg in legs.chunk_by(|a, b| rings[*a].0 != rings[*b].0) {
        mesh.sheet(sides, leg.len() - 1, |side, row| vertex(side, leg[row]));
    }
    let lid = |ring| {
        (0..sides)
            .map(move |side| (vertex(side, ring).pos, Vec2::from_angle(side as f32 / sides as f32 * TAU) / 2.0 + 0.5))
    };
    mesh.face(-rings[0].2, lid(0).rev());
    mesh.face(rings[rings.len() - 1].2, lid(rings.len() - 1));
    mesh
}

/// Pairs each point with the normal on its right, and doubles the points at sharp corners.
fn with_normals(points: &[Vec2]) -> Vec<(Vec2, Vec2)> {
    let normal = |edge: usize| Some(-(*points.get(edge + 1)? - points[edge]).normalize_or(Vec2::Y).perp());
    let mut result = Vec::new();
    for (i, &point) in points.iter().enumerate() {
        match (i.checked_sub(1).and_then(normal), normal(i)) {
            (Some(a), Some(b)) if a.dot(b) < MeshBuilder::CREASE.cos() => result.extend([(point, a), (point, b)]),
            (a, b) => result.push((point, (a.unwrap_or_default() + b.unwrap_or_default()).normalize_or(Vec2::X))),
        }
    }
    result
}

/// How far along a line each of its points is, from 0 to 1.
fn shares_of_length(points: impl Iterator<Item = Vec3>) -> Vec<f32> {
    let walk = |(total, previous): &mut (f32, Option<Vec3>), point: Vec3| {
        *total += previous.replace(point).map_or(0.0, |previous| previous.distance(point));
        Some(*total)
    };
    let lengths: Vec<f32> = points.scan((0.0, None), walk).collect();
    lengths.iter().map(|length| length / lengths[lengths.len() - 1].max(1e-9)).collect()
}

/// Twice the area, negative for a clockwise polygon.
fn signed_area(polygon: &[Vec2]) -> f32 {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum()
}
