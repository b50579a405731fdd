"""Quick answers, with no trial: to the requests inside a trial, and for picking what is worth one."""

from typing import Any

from trenchrun.ai.weighing.harm import harm
from trenchrun.ai.weighing.places import Places, is_to_move, steerings
from trenchrun.ai.weighing.reading import takes_a_toll
from trenchrun.game import requests as r
from trenchrun.game.queries.aiming import considered
from trenchrun.game.state.choices import Route
from trenchrun.game.state.progress import SetDial
from trenchrun.game.state.terms import Flown
from trenchrun.geometry.blocks import Block, base_at
from trenchrun.geometry.laying import laid
from trenchrun.geometry.maneuvers import Maneuver

_MOST_SHOTS = 4


def reflex(places: Places, request: r.Request[Any], dials: tuple[SetDial, ...]) -> Any:
    table, ship = request.table, getattr(request, "ship", None)
    if ship is None or not places.knows(ship):
        return request.default

    def merit(base: Block) -> float:
        return _sign(request) * places.by_way_of(table, ship, base, dict(dials).get(ship.id))

    if isinstance(request, r.ChooseAction) and takes_a_toll(table.rulebook.by_key.get(request.card)):
        return None
    if isinstance(request, r.Steer):
        if leads_the_dial(request):
            return best_lead(places, request, request.maneuver, dials)[1]
        if not request.preview(0.0).wall:
            return 0.0
        moves = steerings(table, ship, request.maneuver, request.sideslip)
        return max(filter(None, moves), key=lambda amount: places.after(ship, moves[amount]))
    if isinstance(request, r.RollTo):
        return max(request.options[:2], key=lambda roll: merit(request.preview(roll) or ship.base))
    if isinstance(request, r.ChoosePlace) and request.boost:
        return max(request.options, key=lambda pose: merit(base_at(pose, ship.size)))
    if isinstance(request, r.ChooseShot):
        shots = [shot for shot in request.options[:_MOST_SHOTS] if shot]
        return max(
            shots, key=lambda shot: harm(places.outlook, table, considered(table, ship, shot)), default=None
        )
    if isinstance(request, r.ChooseManeuver) and shifts_its_ship(request):
        return best_shift(places, request, dials)
    if isinstance(request, r.Choose) and any(isinstance(one, Maneuver) for one in request.options):
        return best_maneuver(places, request)
    return request.default


def shifts_its_ship(request: r.Request[Any]) -> bool:
    """Whether its options are ways to move a ship, besides that of the ship's dial."""
    if isinstance(request, r.ChooseRoute):
        return request.bombs is None
    if isinstance(request, r.ChooseManeuver):
        return not (request.kept or request.holder) and is_to_move(request.table, request.ship)
    return False


def best_shift(places: Places, request: Any, dials: tuple[SetDial, ...]) -> Route | Maneuver:
    """For a request that `shifts_its_ship`: the way that is best once the dial too has been flown."""
    table, ship = request.table, request.ship

    def worth(way: Route | Maneuver) -> float:
        if isinstance(way, Maneuver):
            return _sign(request) * best_lead(places, request, way, dials)[0]
        slide = laid(ship.base, way.lay)
        loss = places.knocks(ship, len(slide.obstacles(table.terrain, ship.in_trench)))
        return _sign(request) * (places.by_way_of(table, ship, slide.end, dict(dials).get(ship.id)) - loss)

    ways: list[Route | Maneuver] = [way for way in request.options if way]
    return max(ways, key=worth) if places.knows(ship) else ways[0]


def leads_the_dial(request: r.Steer) -> bool:
    return request.flown is Flown.CARD and is_to_move(request.table, request.ship)


def best_lead(
    places: Places, request: Any, maneuver: Maneuver, dials: tuple[SetDial, ...]
) -> tuple[float, float]:
    """For a maneuver before the ship's dial: the most points once both are flown, and the angle for that."""
    table, ship = request.table, request.ship
    dial = dict(dials).get(ship.id)
    points = {
        angle: places.by_way_of(table, ship, move.base, dial) - places.mishap(ship, move)
        for angle, move in steerings(table, ship, maneuver).items()
    }
    best = max(points, key=points.__getitem__)
    return points[best], best


def best_maneuver(places: Places, request: Any) -> Maneuver | None:
    """Of a request's options, each of which would be its ship's last move. None keeps the dial."""
    ship, kept = request.ship, getattr(request, "kept", None)

    def worth(option: Maneuver | None) -> float:
        maneuver = option or kept
        if maneuver is None or not places.knows(ship):
            return float("-inf")
        points = places.after_dial(request.table, ship, maneuver)
        return _sign(request) * points + places.outlook.weights.reposition_doubt * (option is None)

    options: list[Maneuver | None] = request.options
    return max(options, key=worth)


def _sign(request: Any) -> int:
    """A player may be asked to move an enemy."""
    return 1 if request.ship.side is request.side else -1
