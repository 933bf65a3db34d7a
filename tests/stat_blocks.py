"""Random monsters, and the layouts that they are printed in."""

import textwrap

TYPES = {"cr": "crushing", "cut": "cutting", "imp": "impaling", "pi+": "large piercing", "pi-": "small piercing"}
LABELS = {
    "st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "hp": "HP", "will": "Will", "per": "Per", "fp": "FP",
    "base_move": "Speed", "move": "Move", "sm": "SM", "dodge": "Dodge", "dr": "DR",
}  # fmt: skip
NAMES = ("Bog Troll", "Zoë the Bold", "Iron Warden", "Will-o'-the-Wisp", "Hound of the Pit", "Speed Demon", "Orc")
BLADES = ("Spear", "Great Axe", "Two-Handed Sword", "Hooked Staff")
BOWS = ("Short Bow", "Sling", "Heavy Crossbow")
TRAITS = ("Combat Reflexes", "High Pain Threshold", "Night Vision 5", "Bad Temper (12)", "Injury Tolerance (No Brain)")
SKILLS = ("Brawling", "Stealth", "Survival (Swampland)", "Two-Handed Axe/Mace")


def monster(rng):
    """As a scenario's keys."""
    keys = {key: rng.randint(5, 19) for key in LABELS}
    keys |= {"name": rng.choice(NAMES), "base_move": str(rng.randint(16, 32) / 4), "sm": rng.choice((-2, -1))}
    keys["dr"] = rng.choice(("0", "3", "2*", "4/2*", "12"))

    def weapon(name, **more):
        dice = f"{rng.randint(1, 4)}d{rng.choice(('', '-1', '+2'))}{rng.choice(('', '', '(2)'))}"
        return {"name": name, "skill": rng.randint(8, 18), "damage": f"{dice} {rng.choice(list(TYPES))}", **more}

    bow = {"accuracy": rng.randint(1, 4), "range": rng.choice(("150/200", "180/1,900")), "shots": "1(2)", "bulk": -6}
    keys["weapons"] = [
        weapon(rng.choice(BLADES), reach=rng.choice(("1", "C,1", "1,2", "1-3")), parry=rng.randint(7, 13)),
        *([weapon("Bite", reach="C", parry=0, natural=1, follow_up="1d tox")] if rng.random() < 0.5 else []),
        *([weapon(rng.choice(BOWS), **bow)] if rng.random() < 0.5 else []),
    ]
    keys["traits"] = rng.sample(TRAITS, rng.randint(1, 4))
    keys["skills"] = {name: rng.randint(8, 18) for name in rng.sample(SKILLS, rng.randint(1, 3))}
    return keys


def _scores(keys, order, form="{}: {}"):
    values = keys | {"parry": keys["weapons"][0]["parry"]}
    return [form.format(LABELS.get(key, "Parry"), values[key]) for key in order.split()]


def _attacks(keys, head="{} ({}):", in_full=True):
    for weapon in keys["weapons"]:
        dice, kind = weapon["damage"].split()
        line = f"{head.format(weapon['name'], weapon['skill'])} {dice} {TYPES[kind] if in_full else kind}"
        if "follow_up" in weapon:
            line += " + follow-up 1d toxic"
        if "reach" in weapon:
            yield f"{line}. Reach {weapon['reach'].replace(',', ', ')}."
        else:
            half, most = weapon["range"].split("/")
            yards = f"1/2D {half}, Max {most}" if in_full else f"Range {half}/{most}"
            yield f"{line}. Ranged, with Acc {weapon['accuracy']}, {yards}, Shots 1(2), Bulk -6."


def _lists(keys, separator="; "):
    skills = (f"{name}-{level}" for name, level in keys["skills"].items())
    return [f"Traits: {separator.join(keys['traits'])}.", f"Skills: {separator.join(skills)}."]


def dungeon(keys, rng):
    rows = ("st hp base_move", "dx will move", "iq per", "ht fp sm", "dodge parry dr")
    return "\n".join([keys["name"], *("\t".join(_scores(keys, row)) for row in rows), *_attacks(keys), *_lists(keys)])


def in_line(keys, rng):
    rows = ("st dx iq ht", "hp fp will per base_move dodge parry move", "sm dr")
    scores = ("; ".join(_scores(keys, row, "{} {}")) + "." for row in rows)
    return "\n".join([keys["name"], *scores, *_lists(keys), *_attacks(keys)])


def from_a_pdf(keys, rng):
    """Its columns one after another, and its lines broken anywhere."""
    scores = _scores(keys, "st dx iq ht dodge hp will per fp parry base_move move sm dr")
    width = rng.randint(28, 60)
    lines = [part for line in (*_attacks(keys), *_lists(keys)) for part in textwrap.wrap(line, width)]
    text = "\n".join(lines).replace("impaling", "impal-\ning").replace("Reflexes", "Reﬂexes")
    for number in "0123456789":
        text = text.replace(f"-{number}", rng.choice("–−") + number)
    return "\n".join([keys["name"], *scores, text])


def on_one_line(keys, rng):
    return " ".join(dungeon(keys, rng).split())


def double_spaced(keys, rng):
    return in_line(keys, rng).replace("\n", "\n\n")


def forum(keys, rng):
    scores = _scores(keys, "st dx iq ht hp will per fp base_move move sm dodge parry dr", "[b]{}[/b] {} [10]")
    skills = [f"{name} (A) DX+1 [4]-{level}" for name, level in keys["skills"].items()]
    traits = [f"{trait} [5]" for trait in keys["traits"]]
    lists = ["[u]Advantages[/u] [20]", *traits, "", "[u]Skills[/u] [12]", *skills, "", "[u]Attacks[/u]"]
    return "\n".join([f"[b]{keys['name']}[/b] (150 points)", *scores, "", *lists, *_attacks(keys, "{}-{}:", False)])


def wiki(keys, rng):
    order = "st dx iq ht hp will per fp base_move move sm dodge parry dr"
    table = [f"| {' | '.join(_scores(keys, order, form))} |" for form in ("{0}", "{1}")]
    attacks = _attacks(keys, "* **{} ({})**:", False)
    return "\n".join([f"## {keys['name']}", "", table[0], "|---|---|", table[1], "", *attacks, "", *_lists(keys, ", ")])


LAYOUTS = (dungeon, in_line, from_a_pdf, on_one_line, double_spaced, forum, wiki)
