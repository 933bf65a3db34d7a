from msgspec import Struct


class BaseEvent(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    """An event states a result and knows no rules, so an old fight replays the same after a rule is corrected.

    Saves hold these records: a tag, a field's name and its default are permanent.
    """
