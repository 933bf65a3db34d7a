"""Taking the party to another map, within the same history."""

from collections.abc import Collection

from msgspec.structs import replace

from hexboard.basics.errors import Refusal
from hexboard.engine import arrivals, edits, scenes
from hexboard.engine.rule_changes import going_with
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, FigureId, Mark, Pose, RuleFile, Side
from hexboard.model.artwork_events import BoardSet
from hexboard.model.events import MarkerSet, SettingsSet, SideSet
from hexboard.model.figure_events import Mounted, Placed, Raised
from hexboard.model.fog_events import Explored, FogPainted, FogReset, FogSet
from hexboard.model.scenes import Scene
from hexboard.systems import system_of
from hexboard.systems.effects import Affected
from hexboard.systems.scenes.carrying import carry_figure, from_now


def entrance(there: Encounter, party: Collection[str], travellers: Collection[Figure]) -> Hex | None:
    """Where the other encounter has the party standing, if it has it at all."""
    names = {each.name.casefold() for each in travellers}
    return next((each.at for each in there.figures.values() if _stands_in(each, party, names)), None)


def travel(draft: Draft, party: Collection[str], there: Encounter, at: Hex, rules: RuleFile | None = None) -> None:
    """The living of the party arrive near a hex, and explore. The dice and the fog's settings come with them.

    The other encounter gives its map, markers and explored ground, and its figures but for its own copy of the party.
    """
    old, is_dead = draft.encounter, system_of(draft.encounter).respite.is_dead
    going = {key: each for key, each in old.figures.items() if each.side in party and not is_dead(each)}
    if not going:
        raise Refusal("nobody of the party is left to go")
    with scenes.next_scene(draft, Scene(exploring=True, party=tuple(party)), rules, same_map=False):
        draft.emit(FogSet(replace(old.fog, on=False)))  # nothing is seen until everyone is in place
        scenes.remove(draft, [each for key, each in old.figures.items() if key not in going])
        _change_the_map(draft, there)
        names = {each.name.casefold() for each in going.values()}
        _bring_in(draft, there, [each for each in there.figures.values() if not _stands_in(each, party, names)])
        _arrive(draft, going.keys(), at)
        known = there.knowledge
        draft.emit(FogReset(), *(Explored(side, look) for side in party for look in known.explored.get(side, ())))
        draft.emit(*([FogPainted(tuple(known.by_hand))] if known.by_hand else []))
        # A map that was prepared with fog must not be laid open by a party that had none.
        draft.emit(FogSet(replace(there.fog, players=tuple(party)) if there.fog.on and not old.fog.on else old.fog))
    scenes.regroup(draft)
    draft.log(None, f"The party comes to {there.settings.title or 'another map'}")


def _stands_in(figure: Figure, party: Collection[str], names: Collection[str]) -> bool:
    return figure.side in party or (figure.name.casefold() in names and not figure.side)


def _change_the_map(draft: Draft, there: Encounter) -> None:
    walls = tuple(replace(wall, id=number) for number, wall in enumerate(there.board.walls, draft.next_id()))
    draft.emit(BoardSet(replace(there.board, walls=walls)))
    draft.emit(*going_with(draft.encounter, draft.encounter.rules))
    draft.emit(SettingsSet(replace(draft.encounter.settings, title=there.settings.title)))


def _bring_in(draft: Draft, there: Encounter, figures: list[Figure]) -> None:
    """They get new ids, so whatever tied one to another by a mark is left behind."""
    for side in there.sides.values():
        if side.name not in draft.encounter.scene.party:
            known: Side | None = draft.encounter.sides.get(side.name)
            draft.emit(SideSet(replace(side, style=known.style if known else len(draft.encounter.sides))))
    ids = {each.id: key for key, each in enumerate(figures, draft.next_id())}
    draft.emit(
        *edits.add_figures(draft.encounter, (replace(each, mount=None, riders=(), counters={}) for each in figures))
    )
    respite, alike = system_of(draft.encounter).respite, there.rules.system == draft.encounter.rules.system
    for figure in figures:
        marks = tuple(_on_its_own(mark) for mark in figure.marks if alike and mark.other is None and _can_come(mark))
        carry_figure(respite, draft, replace(figure, id=ids[figure.id], marks=marks), there.now)
        if figure.mount in ids:
            draft.emit(Mounted(ids[figure.id], ids[figure.mount]))
    for marker in there.markers.values():
        if marker.figure is None or marker.figure in ids:
            effect = marker.effect and _on_its_own(marker.effect)
            moved = replace(marker, id=draft.next_id(), figure=ids.get(marker.figure or 0), effect=effect)
            draft.emit(MarkerSet(from_now(moved, there.now)))


def _can_come(mark: Mark) -> bool:
    """An area puts its effect on again."""
    return getattr(mark, "area", None) is None and getattr(mark, "subject", None) is None


def _on_its_own(mark: Mark) -> Mark:
    return replace(mark, source=None, rule=replace(mark.rule, kept_up=False)) if isinstance(mark, Affected) else mark


def _arrive(draft: Draft, going: Collection[FigureId], at: Hex) -> None:
    encounter = draft.encounter
    others = replace(encounter, figures={key: each for key, each in encounter.figures.items() if key not in going})
    afoot = [draft[key] for key in going if draft[key].mount is None]
    for figure in arrivals.placed_near(others, afoot, at, turning=False):
        draft.emit(Placed(figure.id, Pose(figure.at, figure.facing)))
        if figure.height and not figure.flying:
            draft.emit(Raised(figure.id, 0, False))
    for key in going:
        system_of(encounter).respite.leave_the_map(draft, draft[key])
