"""Importing a long character sheet, against parsing it as many times as the last release took."""

import json
from xml.etree import ElementTree

from tests.benchmarks.measure import Result, medians
from tests.sheets import gca, gcs, gear, melee, read

# The last release read much less of a sheet. It took at least these many times as long as parsing.
RELEASE_GCS, RELEASE_GCA = 7, 11
PARTS = ("eye", "skull", "face", "leg", "arm", "torso", "groin", "hand", "foot", "neck", "vitals")
# Most of a real sheet is what no importer reads: sources, prerequisites and the like.
UNREAD = {
    "source": {"library": "Ours", "path": "Lists/All.adq"},
    "prereqs": {"all": True, "prereqs": [{"has": True}] * 3},
}


def long_gcs():
    """About as long as the longest real ones: 40 traits, 40 skills, 10 spells and 12 ways to attack."""

    def rows(name, count, **keys):
        return [{"name": f"{name} {chr(65 + n)}{n}", **UNREAD, **keys} for n in range(count)]

    ways = [melee("Swung", "2d+1 cut", parry="10U"), melee("Thrust", "1d+1 imp", parry="10")]
    locations = [{"id": part, "calc": {"dr": {"all": 4, "crushing": -2}}} for part in PARTS]
    return gcs(
        traits=rows("Trait", 40, levels=2, modifiers=[{"name": "Limited", **UNREAD}]),
        skills=rows("Skill", 40, calc={"level": 12}),
        spells=rows("Spell", 10, casting_cost="2", casting_time="1 sec", calc={"level": 13}),
        equipment=[gear(f"Thing {n}", "1 lb", weapons=ways if n < 6 else [], **UNREAD) for n in range(30)],
        settings={"body_type": {"locations": locations}},
    ).encode()


def long_gca():
    unread = "<calcs>" + "<cost>5/10</cost>" * 40 + "</calcs>"
    skills = "".join(f"<trait><name>Skill {n}</name><level>12</level>{unread}</trait>" for n in range(200))
    traits = "".join(f"<trait><name>Trait {n}</name><level>1</level>{unread}</trait>" for n in range(40))
    return gca().replace("</traits>", f"<skills>{skills}</skills><perks>{traits}</perks></traits>").encode()


def against_parsing(name, data, parse, release):
    """A single parse is so short that a busy machine would never interrupt it, and the ratio would be unfair."""

    def parse_again_and_again():
        for _ in range(release):
            parse(data)

    work, parsing = medians(lambda: read(data), parse_again_and_again, runs=15)
    return Result(f"importing a {name} sheet, against parsing it {release} times", work, parsing, at_most_times=2)


def run():
    yield against_parsing("GCS", long_gcs(), json.loads, RELEASE_GCS)
    yield against_parsing("GCA5", long_gca(), ElementTree.fromstring, RELEASE_GCA)
