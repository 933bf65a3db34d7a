"""Text that wraps, as blocks of one line each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from hexboard.render.paper.pages import Block
from hexboard.render.shapes import text_width

_LEADING = 1.3
_WORD = re.compile(r"[^ \t\r\n]+?(?:(?<=[^\W\d])-(?=[^\W\d])|[ \t\r\n]+|$)|[ \t\r\n]+")


class Run(NamedTuple):
    """Some text in one style."""

    text: str
    face: QFont
    colour: str


def prose(runs: Iterable[Run], width: float) -> list[Block]:
    return [
        Block(_LEADING * max(run.face.pixelSize() for run in line), partial(_paint, line))
        for line in _lines(runs, width)
    ]


def lines_of(text: str, face: QFont, width: float) -> list[str]:
    return [line[0].text.strip() for line in _lines([Run(text, face, "")], width)]


def _lines(runs: Iterable[Run], width: float) -> list[list[Run]]:
    lines: list[list[Run]] = []
    used = 0.0
    words = [Run(word, run.face, run.colour) for run in runs for word in _words(run, width)]
    for place, word in enumerate(words):
        # A no-break space at the end of one run ties it to the next.
        tied = words[place : place + (2 if word.text.endswith("\N{NO-BREAK SPACE}") else 1)]
        if not lines or used + sum(text_width(each.text.rstrip(" "), each.face) for each in tied) > width:
            if not word.text.strip(" "):
                continue
            lines.append([])
            used = 0
        line = lines[-1]
        if line and (line[-1].face, line[-1].colour) == (word.face, word.colour):
            line[-1] = word._replace(text=line[-1].text + word.text)
        else:
            line.append(word)
        used += text_width(word.text, word.face)
    return lines


def _words(run: Run, width: float) -> Iterator[str]:
    """Each with the space after it. One that is longer than a line comes in pieces, so that nothing is lost."""
    for found in _WORD.findall(run.text):
        word = found.strip(" \t\r\n")
        space = " " if word != found else ""
        if text_width(word, run.face) > width:
            piece = ""
            for letter in word:
                if piece and text_width(piece + letter, run.face) > width:
                    yield piece
                    piece = ""
                piece += letter
            word = piece
        yield word + space


def _paint(line: Sequence[Run], painter: QPainter) -> None:
    tallest = max((run.face for run in line), key=QFont.pixelSize)
    place = QPointF(0, (_LEADING * tallest.pixelSize() + QFontMetricsF(tallest).capHeight()) / 2)
    for run in line:
        painter.setFont(run.face)
        painter.setPen(QColor(run.colour))
        painter.drawText(place, run.text)
        place += QPointF(text_width(run.text, run.face), 0)
