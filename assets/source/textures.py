"""Seamless ground and wall textures, each with a normal map, and a cloudy sky."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from image import Image
from maths import Vec, clamp, mix, rgb, scale, smoothstep, unit
from noise import Noise

SIZE = 512


class Surface(NamedTuple):
    colour: Image
    normals: Image


def _bake(shade: Callable[[float, float], Vec]) -> Surface:
    """Splits `shade`'s (r, g, b, height in pixels) into colour and normal maps."""
    rows = Image.paint(SIZE, SIZE, shade).rows

    def normal(x: int, y: int) -> Vec:
        rightward = rows[y][(x + 1) % SIZE][3] - rows[y][x - 1][3]
        upward = rows[y - 1][x][3] - rows[(y + 1) % SIZE][x][3]  # OpenGL: green points up.
        return tuple([0.5 + 0.5 * c for c in unit((-rightward, -upward, 2))])

    return Surface(
        Image([[pixel[:3] for pixel in row] for row in rows]),
        Image([[normal(x, y) for x in range(SIZE)] for y in range(SIZE)]),
    )


def cobbles() -> Surface:
    """Voronoi cells with rounded corners, bedded in earth."""
    across, down = 8, 10
    rng = random.Random(4)
    sites, looks = {}, {}
    for j in range(down):
        for i in range(across):
            sites[i, j] = (0.25 + j % 2 / 2 + rng.uniform(-0.27, 0.27), rng.uniform(0.2, 0.8))
            # Stones differ only a little, because a standout would show the tiling.
            tint = scale(mix(rgb(0x8A8884), rgb(0x93846F), rng.random()), rng.uniform(0.92, 1.07))
            looks[i, j] = (tint, rng.uniform(7, 10), rng.random())

    def stone(i: int, j: int) -> tuple[float, float, tuple[Vec, float, float]]:
        key = (i % across, j % down)
        x, y = sites[key]
        return (i + x) * SIZE / across, (j + y) * SIZE / down, looks[key]

    nearby = {
        (i, j): [stone(i + a, j + b) for a in range(-2, 3) for b in range(-2, 3)] for i, j in sites
    }
    warp_x, warp_y = Noise(1, 12, 2), Noise(2, 12, 2)
    mottle, grit = Noise(3, 20, 3, 0.6), Noise(4, 150)

    def shade(u: float, v: float) -> Vec:
        x, y = u * SIZE + 2.4 * warp_x(u, v), v * SIZE + 2.4 * warp_y(u, v)
        stones = nearby[int(u * across), int(v * down)]
        ranked = sorted([((x - sx) ** 2 + (y - sy) ** 2, sx, sy, look) for sx, sy, look in stones])
        nearest, cx, cy, (tint, rise, shift) = ranked[0]
        # A soft minimum of the distances to the cell's walls rounds its corners.
        walls = [(d - nearest) / (2 * math.hypot(sx - cx, sy - cy)) for d, sx, sy, _ in ranked[1:10]]
        inside = -4.6 * math.log(sum([math.exp(-w / 4.6) for w in walls])) - 1.1
        patch, speck = mottle(u + shift, v + shift), grit(u, v)

        dome = 1 - (1 - clamp(inside / 20)) ** 2.6
        rock = scale(tint, 0.83 + 0.18 * dome + 0.06 * patch + 0.04 * speck)
        earth = scale(rgb(0x5E5243), 1 + 0.08 * patch + 0.2 * speck)
        cover = smoothstep(-0.8, 1.4, inside)
        height = rise * dome + 0.7 * patch * dome + speck * (0.6 - 0.48 * cover)
        return (*mix(earth, rock, cover), height)

    return _bake(shade)


def bricks() -> Surface:
    """Running bond with worn edges and recessed mortar."""
    across, courses = 4, 12
    width, height, joint, corner = SIZE / across, SIZE / courses, 2.8, 3.5
    rng = random.Random(11)
    looks = {
        (i, j): (
            scale(mix(rgb(0x9C4432), rgb(0xB65F3E), rng.random()), rng.uniform(0.88, 1.06)),
            rng.uniform(3.0, 4.2),
            rng.random(),
        )
        for j in range(courses)
        for i in range(across)
    }
    wear, mottle, grit = Noise(5, 28, 3, 0.6), Noise(6, 12, 4, 0.65), Noise(7, 140)

    def shade(u: float, v: float) -> Vec:
        j, y = divmod(v * SIZE, height)
        i, x = divmod(u * SIZE + j % 2 * width / 2, width)
        tint, rise, shift = looks[int(i) % across, int(j)]
        dx = abs(x - width / 2) - (width / 2 - joint - corner)
        dy = abs(y - height / 2) - (height / 2 - joint - corner)
        inside = corner - math.hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0)
        inside += 0.9 * wear(u, v)
        patch, speck = mottle(u + shift, v + shift), grit(u, v)
        pit = smoothstep(0.5, 0.9, speck - 0.3 * patch)

        face = smoothstep(-1.2, 3.6, inside)
        clay = scale(tint, 0.86 + 0.14 * face + 0.11 * patch + 0.04 * speck - 0.14 * pit)
        mortar = scale(rgb(0xB5A895), 1 + 0.1 * speck - 0.16 * smoothstep(-2.5, 0, inside))
        cover = smoothstep(-0.6, 0.7, inside)
        relief = face * (rise + 0.7 * patch - 0.6 * pit) + speck * (0.4 - 0.28 * cover)
        return (*mix(mortar, clay, cover), relief)

    return _bake(shade)


def clouds() -> Image:
    """A third of a sky sphere. The green below the horizon shows when an orthographic view sees the lawn edge on."""
    billow = Noise(8, 5, 4)

    def shade(u: float, v: float) -> Vec:
        up = 1 - 2 * v
        if up <= -0.02:
            return rgb(0x55803A)
        blue = mix(rgb(0xD3E8F5), rgb(0x3B82D6), min(abs(up) * 3, 1))
        return mix(blue, (1, 1, 1), clamp(min(up * 14, 3 - up * 5)) * clamp(billow(u, up * 2.2) * 1.8))

    return Image.paint(256, 384, shade)
