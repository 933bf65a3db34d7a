"""From a table and the GM's wishes to pages. All that can be refused is refused here, before anything is painted."""

from fractions import Fraction

from hexboard.basics.errors import BadInput
from hexboard.basics.exact import typed
from hexboard.basics.progress import Progress, unwatched
from hexboard.engine import Table, players_view
from hexboard.render.palettes import COLOUR, GREY
from hexboard.render.paper.cutouts import tokens_booklet
from hexboard.render.paper.fitted import snapshot_booklet
from hexboard.render.paper.pages import Booklet, Job
from hexboard.render.paper.roster import roster_booklet
from hexboard.render.paper.rule_sheets import extension_booklet, timesheet_booklet
from hexboard.render.paper.storyboard import storyboard_booklet
from hexboard.render.paper.tiles import map_booklet
from hexboard.render.paper.wishes import Kind, Wishes
from hexboard.render.snapshot import Snapshot, start_qt

_OF_ONE_INSTANT = {
    Kind.SNAPSHOT: snapshot_booklet,
    Kind.MAP: map_booklet,
    Kind.ROSTER: roster_booklet,
    Kind.TIMESHEET: timesheet_booklet,
    Kind.EXTENSION: extension_booklet,
    Kind.TOKENS: tokens_booklet,
}


def lay_out(table: Table, wishes: Wishes, progress: Progress = unwatched) -> Booklet:
    start_qt()
    present = table.encounter
    time = present.now if wishes.at is None else wishes.at
    if not 0 <= time <= present.now:
        raise BadInput(f"{typed(time)} is outside the fight, which runs from 0 to {typed(present.now)}")

    def snapshot_at(time: Fraction, since: Fraction) -> Snapshot:
        """No page sees the table except through this, so none can show the players a secret."""
        encounter = table.history.at(time)
        shown, veil = players_view(encounter, since) if wishes.player else (encounter, None)
        palette = GREY if wishes.grey else COLOUR
        return Snapshot(shown, table.pictures, palette, veil, wishes.figures, wishes.routes)

    job = Job(wishes, snapshot_at(time, Fraction(0)))
    if wishes.kind is Kind.STORYBOARD:
        return storyboard_booklet(job, snapshot_at, progress)
    return _OF_ONE_INSTANT[wishes.kind](job)
