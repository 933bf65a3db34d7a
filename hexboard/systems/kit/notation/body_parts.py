"""The names of the parts of a body, and which standard part any other behaves as."""

PART_NAMES = ("torso", "vitals", "skull", "face", "neck", "arm", "hand", "leg", "foot", "groin", "eye")
_BY_ENDING = {
    **{part.removesuffix("s"): part for part in PART_NAMES},
    "feet": "foot", "hoof": "foot", "paw": "foot", "brain": "skull", "head": "face", "wing": "arm", "tentacle": "arm",
    "tail": "hand", "fin": "hand", "extremity": "hand", "chest": "torso", "body": "torso",
}  # fmt: skip


def part_like(name: str) -> str | None:
    """The leg for "Forelegs", and the arm for "Left Wing"."""
    name = name.lower().rstrip("0123456789-* ").removesuffix("s")
    return _BY_ENDING.get(name) or next((part for end, part in _BY_ENDING.items() if name.endswith(end)), None)
