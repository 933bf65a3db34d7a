"""Small pictures and other programs' maps, for tests."""

import base64
import gzip
import json
import struct
import zlib
from pathlib import Path

import pytest
import zstandard

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
_CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


def png(width, height, colour_at=lambda x, y: RED):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(colour_at(x, y)) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def written(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(**keys):
    """Six squares by three, cropped from (10, 20). A wall with a door in it parts the red half from the blue."""
    picture = png(60, 30, lambda x, y: RED if x < 30 else BLUE)
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 3}, "pixels_per_grid": 10},
            "line_of_sight": [spots((13, 0), (13, 21)), spots((13, 22), (13, 22), (13, 23)), spots((0, 0), (5, 0))],
            "objects_line_of_sight": [spots((10.2, 20.2), (10.4, 20.2), (10.4, 20.4))],
            "portals": [
                {"bounds": spots((13, 21), (13, 22)), "closed": True},
                {"bounds": spots((15, 20), (16, 20)), "closed": False},
                {"bounds": spots((1, 1), (2, 1)), "closed": True},
            ],
            "image": base64.b64encode(picture).decode(),
            **keys,
        }
    )


def layer(gids, packing="csv", attributes=""):
    if packing == "csv":
        data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    elif packing == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids) + "</data>"
    else:
        text = base64.b64encode(PACKERS[packing](struct.pack(f"<{len(gids)}I", *gids))).decode()
        data = f'<data encoding="base64" compression="{packing}">{text}</data>'
    return f'<layer name="Ground" {attributes}>{data}</layer>'


def tmx(folder, layers, tileset=None, **attributes):
    """Tiles 1 to 3 are red, green and blue. Tile 4 is white, with a red top left quarter."""

    def colour_at(x, y):
        return (RED, GREEN, BLUE, RED if x < 70 and y < 10 else WHITE)[x // 20]

    written(folder / "tiles.png", png(80, 20, colour_at))
    own = '<tileset firstgid="1" name="Plain" tilewidth="20" tileheight="20"><image source="tiles.png"/></tileset>'
    sizes = {"width": 3, "height": 2, "tilewidth": 20, "tileheight": 20, "hexsidelength": 10}
    attributes = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", **sizes, **attributes}
    head = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return written(folder / "map.tmx", f"<map {head}>{tileset or own}{layers}</map>")


def real_files(kind):
    """Paths, with what is known of each, from a collection kept outside the project."""
    index = _CORPUS / kind / "expected.json"
    if not index.exists():
        return [pytest.param(None, None, marks=pytest.mark.skip(reason="no collection of real maps"))]
    known = json.loads(index.read_text())["files"]
    return [pytest.param(index.parent / name, facts, id=Path(name).name) for name, facts in known.items()]
