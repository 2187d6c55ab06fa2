"""Makes the mannequin again as an awkward file: in centimetres and facing -X, with a texture, and with a rigid helmet
whose node has the name of its bone. It comes with other names and +Z up, or else with no names at all."""

import base64
import struct
import sys
import zlib
from math import pi
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))
import make_mannequin as mannequin  # noqa: E402
from make_mannequin import Json, about  # noqa: E402
from make_mixamo_files import product  # noqa: E402

NAMINGS = {"root": "Armature", "thigh": "UpLeg", "shin": "Leg", "head": "Head"}


def make_png() -> bytes:
    """Two by two pixels. The top left one is magenta, and the others are green."""
    magenta, green = b"\xff\0\xff", b"\0\xff\0"
    rows = b"\0" + magenta + green + b"\0" + green + green
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 2, 2, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks
    )


def make_nodes(has_names: bool) -> list[Json]:
    nodes = list(map(mannequin.make_node, mannequin.NAMES))
    for node, name in zip(nodes, mannequin.NAMES):
        part, _, side = name.partition(".")
        node["name"] = f"rig:{side}_{NAMINGS.get(part, part)}"
    nodes[0] |= {"scale": [100] * 3, "rotation": product(about("x", pi / 2 * has_names), about("y", -pi / 2))}
    head = nodes[mannequin.NAMES.index("head")]
    head["children"] = [len(nodes) + 1]
    helmet: Json = {"name": head["name"], "mesh": 1, "translation": [0, 0.02, 0]}
    nodes += [{"name": "body", "mesh": 0, "skin": 0}, helmet]
    return nodes if has_names else [{key: it for key, it in node.items() if key != "name"} for node in nodes]


def with_attributes(primitive: Json, **changes: int | None) -> Json:
    assert isinstance(primitive["attributes"], dict)
    attributes = primitive["attributes"] | changes
    return primitive | {"attributes": {name: it for name, it in attributes.items() if it is not None}}


def make_glb(has_names: bool = True) -> bytes:
    """With no names, the arms are stretched out, since roles can then be found only from the shape."""
    buffer = mannequin.Buffer()
    uvs = buffer.add([(0.25, 0.25)] * 8 * len(mannequin.BODY))
    body = with_attributes(mannequin.make_primitive(buffer, mannequin.BODY, 0), TEXCOORD_0=uvs)
    box = mannequin.make_primitive(buffer, [("root", (0, 0.08, 0), (0.3, 0.3, 0.3))], 1)
    nodes = make_nodes(has_names)
    for side, sign in () if has_names else (("L", 1), ("R", -1)):
        nodes[mannequin.NAMES.index(f"arm.{side}")]["rotation"] = about("z", sign * pi / 2)
    parts: Json = {
        "scenes": [{"nodes": [0, len(mannequin.NAMES)]}],
        "nodes": nodes,
        "images": [{"uri": "data:image/png;base64," + base64.b64encode(make_png()).decode()}],
        "textures": [{"source": 0}],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},
            {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 1, 1]}},
        ],
        "meshes": [{"primitives": [it]} for it in (body, with_attributes(box, JOINTS_0=None, WEIGHTS_0=None))],
        "skins": [mannequin.make_skin(buffer)],
    }
    return mannequin.pack(parts, buffer)
