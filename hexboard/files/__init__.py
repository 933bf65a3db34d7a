"""Saved encounters, scenarios, and whatever else can be opened."""

from hexboard.files.opening import Opened, open_file, read_file, sample_fight
from hexboard.files.saves import SUFFIX, save

__all__ = ["SUFFIX", "Opened", "open_file", "read_file", "sample_fight", "save"]
