"""Saved encounters, scenarios, and whatever else can be opened."""

from hexboard.files.loader import Opened, open_file, read_file
from hexboard.files.samples import sample_fight
from hexboard.files.store.saves import SUFFIX, save

__all__ = ["SUFFIX", "Opened", "open_file", "read_file", "sample_fight", "save"]
