"""What cards, maneuvers and dice are called, in prompts and in the log."""

from trenchrun.cards.catalogue import card_name
from trenchrun.game.choices import Dial
from trenchrun.game.dice import Faces
from trenchrun.game.hooks import known_effects
from trenchrun.game.table import Ship
from trenchrun.game.terms import DamageCard
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.language import N_, _

_BEARINGS = {
    Bearing.TURN_LEFT: N_("left turn {speed}"),
    Bearing.BANK_LEFT: N_("left bank {speed}"),
    Bearing.STRAIGHT: N_("straight {speed}"),
    Bearing.BANK_RIGHT: N_("right bank {speed}"),
    Bearing.TURN_RIGHT: N_("right turn {speed}"),
    Bearing.KOIOGRAN: N_("Koiogran turn {speed}"),
    Bearing.SEGNOR_LEFT: N_("left Segnor's loop {speed}"),
    Bearing.SEGNOR_RIGHT: N_("right Segnor's loop {speed}"),
    Bearing.TALLON_LEFT: N_("left Tallon roll {speed}"),
    Bearing.TALLON_RIGHT: N_("right Tallon roll {speed}"),
    Bearing.STOP: N_("full stop"),
    Bearing.REVERSE_LEFT: N_("reverse left bank {speed}"),
    Bearing.REVERSE: N_("reverse straight {speed}"),
    Bearing.REVERSE_RIGHT: N_("reverse right bank {speed}"),
}
_COLOURS = {
    Colour.GREEN: N_("a green {maneuver}"),
    Colour.WHITE: N_("a white {maneuver}"),
    Colour.RED: N_("a red {maneuver}"),
}
_DAMAGE_CARDS = {card.value: card for card in DamageCard}


def card_label(card: str) -> str:
    """The name of a pilot, an upgrade or a damage card."""
    return _DAMAGE_CARDS[card].label if card in _DAMAGE_CARDS else card and card_name(card)


def card_summary(card: str) -> str:
    """What the card does, in this project's words; empty if the game has no effect for it."""
    effect = known_effects().get(card)
    return _(effect.summary) if effect else ""


def card_note(ship: Ship, card: str) -> str:
    """Whose card it is, and what it does."""
    text = _("{ship}: {effect}") if card == ship.pilot else _("{ship}, {card}: {effect}")
    return text.format(ship=ship.name, card=card_label(card), effect=card_summary(card))


def maneuver_label(maneuver: Maneuver) -> str:
    """Such as "a green left bank 1"."""
    return _(_COLOURS[maneuver.colour]).format(
        maneuver=_(_BEARINGS[maneuver.bearing]).format(speed=maneuver.speed)
    )


def dial_label(dial: Dial) -> str:
    name = maneuver_label(dial.maneuver)
    return _("{maneuver}, as a sideslip").format(maneuver=name) if dial.sideslip else name


def faces_label(faces: Faces) -> str:
    return ", ".join(face.label for face in faces) or _("no dice")
