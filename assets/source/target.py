"""An archery target on an easel, in metres, facing +Z."""

import math

from maths import Vec
from mesh import Material, Mesh
from shapes import Shape, beam, box, lathe, prism, shift, warp

HEIGHT = 1.4
CENTRE = 0.83  # The boss's middle, measured up the easel.
LEAN = math.radians(9)

WHITE = Material("white", 0xF4F1E8)
BLACK = Material("black", 0x232326)
BLUE = Material("blue", 0x2A9AD8)
RED = Material("red", 0xE0352F)
GOLD = Material("gold", 0xFFD02E)
STRAW = Material("straw", 0xD9B865)
OLD_STRAW = Material("old_straw", 0xC5A050)
TWINE = Material("twine", 0x8A5A30)
WOOD = Material("wood", 0x94643A, 0.12, 20)
DARK_WOOD = Material("dark_wood", 0x754C2B, 0.12, 20)
IRON = Material("iron", 0x62666C, 0.6, 60)


def _lean(shape: Shape) -> Shape:
    c, s = math.cos(LEAN), math.sin(LEAN)
    return warp(shape, lambda p: (p[0], p[1] * c + p[2] * s, p[2] * c - p[1] * s))


def _mount(shape: Shape) -> Shape:
    """From the boss's own space, centred on its axis, to its place on the easel."""
    return _lean(shift(shape, (0, CENTRE, 0)))


def _face(mesh: Mesh) -> None:
    """Rings and lines share edges and never overlap, so nothing z-fights at any size."""
    ring, line, z = 0.086, 0.0014, 0.066
    bands = []  # Each material runs from its radius in to the next one's.
    for index, material in enumerate((WHITE, BLACK, BLUE, RED, GOLD)):
        outer = ring * (5 - index)
        middle = outer - ring / 2
        ink = WHITE if material is BLACK else BLACK
        bands += [(outer, material), (middle + line, ink), (middle - line, material)]
    mesh.add("face", WHITE, _mount(lathe([(ring * 5, z - 0.02), (ring * 5, z)], 56)))
    for (outer, material), (inner, _) in zip(bands, [*bands[1:], (0, None)]):
        mesh.add("face", material, _mount(lathe([(outer, z), (inner, z)], 56)))


def _boss(mesh: Mesh) -> None:
    """Coils of straw rope, bound with twine."""
    segments = 32
    mesh.add("boss", STRAW, _mount(lathe([(0, -0.062), (0.07, -0.046)], segments)), 60)
    for index in range(5):
        r = 0.07 + 0.07 * index
        coil = [(r, -0.046), (r + 0.035, -0.062), (r + 0.07, -0.046)]
        mesh.add("boss", STRAW if index % 2 else OLD_STRAW, _mount(lathe(coil, segments)), 60)
    rim = [
        (0.42, -0.046), (0.46, -0.062), (0.498, -0.032), (0.498, 0.032), (0.465, 0.062),
        (0.42, 0.052),
    ]
    mesh.add("boss", STRAW, _mount(lathe(rim, segments)), 65)

    # Each loop follows the rim, and falls on one of the lathe's ribs.
    loop = [
        (0.414, -0.046), (0.46, -0.067), (0.502, -0.034), (0.502, 0.034), (0.466, 0.067),
        (0.425, 0.057),
    ]
    band = prism(loop, -0.007, 0.007, 0.003)
    for index in range(8):
        angle = math.tau * (index + 0.5) / 8
        c, s = math.cos(angle), math.sin(angle)
        placed = warp(band, lambda p: (p[0] * c + p[2] * s, p[0] * s - p[2] * c, p[1]))
        mesh.add("boss", TWINE, _mount(placed), 60)


def _planted(leg: Shape) -> Shape:
    """Saws a slanting leg off level with the ground."""
    return warp(leg, lambda p: (p[0], 0.0 if p[1] < 0.05 else p[1], p[2]))


def _stand(mesh: Mesh) -> None:
    z, top, ledge = -0.082, 1.41, CENTRE - 0.513

    def spread(y: float) -> float:
        return 0.42 - 0.36 * y / top

    for side in (-1, 1):
        leg = beam((side * spread(0), 0, z), (side * spread(top), top, z), 0.066, 0.044, 0.005)
        mesh.add("stand", WOOD, _planted(_lean(leg)))
        # An arm on each leg cradles the boss, touching its rim.
        x = side * spread(0.41)
        arm = prism(box(x - 0.02, x + 0.02, 0.385, 0.428, 0.008), z - 0.035, 0.085, 0.004)
        mesh.add("stand", DARK_WOOD, _lean(arm))
    for y in (ledge - 0.06, 1.345):
        reach = spread(y) + 0.065
        rail = beam((-reach, y, z - 0.03), (reach, y, z - 0.03), 0.06, 0.028, 0.004)
        mesh.add("stand", DARK_WOOD, _lean(rail))
        for side in (-1, 1):
            bolt = lathe([(0, -0.053), (0.012, -0.046), (0.012, 0.024), (0, 0.03)], 6)
            mesh.add("stand", IRON, _lean(shift(bolt, (side * spread(y), y, z))))

    mesh.add("stand", WOOD, _planted(beam((0, 0, -0.53), (0, 1.35, -0.335), 0.056, 0.044, 0.005)))
    mesh.add("stand", DARK_WOOD, beam((0, 0.236, -0.53), (0, 0.238, -0.15), 0.03, 0.03, 0.004))


def build() -> Mesh:
    mesh = Mesh()
    _face(mesh)
    _boss(mesh)
    _stand(mesh)
    low, high = mesh.bounds()

    def fit(p: Vec) -> Vec:
        centred = (p[0], p[1], p[2] - (low[2] + high[2]) / 2)
        return tuple(c * HEIGHT / high[1] for c in centred)

    mesh.warp(fit)
    return mesh
