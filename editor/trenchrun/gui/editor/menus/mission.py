"""The Mission menu: the rule's enforcement, the board, the design aids, balance and play."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenuBar, QWidget

from trenchrun.design.guard import changed_ids
from trenchrun.design.pictures import with_decoration_of
from trenchrun.design.resizing import TABLES, with_board
from trenchrun.design.stations import place_remaining_stations
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import TrenchRunError
from trenchrun.gui.editor.document.document import Document
from trenchrun.gui.editor.menus import pictures
from trenchrun.gui.editor.workspace import Workspace
from trenchrun.gui.messages import show_error
from trenchrun.language import _
from trenchrun.scenario.model import Board, Scenario

_LARGEST_SEED = 999_999_999


def fill(bar: QMenuBar, workspace: Workspace, show_balance: Callable[[], None]) -> None:
    menu, document = bar.addMenu(_("&Mission")), workspace.document
    add = partial(workspace.commands.add, menu)
    tip = _("Switch it off to sketch freely; the problems stay listed")
    add(
        "enforce",
        _("&Enforce distance 2"),
        lambda: document.set_enforce(not document.enforce),
        "E",
        tip=tip,
        ticked=lambda: document.enforce,
    )
    add(
        "place-stations",
        _("Place the &remaining stations"),
        lambda: document.edit(_("Place the remaining stations"), _with_stations),
        "P",
        when=lambda: document.scenario.stations_to_place,
    )
    add(
        "surprise",
        _("&Surprise me…"),
        lambda: _surprise(workspace),
        tip=_("Replace the layout with a random legal one"),
    )
    add(
        "fair-surprise",
        _("A &fair surprise…"),
        lambda: _surprise(workspace, fair=True),
        tip=_("Replace the layout with a random one that has been played, and tuned until it is fair"),
    )
    menu.addSeparator()
    tables = menu.addMenu(_("Board si&ze"))
    for name, board in TABLES:
        workspace.commands.add(
            tables,
            name,
            _(name),
            partial(_resize, document, board),
            ticked=partial(_has_board, document, board),
        )
    workspace.commands.add(tables, "custom-board", _("&Custom…"), lambda: _custom_board(workspace))
    pictures.fill(menu.addMenu(_("P&ictures")), workspace)
    add("rules", _("&Title, briefing and rules"), lambda: workspace.go_to("mission"))
    add("triggers", _("Tri&ggers and special rules"), lambda: workspace.go_to("triggers"))
    add("squads", _("S&quads"), lambda: workspace.go_to("squads"))
    menu.addSeparator()
    add(
        "odds",
        _("Torpedo &odds…"),
        lambda: _show_odds(workspace),
        tip=_("Each torpedo carrier's exact chance at the port"),
    )
    add(
        "balance",
        _("&Balance…"),
        show_balance,
        "Ctrl+B",
        tip=_("Have the computer play it many times, to see how fair it is"),
    )
    add("play", _("&Play…"), lambda: _play(workspace), "F9", tip=_("Play this mission on screen"))


def fresh_seed() -> int:
    return random.randrange(1, 10_000)


def _with_stations(scenario: Scenario) -> tuple[Scenario, list[str]]:
    after = place_remaining_stations(scenario)
    return after, changed_ids(scenario, after)


def _has_board(document: Document, board: Board) -> bool:
    return replace(document.scenario.board, background="") == board


def _resize(document: Document, board: Board) -> None:
    document.edit(_("Resize board"), lambda s: with_board(s, board))


def _custom_board(workspace: Workspace) -> None:
    workspace.document.select(())
    workspace.edit_properties()


def _surprise(workspace: Workspace, fair: bool = False) -> None:
    question = _("Seed (the same number always gives the same layout):")
    seed, accepted = QInputDialog.getInt(
        workspace, _("Surprise me"), question, fresh_seed(), 0, _LARGEST_SEED
    )
    layout = (fair_layout(workspace, seed) if fair else random_scenario(seed)) if accepted else None
    if layout and workspace.document.edit(
        _("Surprise me"), lambda old: (with_decoration_of(replace(layout, author=old.author), old), [])
    ):
        workspace.canvas.fit()


def fair_layout(parent: QWidget, seed: int) -> Scenario | None:
    from trenchrun.gui.balance.fair_surprise import ask_for_fair_layout

    verdict = ask_for_fair_layout(parent, seed)
    return verdict.scenario if verdict else None


def _show_odds(workspace: Workspace) -> None:
    from trenchrun.gui.editor.dialogs.odds import OddsDialog

    dialog = OddsDialog(workspace.document.scenario, workspace)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _play(workspace: Workspace) -> None:
    from trenchrun.gui.play.window import start_game

    try:
        start_game(workspace.document.scenario, workspace.window())
    except TrenchRunError as error:
        show_error(workspace, _("Cannot play"), str(error))
