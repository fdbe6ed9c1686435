"""Textures with transparency."""

import math
import random
from collections import deque

from image import Image
from maths import Vec, add, clamp, mix, rgb, scale, smoothstep
from noise import Noise

LEAF_SIZE = 256
Canvas = dict[tuple[int, int], Vec]


def _heading(angle: float) -> Vec:
    """The direction `angle` radians clockwise from straight up the image."""
    return (math.sin(angle), -math.cos(angle))


def _twig(canvas: Canvas, at: Vec, angle: float, bend: float, length: int, girth: float) -> list[Vec]:
    """Draws a tapering arc and returns (x, y, angle) for each pixel of its length."""
    path = []
    for step in range(length):
        radius = girth + (1.0 - girth) * step / length
        for y in range(int(at[1]) - 5, int(at[1]) + 6):
            for x in range(int(at[0]) - 5, int(at[0]) + 6):
                if math.dist((x, y), at) <= radius:
                    canvas[x, y] = mix(rgb(0x5B432C), rgb(0x6B6230), step / length)
        path.append((*at, angle))
        at, angle = add(at, _heading(angle)), angle + bend / length
    return path


def _blade(canvas: Canvas, at: Vec, angle: float, length: float, rng: random.Random) -> None:
    tint = mix(rgb(0x3C7A2C), rgb(0x7DAA3C), rng.random())
    curl = rng.uniform(-0.12, 0.12)
    ax, ay = _heading(angle)
    reach = int(length) + 2
    for y in range(int(at[1]) - reach, int(at[1]) + reach):
        for x in range(int(at[0]) - reach, int(at[0]) + reach):
            dx, dy = (x - at[0]) / length, (y - at[1]) / length
            along = dx * ax + dy * ay
            if not 0 < along < 1:
                continue
            side = dy * ax - dx * ay - curl * along * along
            # The floor on the width is the stalk, which keeps the blade attached.
            half = 0.25 * math.sin(math.pi * clamp((along - 0.1) / 0.9) ** 0.8)
            half = max(half, 0.028 * (1 - along))
            if abs(side) > half:
                continue
            rib = smoothstep(0.032, 0.005, abs(side))
            veins = smoothstep(0.6, 1, math.cos((along - abs(side)) * 36))
            edge = smoothstep(0.05, 0, half - abs(side))
            green = scale(tint, (0.82 + 0.25 * along - 0.14 * edge) * (1.05 if side > 0 else 0.95))
            canvas[x, y] = mix(green, rgb(0xB2CC6A), max(0.55 * rib, 0.17 * veins))


def _bleed(canvas: Canvas) -> Canvas:
    """Spreads edge colours outwards, so filtering and mipmaps show no dark fringe."""
    filled, queue = dict(canvas), deque(canvas)
    while queue:
        x, y = queue.popleft()
        for step in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if step not in filled and 0 <= min(step) and max(step) < LEAF_SIZE:
                filled[step] = filled[x, y]
                queue.append(step)
    return filled


def leaf() -> Image:
    """A leafy branch that grows up from the middle of the bottom edge."""
    rng = random.Random(3)
    canvas: Canvas = {}
    stem = _twig(canvas, (128, 254), -0.1, 0.22, 204, 3.6)
    shoots = [(stem, range(150, 204, 19))]
    for step, side, length in ((28, 1, 88), (44, -1, 82), (92, 1, 78), (108, -1, 70)):
        x, y, angle = stem[step]
        path = _twig(canvas, (x, y), angle + side * 1.2, -side * 0.45, length, 2.2)
        shoots.append((path, range(24, length, 14)))
    for path, nodes in shoots:
        for count, step in enumerate([*nodes, *nodes[-1:]]):
            x, y, angle = path[step]
            angle += (-1) ** count * rng.uniform(0.75, 1.05)
            _blade(canvas, (x, y), angle, rng.uniform(39, 48), rng)
        _blade(canvas, path[-1][:2], path[-1][2], 45, rng)
    colours = _bleed(canvas)
    span = range(LEAF_SIZE)
    return Image([[(*colours[x, y], float((x, y) in canvas)) for x in span] for y in span])


def puff() -> Image:
    """White throughout, so that a particle's colour alone tints it."""
    billow = Noise(21, 4, 3, 0.38)

    def shade(u: float, v: float) -> Vec:
        radius, lump = 2 * math.hypot(u - 0.5, v - 0.5), billow(u, v)
        body = smoothstep(1.0, 0.1, radius - 0.17 * lump) * (0.9 + 0.08 * lump)
        return (1, 1, 1, body * smoothstep(0.98, 0.78, radius))

    return Image.paint(64, 64, shade)


def emblem() -> Image:
    """A star in a ring. Alpha ramps across each edge, which keeps the cut smooth from close by."""

    def shade(u: float, v: float) -> Vec:
        x, y = 2 * u - 1, 2 * v - 1
        radius, from_point = math.hypot(x, y), math.remainder(math.atan2(x, -y), math.tau / 5)
        in_star = 0.29 - radius * math.cos(abs(from_point) - math.radians(70))
        in_ring = 0.095 - abs(radius - 0.875)
        if in_ring > in_star:
            paint = mix(rgb(0xFFC933), rgb(0xD8362A), clamp((in_ring - 0.04) * 50))
        else:
            paint = mix(rgb(0xFFE477), rgb(0xF0A81E), clamp(0.5 + from_point * radius * 50))
        return (*paint, clamp(0.5 + max(in_ring, in_star) * 20))

    return Image.paint(96, 96, shade)
