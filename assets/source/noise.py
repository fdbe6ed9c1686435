"""Seeded gradient noise that tiles."""

import math
import random


class Noise:
    """Fractal noise, roughly -1 to 1, that repeats every 1 in u and v.

    The coarsest octave has `cells` cells across, and each later one twice as many.
    """

    def __init__(self, seed: int, cells: int, octaves: int = 1, gain: float = 0.5) -> None:
        rng = random.Random(seed)
        self._octaves = []
        for octave in range(octaves):
            n, weight = cells << octave, gain**octave
            angles = [[rng.random() * math.tau for _ in range(n)] for _ in range(n)]
            grid = [[(math.cos(a) * weight, math.sin(a) * weight) for a in row] for row in angles]
            # Gradient noise is zero at lattice points, so octaves must not share them.
            self._octaves.append((n, grid, rng.random(), rng.random()))

    def __call__(self, u: float, v: float) -> float:
        total = 0.0
        for n, grid, shift_x, shift_y in self._octaves:
            x, y = u * n + shift_x, v * n + shift_y
            i, j = math.floor(x), math.floor(y)
            x, y = x - i, y - j
            i, j = i % n, j % n
            upper, lower = grid[j - 1], grid[j]  # Index -1 wraps round.
            a, b, c, d = upper[i - 1], upper[i], lower[i - 1], lower[i]
            s, t = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
            top = (a[0] * x + a[1] * y) * (1 - s) + (b[0] * (x - 1) + b[1] * y) * s
            y -= 1
            bottom = (c[0] * x + c[1] * y) * (1 - s) + (d[0] * (x - 1) + d[1] * y) * s
            total += top + (bottom - top) * t
        return total * 1.4
