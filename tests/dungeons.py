"""Three rooms in a row. A shut door lies between [5, 3] and [6, 3], and a locked one between [10, 3] and [11, 3]."""

import hexboard
from hexboard import engine
from hexboard.engine import scenes, walking
from hexboard.engine.scenes import Surprise
from hexboard.model import Fog
from hexboard.model.fog_events import FogSet
from hexboard.pathing import Goal, cheapest_route
from tests.support import named

MAP = """
[map]
columns = 15
rows = 5
orientation = "pointy"
walls = [[[4.3, -1], [4.3, 1.3]], [[4.3, 2.2], [4.3, 5]], [[9.3, -1], [9.3, 1.3]], [[9.3, 2.2], [9.3, 5]]]
doors = [[[4.3, 1.3], [4.3, 2.2]], { points = [[9.3, 1.3], [9.3, 2.2]], locked = true }]
"""


def figure(name, side, at, more=""):
    return f'[[figures]]\nname = "{name}"\nside = "{side}"\nat = {list(at)}\n{more}\n'


def scenario(folder, rules, ada=(2, 3), others="", name="rooms"):
    path = folder / f"{name}.toml"
    path.write_text(f'rules = "{rules}"\nseed = 1\n{MAP}\n{figure("Ada", "Party", ada)}{others}')
    return path


def rooms(folder, rules, ada=(2, 3), others=""):
    return hexboard.load(scenario(folder, rules, ada, others))


PARTY = ("Party",)
FRIENDS = figure("Bo", "Party", (1, 3)) + figure("Cy", "Party", (1, 2))
FOES = figure("Orc", "Foes", (9, 3)) + figure("Troll", "Foes", (14, 3))


class Evening:
    def __init__(self, folder, rules, others=FRIENDS + FOES, ada=(2, 3)):
        self.fight = rooms(folder, rules, ada, others)
        self.table = self.fight._table
        self.do(engine.edit, [FogSet(Fog(True, PARTY))])

    @property
    def now(self):
        return self.table.encounter

    def __getitem__(self, name):
        return named(self.now, name)

    def do(self, change, *args, **keys):
        with self.table.gesture(change.__name__, watched=True) as draft:
            return change(draft, *args, **keys)

    def explore(self, **keys):
        self.do(scenes.explore, PARTY, **keys)
        return self

    def walk(self, to):
        route = cheapest_route(walking.walker(self.now, self["Ada"]), Goal.at(self.now.board.layout.hex(*to)))
        return self.do(walking.walk, self["Ada"].id, route, set(self.now.figures))

    def start(self, *names, surprise=Surprise.NOBODY, rules=None):
        self.do(scenes.start_fight, PARTY, [self[name].id for name in names], surprise, rules)

    def fighters(self):
        return [each.name for each in self.now.fighters()]
