"""How the mission stands: who is flying for what, how much time there is, and what each ship is worth."""

from operator import attrgetter

from trenchrun.ai.core.records import FREE, REACH, RUN, STRIKE
from trenchrun.ai.missions import Mission
from trenchrun.ai.strategy.aims import Aim, Feat, Progress, Route
from trenchrun.ai.strategy.charts import Airframe, Chart
from trenchrun.ai.strategy.dossiers import IDLE, Dossier, health
from trenchrun.ai.strategy.duties import Muster, share_out
from trenchrun.ai.strategy.plans import GamePlan, Stance
from trenchrun.ai.strategy.posts import post_the_idle
from trenchrun.ai.weights import Weights
from trenchrun.cards.squad import IMPERIAL, REBEL, SIDES, Side
from trenchrun.game.mission.emplacements import is_shielded
from trenchrun.game.mission.groups import has_arrived
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.navigation.lattice import NEVER
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.meaning.winning import last_round

__all__ = ["Dossier", "Outlook", "health"]

_PRICELESS = 100.0
_LONGEST_WAIT = 6
"""Rounds after which even a patient side sets out."""
_VITAL = 0.25
"""A ship whose loss is this share of a defeat is kept out of harm's way."""
_TORPEDO_DAMAGE = 2.0
_ETA, _TORPEDOES = attrgetter("eta"), attrgetter("torpedoes")


