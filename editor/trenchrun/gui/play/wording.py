"""A ship's state and cards in words, for tooltips, screen readers and the details under the list."""

from collections import Counter
from collections.abc import Collection, Iterator

from trenchrun.design.ghost import outcome
from trenchrun.game.names import card_label, card_summary
from trenchrun.game.stats import agility, skill
from trenchrun.game.table import Ship, Table
from trenchrun.game.terms import Token
from trenchrun.geometry.movement import Move
from trenchrun.language import _, ngettext


def whereabouts(ship: Ship) -> str:
    if ship.lost_to:
        return _("Destroyed")
    if not ship.in_play:
        return _("Waiting")
    return _("Trench") if ship.in_trench else _("Surface")


def state_lines(table: Table, ship: Ship) -> Iterator[str]:
    if ship.lost_to:
        yield _("Destroyed: {cause}").format(cause=ship.lost_to.label)
        return
    yield _("{zone} · hull {hull} of {full_hull} · shields {shields} of {full_shields}").format(
        zone=whereabouts(ship),
        hull=max(ship.stats.hull - ship.damage, 0),
        full_hull=ship.stats.hull,
        shields=ship.shields,
        full_shields=ship.stats.shields,
    )
    yield _("Skill {skill} · attack {attack} · agility {agility}").format(
        skill=skill(ship), attack=ship.stats.attack, agility=agility(table, ship)
    )
    if ship.doomed_by:
        yield _("It is lost, and leaves once all ships of its attacker's skill have fired.")
    if tokens := [f"{kind.label} ×{count}" for kind in Token if (count := getattr(ship, kind))]:
        yield _("Tokens: {tokens}").format(tokens=", ".join(tokens))
    if ship.lock in table.by_id:
        yield _("Target lock on {target}").format(target=table.by_id[ship.lock].name)
    if count := ship.face_down:
        yield ngettext("{count} face-down damage card", "{count} face-down damage cards", count).format(
            count=count
        )


def ship_summary(table: Table, ship: Ship) -> str:
    return "\n".join([ship.name, *state_lines(table, ship), *(card.label for card in ship.face_up)])


def card_lines(ship: Ship, not_simulated: Collection[str]) -> Iterator[tuple[str, str]]:
    """The name and the effect of each face-up damage card, pilot ability and upgrade."""
    able = [ship.pilot] if ship.pilot in not_simulated or card_summary(ship.pilot) else []
    for card, count in Counter((*ship.face_up, *able, *ship.upgrades)).items():
        name = f"{card_label(card)} ×{count}" if count > 1 else card_label(card)
        yield name, _("Not simulated.") if card in not_simulated else card_summary(card)


def not_simulated_notice(cards: Collection[str]) -> str:
    if not cards:
        return _("Every card in both squads is simulated.")
    return _("Not simulated, so their abilities do nothing in this game: {cards}.").format(
        cards=", ".join(map(card_label, cards))
    )


def move_outcome(move: Move) -> str:
    if move.bumped and not move.lost:
        bump = _("It bumps into another ship and skips its action.")
        return f"{bump}\n{outcome(move)}" if move.wall or move.obstacles else bump
    return outcome(move)
