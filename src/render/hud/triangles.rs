//! HUD shapes as triangles. Their edges fade out over one pixel, which smooths them with no multisampling.

use glam::Vec2;

use crate::assets::triangulate;
use crate::base::Color;
use crate::world::HudVertex as Vertex;

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Triangles {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    pub fn quad(&mut self, corners: [(Vec2, Vec2); 4], color: [u8; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(|(pos, uv)| Vertex { pos, uv, color }));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    pub fn mesh(&mut self, vertices: &[Vertex], indices: &[u32], scale: f32) {
        self.indices.extend(indices.iter().map(|index| self.vertices.len() as u32 + index));
        self.vertices.extend(vertices.iter().map(|vertex| Vertex { pos: vertex.pos * scale, ..*vertex }));
    }

    pub fn fill(&mut self, outline: Vec<Vec2>, color: Color) {
        let mut outline = without_repeats(outline, true);
        let area: f32 =
            (2..outline.len()).map(|i| (outline[i - 1] - outline[0]).perp_dot(outline[i] - outline[0])).sum();
        if area.abs() < 1e-6 || !area.is_finite() {
            return;
        }
        if area < 0.0 {
            outline.reverse();
        }
        let first = self.vertices.len() as u32;
        self.bands(&outline, true, &[(-0.5, color), (0.5, color.with_alpha(0.0))]);
        self.indices.extend(triangulate(&outline).iter().flatten().map(|corner| first + 2 * corner));
    }

    pub fn stroke(&mut self, path: Vec<Vec2>, closed: bool, width: f32, color: Color) {
        let (path, clear) = (without_repeats(path, closed), color.with_alpha(0.0));
        // A line thinner than a pixel is drawn fainter instead.
        let (half, color) = (width.max(1.0) / 2.0, color.with_alpha(color.a * f64::from(width.min(1.0))));
        if path.len() > 1 {
            self.bands(
                &path,
                closed,
                &[(-half - 0.5, clear), (-half + 0.5, color), (half - 0.5, color), (half + 0.5, clear)],
            );
        }
    }

    /// Strips along a path, between rails at the given distances to its outer side.
    fn bands(&mut self, path: &[Vec2], closed: bool, rails: &[(f32, Color)]) {
        let (first, count, across) = (self.vertices.len() as u32, path.len(), rails.len() as u32);
        let segments = if closed { count } else { count - 1 };
        let outward = |segment: usize| -(path[(segment + 1) % count] - path[segment]).normalize_or_zero().perp();
        for (i, point) in path.iter().enumerate() {
            let before = if closed { (i + count - 1) % count } else { i.saturating_sub(1) };
            let middle = (outward(before) + outward(i.min(segments - 1))) / 2.0;
            let mitre = middle / middle.length_squared().max(0.1);
            self.vertices.extend(rails.iter().map(|(out, color)| Vertex {
                pos: *point + mitre * *out,
                uv: Vec2::ZERO,
                color: color.to_bytes(),
            }));
        }
        for (segment, rail) in (0..segments as u32).flat_map(|segment| (0..across - 1).map(move |rail| (segment, rail)))
        {
            let (from, to) = (first + segment * across + rail, first + (segment + 1) % count as u32 * across + rail);
            self.indices.extend([from, to, to + 1, from, to + 1, from + 1]);
        }
    }
}

fn without_repeats(mut points: Vec<Vec2>, closed: bool) -> Vec<Vec2> {
    points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-3));
    if closed && points.len() > 1 && points[0].abs_diff_eq(points[points.len() - 1], 1e-3) {
        points.pop();
    }
    points
}
