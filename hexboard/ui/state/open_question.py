"""Whom the open question concerns, for the cards and boards that point them out."""

from collections.abc import Sequence

from hexboard.basics.caches import by_identity
from hexboard.engine.coming_rolls import call_for
from hexboard.model import Encounter, RollKind
from hexboard.systems import Threat, system_of
from hexboard.ui.state.board_contents import OpenQuestion
from hexboard.ui.state.document import Document


@by_identity(1)
def threats_in(encounter: Encounter) -> Sequence[Threat]:
    """Kept, since every defence against each is priced."""
    return system_of(encounter).reporter.threats(encounter)


def open_question(document: Document) -> OpenQuestion | None:
    question = document.question
    if question is None or document.in_the_past:
        return None
    if question.roll is None:
        threat = next((each for each in threats_in(document.encounter) if each.question == question.id), None)
        return OpenQuestion(question.figure, blow=(threat.attacker, threat.defender) if threat else None)
    call, asked = call_for(question.kind, question.roll), document.rolls.open
    if asked is None or asked.opponent is None or question.kind is RollKind.OTHER:
        return OpenQuestion(question.figure, call)
    if question.kind is RollKind.DEFENCE:
        return OpenQuestion(question.figure, call, (asked.opponent, question.figure))
    return OpenQuestion(question.figure, call, (question.figure, asked.opponent))
