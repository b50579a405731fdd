"""Selecting, the clipboard, the panels, the view, and the rule as the mouse and keys meet it."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from tests.gui.editor.designer import ALT, CTRL, LEFT, PLAIN, SHIFT, clear_away
from tests.layouts import straight
from trenchrun.checks.validation import quick_problems
from trenchrun.gui.editor.canvas.marks import Marks
from trenchrun.scenario.elements import Kind


def apart(editor, one, other):
    return editor[one].footprint.distance(editor[other].footprint)


def colour_at(editor, point):
    return editor.canvas.grab().toImage().pixelColor(editor.canvas.to_screen(point).toPoint())


def test_a_station_slides_along_the_limit_with_the_region_and_the_distance_shown(editor, monkeypatch):
    drawn = []
    monkeypatch.setattr(Marks, "tag", lambda marks, text, *place: drawn.append(text))
    plain = colour_at(editor, (260, 900))
    editor.drag("station-1", (600, 800), drop=False)
    shaded = colour_at(editor, (260, 900))
    assert shaded.green() - shaded.red() > plain.green() - plain.red() + 20
    y = editor.document.shown.by_id["station-1"].center[1]
    assert drawn[-1] == "200 mm"
    editor.release((600, 800))
    nearest = min(apart(editor, "station-1", name) for name in editor.scenario.by_id if name != "station-1")
    assert nearest == approx(200, abs=0.05) and y > 700
    assert quick_problems(editor.scenario) == [] and editor.steps == ["Move power station"]


def test_the_rule_holds_when_it_is_the_turret_that_moves(editor):
    editor.drag("turret-1", (300, 600))
    assert apart(editor, "turret-1", "station-1") == approx(200, abs=0.05)


def test_a_trench_point_stops_at_the_limit_and_says_so(editor):
    editor.click((609.6, 820))
    editor.drag((609.6, 300), (250, 300))
    spare = (
        min(apart(editor, "station-1", name) for name in editor.scenario.by_id if name != "station-1") - 200
    )
    assert 0 <= spare < 2 * editor.pixel and "limit of the distance-2 rule" in editor.notice
    assert editor.steps == ["Move trench point"]


def test_a_zone_s_corner_slides_along_the_limit(editor):
    editor.click((200, 50))
    corner = (1219.2 + 4 * editor.pixel, 100 + 4 * editor.pixel)
    editor.drag(corner, (1219, 500), drop=False)
    editor.hover((1150, 500))
    editor.release((1100, 500))
    _left, _bottom, right, top = editor["rebel-zone"].footprint.bounds
    assert top == approx(600 - 20 - 200, abs=editor.pixel) and right < 1160


ROUTES = {
    "nudge": ("station-1", lambda e: e.keys(*["Shift+Left"] * 4)),
    "typed place": ("station-1", lambda e: e.fill_in("Centre X", "R2")),
    "rotate": ("trench", lambda e: e.keys("R")),
    "mirror": ("turret-7", lambda e: (e.fill_in("Centre X", "260"), e.select("turret-7"), e.keys("Shift+Y"))),
    "align": ("station-1", lambda e: e.choose("Arrange", "Align", "Left edges")),
    "trench width": ("trench", lambda e: e.fill_in("Width", "30 cm")),
    "zone": ("rebel-zone", lambda e: e.fill_in("Length", "800")),
    "board": (None, lambda e: e.fill_in("Width", "36in")),
}


@pytest.mark.parametrize("route", ROUTES)
def test_an_edit_that_breaks_m3_is_refused_with_its_reason_unless_enforcement_is_off(open_window, route):
    name, act = ROUTES[route]
    start = straight().with_elements(straight().by_id["station-1"].moved(0, -200 * (route == "mirror")))
    editor = open_window(start)
    editor.select(*filter(None, [name]))
    act(editor)
    assert "200 mm (distance 2)" in editor.notice
    assert "station-too-close" not in [problem.code for problem in quick_problems(editor.scenario)]
    editor.click(editor.named("Enforce distance 2"))
    editor.select(*filter(None, [name]))
    act(editor)
    assert any("200 mm (distance 2)" in line for line in editor.problems)


def test_the_figures_follow_a_drag_and_escape_puts_it_back(editor, qtbot):
    editor.drag("station-1", (260, 800), drop=False)
    y = editor.document.shown.by_id["station-1"].center[1]
    qtbot.waitUntil(lambda: editor.named("Centre Y").text() == f"{y:g} mm" != "600 mm")
    editor.keys("Esc")
    qtbot.waitUntil(lambda: editor.named("Centre Y").text() == "600 mm")
    editor.release((260, 800))
    assert editor.document.shown == straight() and editor.steps == []


def test_a_held_arrow_key_is_one_step_and_the_next_press_another(editor):
    editor.select("station-1")
    for _repeat in range(5):
        QApplication.sendEvent(
            editor.canvas, QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Up, PLAIN, "", True)
        )
    QTest.keyRelease(editor.canvas, Qt.Key.Key_Up)
    editor.keys("Shift+Up")
    assert editor["station-1"].center == (250, 615) and editor.steps == ["Nudge power station"] * 2
    assert editor.window.commands["undo"].text() == "&Undo Nudge power station"
    editor.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert editor["station-1"].center == (250, 605)
    editor.keys("Alt+7")
    editor.click(editor.row(editor.workspace.history, 0))
    assert editor.scenario == straight()


def test_selecting_by_band_shift_alt_and_the_list(editor):
    editor.drag((100, 500), (400, 1300))
    assert editor.document.selection == ("station-1", "station-3")
    editor.click("station-2", SHIFT)
    editor.click("station-1", SHIFT)
    assert editor.document.selection == ("station-3", "station-2")
    listed = editor.workspace.elements
    assert {item.text(0) for item in listed.selectedItems()} == {"Power station 2", "Power station 3"}
    editor.click("port")
    editor.click("port", ALT)
    assert editor.document.selection == ("trench",)
    listed.scrollToTop()
    editor.click(editor.row(listed, 0))
    editor.click(editor.row(listed, 2), CTRL)
    assert editor.document.selection == ("rebel-zone", "trench")


def test_cut_and_paste_between_windows_finds_a_legal_spot(open_window):
    source, target = open_window(straight()), open_window(straight(stations=False))
    source.come_to_front()
    source.click("station-1")
    source.keys("Ctrl+X")
    assert "station-1" not in source.scenario.by_id
    target.come_to_front()
    target.hover((500, 900))
    target.keys("Ctrl+V")
    assert quick_problems(target.scenario) == [] and target.steps == ["Paste power station"]
    assert target["station-1"].center[1] == approx(900, abs=120)
    QApplication.clipboard().setText("<b>hello")
    target.keys("Ctrl+V")
    assert "no map elements" in target.notice


def test_duplicate_align_and_distribute(open_window):
    editor = open_window(straight(stations=False))
    editor.select("turret-1")
    editor.keys("Ctrl+D")
    assert editor["turret-8"].center == (574.6, 350)
    editor.select("turret-1", "turret-2", "turret-5")
    editor.choose("Arrange", "Align", "Left edges")
    editor.choose("Arrange", "Distribute", "Evenly along")
    assert [one.center for one in editor.document.selected] == [(524.6, 400), (524.6, 800), (524.6, 1200)]
    assert editor.steps == ["Duplicate surface turret", "Align 3 elements", "Distribute 3 elements"]


def test_a_locked_element_stays_and_says_why(editor):
    editor.click("station-1")
    editor.keys("Ctrl+L")
    for act in (
        lambda: editor.drag("station-1", (260, 800)),
        *(lambda k=k: editor.keys(k) for k in ("Up", "Del")),
    ):
        editor.canvas.notice.hide()
        act()
        assert editor.notice == "Power station 1 is locked. Unlock it first."
    assert editor.steps == ["Lock power station"]


def test_the_context_menu_acts_on_what_is_under_the_pointer(editor):
    menu = editor.context_menu("station-3")
    (delete,) = (action for action in menu.actions() if action.text() == "&Delete")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(delete).center())
    assert editor.scenario == straight().without(["station-3"])


def test_the_grid_takes_a_drag_and_a_nudge(editor):
    editor.keys("Ctrl+Shift+G")
    editor.drag("station-1", (257, 745))
    editor.keys("Up")
    assert editor["station-1"].center == (260, 760)


def test_figures_are_typed_in_any_unit_and_shown_in_the_chosen_one(editor):
    editor.click("station-1")
    for text, y in (("36in", 914.4), ("91,4 cm", 914), ("R7", 700)):
        editor.fill_in("Centre Y", text)
        assert editor["station-1"].center == (250, y)
    editor.fill_in("Centre Y", "far")
    assert '"far" is not a length' in editor.notice and editor.named("Centre Y").text() == "700 mm"
    editor.choose("View", "Show inches")
    editor.fill_in("Centre Y", "30")
    assert editor["station-1"].center == (250, 762) and editor.named("Centre Y").text() == "30 in"
    editor.keys("Backtab", "Tab", "Tab")
    assert len(editor.steps) == 4, "passing through a rounded figure changes nothing"


def test_a_figure_left_half_typed_goes_to_the_element_that_it_was_typed_for(editor):
    editor.click("station-1")
    editor.named("Centre Y").setFocus()
    editor.keys("Ctrl+A")
    editor.write("700")
    editor.click("station-2")
    assert (editor["station-1"].center[1], editor["station-2"].center[1]) == (700, 600)


def test_one_emplacement_gets_its_own_hull_and_is_reset(editor):
    editor.click("turret-1")
    editor.fill_in("Hull", "5")
    assert [editor.scenario.stats(editor[name]).hull for name in ("turret-1", "turret-2")] == [5, 3]
    editor.click(editor.named("Reset Hull"))
    assert editor.scenario == straight()


def test_the_wheel_zooms_to_the_cursor_and_the_view_pans_and_fits(editor):
    canvas, fitted, at = editor.canvas, editor.canvas.zoom, editor.position("station-3")
    QTest.wheelEvent(editor.window.windowHandle(), QPointF(at), QPoint(0, 360))
    assert (
        canvas.zoom == approx(fitted * 1.25**3) and (editor.position("station-3") - at).manhattanLength() <= 2
    )
    at = editor.position("station-3")
    editor.drag(at, at + QPoint(60, 30), button=Qt.MouseButton.MiddleButton)
    assert editor.position("station-3") == at + QPoint(60, 30) and editor.steps == []
    editor.keys("Ctrl+0")
    assert canvas.zoom == fitted


def test_the_measuring_tool_runs_edge_to_edge_in_range_bands(editor):
    editor.keys("M")
    editor.drag("turret-1", "turret-3")
    assert editor.notice == "360 mm, Range 4"
    editor.click("trench-turret-1")
    editor.click("turret-3")
    assert editor.notice == "110 mm, Range 2"


def test_the_layout_and_the_units_are_remembered(editor, open_window):
    editor.workspace.docks["palette"].close()
    editor.keys("Ctrl+U", "Ctrl+W")
    clear_away()
    again = open_window(straight())
    assert not again.workspace.kinds.isVisible() and again.named("Width").text() == "48 in"
    again.choose("View", "Panels", "Reset the layout")
    assert again.workspace.kinds.isVisible()


def test_copies_of_stations_that_cannot_fit_are_refused(editor):
    editor.select(*(station.id for station in editor.scenario.pieces(Kind.POWER_STATION)))
    editor.keys("Ctrl+D", "Ctrl+D", "Ctrl+D", "Ctrl+D")
    assert "distance-2 rule" in editor.notice
    assert "station-too-close" not in [problem.code for problem in quick_problems(editor.scenario)]
