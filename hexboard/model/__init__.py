"""Frozen records of a fight, and the events that lead from one state to the next."""

from hexboard.model.board import STANDARD_TERRAIN, Board, Terrain, Wall, WallKind
from hexboard.model.draft import Draft
from hexboard.model.encounter import Encounter, LogLine, Marker, RuleFile, Settings, Tone
from hexboard.model.figures import Defence, DiceMode, Figure, Mark, Sheet, Side, Tempo, Weapon
from hexboard.model.fog import Fog, Knowledge, Patch
from hexboard.model.orders import AT_REST, FigureId, How, Order, Plan, Pose, Posture, Progress, Step, Stride
from hexboard.model.questions import Answer, Modifier, Question, Reply, Roll, Task, Verdict

__all__ = [
    "AT_REST", "STANDARD_TERRAIN", "Answer", "Board", "Defence", "DiceMode", "Draft", "Encounter", "Figure",
    "FigureId", "Fog", "How", "Knowledge", "LogLine", "Mark", "Marker", "Modifier", "Order", "Patch", "Plan",
    "Pose", "Posture", "Progress", "Question", "Reply", "Roll", "RuleFile", "Settings", "Sheet", "Side", "Step",
    "Stride", "Task", "Tempo", "Terrain", "Tone", "Verdict", "Wall", "WallKind", "Weapon",
]  # fmt: skip
