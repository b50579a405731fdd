"""The requests of the Planning and Activation phases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from trenchrun.game.queries.acting import action_objection
from trenchrun.game.queries.flying import (
    barrel_rolls,
    dial_options,
    gentlest_dial,
    preview_move,
    roll_templates,
    rolled_base,
)
from trenchrun.game.queries.menus import ActionMenu
from trenchrun.game.requests.base import Choose, IllegalAnswer, Request, is_number
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, BarrelRoll, Dial
from trenchrun.game.state.labels import dial_label, maneuver_label
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Flown, Phase
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.movement import Move
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.repositioning import STRAIGHT_1, roll_play
from trenchrun.language import _


@dataclass(eq=False, repr=False)
class Plan(Request[tuple[Dial, ...]]):
    """One dial for each of `ships`, in that order. An ionised ship gets none, and is not listed."""

    ships: Sequence[Ship]

    answer_type = tuple[Dial, ...]

    @property
    def prompt(self) -> str:
        return _("Set a dial for each ship.")

    def options(self, ship: Ship) -> tuple[Dial, ...]:
        """A stressed ship may be given a red one; it then flies a white straight 2."""
        return dial_options(self.table, ship)

    def label(self, option: Dial) -> str:
        return dial_label(option)

    @property
    def default(self) -> tuple[Dial, ...]:
        return tuple(gentlest_dial(self.table, ship) for ship in self.ships)

    def random_answer(self, chance: Random) -> tuple[Dial, ...]:
        return tuple([chance.choice(self.options(ship)) for ship in self.ships])

    def accept(self, answer: object) -> tuple[Dial, ...]:
        if not isinstance(answer, tuple | list) or len(answer) != len(self.ships):
            names = ", ".join(ship.name for ship in self.ships)
            raise IllegalAnswer(_("Each of these ships needs one dial: {ships}.").format(ships=names))
        return tuple([self._accept_one(ship, dial) for ship, dial in zip(self.ships, answer, strict=True)])

    def _accept_one(self, ship: Ship, dial: object) -> Dial:
        options = dial_options(self.table, ship)
        try:
            return options[options.index(dial)]
        except ValueError:
            if isinstance(dial, Dial) and dial.sideslip:
                text = _("{ship} cannot sideslip: that needs a fast enough straight, in the trench (M11.4).")
            else:
                text = _("That maneuver is not on the dial of {ship}.")
            raise IllegalAnswer(text.format(ship=ship.name)) from None


@dataclass(eq=False, repr=False)
class ChooseNext(Choose[str]):
    """Which of a side's ships of equal skill moves or fires next."""

    answer_type = str

    @property
    def prompt(self) -> str:
        if self.table.phase is Phase.COMBAT:
            return _("These have the same skill. Which fires next?")
        return _("These have the same skill. Which moves next?")

    def label(self, option: str) -> str:
        return self.table.by_id[option].name


@dataclass(eq=False, repr=False)
class Steer(Request[float]):
    """A straight in the trench: its angle in degrees (M11.1), or a sideslip's shift in mm (M11.4).

    Positive is to the left, up to `limit` either way.
    """

    ship: Ship
    maneuver: Maneuver
    """As it will be flown."""
    sideslip: bool
    limit: float
    flown: Flown = Flown.DIAL

    answer_type = float

    @property
    def prompt(self) -> str:
        if self.sideslip:
            text = _("{ship} sideslips. Slide the template up to {limit} to either side.")
        else:
            text = _("{ship} flies {maneuver}. Angle it by up to {limit} to either side.")
        return text.format(ship=self.ship.name, maneuver=maneuver_label(self.maneuver), limit=self._limit)

    def preview(self, amount: float) -> Move:
        angle, shift = (0.0, amount) if self.sideslip else (amount, 0.0)
        return preview_move(self.table, self.ship, self.maneuver, angle, shift)

    @property
    def default(self) -> float:
        return 0.0

    def random_answer(self, chance: Random) -> float:
        return self.limit * chance.randint(-10, 10) / 10

    def accept(self, answer: object) -> float:
        if not is_number(answer) or abs(answer) > self.limit + TOLERANCE:
            text = _("It can go no more than {limit} to either side (M11).")
            raise IllegalAnswer(text.format(limit=self._limit))
        return max(-self.limit, min(self.limit, float(answer)))

    @property
    def _limit(self) -> str:
        return format_length(self.limit) if self.sideslip else f"{self.limit:g}°"


@dataclass(eq=False, repr=False)
class ChoosePlace(Choose[Pose]):
    """Where a boost ends, or on which side a displaced ship goes (M9.1)."""

    ship: Ship
    boost: bool = False

    answer_type = Pose

    @property
    def prompt(self) -> str:
        if self.boost:
            return _("Which way does {ship} boost?").format(ship=self.ship.name)
        return _("{ship} would overlap another ship. On which side does it go?").format(ship=self.ship.name)

    def label(self, option: Pose) -> str:
        right = self.ship.base.local(option.x, option.y)[0]
        if self.boost and abs(abs(option.heading - self.ship.pose.heading) % 180 - 90) < 1:
            return _("Hard right") if right > 0 else _("Hard left")
        if self.boost:
            return _("Straight") if abs(right) < 1 else _("Right") if right > 0 else _("Left")
        facing = Block((option.x, option.y), (1, 1), option.heading)
        others_right = sum(facing.local(other.x, other.y)[0] for other in self.options)
        return _("Left") if others_right > 0 else _("Right")


