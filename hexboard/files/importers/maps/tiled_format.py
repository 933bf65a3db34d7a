"""Tiled's records. Its XML is put into the shape of its JSON, so that one reader checks both."""

from __future__ import annotations

from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct

from hexboard.basics import limits
from hexboard.basics.errors import BadInput

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Place = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Pixels = Annotated[int, Meta(ge=0, le=limits.PICTURE_SIDE)]
CellSide = Annotated[int, Meta(ge=2, le=limits.PICTURE_SIDE)]
Offset = Annotated[float, Meta(ge=-1e8, le=1e8)]

_LAYER_TYPES = {"layer": "tilelayer", "imagelayer": "imagelayer", "objectgroup": "objectgroup", "group": "group"}
_DEEPEST_GROUP = 50


class Pictured(Struct, kw_only=True):
    image: str = ""
    imagedata: str = ""  # base64, where XML holds the picture itself
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str = ""


class TileRecord(Pictured):
    id: Count = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0


class Shift(Struct, frozen=True):
    x: Offset = 0
    y: Offset = 0


class TilesetRecord(Pictured):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    margin: Pixels = 0
    spacing: Pixels = 0
    tileoffset: Shift = Shift()
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    objectalignment: str = "bottomleft"
    tiles: list[TileRecord] | dict[str, TileRecord] = []  # by id before Tiled 1.2


class Chunk(Struct):
    x: Place = 0
    y: Place = 0
    width: Count = 0
    height: Count = 0
    data: Any = None


class ObjectRecord(Struct):
    gid: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    x: Offset = 0
    y: Offset = 0
    width: Offset = 0
    height: Offset = 0
    rotation: Offset = 0
    visible: bool = True
    opacity: Annotated[float, Meta(ge=0, le=1)] = 1


class LayerRecord(Pictured):
    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    opacity: Annotated[float, Meta(ge=0, le=1)] = 1
    mode: str = "normal"
    tintcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    offsetx: Offset = 0
    offsety: Offset = 0
    width: Count = 0
    height: Count = 0
    encoding: str = "csv"
    compression: str = ""
    data: Any = None
    chunks: list[Chunk] = []
    objects: list[ObjectRecord] = []
    draworder: str = "topdown"
    layers: list[LayerRecord] = []


class MapRecord(Struct):
    width: Count
    height: Count
    tilewidth: CellSide
    tileheight: CellSide
    hexsidelength: Pixels = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: list[TilesetRecord] = []
    layers: list[LayerRecord] = []


def map_from_xml(root: Element) -> dict[str, Any]:
    return {**root.attrib, "tilesets": list(map(tileset_from_xml, root.findall("tileset"))), "layers": _layers(root, 0)}


def tileset_from_xml(element: Element) -> dict[str, Any]:
    offset = element.find("tileoffset")
    tiles = [{**tile.attrib, **_image(tile)} for tile in element.findall("tile")]
    return {**element.attrib, **_image(element), "tileoffset": {} if offset is None else offset.attrib, "tiles": tiles}


def _image(parent: Element) -> dict[str, Any]:
    image = parent.find("image")
    if image is None:
        return {}
    return {
        "image": image.get("source", ""),
        "imagedata": image.findtext("data", ""),
        "imagewidth": image.get("width", 0),
        "imageheight": image.get("height", 0),
        "transparentcolor": image.get("trans", ""),
    }


def _layers(parent: Element, depth: int) -> list[dict[str, Any]]:
    if depth > _DEEPEST_GROUP:
        raise BadInput("the groups of layers are nested too deeply")
    return [
        {
            **element.attrib,
            **_image(element),
            **_data(element.find("data")),
            "type": _LAYER_TYPES[element.tag],
            "objects": [each.attrib for each in element.findall("object")],
            "layers": _layers(element, depth + 1),
        }
        for element in parent
        if element.tag in _LAYER_TYPES
    ]


def _data(data: Element | None) -> dict[str, Any]:
    if data is None:
        return {}

    def cells(element: Element) -> str:
        if "encoding" in data.attrib:
            return element.text or ""
        return ",".join(tile.get("gid", "0") for tile in element.findall("tile"))

    chunks = [{**chunk.attrib, "data": cells(chunk)} for chunk in data.findall("chunk")]
    return {**data.attrib, "data": cells(data), "chunks": chunks}
