"""Whether each side has a way to win, and one that is more than a freak of the dice."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice

from trenchrun.cards.squad import Side
from trenchrun.checks.mission.prospects import Prospects, prospects
from trenchrun.checks.problem import Problem, warning
from trenchrun.language import _
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.meaning.objectives import way_sentence
from trenchrun.scenario.meaning.sentences import element_names
from trenchrun.scenario.meaning.winning import (
    Means,
    Stage,
    Way,
    objective_elements,
    ways_to_win,
)
from trenchrun.scenario.mission import spare_hull
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.rules import Ports
from trenchrun.scenario.triggers import ElementsDestroyed, MoveCountdown

_HOPELESS = 0.01
_HITS_A_DIE, _EVADES_A_DIE = 15 / 16, 3 / 8
"""An attack die with a lock and a focus, and a bare defence die."""
_LEAST_DAMAGE = 0.05
"""What luck gives an attack that the defence outweighs."""
_MOST_NAMED = 6


def check_victory(scenario: Scenario) -> Iterator[Problem]:
    future = prospects(scenario)
    for side in Side:
        ways = ways_to_win(scenario, side)
        causes = list(_causes(scenario, side))
        concerned = [piece.id for piece in objective_elements(scenario, side)][:_MOST_NAMED]
        if all(causes):
            verdict = _("The Rebels cannot win.") if side is Side.REBEL else _("The Empire cannot win.")
            nothing = _(
                "No rule gives them a win. Let a port win the game, or add a trigger by which they win."
            )
            yield warning("cannot-win", concerned, f"{verdict} {causes[0] if causes else nothing}")
            continue
        odds = (_why_hopeless(future, way) for way, closed in zip(ways, causes, strict=True) if not closed)
        if (first := next(odds)) and all(odds):
            verdict = (
                _("The Rebels can hardly win.") if side is Side.REBEL else _("The Empire can hardly win.")
            )
            yield warning("long-odds", concerned, f"{verdict} {first}")


def can_win(scenario: Scenario, side: Side) -> bool:
    return not all(_causes(scenario, side))


def _causes(scenario: Scenario, side: Side) -> Iterator[str]:
    """Why each of its ways to win is closed; empty for one that is open."""
    return (_why_closed(prospects(scenario), way) for way in ways_to_win(scenario, side))


def _why_closed(future: Prospects, way: Way) -> str:
    scenario, end = future.scenario, future.end
    first = _(
        "The other side always wins first: {rule} Put that later, or give this side another way to win."
    )
    beaten = first.format(rule=way_sentence(scenario, end.way)) if end.way.side is not way.side else ""
    due = next((one for one in future.deadlines if one.way == way), None)
    hastened = any(effect.by < 0 for effect in future.effects(MoveCountdown))
    hastened |= len(future.values("countdown.drop")) + len(future.values("victory.round_limit")) > 2
    if beaten and not end.last_round:
        return beaten
    if beaten and due and due[:2] >= end[:2] and not (hastened and due.stage >= Stage.COUNTDOWN):
        return beaten
    if not way.triggers and way.side is Side.IMPERIAL:
        return ""
    dead = (trigger for trigger in way.triggers if trigger not in future.live)
    causes = (*map(future.why_not_fired, islice(dead, 1)), *map(future.why_not, way.steps[-1:]))
    if cause := next(filter(None, causes), ""):
        return cause
    if way.side is Side.REBEL and _runs_out_at_once(future) and not (due and due.round == 1):
        return _(
            "They have no proton torpedo, so the Empire wins as round 1 ends (M1.2). Give them one, or let "
            "no port win the game."
        )
    if not future.chance_at(ports := _struck(future, way, ports=True), lucky=True):
        return _(
            "The Rebels' proton torpedoes ({count}) cannot deal enough damage to destroy {names}. Add "
            "torpedoes, or weaken the ports."
        ).format(count=future.torpedoes, names=_names(scenario, ports))
    return ""


def _runs_out_at_once(future: Prospects) -> bool:
    """M1.2, which counts reserves whether or not they can arrive."""
    scenario = future.scenario
    held = any(group.reserve for group in scenario.groups_of(Side.REBEL))
    applies = all(future.values("victory.needs_torpedoes")) and Ports.NONE not in future.values(
        "victory.ports"
    )
    return applies and not future.torpedoes and not held


def _why_hopeless(future: Prospects, way: Way) -> str:
    scenario = future.scenario
    if future.chance_at(ports := _struck(future, way, ports=True), lucky=False) < _HOPELESS:
        return _(
            "Even if all their proton torpedoes ({count}) are fired with a focus, the chance to destroy "
            "{names} is under 1 in 100. Lower its shields, hull or agility, or add torpedoes."
        ).format(count=future.torpedoes, names=_names(scenario, ports))
    targets = [one for one in _struck(future, way, ports=False) if one.owner is not way.side]
    rounds = future.end.last_round
    if soonest := next((one for one in future.deadlines if one.way.means is Means.COUNTDOWN), None):
        rounds = min(rounds, 2 * soonest.round)  # Kills seldom double a game.
    so_far = accumulate(_rounds_to_destroy(future, target, way.side) for target in targets)
    if any(needed > rounds for needed in so_far):
        return _(
            "With every ship firing in every round, destroying {names} would still take more than {rounds} "
            "rounds. Lower its shields, hull or agility."
        ).format(names=_names(scenario, targets), rounds=rounds)
    return ""


def _rounds_to_destroy(future: Prospects, target: Piece, side: Side) -> float:
    """Each ship fires its best weapon at Range 1."""
    stats, damage = future.weakest(target), _LEAST_DAMAGE
    for ship in future.ships(side):
        dice = max([ship.attack + 1, *(card.weapon.dice for card in ship.upgrades if card.weapon)])
        damage += max(_LEAST_DAMAGE, dice * _HITS_A_DIE - stats.agility * _EVADES_A_DIE)
    return _damage_to_destroy(future, target) / damage


def _damage_to_destroy(future: Prospects, target: Piece) -> int:
    stats = future.weakest(target)
    return stats.shields + stats.hull + spare_hull(target.kind)


def _struck(future: Prospects, way: Way, ports: bool) -> list[Piece]:
    """The ports, or else the other stationary ships, that it must shoot down."""
    steps = (step for step in way.steps if isinstance(step, ElementsDestroyed))
    found = {piece.id: piece for step in steps for piece in _easiest(future, step)}
    return [piece for piece in found.values() if (piece.kind is Kind.EXHAUST_PORT) is ports]


@lru_cache(maxsize=512)
def _easiest(future: Prospects, step: ElementsDestroyed) -> list[Piece]:
    """Enough of its elements to serve, beyond those that can be removed without a shot."""

    def toughness(piece: Piece) -> tuple[bool, int]:
        return piece.kind is Kind.EXHAUST_PORT, _damage_to_destroy(future, piece)

    fixed = [name for name in step.elements if not future.is_removable(name)]
    named = (future.scenario.by_id.get(name) for name in fixed if not future.why_not_destroyed(name))
    pieces = [one for one in named if isinstance(one, Piece) and one.kind.traits.emplacement]
    return sorted(pieces, key=toughness)[: max(0, step.needed - len(step.elements) + len(fixed))]


def _names(scenario: Scenario, pieces: list[Piece]) -> str:
    return element_names(scenario, [piece.id for piece in pieces[:_MOST_NAMED]])
