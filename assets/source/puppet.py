"""A small skinned figure with three animations and a morph target, as a GLB file. It faces +Z, as glTF models do."""

import json
import math
import struct
from pathlib import Path

# Each joint's parent, and its place in the model.
JOINTS = {"hips": (None, (0, 0.85, 0)), "chest": ("hips", (0, 1.2, 0)), "head": ("chest", (0, 1.45, 0))}
for side, x in (("left", 1), ("right", -1)):
    JOINTS |= {
        f"{side}_shoulder": ("chest", (0.29 * x, 1.34, 0)),
        f"{side}_elbow": (f"{side}_shoulder", (0.29 * x, 1.06, 0)),
        f"{side}_hand": (f"{side}_elbow", (0.29 * x, 0.8, 0)),
        f"{side}_hip": ("hips", (0.11 * x, 0.85, 0)),
        f"{side}_knee": (f"{side}_hip", (0.11 * x, 0.45, 0)),
    }
NAMES = list(JOINTS)
SIDES, RINGS = 16, 16
SKIN, SHIRT, TROUSERS, DARK = (0.85, 0.55, 0.36), (0.75, 0.1, 0.06), (0.05, 0.12, 0.35), (0.01, 0.01, 0.01)


def limbs():
    """Upright capsules, as (x, z, bottom, top, radius, colour, the joint above a bend, the joint below it)."""
    yield 0, 0, 0.74, 1.48, 0.21, SHIRT, "chest", "hips"
    yield 0, 0, 1.45, 1.82, 0.17, SKIN, "head", "head"
    for side, x in (("left", 1), ("right", -1)):
        yield 0.06 * x, 0.15, 1.63, 1.7, 0.022, DARK, "head", "head"
        yield 0.29 * x, 0, 0.82, 1.42, 0.07, SHIRT, f"{side}_shoulder", f"{side}_elbow"
        yield 0.29 * x, 0, 0.72, 0.87, 0.07, SKIN, f"{side}_hand", f"{side}_hand"
        yield 0.11 * x, 0, 0, 0.92, 0.095, TROUSERS, f"{side}_hip", f"{side}_knee"


def mesh():
    columns = {name: [] for name in ("POSITION", "NORMAL", "COLOR_0", "JOINTS_0", "WEIGHTS_0", "stout")}
    indices = []
    for x, z, bottom, top, radius, colour, upper, lower in limbs():
        cap = [math.pi / 2 * step / 4 for step in range(5)]
        middle = [bottom + radius + (top - bottom - 2 * radius) * step / 8 for step in range(1, 8)]
        rings = [(bottom + radius, tilt - math.pi / 2) for tilt in cap] + [(y, 0) for y in middle]
        rings += [(top - radius, tilt) for tilt in cap]
        first = len(columns["POSITION"])
        for height, tilt in rings:
            for side in range(SIDES):
                turn = math.tau * side / SIDES
                normal = (math.cos(tilt) * math.sin(turn), math.sin(tilt), math.cos(tilt) * math.cos(turn))
                share = min(max(0.5 + (height - (bottom + top) / 2) / 0.2, 0), 1)
                swell = 0.12 * (1 - share) * (upper == "chest")
                columns["POSITION"].append((x + radius * normal[0], height + radius * normal[1], z + radius * normal[2]))
                columns["NORMAL"].append(normal)
                columns["COLOR_0"].append(colour)
                columns["JOINTS_0"].append((NAMES.index(upper), NAMES.index(lower), 0, 0))
                columns["WEIGHTS_0"].append((share, 1 - share, 0, 0) if upper != lower else (1, 0, 0, 0))
                columns["stout"].append((swell * normal[0], 0, swell * normal[2]))
        for ring in range(RINGS):
            for side in range(SIDES):
                a, b = (first + ring * SIDES + step % SIDES for step in (side, side + 1))
                indices += [(a,), (b,), (b + SIDES,), (a,), (b + SIDES,), (a + SIDES,)]
    return columns, indices


def swing(axis, middle, reach, phase=0.0, cycles=1):
    """A joint's rotation at each share of an animation."""

    def rotation(share):
        half = (middle + reach * math.sin(math.tau * (cycles * share + phase))) / 2
        return (*(math.sin(half) * (axis == other) for other in "xyz"), math.cos(half))

    return rotation


ANIMATIONS = {
    "idle": (2, {"head": swing("y", 0, 0.35), "chest": swing("x", 0, 0.03)}),
    "walk": (1, {
        "left_hip": swing("x", 0, 0.55), "right_hip": swing("x", 0, -0.55),
        "left_knee": swing("x", 0.4, 0.4, -0.25), "right_knee": swing("x", 0.4, 0.4, 0.25),
        "left_shoulder": swing("x", 0, -0.5), "right_shoulder": swing("x", 0, 0.5),
        "left_elbow": swing("x", -0.4, -0.2), "right_elbow": swing("x", -0.4, 0.2),
    }),
    "wave": (1.5, {"right_shoulder": swing("z", -2.2, 0), "right_elbow": swing("z", -0.5, 0.5, cycles=3)}),
}


def save(path: Path) -> None:
    blob, views, accessors = bytearray(), [], []

    def accessor(rows, code="f"):
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        views.append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        blob.extend(data + bytes(-len(data) % 4))
        accessors.append({
            "bufferView": len(views) - 1, "count": len(rows), "componentType": {"f": 5126, "H": 5123}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])],
            "min": [min(column) for column in zip(*rows)], "max": [max(column) for column in zip(*rows)],
        })
        return len(accessors) - 1

    def animation(name, seconds, moves):
        shares = [key / 24 for key in range(25)]
        times = accessor([(share * seconds,) for share in shares])
        samplers = [{"input": times, "output": accessor([move(share) for share in shares])} for move in moves.values()]
        targets = [{"node": NAMES.index(joint), "path": "rotation"} for joint in moves]
        channels = [{"sampler": number, "target": target} for number, target in enumerate(targets)]
        return {"name": name, "samplers": samplers, "channels": channels}

    nodes = []
    for name, (parent, place) in JOINTS.items():
        above = JOINTS[parent][1] if parent else (0, 0, 0)
        children = [NAMES.index(child) for child in NAMES if JOINTS[child][0] == name]
        offset = [own - other for own, other in zip(place, above)]
        nodes.append({"name": name, "translation": offset} | ({"children": children} if children else {}))
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    columns, indices = mesh()
    attributes = {name: accessor(rows, "H" if name == "JOINTS_0" else "f") for name, rows in columns.items()}
    targets = [{"POSITION": attributes.pop("stout")}]
    primitive = {"attributes": attributes, "targets": targets, "indices": accessor(indices, "H")}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": nodes + [{"name": "body", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive], "extras": {"targetNames": ["stout"]}}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": accessor(binds)}],
        "animations": [animation(name, *details) for name, details in ANIMATIONS.items()],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(blob)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