class Outlook:
    """One side's view. Both see the same table, so one's loss is the other's gain, in the same points.

    A plain escort is worth about 4 points, and a round of the countdown from 1 to 5.
    """

    def __init__(self, table: Table, mission: Mission, side: Side, plan: GamePlan, weights: Weights) -> None:
        self.table, self.mission, self.side, self.weights = table, mission, side, weights
        self.stances = {side: plan.stance, side.opponent: mission.expected[side.opponent].stance}
        self._dossiers: dict[Ship, Dossier] = {}
        self._set_out = False
        self.renew()

    def renew(self) -> None:
        """Reads the table again."""
        table, campaign = self.table, self.mission.campaign
        self.round = table.round
        self.flying = list(map(self._renewed, table.ships))
        everyone = self.flying + list(map(self._renewed, table.waiting))
        self._valued = {own.ship: own for own in everyone}
        squads = {side: [own for own in everyone if own.side is side] for side in SIDES}
        self.progress = self._progress(squads[REBEL])
        self.stakes = campaign.stakes(self.progress.fired)
        clock, now = table.rules.countdown, max(1, table.round)
        count = table.countdown if table.round else min(clock.start, clock.maximum)
        by_countdown = last_round(table.rules, now, count)
        self.rounds_left = min(by_countdown, self.mission.last_rounds[REBEL]) - now + 1
        """Those still to be flown if nothing raises the countdown, counting one that is under way."""
        self.aims: dict[Side, tuple[Aim, ...]] = {}
        self.slack = 0.0
        """Rounds that the Rebels have to spare."""
        self.runners: dict[Side, list[Dossier]] = {}
        self._pressure: dict[Side, float] = {}
        """From 0, for a side with time to spare for its aims, to 1, for one with none."""
        w, musters = self.weights, {side: self._muster(side, squad) for side, squad in squads.items()}
        for side, muster in musters.items():
            self.runners[side] = sorted([one for one in muster.squad if one.duty not in IDLE], key=_ETA)
            if muster.vital or muster.stance.hides or muster.stance.waits:
                post_the_idle(muster, side, self.aims[side.opponent], w)
        self.tick = (w.tick_late, w.tick_tight, w.tick_easy, w.tick_idle)[
            int(max(-1, min(2, self.slack))) + 1
        ]
        """What one more on the countdown is worth."""
        if by_countdown >= self.mission.last_rounds[REBEL]:
            self.tick = w.tick_idle / 2
        for side, squad in squads.items():
            self._value(side, squad)
        self._price_torpedoes(squads)

    def of(self, ship: Ship) -> Dossier:
        own = self._valued.get(ship)
        if own is None:
            own = self._valued[ship] = self._renewed(ship)
            self._value(own.side, [own]) if ship.side else self._value_emplacement(own)
        return own

    def knows(self, ship: Ship) -> bool:
        """Whether it was flying or waiting to deploy when the table was last read."""
        return ship in self._valued

    def afresh(self, emplacement: Ship) -> Dossier:
        """One that owes nothing to earlier rounds, and is not kept."""
        self._value_emplacement(own := Dossier(self.table, emplacement))
        return own

    def charges_in(self, rounds: int) -> bool:
        """Whether its fighters are to charge so many rounds from now: in the first that both sides fly."""
        table = self.table
        return self.stances[self.side].charges and table.round + rounds == table.rules.setup.lone_rounds + 1

    def room(self, side: Side) -> int:
        """For its ships in the trench (M8.2), less a place for a reserve that is to deploy there."""
        table, limits, sunk = self.table, self.table.rules.trench, self.mission.sunk_reserves[side]
        most = limits.rebel_limit if side is REBEL else limits.imperial_limit
        return most - (most > 1 and bool(sunk) and any(not has_arrived(table, group) for group in sunk))

    def _renewed(self, ship: Ship) -> Dossier:
        own = self._dossiers.get(ship)
        if own is None:
            own = self._dossiers[ship] = Dossier(self.table, ship)
        else:
            own.refresh(self.table)
        return own

    def _progress(self, rebels: list[Dossier]) -> Progress:
        table, campaign = self.table, self.mission.campaign
        gone = [
            name for name in campaign.elements if name not in table.by_id or not table.by_id[name].in_play
        ]
        if campaign.pilots:
            flown = {ship.pilot for ship in table.by_id.values() if ship.lost_to or ship.escaped}
            gone += campaign.pilots & flown - {ship.pilot for ship in self._valued}
        return Progress(frozenset(table.fired), frozenset(gone), any(map(_TORPEDOES, rebels)))

    def _muster(self, side: Side, squad: list[Dossier]) -> Muster:
        stance = self.stances[side]
        routes = self.mission.campaign.routes(side, self.progress)
        flown = [route for route in routes if route.aims]
        aims = self.aims[side] = flown[min(stance.way, len(flown) - 1)].aims if flown else ()
        vital = (
            [own for own in squad if self.stakes.pilots.get((side, own.ship.pilot), 0) >= _VITAL]
            if self.stakes.pilots
            else []
        )
        muster = Muster(self.table, self.mission.charts, squad, vital, stance, self.room(side))
        rounds = share_out(muster, aims) if aims and stance.runs else 0.0
        left = self.rounds_left if side is REBEL else self.mission.last_rounds[side] - max(1, self.round) + 1
        self._pressure[side] = min(1.0, max(0.0, 1 - (left - rounds) / self.weights.leisure))
        if side is REBEL:
            self.slack = self.rounds_left - self._rounds_needed(routes, rounds)
        if side is self.side and rounds and stance.patient and not self._set_out:
            self._bide_time(stance, squad, self.rounds_left - rounds)
        return muster

    def _rounds_needed(self, routes: tuple[Route, ...], flying: float) -> float:
        now = max(1, self.round)
        waits = [route.round - now + 1 for route in routes if route.round and not route.aims]
        return min([*waits, *([flying] if flying else [])], default=self.rounds_left - 1)

    def _bide_time(self, stance: Stance, squad: list[Dossier], slack: float) -> None:
        """A patient side calls its runners back until time is short. Once it has set out, it goes on."""
        runners = [own for own in squad if own.runner]
        work = stance.stations < 1 or self.round == 0 or bool(self.table.standing(Kind.POWER_STATION))
        begun = any(own.ship.in_trench for own in runners)
        self._set_out = slack < 0 or begun or not work or self.round > _LONGEST_WAIT
        for own in () if self._set_out else runners:
            if own.duty == RUN or len(runners) == len(squad):
                own.duty, own.aim = FREE, None

    def _value(self, side: Side, squad: list[Dossier]) -> None:
        rules, w, stakes, runners = self.table.rules, self.weights, self.stakes, self.runners[side]
        any_ship, prized = stakes.ships.get(side, 0.0), self.stances[side.opponent].carriers
        chases: dict[Airframe | None, tuple[Chart, Chart | None] | None] = {}
        irreplaceable = w.irreplaceable * (not rules.reinforcements.imperial)
        time_bought = self.tick * min(2, rules.countdown.per_kill)
        for own in squad:
            ship, runs = own.ship, own.duty not in IDLE
            if side is REBEL:
                worth = w.spare_carrier if own.eta < self.rounds_left + 2 else w.escort
            else:
                worth = w.fighter + w.fighter_skill * own.order + w.fighter_in_trench * ship.in_trench
                worth = worth + irreplaceable + time_bought
            own.draw = w.hunt
            if runs:
                run = w.runner + w.run_shared / len(runners) + w.leader * (own is runners[0])
                if own.duty == REACH:
                    own.drive, own.draw = w.reach + w.reach_late * self._pressure[side], w.pursue
                elif own.duty == STRIKE:
                    own.drive, own.draw = w.strike + w.strike_late * self._pressure[side], w.intercept
                    run *= w.striker
                worth = max(worth, run + (w.victory / 2 if own.aim and own.aim.pilot else 0))
            stake = any_ship + stakes.pilots.get((side, ship.pilot), 0.0) if stakes.pilots else any_ship
            worth += w.victory * stake
            own.worth = own.appeal = worth if worth > 0.1 else 0.1
            if runs or own.torpedoes or stake >= _VITAL:
                own.appeal *= prized
            if stake >= _VITAL and not runs:
                own.draw = w.corner
            if own.duty != RUN:
                if own.frame not in chases:
                    chases[own.frame] = self._chase(side, own.frame)
                if charts := chases[own.frame]:
                    own.chart, own.against = charts

    def _chase(self, side: Side, frame: Airframe | None) -> tuple[Chart, Chart | None] | None:
        """It follows the enemy's run, and may meet it; or its own side's, in a convoy or for want of that."""
        charts = self.mission.charts
        for whose in (side, side.opponent) if self.stances[side].convoy else (side.opponent, side):
            for runner in self.runners[whose]:
                if runner.duty == RUN and runner.aim and frame:
                    meets = whose is not side and self.mission.meets(side, self.stances[side])
                    toward = charts.toward(side, runner.aim, frame)
                    return toward, charts.against(side, runner.aim, frame) if meets else None
        return None

    def _value_emplacement(self, own: Dossier) -> None:
        ship, rules, w = own.ship, self.table.rules, self.weights
        worth = self.tick * min(2, rules.countdown.per_kill) * rules.countdown.counts_emplacements
        own.appeal, own.draw = 0.0, w.hunt
        if ship.kind is Kind.POWER_STATION and self.mission.stations_pay:
            worth += w.station * max(2.0, self.tick * min(2, rules.power_station.countdown_gain))
            own.appeal = worth * self.stances[Side.REBEL].stations
        elif ship.kind is not Kind.TARGET:
            worth += w.trench_turret if ship.kind is Kind.TRENCH_TURRET else w.surface_turret
        if ship.id in self.mission.campaign.elements and ship.kind is not Kind.EXHAUST_PORT:
            stake = w.victory * self.stakes.elements.get(ship.id, 0.0)
            if any(ship.id in aim.ids and aim.ready for aim in self.aims[own.side.opponent]):
                stake = max(stake, w.objective * health(ship))
            worth += stake
            own.appeal = max(0.0, own.appeal + stake) * (not ship.in_trench)
        own.worth = worth
        own.appeal *= not is_shielded(self.table, ship)

    def _price_torpedoes(self, squads: dict[Side, list[Dossier]]) -> None:
        """A torpedo is for the port (M1.2), unless the runners have enough without it."""
        w, table = self.weights, self.table
        ports = [aim for aim in self.aims[REBEL] if aim.feat is Feat.TORPEDO]
        keep = bool(ports) or table.rules.victory.needs_torpedoes
        for own in squads[IMPERIAL] if keep else self._valued.values():
            own.price = w.missile
        needed = sum([health(table.by_id[aim.ids[0]]) / _TORPEDO_DAMAGE + 1 for aim in ports])
        runners = [own for own in self.runners[REBEL] if own.duty == RUN]
        on_the_way = sum(map(_TORPEDOES, runners))
        for own in filter(_TORPEDOES, squads[REBEL]) if keep else ():
            late = own.eta > self.rounds_left + 1 and own.eta <= NEVER
            # A carrier that is in time keeps its last, to take the place of a runner that falls.
            spare = on_the_way >= needed and (own.torpedoes > 1 or (late and own not in runners))
            own.price = w.missile if late and spare else w.spare_torpedo if spare else _PRICELESS
