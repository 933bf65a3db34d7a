"""Giving an order, running the clock, answering a question, and the history of it all."""

from hexboard.engine.clock import Stop, advance, answer, edit, give, play_out, run_to_decision
from hexboard.engine.forecast import Forecast, Forecaster, forecast, involved
from hexboard.engine.history import Commit, History
from hexboard.engine.secrets import players_view
from hexboard.engine.table import Table

__all__ = [
    "Commit", "Forecast", "Forecaster", "History", "Stop", "Table", "advance", "answer", "edit", "forecast", "give",
    "involved", "play_out", "players_view", "run_to_decision",
]  # fmt: skip
