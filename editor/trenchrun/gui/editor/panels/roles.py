"""The rows of Properties for a piece's part in the mission: side, level, arc, shields and triggers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QVBoxLayout

from trenchrun.cards.squad import Side
from trenchrun.design.mission.subjects import shields_of
from trenchrun.design.properties import all_altered
from trenchrun.gui.editor.document.document import what
from trenchrun.gui.editor.fields import WrappingButton, field, quietly
from trenchrun.gui.editor.triggers.blanks import ChoiceButton, Filler
from trenchrun.gui.labels import NarrowList, plain_label
from trenchrun.language import _
from trenchrun.scenario.elements import TURRETS, Kind, Piece
from trenchrun.scenario.meaning.sentences import element_names, trigger_sentence
from trenchrun.scenario.references import Sort, Thing, triggers_touching

Refresher = Callable[[], object]
_RANGES = (1, 2, 3)


class RoleRows:
    """For selected pieces that are all of one kind, or all turrets; a change is made to each of them."""

    def __init__(self, form: QFormLayout, filler: Filler) -> None:
        self._form, self._filler, self._document = form, filler, filler.document
        self.refreshers: list[Refresher] = []
        kinds = {element.kind for element in self._document.selected}
        sides: dict[Any, str] = {side: side.label for side in Side}
        if kinds == {Kind.DEPLOYMENT_ZONE}:
            self._list_row(_("Side"), "side", sides)
            self._trench_row()
        elif kinds == {Kind.ENTRY_AREA}:
            self._list_row(_("Used by"), "side", {None: _("Both sides"), **sides})
        elif kinds == {Kind.TARGET}:
            self._list_row(_("Belongs to"), "side", {None: Side.IMPERIAL.label, Side.REBEL: Side.REBEL.label})
        elif kinds <= set(TURRETS):
            if len(self._document.selection) > 1:  # One alone has this row already.
                self._degrees_row(_("Angle"), "angle", lambda degrees: degrees % 360)
            arc = self._degrees_row(_("Arc"), "arc", lambda degrees: degrees or None)
            arc.setSpecialValueText(_("As the rules say"))
            arc.setToolTip(_("Centred on the way that it faces. Rotate it to aim."))
            ranges: dict[Any, str] = {band: str(band) for band in _RANGES}
            self._list_row(_("Longest range"), "range", {None: _("As the rules say"), **ranges})
        if len(self._document.selection) == 1 and kinds.pop().traits.emplacement:
            self._shield_row()

    @property
    def _piece(self) -> Piece:
        piece = self._document.selected[0]
        assert isinstance(piece, Piece)
        return piece

    def _change(self, gesture: object = None, **values: object) -> None:
        document = self._document
        step = _("Change {what}").format(what=what(document.selected))
        if not document.edit(step, lambda s: all_altered(s, document.selection, **values), gesture=gesture):
            for refresh in self.refreshers:
                refresh()

    def _list_row(self, name: str, key: str, labels: dict[Any, str]) -> None:
        values, words = list(labels), field(NarrowList(), name)
        words.addItems(list(labels.values()))
        words.activated.connect(lambda index: self._change(**{key: values[index]}))

        def refresh() -> None:
            value = getattr(self._piece, key)
            words.setCurrentIndex(values.index(value) if value in values else 0)

        self.refreshers.append(refresh)
        self._form.addRow(name, words)

    def _trench_row(self) -> None:
        box = field(QCheckBox(_("Down in the trench")), _("Down in the trench"))
        box.clicked.connect(lambda: self._change(in_trench=box.isChecked()))
        self.refreshers.append(lambda: box.setChecked(self._piece.in_trench))
        self._form.addRow("", box)

    def _degrees_row(self, name: str, key: str, stored: Callable[[float], float | None]) -> QDoubleSpinBox:
        box = field(QDoubleSpinBox(maximum=360, singleStep=15, decimals=0, suffix="°"), name)
        box.valueChanged.connect(lambda degrees: self._change(box, **{key: stored(degrees)}))
        self.refreshers.append(lambda: quietly(box, lambda: box.setValue(getattr(self._piece, key) or 0)))
        self._form.addRow(name, box)
        return box

    def _shield_row(self) -> None:
        choice = shields_of(self._document.scenario, self._piece)
        button = ChoiceButton(choice, self._filler, _("Change shielding"))
        guarded = plain_label(quiet=True, narrow=True)

        def refresh() -> None:
            scenario = self._document.scenario
            button.show_blank(shields_of(scenario, self._piece))
            others = [one.id for one in scenario.pieces() if self._piece.id in one.shielded_by]
            guarded.setText(
                _("While it stands, it shields {names}.").format(names=element_names(scenario, others))
            )
            guarded.setVisible(bool(others))

        self.refreshers.append(refresh)
        self._form.addRow(choice.name, button)
        self._form.addRow(guarded)


def trigger_rows(form: QFormLayout, filler: Filler, go_to: Callable[[str], None]) -> Refresher:
    """A button for each trigger that touches the one selected element."""
    document, column, shown = filler.document, QVBoxLayout(), dict[str, str]()
    form.addRow(column)

    def refresh() -> None:
        scenario = document.scenario
        touching = triggers_touching(scenario, Thing(Sort.ELEMENT, document.selection[0]))
        sentences = {trigger.id: trigger_sentence(scenario, trigger) for trigger in touching}
        if sentences == shown:
            return
        shown.clear()
        shown.update(sentences)
        while (item := column.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        if sentences:
            column.addWidget(plain_label(_("Triggers"), bold=True))
        for name, sentence in sentences.items():
            column.addWidget(button := WrappingButton(sentence))
            button.clicked.connect(partial(go_to, name))

    return refresh
