"""The Planning and Activation phases."""

from trenchrun.cards.squad import Side
from trenchrun.game.actions import offer_action
from trenchrun.game.choices import Dial
from trenchrun.game.events import ActionSkipped, Moved, PhaseBegan
from trenchrun.game.flying import execute
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.options import as_flown, is_ionised, may_act
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseNext, Plan
from trenchrun.game.stats import player_of, skill
from trenchrun.game.table import Ship
from trenchrun.game.terms import Hindrance, Phase
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.templates import REVERSALS


def planning_phase(referee: Referee, round_number: int) -> Steps[dict[Ship, Dial]]:
    """The dials are never put on the table, so no player can see the other's."""
    table = referee.table
    referee.emit(PhaseBegan(round_number, Phase.PLANNING))
    dials: dict[Ship, Dial] = {}
    for side in Side:
        if ships := [ship for ship in table.squad(side) if not is_ionised(ship)]:
            dials.update(zip(ships, (yield Plan(table, side, ships)), strict=True))
    return dials


def activation_phase(referee: Referee, dials: dict[Ship, Dial]) -> Steps[None]:
    table = referee.table
    referee.emit(PhaseBegan(table.round, Phase.ACTIVATION))
    groups: dict[tuple[int, bool], list[Ship]] = {}
    for ship in table.ships:
        groups.setdefault((skill(ship), ship.side is not table.initiative), []).append(ship)
    for turn in sorted(groups):
        group = groups[turn]
        while names := [ship.id for ship in group if ship.in_play]:
            ship = table.by_id[(yield from ask(ChooseNext(table, player_of(group[0]), names)))]
            group.remove(ship)
            yield from activate(referee, ship, dials.get(ship))


def activate(referee: Referee, ship: Ship, dial: Dial | None) -> Steps[None]:
    was_in_trench = ship.in_trench
    moved = yield from execute(referee, ship, *as_flown(referee.table, ship, dial))
    if not ship.in_play:
        return
    if reason := _skips_action(referee, ship, moved, was_in_trench):
        referee.emit(ActionSkipped(ship.id, reason))
        return
    for _action in range(1 + sum([effect.extra_actions for effect in effects_of(ship)])):
        if ship.displaced or not may_act(referee.table, ship) or not (yield from offer_action(referee, ship)):
            break


def _skips_action(referee: Referee, ship: Ship, moved: Moved, was_in_trench: bool) -> Hindrance | None:
    rules, bearing = referee.rules, moved.maneuver.bearing
    exits = bearing is Bearing.KOIOGRAN or (bearing in REVERSALS and rules.trench.all_reversals_exit)
    if moved.wall:
        return Hindrance.WALL
    if ship.displaced:
        return Hindrance.DISPLACED
    if was_in_trench and exits:
        return Hindrance.SURFACED
    if moved.bumped:
        return Hindrance.BUMP
    if moved.obstacles:
        return Hindrance.OBSTACLE
    if ship.stress:
        return Hindrance.STRESS
    return Hindrance.SIDESLIP if moved.sideslip and not rules.sideslip.keeps_action else None
