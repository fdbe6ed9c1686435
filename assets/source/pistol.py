"""A pistol with its barrel along -Z and its origin at the top of the grip.

It is drawn in millimetres. Side outlines are (forward, up), as seen from the right.
"""

from collections.abc import Sequence

from maths import Vec, scale
from mesh import Material, Mesh
from shapes import Shape, box, lathe, prism, rounded, shift, side_on

STEEL = Material("steel", 0x9A9FA7, 0.8, 100)
GUNMETAL = Material("gunmetal", 0x767B84, 0.8, 70)
BRIGHT = Material("bright_steel", 0xBFC2C7, 0.85, 120)
DARK = Material("dark_steel", 0x50545B, 0.7, 60)
BORE = Material("bore", 0x18181A)
WALNUT = Material("walnut", 0x8A5430, 0.25, 30)
PANEL = Material("walnut_panel", 0x6E3F22, 0.2, 20)
DOT = Material("sight_dot", 0xF6F3E4)
BEAD = Material("sight_bead", 0xFF6A2A)

BORE_HEIGHT = 25


def _plate(outline: Sequence[Vec], width: float, bevel: float, steps: int = 1) -> Shape:
    return side_on(prism(rounded(outline), -width / 2, width / 2, bevel, steps))


def _pin(forward: float, up: float, radius: float, width: float) -> Shape:
    """Runs right through the pistol, showing a head on each side."""
    w, flat = width / 2, radius * 0.65
    profile = [(0, -w), (flat, -w), (radius, 0.9 - w), (radius, w - 0.9), (flat, w), (0, w)]
    return side_on(shift(lathe(profile, 10), (forward, up, 0)))


def _slide(mesh: Mesh) -> None:
    def section(half: float) -> list[Vec]:
        right = [(half - 1.2, 11), (half, 12.2), (half, 30), (half - 2, 34.5), (half - 6.5, 38)]
        return right + [(-x, y) for x, y in reversed(right)]

    # A slimmer core shows between the ribs as the serrations' grooves.
    mesh.add("slide", STEEL, prism(section(13.5), -168, -6, 1.2), 15)
    mesh.add("slide", STEEL, prism(section(13.5), 21, 29, 1.2), 15)
    mesh.add("slide", GUNMETAL, prism([(x, min(y, 37.4)) for x, y in section(12.3)], -8, 23, 0.3), 15)
    for index in range(5):
        z = -4 + index * 5
        mesh.add("slide", STEEL, prism(section(13.5), z, z + 3, 0.6), 15)
    mesh.add("slide", GUNMETAL, prism(box(-4.5, 4.5, 36, 39.2, 0.8), -164, 25, 0.4))
    # The ejection port and the chamber inside it, then the firing pin's plate.
    mesh.add("slide", DARK, prism(box(8, 13.9, 21, 32.5, 1.2), -58, -20, 0.5))
    mesh.add("slide", BRIGHT, prism(box(9, 14.3, 23, 30.5, 1.2), -55, -27, 0.5))
    mesh.add("slide", DARK, prism(box(-5.5, 5.5, 13, 32, 2), 27, 29.6, 0.5))


def _barrel(mesh: Mesh) -> None:
    tube = [
        (5, -174), (5.6, -175), (7.2, -175), (8, -174), (8, -170.5), (9.4, -170.5),
        (10.4, -169.4), (10.4, -167),
    ]
    mesh.add("barrel", BRIGHT, shift(lathe(tube, 20), (0, BORE_HEIGHT, 0)))
    mesh.add("barrel", BORE, shift(lathe([(0, -169), (5, -169), (5, -174)], 20), (0, BORE_HEIGHT, 0)))
    rod = [(0, -166), (3.4, -166), (4.2, -165), (4.2, -158)]
    mesh.add("barrel", BRIGHT, shift(lathe(rod, 14), (0, 5.2, 0)))


def _frame(mesh: Mesh) -> None:
    body = [
        (-45, 3), (-43, -1), (-27, -2, 7), (-22, -12), (26, -12), (34, -5), (86, -5),
        (94, -1.5), (157, -1.5), (162, 3), (162, 11.4), (-28, 11.4), (-34, 5.5),
    ]
    mesh.add("frame", GUNMETAL, _plate(body, 24, 1.4))
    guard = [(14, -37), (75, -37, 16), (78, -3), (73.5, -3), (71, -33, 13), (14, -33)]
    mesh.add("frame", GUNMETAL, _plate(guard, 10, 1.1))
    hammer = [
        (-27, 6), (-27, 25), (-33, 27), (-38, 32), (-43, 31), (-44.5, 26), (-40, 21), (-35, 17),
        (-33, 6),
    ]
    mesh.add("frame", GUNMETAL, _plate(hammer, 7.5, 0.9))
    mesh.add("frame", DARK, _pin(-39.5, 26.5, 2.2, 8.6))
    base = [(-47, -104), (7, -104), (8, -100), (5, -96), (-47, -96)]
    mesh.add("frame", GUNMETAL, _plate(base, 27, 1.4))

    # The slide stop and the safety are on the left, where the player sees them.
    stop = [(20, 3), (48, 1), (52, 4.5), (48, 8), (33, 7.5), (30, 10), (20, 10)]
    safety = [(-25, 2), (-16, 3), (-2, 6.5), (-2, 10), (-23, 10), (-27, 6)]
    for lever in (stop, safety):
        mesh.add("frame", DARK, side_on(prism(lever, -15.2, -11, 0.9)))
    for forward, up in ((72, 3), (145, 4.5)):
        mesh.add("frame", BRIGHT, _pin(forward, up, 2.3, 26))


def _grip(mesh: Mesh) -> None:
    handle = [
        (-24, 0), (-21, -20, 12), (-43, -72, 18), (-46, -98), (3, -98), (20, -38, 10),
        (26, -22, 5), (26, 0),
    ]
    mesh.add("grip", WALNUT, _plate(handle, 30, 6, 3), 40)
    panel = [(-12, -12, 5), (-36, -90, 5), (-4, -90, 5), (18, -12, 5)]
    mesh.add("grip", PANEL, _plate(panel, 33, 1.6))
    for forward, up in ((0.5, -21), (-17.5, -81)):
        mesh.add("grip", BRIGHT, _pin(forward, up, 3, 35))


def _trigger(mesh: Mesh) -> None:
    blade = [(39, -3), (37.5, -17, 7), (45, -28), (49, -29), (43, -17, 6), (47, -3)]
    mesh.add("trigger", BRIGHT, _plate(blade, 7, 0.8))


def _sights(mesh: Mesh) -> None:
    half = [(9.5, 36), (9.5, 43.5), (7.5, 46), (2.6, 46), (2.6, 41.5)]
    mesh.add("sights", DARK, prism(half + [(-x, y) for x, y in reversed(half)], 18, 26, 0.6))
    mesh.add("sights", DARK, _plate([(150, 38), (163, 38), (160, 44), (157, 46), (150, 46)], 4.2, 0.5))
    spot = lathe([(1.4, -0.5), (1.4, 0.3), (0, 0.5)], 10)
    for x in (-5.8, 5.8):
        mesh.add("sights", DOT, shift(spot, (x, 43, 26)), 40)
    mesh.add("sights", BEAD, shift(spot, (0, 43.6, -150)), 40)


def build() -> Mesh:
    mesh = Mesh()
    for part in (_slide, _barrel, _frame, _grip, _trigger, _sights):
        part(mesh)
    mesh.warp(lambda p: scale(p, 0.001))
    return mesh
