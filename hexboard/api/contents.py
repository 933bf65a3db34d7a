"""What a file holds, as the JSON of `inspect`."""

import shapely

from hexboard.api.reports import Report
from hexboard.model import Board, Encounter, WallKind
from hexboard.systems import system_of


def inspect_report(encounter: Encounter) -> Report:
    system = system_of(encounter)
    return {
        "title": encounter.settings.title,
        "rules": encounter.rules.name,
        "map": map_report(encounter.board),
        "figures": [
            {"name": figure.name, "side": figure.side, **system.scores(encounter, figure)}
            for figure in encounter.figures.values()
        ],
    }


def map_report(board: Board) -> Report:
    area = shapely.box(*board.bounds())
    segments = [segment for wall in board.walls if wall.kind is WallKind.WALL for segment in wall.segments()]
    openings = [shapely.LineString(wall.points) for wall in board.walls if wall.kind is not WallKind.WALL]
    return {
        "columns": board.columns,
        "rows": board.rows,
        "orientation": board.layout.value,
        "walls": int(shapely.intersects(area, shapely.linestrings(segments)).sum()) if segments else 0,
        "doors": sum(area.intersects(opening) for opening in openings),
    }
