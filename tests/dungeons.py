"""Three rooms in a row. A shut door lies between [5, 3] and [6, 3], and a locked one between [10, 3] and [11, 3]."""

import hexboard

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
