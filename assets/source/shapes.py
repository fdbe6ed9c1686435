"""Shapes as lists of polygons that wind counter-clockwise seen from outside."""

import math
from collections.abc import Callable, Sequence

from maths import Vec, add, cross, dot, mix, scale, sub, unit

Shape = list[list[Vec]]


def warp(shape: Shape, move: Callable[[Vec], Vec]) -> Shape:
    """Moves every point. `move` must not mirror, or the shape turns inside out."""
    return [[move(p) for p in face] for face in shape]


def shift(shape: Shape, offset: Vec) -> Shape:
    return warp(shape, lambda p: add(p, offset))


def side_on(shape: Shape) -> Shape:
    """Turns a shape drawn as seen from +X into place: its x becomes -Z, and its z becomes X."""
    return warp(shape, lambda p: (p[2], p[1], -p[0]))


def _skin(rings: Sequence[Sequence[Vec]]) -> Shape:
    """Joins neighbouring rings with quads, or triangles where a ring is a single point."""
    return [
        list(dict.fromkeys((a[i - 1], a[i], b[i], b[i - 1])))
        for a, b in zip(rings, rings[1:])
        for i in range(len(a))
    ]


def lathe(profile: Sequence[Vec], segments: int) -> Shape:
    """Spins (radius, z) points about Z. List them from the back, round the rim, to the front."""
    angles = [math.tau * i / segments for i in range(segments)]
    return _skin([[(r * math.cos(a), r * math.sin(a), z) for a in angles] for r, z in profile])


def _turn(a: Vec, b: Vec, c: Vec) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _corners(outline: Sequence[Vec]) -> list[tuple[Vec, Vec, Vec]]:
    return [(outline[i - 1], p, outline[(i + 1) % len(outline)]) for i, p in enumerate(outline)]


def _triangulate(outline: Sequence[Vec]) -> Shape:
    """Ear clipping, since outlines may be concave."""
    left, triangles = list(outline), []
    while len(left) > 3:
        for a, b, c in _corners(left):
            others = (p for p in left if p not in (a, b, c))
            if _turn(a, b, c) > 1e-12 and not any(
                min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0 for p in others
            ):
                triangles.append([a, b, c])
                left.remove(b)
                break
        else:
            raise ValueError("the outline is clockwise or crosses itself")
    return [*triangles, left]


def _inset(outline: Sequence[Vec], distance: float) -> list[Vec]:
    points = []
    for a, b, c in _corners(outline):
        into, out = unit(sub(b, a)), unit(sub(c, b))
        mitre = (-into[1] - out[1], into[0] + out[0])
        points.append(add(b, scale(mitre, distance / (1 + dot(into, out)))))
    return points


def rounded(outline: Sequence[Vec], steps: int = 4) -> list[Vec]:
    """Replaces each (x, y, size) corner with a curve; (x, y) corners stay sharp."""
    points = []
    for before, corner, after in _corners(outline):
        b = corner[:2]
        if len(corner) == 2:
            points.append(b)
            continue
        a, c = [add(b, scale(unit(sub(p[:2], b)), corner[2])) for p in (before, after)]
        points += [mix(mix(a, b, i / steps), mix(b, c, i / steps), i / steps) for i in range(steps + 1)]
    return points


def box(x0: float, x1: float, y0: float, y1: float, chamfer: float) -> list[Vec]:
    """A rectangular outline with its corners cut off."""
    return rounded([(x0, y0, chamfer), (x1, y0, chamfer), (x1, y1, chamfer), (x0, y1, chamfer)], 1)


def prism(outline: Sequence[Vec], z0: float, z1: float, bevel: float, steps: int = 1) -> Shape:
    """Extrudes a counter-clockwise outline along Z. More `steps` round the bevel off."""
    angles = [math.pi / 2 * i / steps for i in range(steps + 1)]
    edge = [(_inset(outline, bevel * (1 - math.sin(a))), bevel * (1 - math.cos(a))) for a in angles]
    rings = [[(*p, z0 + depth) for p in ring] for ring, depth in edge]
    rings += [[(*p, z1 - depth) for p in ring] for ring, depth in reversed(edge)]
    return _skin(rings) + [t[::-1] for t in _triangulate(rings[0])] + _triangulate(rings[-1])


def beam(start: Vec, end: Vec, width: float, depth: float, bevel: float) -> Shape:
    """A bevelled bar whose `depth` lies as nearly along Z as it can."""
    along = unit(sub(end, start))
    right = unit(cross((0, 0, 1), along))
    axes = list(zip(right, cross(along, right), along))
    outline = box(-width / 2, width / 2, -depth / 2, depth / 2, bevel * 1.5)
    bar = prism(outline, 0, math.dist(start, end), bevel / 2)
    return shift(warp(bar, lambda p: tuple(dot(p, row) for row in axes)), start)
