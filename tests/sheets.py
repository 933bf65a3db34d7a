"""Small character sheets and rosters of our own, in other programs' formats."""

import base64
import json
from pathlib import Path

from hexboard.files.importers import Source, read_import

ROSTER = """Name,Side,Base Move,ST,HP,Weapon,Skill,Damage,Reach
Zoë,Heroes,5.25,11,12,Staff,13,1d+2 cr,"1,2"
"Orc, old",Raiders,4.75,13,,Axe,11,2d cut,1
"""


CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


def read(data, name="sheet.gcs", **answers):
    return read_import(Source(Path(name), data.encode() if isinstance(data, str) else data, answers=answers))


def only(found):
    (figure,) = found.party.figures
    return figure


def melee(usage, damage, level=12, **calc):
    return {"id": "w1", "usage": usage, "reach": "1", "calc": {"level": level, "damage": damage, **calc}}


def gear(name, weight="0 lb", **keys):
    return {"description": name, "equipped": True, "quantity": 1, "calc": {"extended_weight": weight}, **keys}


def gcs(name="Brenna", portrait=b"", values=(), wounds=0, **keys):
    values = {"st": 10, "dx": 12, "iq": 9, "ht": 11, "hp": 12, "fp": 11, "basic_speed": 5.75, "basic_move": 5} | dict(
        values
    )
    attributes = [{"attr_id": key, "calc": {"value": value}} for key, value in values.items()]
    attributes[4]["damage"] = wounds
    bow = {
        "id": "W1",
        "range": "x10/x15",
        "accuracy": "1+1",
        "shots": "1(2)",
        "calc": {"level": 11, "damage": "1d imp"},
    }
    sheet = {
        "version": 5,
        "profile": {"name": name, "portrait": base64.b64encode(portrait).decode()},
        "settings": {"body_type": {"locations": [{"id": "torso", "calc": {"dr": {"all": 3}}}]}},
        "attributes": attributes,
        "equipment": [
            gear("Bow", "2 lb", weapons=[bow]),
            gear("Sword", "3 lb", weapons=[melee("Thrust", "1d imp"), melee("Swung", "1d+2 cut", parry="9U")]),
        ],
        "calc": {"basic_lift": "20 lb", "move": [5, 4, 3, 2, 1], "dodge": [8, 7, 6, 5, 4]},
    }
    return json.dumps(sheet | keys, indent=1)


OLD_GCS = """<?xml version="1.0"?>
<character version="5"><profile><name>Old Tam</name><SM>0</SM></profile>
<HP>2</HP><FP>-1</FP><ST>11</ST><DX>12</DX><IQ>10</IQ><HT>11</HT><speed>0.25</speed><move>1</move>
<advantage_list><advantage_container enabled="no"><advantage><name>Altered Time Rate</name><levels>1</levels>
</advantage></advantage_container><advantage><name>Enhanced Move (Ground)</name><levels>1</levels></advantage>
</advantage_list></character>"""


def gca(**changed):
    scores = {
        "ST": 12,
        "DX": 11,
        "IQ": 10,
        "HT": 12,
        "Hit Points": 13,
        "Fatigue Points": 12,
        "Basic Speed": "5,75",
        "Basic Move": 5,
        "Dodge": 9,
        "Encumbrance Penalty": 2,
        "No Encumbrance Move": 7,
        **changed,
    }
    attributes = "".join(f"<trait><name>{name}</name><score>{score}</score></trait>" for name, score in scores.items())
    return f"""<gca5 xmlns="gca5"><character><name>Ferro</name>
<body><bodyitem><name>Torso</name><dr>4/2*</dr></bodyitem></body>
<traits><attributes>{attributes}</attributes>
<advantages><trait><name>Enhanced Move</name><nameext>Ground</nameext><level>1</level>
<calcs><levelnames>#list(LevelName Step 0.5)</levelnames></calcs></trait></advantages>
<equipment><trait idkey="7"><name>Revolver</name><attackmodes><attackmode><charskillscore>13</charskillscore>
<chardamage>2d</chardamage><chardamtype>pi+</chardamtype><chararmordivisor>2</chararmordivisor>
<charrangehalfdam>100</charrangehalfdam><charrangemax>1,100</charrangemax><charshots>6(3i)</charshots>
</attackmode></attackmodes></trait></equipment></traits></character></gca5>"""
