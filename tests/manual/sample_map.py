"""Draws the first sample's picture from its own walls and terrain: `python -m tests.manual.sample_map`."""

import os
import random
from itertools import combinations, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPainterPath, QPen, QRadialGradient

from hexboard.basics.places import bundled
from hexboard.files import open_file
from hexboard.model import WallKind

PIXELS_A_HEX = 80
GATEHOUSE = QRectF(14.29, -0.5, 6.3, 6.75)
NO_PEN = Qt.PenStyle.NoPen
rng = random.Random(7)


def shade(colour, spread=8, opacity=1.0):
    result = QColor(colour).lighter(100 + rng.randint(-spread, spread))
    result.setAlphaF(opacity)
    return result


def line(colour, width):
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def near(point, reach):
    return point + QPointF(rng.uniform(-reach, reach), rng.uniform(-reach, reach))


def blob(painter, middle, radius, colour, edge=None):
    painter.setPen(line(edge, 0.025) if edge else NO_PEN)
    painter.setBrush(colour)
    painter.drawEllipse(middle, radius * rng.uniform(0.85, 1.1), radius * rng.uniform(0.85, 1.1))


def glow(painter, middle, radius, colour):
    gradient, clear = QRadialGradient(middle, radius), QColor(colour)
    clear.setAlpha(0)
    gradient.setColorAt(0, colour)
    gradient.setColorAt(1, clear)
    blob(painter, middle, radius * 1.2, gradient)


def meadow(painter, whole):
    def anywhere():
        return QPointF(rng.uniform(whole.left(), whole.right()), rng.uniform(whole.top(), whole.bottom()))

    painter.fillRect(whole, QColor("#93a56b"))
    for _ in range(160):
        glow(painter, anywhere(), rng.uniform(0.8, 2.4), shade(rng.choice(("#7c945a", "#adb67b")), 6, 0.4))
    for _ in range(900):
        root = anywhere()
        painter.setPen(line(shade("#647f48", 12, 0.55), 0.018))
        for lean in (-0.05, 0, 0.05):
            painter.drawLine(root, root + QPointF(lean, -rng.uniform(0.06, 0.12)))
    for _ in range(110):
        blob(painter, anywhere(), 0.025, shade(rng.choice(("#f3efd8", "#e8d06a"))))


def road(painter):
    path = QPainterPath(QPointF(-1.5, 9.6))
    path.cubicTo(QPointF(4, 8.6), QPointF(5, 5.2), QPointF(9, 4.4))
    path.cubicTo(QPointF(11.5, 3.9), QPointF(12, 3.25), QPointF(14.3, 3.25))
    for step in range(240):
        glow(painter, near(path.pointAtPercent(step / 239), 0.15), rng.uniform(0.8, 1.15), shade("#c2ab80", 5, 0.4))
    for side in (-0.28, 0.28):
        painter.strokePath(path.translated(0, side), line(shade("#97805a", 0, 0.3), 0.09))
    for _ in range(170):
        blob(painter, near(path.pointAtPercent(rng.random()), 0.55), rng.uniform(0.015, 0.045), shade("#94876f", 18))


def pond(painter, middles):
    banks = middles + [(a + b) / 2 for a, b in combinations(middles, 2) if QLineF(a, b).length() < 1.1]
    for radius, colour in ((0.76, "#7d7a55"), (0.64, "#86aeb0"), (0.5, "#6a9cab")):
        for middle in banks:
            blob(painter, near(middle, 0.04), radius, QColor(colour))
    for middle in middles:
        glow(painter, middle, 0.7, shade("#4f8198", 4, 0.5))
    for middle in middles:
        start = near(middle, 0.3)
        painter.setPen(line(shade("#d5e8ea", 0, 0.5), 0.02))
        painter.drawLine(start, start + QPointF(rng.uniform(0.12, 0.3), 0))
        if rng.random() < 0.3:
            blob(painter, near(middle, 0.3), 0.1, shade("#6f9a58"), "#4c7440")


