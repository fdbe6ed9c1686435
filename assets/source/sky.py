"""An evening sky as a panorama, a cube map and a sphere map (right-handed, Y up)."""

import math

from image import Image
from maths import Vec, add, clamp, dot, mix, rgb, scale, smoothstep, unit
from noise import Noise

# Each face's camera: forward, right, up.
CUBE_FACES = {
    "right": ((1, 0, 0), (0, 0, 1), (0, 1, 0)),
    "left": ((-1, 0, 0), (0, 0, -1), (0, 1, 0)),
    "top": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "bottom": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "front": ((0, 0, -1), (1, 0, 0), (0, 1, 0)),
    "back": ((0, 0, 1), (-1, 0, 0), (0, 1, 0)),
}

# The clear sky by elevation in degrees: facing the sun, then facing away.
GRADIENT = [
    (0, rgb(0xFF9448), rgb(0x8C7FA4)),
    (7, rgb(0xFBAE68), rgb(0xCB95A6)),
    (16, rgb(0xDCA98E), rgb(0x9A8CB6)),
    (30, rgb(0x8C90B4), rgb(0x5F71A8)),
    (52, rgb(0x4D68A4), rgb(0x3D5592)),
    (90, rgb(0x34508E), rgb(0x34508E)),
]
GROUND = rgb(0x26242A)
WIDTH, HEIGHT = 1024, 512


def _direction(azimuth: float, elevation: float) -> Vec:
    """Degrees to a unit vector; azimuth 0 is -Z and 90 is +X."""
    a, e = math.radians(azimuth), math.radians(elevation)
    return (math.sin(a) * math.cos(e), math.sin(e), -math.cos(a) * math.cos(e))


SUN_AZIMUTH = 22  # Off centre, so that a mirrored sky is easy to spot.
SUN = _direction(SUN_AZIMUTH, 7.5)


def _clear_sky(elevation: float) -> tuple[Vec, Vec]:
    """GRADIENT's two colours, averaged over nearby elevations so its stops make no bands."""
    total: Vec = (0,) * 6
    reach = min(4.0, 90 - elevation)
    for tap in range(-4, 5):
        e = min(max(elevation + reach * tap / 4, 0), 90)
        low, high = next(pair for pair in zip(GRADIENT, GRADIENT[1:]) if e <= pair[1][0])
        t = (e - low[0]) / (high[0] - low[0])
        total = add(total, scale(mix(low[1] + low[2], high[1] + high[2], t), 1 / 9))
    return total[:3], total[3:]


def panorama() -> Image:
    banks, wisps = Noise(31, 9, 3), Noise(32, 72, 3, 0.55)
    # Far to near: outline, mean height and swing in degrees, share of haze.
    ranges = [
        (Noise(41, 11, 5), 3.4, 2.3, 0.62),
        (Noise(42, 9, 5), 1.7, 1.9, 0.36),
        (Noise(43, 7, 4), 0.2, 1.3, 0.15),
    ]

    def clouds(colour: Vec, ray: Vec, sunward: float) -> Vec:
        # A layer overhead; the offset curves it down, so it doesn't alias at the horizon.
        reach = 0.15 / (ray[1] + 0.17)
        u, v = ray[0] * reach * 0.7, ray[2] * reach * 1.15
        bank = banks(u, v)
        density = bank + 0.16 * wisps(u, v)
        cover = smoothstep(0.0, 0.55, density) * smoothstep(0.04, 0.22, ray[1])
        if cover == 0:
            return colour
        # Edges catch the light where the cloud thins towards the sun.
        thinning = bank - banks(u + 0.011 * SUN[0], v + 0.011 * SUN[2])
        light = smoothstep(-0.2, 1.1, 0.78 + 1.5 * thinning - 0.75 * density)
        lit = mix(rgb(0xE2A2A8), rgb(0xFFC48C), sunward)
        dim = mix(rgb(0x5E5C8A), rgb(0x96687C), sunward)
        return mix(colour, mix(dim, lit, light), 0.9 * cover)

    def column(u: float) -> tuple[float, float, list[tuple[float, Vec]]]:
        azimuth = (u - 0.5) * 360
        facing = (0.5 + 0.5 * math.cos(math.radians(azimuth - SUN_AZIMUTH))) ** 2.5
        haze = mix(rgb(0x76739E), rgb(0xD07C68), facing)
        hills = [(mean + swing * line(u, 0.3), mix(GROUND, haze, k)) for line, mean, swing, k in ranges]
        return azimuth, facing, hills

    columns = [column((x + 0.5) / WIDTH) for x in range(WIDTH)]
    rows = []
    for y in range(HEIGHT):
        elevation = 90 - 180 * (y + 0.5) / HEIGHT
        if elevation < -14:
            rows.append([GROUND] * WIDTH)
            continue
        towards, away = _clear_sky(elevation)
        row = []
        for azimuth, facing, hills in columns:
            ray = _direction(azimuth, elevation)
            off_sun = math.degrees(math.acos(min(dot(ray, SUN), 1)))
            colour = mix(away, towards, facing)
            if elevation > 0:
                colour = clouds(colour, ray, smoothstep(125, 10, off_sun))
            colour = mix(colour, rgb(0xFFD890), 0.85 * math.exp(-off_sun / 11))
            colour = mix(colour, rgb(0xFFFBE6), clamp(math.exp((1.7 - off_sun) / 1.1)))
            if elevation < 8:
                for crest, tint in hills:
                    depth = crest - elevation
                    misty = scale(tint, 1 + 0.1 * smoothstep(0, 3, depth))
                    colour = mix(colour, misty, smoothstep(-0.3, 0.3, depth))
                colour = mix(colour, GROUND, smoothstep(1, -14, elevation))
            row.append(colour)
        rows.append(row)
    return Image(rows)


def _look(source: Image, ray: Vec) -> Vec:
    """The panorama's colour along a unit ray, filtered bilinearly."""
    x = (0.5 + math.atan2(ray[0], -ray[2]) / math.tau) * WIDTH - 0.5
    y = math.acos(max(-1, min(ray[1], 1))) / math.pi * HEIGHT - 0.5
    i, j = math.floor(x), math.floor(y)
    upper, lower = [
        mix(row[i], row[(i + 1) % WIDTH], x - i)
        for row in (source.rows[max(j, 0)], source.rows[min(j + 1, HEIGHT - 1)])
    ]
    return mix(upper, lower, y - j)


def cube_face(source: Image, name: str) -> Image:
    forward, right, up = CUBE_FACES[name]

    def shade(u: float, v: float) -> Vec:
        return _look(source, unit(add(forward, add(scale(right, 2 * u - 1), scale(up, 1 - 2 * v)))))

    return Image.paint(256, 256, shade)


def mirror_ball(source: Image) -> Image:
    """The centre reflects +Z and the rim -Z; the corners repeat the rim so filtering is clean."""
    size = 256

    def reflect(u: float, v: float) -> Vec:
        x, y = 2 * u - 1, 1 - 2 * v
        z = math.sqrt(max(1 - x * x - y * y, 0))
        return _look(source, (2 * z * x, 2 * z * y, 2 * z * z - 1))

    def shade(u: float, v: float) -> Vec:
        # Four samples, because the ball shrinks the skyline enough to alias.
        d = 0.25 / size
        upper, lower = [mix(reflect(u - d, w), reflect(u + d, w), 0.5) for w in (v - d, v + d)]
        return mix(upper, lower, 0.5)

    return Image.paint(size, size, shade)
