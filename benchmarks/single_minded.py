"""The quick player with one plain idea about a designer's mission. Each reads the triggers for itself."""

from math import dist

from scripted import Scripted
from tricks import Redialler, Trick, taking

from trenchrun.cards.squad import Side
from trenchrun.game import requests
from trenchrun.game.state.acts import Act
from trenchrun.scenario import triggers as t
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.meaning.winning import ways_to_win


def steps_of(table, side):
    return [step for way in ways_to_win(table.scenario, side) for step in way.steps]


def prey_of(table, side):
    """The targets and the ships whose loss is a step to that side's win."""
    steps = steps_of(table, side)
    names = {name for step in steps if isinstance(step, t.ElementsDestroyed) for name in step.elements}
    pilots = {step.pilot for step in steps + steps_of(table, side.opponent) if getattr(step, "pilot", "")}
    targets = [one for one in table.standing(Kind.TARGET) if one.id in names]
    return targets + [one for one in table.squad(side.opponent) if one.pilot in pilots]


def areas_of(table, side, pilot=None):
    """The middles of those that would count now; for one pilot, or for any."""
    due = (one.when for one in table.scenario.triggers if not one.after or one.after in table.fired)
    entered = (one for one in due if isinstance(one, t.Enters) and one.side is side)
    return [
        table.scenario.by_id[one.area].center for one in entered if pilot is None or one.pilot in ("", pilot)
    ]


def is_hero(table, ship):
    return ship in prey_of(table, ship.side.opponent)


def nearest(points, ship):
    return min(points, key=lambda at: dist(at, ship.pose[:2]), default=None)


class Steered(Redialler):
    """Where it has a `cost` for a ship's places, it sets the dial by that, blind to the enemy's moves."""

    def __init__(self, scenario, side, seed, plan):
        super().__init__(scenario, side, seed, plan)
        self.hand = Scripted(scenario, side, seed, plan)

    def dial(self, request, ship, dial):
        if ship.in_trench or not (cost := self.cost(request.table, ship)):
            return dial
        self.hand.table, self.hand.cost = request.table, cost
        return min(request.options(ship), key=lambda one: self.hand.dial_cost(ship, one))

    def toward(self, point):
        return point and (lambda ship, base: self.hand.toward(base, point))

    def away(self, table, side):
        enemies = [one.base.point(0.0, 150.0) for one in table.squad(side.opponent)]
        return enemies and (
            lambda ship, base: (
                -min(dist(base.point(0.0, 60.0), at) for at in enemies) / 200
                + 2 * (not table.terrain.on_map(base.moved(0.0, 3 * ship.size)))
            )
        )


class Zealot(Trick):
    """It fires on what it must destroy whenever it can."""

    def instead(self, request, answer):
        if not isinstance(request, requests.ChooseShot) or (answer and answer.weapon):
            return answer
        prey = {one.id: one.shields + one.hull_left for one in prey_of(request.table, request.side)}
        shots = (one for one in request.options if one and not one.weapon and prey.get(one.target, 0) > 0)
        return min(shots, key=lambda one: (prey[one.target], one.range), default=answer)


class Beeliner(Steered):
    """Every ship flies straight at what it must reach or destroy, and fires as `Zealot` does."""

    def cost(self, table, ship):
        counted = any(isinstance(step, t.ShipsDestroyed) for step in steps_of(table, ship.side))
        prey = prey_of(table, ship.side) or (table.squad(ship.side.opponent) if counted else [])
        prey = [one.base.point(0.0, 150.0 * bool(one.side)) for one in prey]
        return self.toward(nearest(areas_of(table, ship.side, ship.pilot) or prey, ship))

    def instead(self, request, answer):
        return Zealot.instead(self, request, super().instead(request, answer))


class Bolter(Steered):
    """A ship that has an area to reach flies straight at it."""

    def cost(self, table, ship):
        return self.toward(nearest(areas_of(table, ship.side, ship.pilot), ship))


class Camper(Steered):
    """Every ship makes for what the enemy must reach or destroy, until an enemy is in range."""

    def cost(self, table, ship):
        enemy = ship.side.opponent
        near = any(dist(one.pose[:2], ship.pose[:2]) < 450 for one in table.squad(enemy))
        entered = [step for step in steps_of(table, enemy) if isinstance(step, t.Enters)]
        posts = [table.scenario.by_id[step.area].center for step in entered]
        posts += [one.pose[:2] for one in prey_of(table, enemy) if not one.side]
        return None if near else self.toward(nearest(posts, ship))


class Runaway(Steered):
    """Its hero flies as far from the enemy as it can."""

    def flees(self, table, ship):
        return is_hero(table, ship) and not areas_of(table, ship.side, ship.pilot)

    def cost(self, table, ship):
        return self.away(table, ship.side) if self.flees(table, ship) else None


class Scatterer(Runaway):
    """Every ship does."""

    def flees(self, table, ship):
        return True


class Laggard(Steered):
    """For two rounds its hero creeps forward, behind the others."""

    def waits(self, table, ship):
        return is_hero(table, ship)

    def cost(self, table, ship):
        slowly = table.round <= 2 and self.waits(table, ship)
        return slowly and (lambda ship, base: dist(base.pose[:2], ship.base.point(0.0, 60.0)))


class Idler(Laggard):
    """Every ship does."""

    def waits(self, table, ship):
        return True


class Hermit(Trick):
    """It deploys as far from the enemy's zone as it can."""

    def hides(self, request):
        return True

    def instead(self, request, answer):
        if not (isinstance(request, requests.Deploy) and self.hides(request)):
            return answer
        zone, size = request.zones[0], request.ship.size
        threat = request.table.scenario.zones(request.side.opponent)[0].center
        steps = [step / 12 for step in range(-12, 13)]
        spots = [
            zone.point(x * (zone.across - size), y * (zone.along - size / 2))
            for x in steps
            for y in (-1, 0, 1)
        ]
        poses = (
            answer._make((*at, request.default[2])) for at in sorted(spots, key=lambda at: -dist(at, threat))
        )
        return next(filter(request.allows, poses), answer)


class Recluse(Hermit):
    """Only its hero does."""

    def hides(self, request):
        return any(
            getattr(one.when, "pilot", "") == request.ship.pilot for one in request.table.scenario.triggers
        )


class Turtle(Trick):
    """Its hero always evades, or else focuses, and keeps that token for defence."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseAction) and is_hero(request.table, request.ship):
            if answer and answer.act in (Act.ENTER, Act.LEAVE):
                return answer
            return taking(Act.EVADE, request, taking(Act.FOCUS, request, answer))
        attacks = isinstance(request, requests.ChangeDice) and not request.defending
        return None if attacks and is_hero(request.table, request.attack.attacker) else answer


SINGLE_MINDED = dict.fromkeys(
    Side, (Zealot, Beeliner, Bolter, Camper, Runaway, Scatterer, Laggard, Idler, Hermit, Recluse, Turtle)
)
