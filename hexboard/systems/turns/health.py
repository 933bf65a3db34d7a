"""Hit points, for the systems in which a figure is down at 0."""

from hexboard.model import Draft, Figure, FigureId, Tone
from hexboard.model.figure_events import Changed


def max_hp(figure: Figure) -> int:
    return int(figure.sheet.scores.get("hp", 10))


def hurt(draft: Draft, victim: FigureId, injury: int) -> None:
    figure = draft[victim]
    draft.emit(Changed(victim, injury=min(figure.injury + injury, max(figure.injury, max_hp(figure)))))
    if draft[victim].injury >= max_hp(figure):
        fall(draft, figure)


def fall(draft: Draft, figure: Figure) -> None:
    if not figure.down:
        draft.emit(Changed(figure.id, down=True, watch=None))
        draft.log(figure, f"{figure.name} is down", tone=Tone.HARM)


def rise(draft: Draft, figure: Figure) -> None:
    """With at least 1 HP."""
    draft.emit(Changed(figure.id, down=False, injury=min(figure.injury, max_hp(figure) - 1)))
