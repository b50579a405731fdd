"""The requests of the Combat phase, and those that cards make."""

from collections.abc import Sequence
from dataclasses import dataclass

from trenchrun.game.choices import DiceChange, Reward, Shot
from trenchrun.game.names import card_label, card_note, card_summary, faces_label
from trenchrun.game.requests.base import Choose
from trenchrun.game.table import Attack, Ship
from trenchrun.game.terms import Act, Face, Prize, Token
from trenchrun.game.weapons import shot_objection
from trenchrun.language import _


@dataclass(eq=False, repr=False)
class ChooseShot(Choose[Shot | None]):
    """A weapon and a target, for a ship or a turret."""

    ship: Ship

    answer_type = Shot | None

    @property
    def prompt(self) -> str:
        return _("Choose a target for {ship}.").format(ship=self.ship.name)

    def label(self, option: Shot | None) -> str:
        if option is None:
            return _("Do not attack")
        if option.obstructed:
            text = _("{target}: {weapon}, Range {range}, obstructed")
        else:
            text = _("{target}: {weapon}, Range {range}")
        weapon = card_label(option.weapon) if option.weapon else _("primary weapon")
        return text.format(target=self.table.by_id[option.target].name, weapon=weapon, range=option.range)

    def _objection(self, answer: object) -> str | None:
        if isinstance(answer, Shot) and isinstance(answer.target, str) and answer.target in self.table.by_id:
            return shot_objection(self.table, self.ship, self.table.by_id[answer.target], answer.weapon)
        return None


@dataclass(eq=False, repr=False)
class ChangeDice(Choose[DiceChange | None]):
    """Asked again after each change, until the answer is None. The options come in a sensible order."""

    ship: Ship
    attack: Attack

    answer_type = DiceChange | None

    @property
    def defending(self) -> bool:
        return self.ship is self.attack.defender

    @property
    def prompt(self) -> str:
        if self.defending:
            text = _("{ship} has {green} against {red}. Change the dice?")
        else:
            text = _("{ship} has {red}. Change the dice?")
        red, green = faces_label(self.attack.red), faces_label(self.attack.green)
        return text.format(ship=self.ship.name, red=red, green=green)

    def label(self, option: DiceChange | None) -> str:
        if option is None:
            return _("Keep the dice")
        if option.source == Token.FOCUS:
            return _("Spend a focus token")
        if option.source == Token.EVADE:
            return _("Spend an evade token")
        if option.source == Act.TARGET_LOCK:
            return _("Spend the target lock to reroll: {dice}").format(dice=faces_label(option.reroll))
        if option.reroll:
            text = _("Use {card} to reroll: {dice}")
            return text.format(card=card_label(option.source), dice=faces_label(option.reroll))
        return _("Use {card}").format(card=card_label(option.source))


@dataclass(eq=False, repr=False)
class FireVolley(Choose[bool]):
    """Whether the trench turrets fire (M14.2): all of them, or one, if they may hold fire singly."""

    shots: Sequence[tuple[Ship, Ship]]
    """Each turret, with each ship that it would attack."""

    answer_type = bool

    @property
    def prompt(self) -> str:
        shots = "; ".join(
            _("{turret} at {ship}").format(turret=turret.name, ship=ship.name) for turret, ship in self.shots
        )
        return _("Fire the trench turrets? The attacks would be: {shots}.").format(shots=shots)

    def label(self, option: bool) -> str:
        return _("Fire") if option else _("Hold fire")

    @property
    def default(self) -> bool:
        return sum(-1 if ship.side is self.side else 1 for turret, ship in self.shots) > 0


@dataclass(eq=False, repr=False)
class ChooseReward(Choose[Reward]):
    face: Face

    answer_type = Reward

    @property
    def prompt(self) -> str:
        return _("The power station's die shows: {face}. Choose the reward.").format(face=self.face.label)

    def label(self, option: Reward) -> str:
        if option.prize is Prize.TURRET:
            return _("Remove {turret}").format(turret=self.table.by_id[option.target].name)
        return option.prize.label


@dataclass(eq=False, repr=False)
class _ForCard:
    ship: Ship
    card: str
    """The card that asks."""

    @property
    def prompt(self) -> str:
        return card_note(self.ship, self.card)


@dataclass(eq=False, repr=False)
class UseCard(_ForCard, Choose[bool]):
    answer_type = bool

    def label(self, option: bool) -> str:
        return _("Use it now") if option else _("Not now")


@dataclass(eq=False, repr=False)
class ChooseShip(_ForCard, Choose[str | None]):
    """A ship's id, for a card's effect. With `to_lock`, it is what `ship` takes a target lock on."""

    to_lock: bool = False

    answer_type = str | None

    @property
    def prompt(self) -> str:
        if self.to_lock:
            return _("{ship} may take a target lock. On what?").format(ship=self.ship.name)
        return super().prompt

    def label(self, option: str | None) -> str:
        return _("None") if option is None else self.table.by_id[option].name


@dataclass(eq=False, repr=False)
class ChooseCard(_ForCard, Choose[str | None]):
    """A damage card or an upgrade, for a card's effect."""

    answer_type = str | None

    def label(self, option: str | None) -> str:
        if option is None:
            return _("None")
        summary = card_summary(option)
        return f"{card_label(option)}: {summary}" if summary else card_label(option)
