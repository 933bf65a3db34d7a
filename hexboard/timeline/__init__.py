"""What each figure did and when, in exact time. Every rule system writes to this one timeline."""

from hexboard.timeline.ledger import Ledger
from hexboard.timeline.tracks import Entry, Lane, Outcome, Span, Timeline, joined

__all__ = ["Entry", "Lane", "Ledger", "Outcome", "Span", "Timeline", "joined"]
