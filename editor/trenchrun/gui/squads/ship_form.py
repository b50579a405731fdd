"""The form for one ship: its type, its pilot and a box for each upgrade slot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QVBoxLayout, QWidget

from trenchrun.cards import building
from trenchrun.cards.card import Pilot, ShipType, Slot, Upgrade
from trenchrun.cards.catalogue import find_upgrade, pilots_of, ship_types
from trenchrun.cards.loadout import Loadout, loadout_of
from trenchrun.cards.squad import Squad, SquadShip
from trenchrun.gui.labels import plain_label
from trenchrun.language import _

T = TypeVar("T")


class _Box(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change a card on the way past.


class ShipForm(QWidget):
    changed = Signal(object, str)
    """The new SquadShip, and a name for the edit."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[QComboBox] = []
        self._shown: tuple[Squad, SquadShip] | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._page = QWidget()
        self._column.addWidget(self._page)

    def show_ship(self, shown: tuple[Squad, SquadShip] | None) -> None:
        if shown == self._shown:
            return
        self._shown = shown
        focused = next((n for n, box in enumerate(self.boxes) if box.hasFocus()), None)
        old, self._page, self.boxes = self._page, QWidget(), []
        self._form = QFormLayout(self._page)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if shown:
            self._fill(*shown)
        self._column.replaceWidget(old, self._page)
        self._page.show()
        if focused is not None and self.boxes:
            self.boxes[min(focused, len(self.boxes) - 1)].setFocus()
        old.hide()
        old.deleteLater()  # Not at once: one of its boxes may be sending the signal that led here.

    def _fill(self, squad: Squad, ship: SquadShip) -> None:
        def fly(pilot: Pilot) -> None:
            self.changed.emit(building.with_pilot(ship, pilot, squad), _("Change pilot"))

        def refit(kind: ShipType) -> None:
            pilot = building.first_pilot(kind.id, squad)
            self.changed.emit(building.with_pilot(ship, pilot, squad), _("Change ship"))

        loadout, kind = loadout_of(ship, squad.faction), ship_types().get(ship.ship)
        kinds = [(one.name, one) for one in building.ships_on_offer(squad.faction)]
        self._row(_("Ship"), kind.name if kind else ship.ship, kinds, refit)
        pilots = [(_pilot_text(pilot), pilot) for pilot in pilots_of(ship.ship, squad.faction)]
        self._row(_("Pilot"), _pilot_text(loadout.pilot) if loadout else ship.pilot, pilots, fly)
        if loadout:
            self._upgrade_rows(squad, ship, loadout)
            self._form.insertRow(2, plain_label(_stats_text(loadout), quiet=True))

    def _upgrade_rows(self, squad: Squad, ship: SquadShip, loadout: Loadout) -> None:
        def equip(old: building.Card | None, new: Upgrade | None) -> None:
            self.changed.emit(building.with_upgrade(ship, old, new, squad), _("Change upgrade"))

        def text(card: Upgrade) -> str:
            return f"{_dotted(card)} ({loadout.cost(card)})"

        free = building.free_slots(loadout)
        carried = [(listed, find_upgrade(listed[1], listed[0])) for listed in ship.upgrades]
        nothing: list[tuple[str, Upgrade | None]] = [("—", None)]
        for slot in Slot:
            rows: list[tuple[building.Card | None, str]]
            rows = [(listed, text(card)) for listed, card in carried if card and card.slot is slot]
            offer = building.upgrades_on_offer(slot, loadout, squad) if rows or slot in free else []
            rows += [(None, "—")] * (free.count(slot) if offer else 0)
            for old, shown in rows:
                room = free.count(slot) + (
                    next(c.takes for li, c in carried if c and li == old) if old else 0
                )
                choices = nothing + [(text(card), card) for card in offer if card.takes <= room]
                self._row(slot.label, shown, choices, partial(equip, old))
        for listed, card in carried:
            if card is None:
                self._row(_("Unknown card"), listed[1], nothing, partial(equip, listed))

    def _row(
        self, label: str, shown: str, choices: Sequence[tuple[str, T]], choose: Callable[[T], None]
    ) -> None:
        box = _Box(maxVisibleItems=20, minimumContentsLength=8)
        box.setAccessibleName(label)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems([text for text, value in choices])
        if box.findText(shown) < 0:
            box.addItem(shown)  # An imported card that this ship could not have been given here.
        box.setCurrentText(shown)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 30)
        current = box.currentIndex()
        box.activated.connect(lambda n: choose(choices[n][1]) if n != current else None)
        self.boxes.append(box)
        self._form.addRow(label, box)


def _dotted(card: Pilot | Upgrade) -> str:
    """The mark of a unique card comes last, so that typing a name finds it in the box."""
    return f"{card.name} •" if card.unique else card.name


def _pilot_text(pilot: Pilot) -> str:
    return _("{name} ({points}), skill {skill}").format(
        name=_dotted(pilot), points=pilot.points, skill=pilot.skill
    )


def _stats_text(ship: Loadout) -> str:
    return _("Skill {skill}, attack {attack}, agility {agility}, hull {hull}, shields {shields}").format(
        skill=ship.skill, attack=ship.attack, agility=ship.agility, hull=ship.hull, shields=ship.shields
    )