def scrub(painter, middles):
    for middle in middles:
        glow(painter, middle, 0.75, shade("#6b6f42", 4, 0.7))
    for middle in middles:
        for _ in range(8):
            bush = near(middle, 0.33)
            blob(painter, bush, rng.uniform(0.09, 0.16), shade("#5d7442", 14), "#46592f")
            blob(painter, bush - QPointF(0.03, 0.03), 0.05, shade("#82985a", 10, 0.8))


def tree(painter, middle):
    glow(painter, middle + QPointF(0.2, 0.25), 0.95, shade("#1d2a14", 0, 0.65))
    for count, reach, radius, colour in (
        (14, 0.3, 0.28, "#35552f"),
        (12, 0.24, 0.2, "#476c39"),
        (9, 0.18, 0.11, "#66894a"),
    ):
        for _ in range(count):
            blob(painter, near(middle - QPointF(0.28 - radius, 0.28 - radius) / 2, reach), radius, shade(colour))


def hall(painter):
    painter.save()
    painter.setClipRect(GATEHOUSE)
    painter.fillRect(GATEHOUSE, QColor("#6f685c"))
    painter.setPen(NO_PEN)
    for course in range(11):
        x = GATEHOUSE.left() - rng.random()
        while x < GATEHOUSE.right():
            width = rng.uniform(0.6, 1.15)
            painter.setBrush(shade("#aaa28f", 7))
            painter.drawRoundedRect(QRectF(x, GATEHOUSE.top() + 0.62 * course, width - 0.03, 0.59), 0.05, 0.05)
            x += width
    for place in ((14.9, 0.05), (15.45, -0.02), (14.85, 0.62), (19.95, 5.6)):
        blob(painter, QPointF(*place), 0.27, shade("#8a643a"), "#3f3020")
        blob(painter, QPointF(*place), 0.18, shade("#a17a49"), "#5c4529")
    fire = QPointF(19.9, 0.1)
    glow(painter, fire, 3, shade("#ffc46b", 0, 0.5))
    for radius, colour in ((0.34, "#3c3833"), (0.23, "#d8642a"), (0.12, "#ffd970")):
        blob(painter, fire, radius, QColor(colour))
    painter.restore()


def masonry(painter, walls):
    runs = [
        (QPointF(*a), QPointF(*b)) for wall in walls if wall.kind is WallKind.WALL for a, b in pairwise(wall.points)
    ]
    for shift, colour, width in ((0.12, shade("black", 0, 0.22), 0.5), (0, "#4b4740", 0.44)):
        stroke = line(colour, width)
        stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(stroke)
        for start, end in runs:
            painter.drawLine(start + QPointF(shift, shift), end + QPointF(shift, shift))
    for start, end in runs:
        stones = round((end - start).manhattanLength() / 0.42)
        for number in range(stones + 1):
            middle = start + (end - start) * min(max(number, 0.4), stones - 0.4) / stones
            painter.setPen(line("#4b4740", 0.025))
            painter.setBrush(shade("#8d887d", 10))
            painter.drawRoundedRect(QRectF(middle.x() - 0.21, middle.y() - 0.21, 0.42, 0.42), 0.06, 0.06)


def draw(board):
    left, top, right, bottom = board.bounds()
    whole = QRectF(QPointF(left, top), QPointF(right, bottom))
    image = QImage((whole.size() * PIXELS_A_HEX).toSize(), QImage.Format.Format_RGB32)
    hexes = list(board.layout.hexes(range(1, board.columns + 1), range(1, board.rows + 1)))

    def middles(terrain):
        return [QPointF(*board.layout.centre(at)) for at in hexes if board.terrain_at(at).name == terrain]

    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(PIXELS_A_HEX, PIXELS_A_HEX)
        painter.translate(-left, -top)
        meadow(painter, whole)
        road(painter)
        pond(painter, middles("severe"))
        scrub(painter, middles("rough"))
        hall(painter)
        masonry(painter, board.walls)
        for middle in middles("blocked"):
            tree(painter, middle)
    return image


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application, sample = QGuiApplication([]), bundled("resources", "samples", "ambush.toml")
    draw(open_file(sample).table.encounter.board).save(str(sample.with_suffix(".jpg")), quality=80)
