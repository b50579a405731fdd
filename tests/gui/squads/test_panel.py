"""Building a squad in the panel."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.cards.lists import ship, squad
from tests.gui.file_dialogs import save_next_as
from tests.layouts import straight
from trenchrun.cards.squad import Side
from trenchrun.cards.xws import load_squads, squad_to_text
from trenchrun.gui.squads import panel as module


@pytest.fixture
def panel(qtbot):
    panel = module.SquadPanel()
    qtbot.addWidget(panel)
    panel.history = []
    panel.edited.connect(lambda new, label: (panel.history.append((new, label)), panel.show_scenario(new)))
    panel.show_scenario(
        straight().with_squad(Side.REBEL, squad("rebel", "lukeskywalker xwing protontorpedoes"))
    )
    panel.resize(290, 700)
    panel.show()
    return panel


def box(panel, label):
    return next(box for box in panel.form.boxes if box.accessibleName() == label)


def test_typing_in_a_slot_equips_the_card_and_the_total_follows(panel, qtbot):
    assert panel.total.text().startswith("32 of 150 points")
    qtbot.keyClick(box(panel, "Elite"), "v")
    ((scenario, label),) = panel.history
    assert scenario.rebel_squad.ships == (ship("lukeskywalker xwing veteraninstincts protontorpedoes"),)
    assert (label, panel.total.text()[:9]) == ("Change upgrade", "33 of 150")


def test_a_second_luke_is_a_fault_until_he_is_removed(panel, qtbot):
    qtbot.mouseClick(panel.duplicate, Qt.MouseButton.LeftButton)
    assert "unique" in panel.faults.text()
    qtbot.mouseClick(panel.remove, Qt.MouseButton.LeftButton)
    assert panel.faults.isHidden()
    qtbot.mouseClick(panel.remove, Qt.MouseButton.LeftButton)
    assert "no ships" in panel.faults.text() and not panel.remove.isEnabled()
    next(action for action in panel.add.menu().actions() if action.text() == "Y-wing").trigger()
    assert panel.history[-1][0].rebel_squad.ships == (ship("goldsquadronpilot ywing"),)
    assert "torpedo" in panel.faults.text()


def test_a_pasted_list_goes_to_its_own_side_and_exports_again(panel, tmp_path):
    ties = squad("imperial", "howlrunner tiefighter", "academypilot tiefighter")
    QApplication.clipboard().setText(f"```\n{squad_to_text(ties)}```")
    panel.paste.trigger()
    assert (panel.side, panel.total.text()) == (Side.IMPERIAL, "30 of 100 points")
    save_next_as(tmp_path / "ties")
    panel.save.trigger()
    assert load_squads(tmp_path / "ties.xws")[0].ships == ties.ships
    panel.stock.trigger()
    assert panel.history[-1][0].imperial_squad is None


def test_a_bad_paste_says_why_and_changes_nothing(panel, monkeypatch):
    shown = []
    monkeypatch.setattr(module, "show_error", lambda parent, title, text: shown.append(text))
    QApplication.clipboard().setText(json.dumps({"faction": "rebelalliance", "pilots": []}))
    panel.paste.trigger()
    assert "second-edition" in shown[0] and not panel.history


def test_an_unknown_card_can_be_taken_off(panel, qtbot):
    panel.show_scenario(straight().with_squad(Side.REBEL, squad("rebel", "rookiepilot xwing protontorpedos")))
    assert 'Did you mean "protontorpedoes"' in panel.faults.text()
    qtbot.keyClick(box(panel, "Unknown card"), Qt.Key.Key_Up)
    assert panel.history[-1][0].rebel_squad.ships == (ship("rookiepilot xwing"),)


def test_a_name_that_is_being_typed_is_kept_when_the_other_side_is_clicked(panel, qtbot):
    qtbot.keyClicks(panel.name, "Red Five")
    qtbot.mouseClick(panel.sides, Qt.MouseButton.LeftButton, pos=panel.sides.tabRect(1).center())
    ((scenario, _label),) = panel.history
    assert (scenario.rebel_squad.name, scenario.imperial_squad, panel.name.text()) == ("Red Five", None, "")
