"""A computer player: it takes each request to the part of its thinking that deals with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from trenchrun.ai import acting, placing, stations, targets
from trenchrun.ai.habits import Habits
from trenchrun.ai.judge import Judge
from trenchrun.ai.missions import mission_of
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.staging import Stage
from trenchrun.ai.starts import Leaning
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.ai.weighing.choices import Scales
from trenchrun.ai.weighing.dialling import dials_for
from trenchrun.ai.weighing.places import Places, is_nearly_there, is_to_move
from trenchrun.ai.weighing.reading import needs_weighing, takes_a_toll
from trenchrun.ai.weighing.reflexes import best_lead, leads_the_dial
from trenchrun.ai.weighing.trials import known_dials
from trenchrun.ai.weights import Weights
from trenchrun.cards.squad import Side
from trenchrun.game import requests
from trenchrun.game.queries.flying import trouble
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, Dial, DiceChange
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Phase
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import base_at
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.model import Scenario

_BEFORE_ALL_MOVE = Phase.PLANNING, Phase.ACTIVATION


class Squadron:
    """It knows the table and its own plans, and nothing else, so it can take over a game at any point."""

    def __init__(
        self,
        scenario: Scenario,
        side: Side,
        seed: int,
        habits: Habits,
        plan: GamePlan | None,
        weights: Weights,
    ) -> None:
        self._mission = mission_of(scenario)
        if side in self._mission.brawlers:
            habits = replace(habits, whim=habits.open_whim)
        self._side, self._seed, self._habits, self._weights = side, seed, habits, weights
        self._game_plan = plan or self._mission.plans[side][0]
        self._chance = Random(f"player {seed}")
        line = Random(f"line {seed}")
        self._leaning = Leaning(line.uniform(-1, 1), line.uniform(-1, 1))
        self._stage: Stage | None = None
        self._staged = False

    def __call__(self, request: requests.Request[Any]) -> Any:
        answer = _ANSWERS.get(type(request))
        return answer(self, request) if answer else self._weigh(request)

    def _weigh(self, request: requests.Request[Any]) -> Any:
        """Any request that a card makes. Before the ships fly there is nothing to weigh them by."""
        if isinstance(request, requests.Choose) and _can_try(request) and needs_weighing(request):
            return self._scales(request).best()
        return request.default

    def _scales(self, request: requests.Choose[Any] | requests.RollTo) -> Scales:
        return Scales(self._caught_up(request.table), request, self._seed)

    def _take_first(self, request: requests.Request[Any]) -> Any:
        return request.default

    def _order(self, request: requests.ChooseOrder) -> Any:
        return self._weigh(request) if self._habits.weighs_order else request.default

    def _view(self, table: Table, afresh: bool = False) -> Stage:
        stage = self._stage
        if stage is None or stage.outlook.table is not table:
            outlook = Outlook(table, self._mission, self._side, self._game_plan, self._weights)
            stage = self._stage = Stage(outlook, self._habits, self._seed)
            self._staged = False
        elif afresh or stage.outlook.round != table.round:
            stage.outlook.renew()
            self._staged = False
        return stage

    def _look(self, table: Table) -> Outlook:
        return self._view(table).outlook

    def _caught_up(self, table: Table, mover: Ship | None = None) -> Stage:
        """For a decision in the middle of a round, when some of the guesses have become facts."""
        stage, all_moved = self._view(table), table.phase not in _BEFORE_ALL_MOVE
        if not (self._staged and stage.catch_up(all_moved, mover)):
            self._view(table, afresh=True).plan(set_dials=False)
            stage.catch_up(all_moved, mover)
            self._staged = True
        return stage

    def _judge(self, ship: Ship, table: Table, repositioning: bool = False) -> Judge:
        return Judge(self._caught_up(table, ship), ship, repositioning)

    def _plan(self, request: requests.Plan) -> tuple[Dial, ...]:
        stage = self._view(request.table, afresh=True)
        stage.plan(set_dials=True)
        self._staged = True
        return dials_for(stage, request.ships)

    def _steer(self, request: requests.Steer) -> float:
        stage = self._caught_up(request.table)
        if leads_the_dial(request) and _can_try(request):
            return best_lead(Places(stage), request, request.maneuver, known_dials(request))[1]
        flight = stage.steer(request.ship, request.maneuver, request.sideslip, request.limit)
        return flight.shift if request.sideslip else flight.angle

    def _act(self, request: requests.ChooseAction) -> Any:
        table, ship = request.table, request.ship
        toll = bool(request.card) and takes_a_toll(table.rulebook.by_key.get(request.card))
        if request.card and is_to_move(table, ship) and _can_try(request):
            return self._scales(request).action_before_moving(request.options, toll)

        judge = self._judge(ship, table, True)
        return acting.choose_action(
            judge, request.options, self._habits.repositions, partial(self._gains, request), toll
        )

    def _gains(self, request: requests.ChooseAction, actions: Sequence[Action]) -> list[float]:
        return self._scales(request).gains(actions) if _can_try(request) else [0.0] * len(actions)

    def _roll(self, request: requests.RollTo) -> Any:
        if is_to_move(request.table, request.ship) and _can_try(request):
            return self._scales(request).best()
        rolls = [roll for roll, _place in acting.best_rolls(self._judge(request.ship, request.table, True))]
        # A card may take a price for its own template.
        return self._scales(request).best(rolls) if len(rolls) > 1 and _can_try(request) else rolls[0]

    def _choose_end(self, request: requests.ChooseEnd) -> float:
        judge = self._judge(request.ship, request.table)
        moves = {forward: request.preview(forward) for forward in request.options}
        return max(
            moves, key=lambda n: (-trouble(moves[n]), judge.standing(moves[n].base, moves[n].in_trench))
        )

    def _choose_place(self, request: requests.ChoosePlace) -> Any:
        ship = request.ship
        if request.boost and (is_to_move(request.table, ship) or ship.side is not self._side):
            return self._weigh(request)
        judge = self._judge(ship, request.table)
        # A displaced ship is on its way to the other zone.
        zone = ship.in_trench if request.boost else not ship.in_trench
        return max(request.options, key=lambda pose: judge.standing(base_at(pose, ship.size), zone))

    def _choose_ship(self, request: requests.ChooseShip) -> Any:
        table, ship = request.table, request.ship
        if not request.to_lock or ship.side is not self._side:
            return self._weigh(request)
        pricing = acting.Pricing(self._judge(ship, table))
        return max(request.options, key=lambda id: pricing.lock(Action(Act.TARGET_LOCK, id)) if id else 0.0)

    def _shoot(self, request: requests.ChooseShot) -> Any:
        outlook = self._look(request.table)
        shot = targets.choose_shot(outlook, self._side, request.ship, request.options)
        # A card's attack may cost the next one, which only a runner near its goal cannot afford.
        if shot and request.card and is_nearly_there(outlook.of(request.ship)) and _can_try(request):
            return self._scales(request).best([shot, None])
        return shot

    def _change_dice(self, request: requests.ChangeDice) -> DiceChange | None:
        weighed = _can_try(request) and needs_weighing(request)
        change: DiceChange | None = self._scales(request).best() if weighed else request.default
        spends_focus = change is not None and change.source == Token.FOCUS and not request.defending
        if spends_focus and targets.keeps_focus(self._look(request.table), request.attack):
            return None
        return change

    def _volley(self, request: requests.FireVolley) -> bool:
        return targets.volley_pays(self._look(request.table), request.shots)

    def _reward(self, request: requests.ChooseReward) -> Any:
        return targets.choose_reward(self._look(request.table), self._side, request.options)

    def _deploy(self, request: requests.Deploy) -> Pose:
        outlook = self._look(request.table)
        if outlook.aims[self._side] and not outlook.knows(request.ship):  # It may be given a duty.
            outlook = self._view(request.table, afresh=True).outlook
        return placing.deploy(outlook, request, self._habits, self._chance, self._leaning)

    def _place_station(self, request: requests.PlaceStation) -> Pose:
        return stations.place_station(self._look(request.table), request, self._chance)


def _can_try(request: requests.Request[Any]) -> bool:
    return request.imagine is not None and request.table.round > 0


_ANSWERS: dict[type, Any] = {
    requests.ChooseNext: Squadron._take_first,
    requests.ChoosePilot: Squadron._take_first,
    requests.ChooseOrder: Squadron._order,
    requests.Plan: Squadron._plan,
    requests.Steer: Squadron._steer,
    requests.ChooseAction: Squadron._act,
    requests.RollTo: Squadron._roll,
    requests.ChooseEnd: Squadron._choose_end,
    requests.ChoosePlace: Squadron._choose_place,
    requests.ChooseShip: Squadron._choose_ship,
    requests.ChooseShot: Squadron._shoot,
    requests.ChangeDice: Squadron._change_dice,
    requests.FireVolley: Squadron._volley,
    requests.ChooseReward: Squadron._reward,
    requests.Deploy: Squadron._deploy,
    requests.PlaceStation: Squadron._place_station,
}
