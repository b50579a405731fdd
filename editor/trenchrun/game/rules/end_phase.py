"""The End phase."""

from trenchrun.game.mechanism.moments import END_PHASE, END_PHASE_STARTS, ROUND_ENDS
from trenchrun.game.mechanism.values import KEEPS_TOKENS
from trenchrun.game.rules.hearing import hear_all
from trenchrun.game.state.events import CleanedUp, Kept
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps


def end_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    if referee.has_only_opened():
        yield from hear_all(referee, END_PHASE_STARTS)
    yield from hear_all(referee, END_PHASE)
    if not referee.times_done(Step.CLEAN_UP):
        kept = [
            Kept(ship.id, token)
            for ship in table.ships
            for token in ship.round_tokens()
            if KEEPS_TOKENS.of(table, ship, False, token)
        ]
        referee.emit(CleanedUp(tuple(kept)))
        referee.finish(Step.CLEAN_UP)
    yield from hear_all(referee, ROUND_ENDS)
