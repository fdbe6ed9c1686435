"""Vector, colour and blending helpers."""

import math

Vec = tuple[float, ...]


def add(a: Vec, b: Vec) -> Vec:
    return tuple([x + y for x, y in zip(a, b)])


def sub(a: Vec, b: Vec) -> Vec:
    return tuple([x - y for x, y in zip(a, b)])


def scale(a: Vec, k: float) -> Vec:
    return tuple([x * k for x in a])


def mix(a: Vec, b: Vec, t: float) -> Vec:
    return tuple([x + (y - x) * t for x, y in zip(a, b)])


def dot(a: Vec, b: Vec) -> float:
    return sum([x * y for x, y in zip(a, b)])


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    return scale(a, 1 / math.hypot(*a))


def clamp(x: float) -> float:
    return 0.0 if x < 0 else 1.0 if x > 1 else x


def smoothstep(start: float, end: float, x: float) -> float:
    """Eases from 0 at `start` to 1 at `end`; either may be the larger."""
    t = clamp((x - start) / (end - start))
    return t * t * (3 - 2 * t)


def rgb(code: int) -> Vec:
    """0xRRGGBB as sRGB channels from 0 to 1."""
    return ((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255)
