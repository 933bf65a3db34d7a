"""The storyboard: a small snapshot for each round, beside what happened in it."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, pairwise

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from hexboard.basics.exact import ZERO
from hexboard.basics.progress import Progress
from hexboard.geometry import Hex
from hexboard.model import Encounter, FigureId, Tone
from hexboard.render.board.snapshot import Snapshot
from hexboard.render.paper.frames import Frame, area_round, rect_of
from hexboard.render.paper.pages import Block, Booklet, Job, Leaf, check_count, flowed
from hexboard.render.paper.roster import health_in_words
from hexboard.render.shapes import HEX, LEFT, NO_BRUSH, centre, font, pen, wrapped, write
from hexboard.systems import declaration_of
from hexboard.timeline import joined

_PICTURE_SHARE, _TALLEST = 0.48, 225  # of the width, and the height of one picture
_TITLE, _LINE, _GAP, _TIME = 22, 13, 14, 38
_JUST_BEFORE = Fraction(1, 10**9)  # where figures take turns, the instant that ends a round begins the next
_LOOK_BACK = 10  # rounds, for the start of an action that ends in this one


class Line(Struct, frozen=True):
    time: Fraction | None
    text: str
    strong: bool = False
    muted: bool = False


class Panel(Struct, frozen=True):
    title: str
    time: Fraction
    places: dict[FigureId, Hex]
    lines: list[Line]


def storyboard_booklet(job: Job, snapshot_at: Callable[[Fraction, Fraction], Snapshot], progress: Progress) -> Booklet:
    """Lay the storyboard out. `snapshot_at` takes an instant, and how far back its lanes must go."""
    leaf, now, declared = Leaf(job.options.paper, sideways=False), job.encounter.now, declaration_of(job.encounter)
    rounds = declared.round_of(now) if now else 0
    check_count(math.ceil(rounds / (leaf.body.height() // (_TALLEST / 2))))

    def panel_of(line: Line) -> int:
        return declared.round_of(line.time) if line.time else int(declared.begins_a_round(ZERO) and rounds > 0)

    log = {number: list(lines) for number, lines in groupby(_log(job.encounter), panel_of)}
    panels: list[Panel] = []
    before: Snapshot | None = None
    for number in range(rounds + 1):
        progress(f"Reading {declared.round_name} {number}", number / (rounds + 1))
        time = min(number - (_JUST_BEFORE if number and declared.begins_a_round(Fraction(number)) else ZERO), now)
        snapshot = snapshot_at(time, time - _LOOK_BACK)
        lines = _witnessed(before, snapshot) if job.options.player and before else log.get(number, [])
        title = declared.clock(time) if number else "The start"
        panels.append(Panel(title, time, {key: each.at for key, each in snapshot.encounter.figures.items()}, lines))
        before = snapshot

    board, width = job.encounter.board, leaf.body.width()
    action = area_round(board, {at for panel in panels for at in panel.places.values()}, 2)
    area = rect_of(board, job.options.area or action).adjusted(-4, -12, 4, 12)
    frame = Frame(area, QPointF(), Frame.fitting(area, QRectF(0, 0, width * _PICTURE_SHARE, _TALLEST), 1).scale)
    left = frame.box.width() + _GAP

    def paint(earlier: Panel, panel: Panel, lines: Sequence[Line], first: bool, painter: QPainter) -> None:
        if first:
            snapshot = snapshot_at(panel.time, panel.time)
            frame.paint(painter, snapshot, partial(_paint_trails, painter, snapshot, earlier.places))
            painter.setBrush(NO_BRUSH)
            painter.setPen(pen(job.chrome.line, 0.8))
            painter.drawRect(frame.box)
        title = panel.title if first else f"{panel.title}, continued"
        _paint_lines(painter, job, QRectF(left, 0, width - left, _LINE), title, lines)

    blocks, most = [], int((leaf.body.height() - _TITLE - _GAP) // _LINE)
    for earlier, panel in pairwise([panels[0], *panels]):
        lines = [part for line in panel.lines for part in _broken(line, width - left - _TIME)]
        for start in range(0, len(lines) or 1, most):
            part = lines[start : start + most]
            height = max(_TITLE + len(part) * _LINE, 0 if start else max(frame.box.height(), _TALLEST / 2)) + _GAP
            blocks.append(Block(height, partial(paint, earlier, panel, part, start == 0)))
    return job.booklet(leaf, "Storyboard", flowed(leaf.body, blocks), clock=f"to {declared.time(now)}")


def _log(encounter: Encounter) -> Iterator[Line]:
    for line in encounter.log:
        yield Line(line.time, "Secret: " * line.secret + line.text, strong=line.tone in (Tone.HARM, Tone.OVERRIDE))
        if line.detail:
            yield Line(line.time, line.detail, muted=True)


def _witnessed(before: Snapshot, after: Snapshot) -> list[Line]:
    """The log may name the unseen, so the players get only what their lanes and tokens show."""
    view, since = after.encounter, before.encounter.now
    lines = []
    for figure in view.figures.values():
        doing: dict[int, str] = {}  # by plan, so that an action which resumes is not told twice
        for bar in joined(view.timeline.between(figure.id, since - _LOOK_BACK, view.now)):
            if bar.plan is None:
                continue
            if doing.get(bar.plan) != bar.label and since <= bar.start:
                lines.append(Line(bar.start, f"{figure.name} begins: {bar.label}"))
            if bar.lands and since < bar.end <= view.now:
                lines.append(Line(bar.end, f"{figure.name}'s blow falls"))
            doing[bar.plan] = "" if bar.lands else bar.label
    lines.sort(key=lambda line: line.time or ZERO)
    for figure in view.figures.values():
        look, old = after.look(figure), before.encounter.figure(figure.id)
        was = before.look(old) if old else None
        if was is None:
            lines.append(Line(None, f"{figure.name} comes into sight", strong=True))
        elif (was.health, was.notes) != (look.health, look.notes):
            lines.append(Line(None, f"{figure.name}: {', '.join((health_in_words(look), *look.notes))}", strong=True))
    return lines


def _broken(line: Line, width: float) -> Iterator[Line]:
    for number, text in enumerate(wrapped(line.text, font(10, bold=line.strong), width)):
        yield Line(None if number or line.muted else line.time, text, line.strong, line.muted)


def _paint_lines(painter: QPainter, job: Job, first: QRectF, title: str, lines: Sequence[Line]) -> None:
    chrome = job.chrome
    write(painter, first.adjusted(0, 0, 0, 3), title, font(13, bold=True), chrome.text, LEFT)
    for number, line in enumerate(lines):
        box = first.translated(0, _TITLE + number * _LINE)
        if line.time is not None:
            write(painter, box, declaration_of(job.encounter).stamp(line.time), font(10), chrome.muted, LEFT)
        colour = chrome.muted if line.muted else chrome.text
        write(painter, box.adjusted(_TIME, 0, 0, 0), line.text, font(10, bold=line.strong), colour, LEFT)


def _paint_trails(painter: QPainter, snapshot: Snapshot, earlier: dict[FigureId, Hex]) -> None:
    """A ring where each figure was in the picture before, and a straight line from there."""
    encounter = snapshot.encounter
    layout = encounter.board.layout
    painter.setBrush(NO_BRUSH)
    for figure in encounter.figures.values():
        if (was := earlier.get(figure.id, figure.at)) != figure.at:
            trail = QLineF(centre(layout, was), centre(layout, figure.at))
            trail.setLength(trail.length() - HEX / 2)
            painter.setPen(pen(snapshot.palette.side(encounter, figure.side), 3, Qt.PenStyle.DotLine))
            painter.drawLine(trail)
            painter.setPen(pen(snapshot.palette.side(encounter, figure.side), 3))
            painter.drawEllipse(trail.p1(), 6, 6)
