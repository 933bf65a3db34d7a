"""Light among 5,000 walls, and the players' window as it follows a step."""

import random
import statistics
import time
from collections import defaultdict

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hexboard import engine
from hexboard.engine import edits, light_edits, players_view
from hexboard.geometry import Hex
from hexboard.model.events import FigureRemoved
from hexboard.model.fog_events import FogReset
from hexboard.model.light import TORCH_YARDS, TOTAL_DARKNESS, Light
from hexboard.model.light_events import DarknessSet, LightsChanged
from hexboard.sight import ground_seen, look_from
from tests.benchmarks.battles import MIDDLE, battle, forest, rooms
from tests.benchmarks.bench_frames import a_turn, sit_down
from tests.benchmarks.measure import Result
from tests.window.test_secrets import open_players


def cpu_ms(work):
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def by_night(table):
    """A hundred lights within 50 hexes of the fight, and a torch for the first hero."""
    rng, hero = random.Random(2), next(iter(table.encounter.figures.values()))
    lights = tuple(Light(tuple(each + rng.uniform(-50, 50) for each in MIDDLE), TORCH_YARDS) for _ in range(100))
    with table.gesture("Night") as draft:
        torch = light_edits.hand_out([hero], TORCH_YARDS)
        engine.edit(draft, [DarknessSet(TOTAL_DARKNESS), LightsChanged(lights), *torch, FogReset()])
    return table


def skirmish(walls):
    """Only twenty figures, so that a crowd does not hide what the lights cost."""
    table = battle(walls, 6)
    table.add_to_set_up(*map(FigureRemoved, list(table.encounter.figures)[20:]))
    return table


def frames(walls):
    gms = sit_down(by_night(skirmish(walls))), sit_down(skirmish(walls))
    times = defaultdict(list), defaultdict(list)
    for seed in range(2):
        for gm, own in zip(gms, times, strict=True):
            for kind, work in a_turn(gm, random.Random(seed)):
                QApplication.processEvents()
                own[kind].append(cpu_ms(work) + cpu_ms(QApplication.processEvents))
    for kind in ("dragging", "panning", "running the clock"):
        medians = (statistics.median(each[kind]) for each in times)
        yield Result(f"{walls.__name__}: a frame of {kind} with 100 lights, against none", *medians, at_most_times=1.5)
    for gm in gms:
        gm.window.hide()


def torch_steps(walls):
    """All that its bearer then sees, look included, against the look alone. No hex is used twice."""
    encounter = by_night(battle(walls, 6)).encounter
    hero, steps, looks = next(iter(encounter.figures.values())), [], []
    for number, at in enumerate(hero.at.ring(9)):
        if number % 2:
            looks.append(cpu_ms(lambda at=at: look_from(encounter.board, at, encounter.fog.sight)))
        else:
            moved = replace(hero, pose=replace(hero.pose, at=at))
            after = replace(encounter, figures=encounter.figures | {hero.id: moved})
            steps.append(cpu_ms(lambda after=after, moved=moved: ground_seen(after, moved)))
    medians = map(statistics.median, (steps, looks))
    yield Result(f"{walls.__name__}: a carried torch's step, against one look", *medians, at_most_times=2)


def players_steps(heroes):
    """What the players' window adds to a step of one hero, painted, against charting all that they know, unpainted."""
    gm = sit_down(battle(forest, heroes))
    players, hero, times, whole = open_players(gm), next(iter(gm.encounter.figures.values())), [], []
    players.resize(1280, 720)
    gm.view.zoom_to(1)
    gm.view.centerOn(gm.view.board_scene.tokens[hero.id].pos())
    gm.view.view_changed.emit()
    for at in [at for at in hero.at.line_to(hero.at + Hex(9, -2)) if at != hero.at]:
        players.frozen = True
        gm.document.edit("Step", lambda now, at=at: edits.place(now, hero.id, at))
        QApplication.processEvents()
        players.frozen = False
        times.append(cpu_ms(players.refresh) + cpu_ms(QApplication.processEvents))
        whole.append(cpu_ms(lambda: players_view(gm.encounter)[1].lit))
    players.hide()
    gm.window.hide()
    medians = map(statistics.median, (times, whole))
    yield Result(f"the players' window follows a step, {heroes} heroes", *medians, times_as_fast=10)


def run():
    _application = QApplication.instance() or QApplication([])
    for walls in (rooms, forest):
        yield from frames(walls)
        yield from torch_steps(walls)
    for heroes in (6, 100):
        yield from players_steps(heroes)
