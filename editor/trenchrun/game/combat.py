"""The Combat phase: the order of fire, simultaneous fire, and the turrets (M14)."""

from trenchrun.cards.squad import Side
from trenchrun.game.attacking import fire, harm_from
from trenchrun.game.choices import Shot
from trenchrun.game.damage import destroy
from trenchrun.game.events import AttackSkipped, Doomed, PhaseBegan, TokensChanged, VolleyDecided
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseNext, ChooseShot, FireVolley
from trenchrun.game.stats import player_of, skill
from trenchrun.game.table import TURRETS, Ship
from trenchrun.game.terms import Hindrance, Phase, Token
from trenchrun.game.weapons import on_obstacle, shots
from trenchrun.scenario.elements import Kind


def combat_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    referee.emit(PhaseBegan(table.round, Phase.COMBAT))
    # Falling skill, so that a skill that has been lent can be lent on.
    holders = sorted(table.ships, key=lambda ship: (ship.side is not table.initiative, -skill(ship)))
    for ship in holders + [one for one in table.emplacements if one.face_up]:
        for effect in effects_of(ship):
            if effect.combat_start and ship.in_play:
                yield from effect.combat_start(referee, ship) or ()

    by_skill: dict[int, list[Ship]] = {}
    for ship in table.ships + table.standing(*TURRETS):
        by_skill.setdefault(skill(ship), []).append(ship)
    volley = None
    for level in sorted(by_skill, reverse=True):
        equals = _Equals(referee, by_skill[level])
        for side in (table.initiative, table.initiative.opponent):
            yield from equals.take_turns(side)
        volley = yield from equals.fire_trench_turrets(volley)
        for ship, attacker in equals.doomed.items():
            if ship.in_play:
                yield from destroy(referee, ship, harm_from(attacker), attacker)


class _Equals:
    """The ships and turrets of one skill. All get to fire before any of them is removed."""

    def __init__(self, referee: Referee, members: list[Ship]) -> None:
        self.referee, self.table, self.members = referee, referee.table, members
        self.doomed: dict[Ship, Ship] = {}
        """Each with the attacker that destroyed it."""

    def take_turns(self, side: Side) -> Steps[None]:
        turns: list[Ship] = []
        for ship in self.members:
            if ship.in_play and player_of(ship) is side and ship.kind is not Kind.TRENCH_TURRET:
                attacks = self.referee.rules.surface_turret.attacks if ship.kind else 1
                turns += [ship for _attack in range(attacks) if not self._is_offline(ship)]
        # Nothing moves in this phase, so a ship with no shot now will have none later.
        while ready := {
            ship.id: found for ship in turns if ship.in_play and (found := shots(self.table, ship))
        }:
            turns = [ship for ship in turns if ship.id in ready]
            ship = self.table.by_id[(yield from ask(ChooseNext(self.table, side, list(ready))))]
            turns.remove(ship)
            yield from self._take_turn(ship, ready[ship.id])

    def _take_turn(self, ship: Ship, options: list[Shot]) -> Steps[None]:
        shot, reason = None, Hindrance.DECLINED
        if ship.disarmed:
            reason = Hindrance.DISARMED
        elif on_obstacle(self.table, ship):
            reason = Hindrance.OBSTACLE
        else:
            options.sort(key=lambda option: self.table.by_id[option.target].hull_left <= 0)
            shot = yield from ask(ChooseShot(self.table, player_of(ship), [*options, None], ship))
        if shot:
            yield from self._fire(ship, shot)
        else:
            self.referee.emit(AttackSkipped(ship.id, reason))

    def fire_trench_turrets(self, decided: bool | None) -> Steps[bool | None]:
        """M14.2. Turrets that were given different skills still share the one decision, which is returned."""
        mine = [one for one in self.members if one.kind is Kind.TRENCH_TURRET and one.in_play]
        turrets = [turret for turret in mine if not self._is_offline(turret) and shots(self.table, turret)]
        together = self.referee.rules.trench_turret.all_or_none
        if turrets and together and decided is None:
            level = skill(turrets[0])
            later = [t for t in self.table.standing(Kind.TRENCH_TURRET) if skill(t) < level and not t.offline]
            decided = yield from self._decide(turrets + later)
        for turret in turrets:
            if decided if together else (yield from self._decide([turret])):
                for shot in shots(self.table, turret):
                    yield from self._fire(turret, shot)
        return decided

    def _decide(self, turrets: list[Ship]) -> Steps[bool]:
        table = self.table
        attacks = [(turret, table.by_id[shot.target]) for turret in turrets for shot in shots(table, turret)]
        if not attacks:
            return False
        fired = yield from ask(FireVolley(table, Side.IMPERIAL, (True, False), attacks))
        self.referee.emit(VolleyDecided(fired))
        return fired

    def _is_offline(self, turret: Ship) -> bool:
        """M6.2: it misses this turn to fire, and loses a token."""
        if not turret.offline:
            return False
        self.referee.emit(AttackSkipped(turret.id, Hindrance.OFFLINE))
        self.referee.emit(TokensChanged(turret.id, Token.OFFLINE, -1))
        return True

    def _fire(self, ship: Ship, shot: Shot) -> Steps[None]:
        target = self.table.by_id[shot.target]
        yield from fire(self.referee, ship, shot)
        if target.hull_left > 0 or target in self.doomed:
            return
        if target in self.members:
            self.doomed[target] = ship
            self.referee.emit(Doomed(target.id))
        else:
            yield from destroy(self.referee, target, harm_from(ship), ship)