@dataclass(eq=False, repr=False)
class ChooseEnd(Choose[float]):
    """How far forward a Tallon roll ends."""

    ship: Ship
    maneuver: Maneuver

    answer_type = float

    @property
    def prompt(self) -> str:
        return _("Where does {ship} end its Tallon roll?").format(ship=self.ship.name)

    def label(self, option: float) -> str:
        return _("Forward") if option > 0 else _("Back") if option else _("In the middle")

    def preview(self, forward: float) -> Move:
        return preview_move(self.table, self.ship, self.maneuver, forward=forward)


@dataclass(eq=False, repr=False)
class ChooseAction(Choose[Action | None]):
    options: ActionMenu
    ship: Ship
    free: bool = False
    card: str = ""
    """The ability that grants the action, if one does."""

    answer_type = Action | None

    @property
    def prompt(self) -> str:
        text = _("Choose a free action for {ship}.") if self.free else _("Choose an action for {ship}.")
        text = text.format(ship=self.ship.name)
        summary = self.table.rulebook.summary(self.card)
        return f"{self.name_of(self.card)}: {summary} {text}" if summary else text

    def label(self, option: Action | None) -> str:
        if option is None:
            return _("No action")
        name = self.name_of(option.card) if option.card else option.act.label
        if not option.target:
            return name
        return _("{action}: {target}").format(action=name, target=self.table.by_id[option.target].name)

    def accept(self, answer: object) -> Action | None:
        likely = self.options.likely
        if answer in likely and self.options.allows(action := likely[likely.index(answer)]):
            return action
        return super().accept(answer)

    def _objection(self, answer: object) -> str | None:
        if isinstance(answer, Action) and isinstance(answer.act, Act):
            return action_objection(self.table, self.ship, answer)
        return None


@dataclass(eq=False, repr=False)
class RollTo(Request[BarrelRoll]):
    """A barrel roll's side, and how far forward or back it ends: any distance up to `play`."""

    ship: Ship

    answer_type = BarrelRoll

    @property
    def prompt(self) -> str:
        return _("Where does {ship} barrel roll to?").format(ship=self.ship.name)

    @property
    def play(self) -> float:
        return roll_play(self.ship.size, self.templates[0])

    @cached_property
    def templates(self) -> tuple[Maneuver, ...]:
        return roll_templates(self.table, self.ship)

    @cached_property
    def options(self) -> list[BarrelRoll]:
        """Some of the legal rolls; there is at least one."""
        return list(barrel_rolls(self.table, self.ship))

    def label(self, option: BarrelRoll) -> str:
        if option.template == STRAIGHT_1:
            return self._place_label(option)
        return f"{self._place_label(option)} · {self.template_label(option)}"

    def template_label(self, roll: BarrelRoll) -> str:
        if roll.template.bearing is Bearing.STRAIGHT:
            text = _("Straight {speed} template")
        elif roll.left is (roll.template.bearing is Bearing.BANK_RIGHT):
            text = _("Bank {speed} template, curving forward")
        else:
            text = _("Bank {speed} template, curving back")
        return text.format(speed=roll.template.speed)

    def _place_label(self, option: BarrelRoll) -> str:
        if abs(option.forward) < 0.05:
            return _("Left") if option.left else _("Right")
        if option.forward > 0:
            text = _("Left, {length} forward") if option.left else _("Right, {length} forward")
        else:
            text = _("Left, {length} back") if option.left else _("Right, {length} back")
        return text.format(length=format_length(abs(option.forward)))

    def preview(self, roll: BarrelRoll) -> Block | None:
        return rolled_base(self.table, self.ship, roll)

    @property
    def default(self) -> BarrelRoll:
        return self.options[0]

    def random_answer(self, chance: Random) -> BarrelRoll:
        return chance.choice(self.options)

    def accept(self, answer: object) -> BarrelRoll:
        if not isinstance(answer, BarrelRoll) or not (is_number(answer.forward) and is_number(answer.lean)):
            raise IllegalAnswer(_("The answer must be a side, and a distance forward or back."))
        if answer.template not in self.templates:
            raise IllegalAnswer(
                _("{ship} cannot barrel roll with that template.").format(ship=self.ship.name)
            )
        if abs(answer.forward) + 2 * abs(answer.lean) > self.play + TOLERANCE:
            text = _("A barrel roll can end no more than {limit} forward or back.")
            raise IllegalAnswer(text.format(limit=format_length(self.play)))
        template = self.templates[self.templates.index(answer.template)]
        roll = BarrelRoll(bool(answer.left), float(answer.forward), template, float(answer.lean))
        if self.preview(roll) is None:
            raise IllegalAnswer(
                _("A barrel roll cannot end on a ship, an obstacle or a wall, or off the map.")
            )
        return roll


@dataclass(eq=False, repr=False)
class ChooseSlam(Choose[Maneuver]):
    ship: Ship

    answer_type = Maneuver

    @property
    def prompt(self) -> str:
        return _("Choose the SLAM maneuver for {ship}.").format(ship=self.ship.name)

    def label(self, option: Maneuver) -> str:
        return maneuver_label(option)
