"""Remakes the pictures of the squad panel and the balance window, from real games."""

import os
import tempfile
from pathlib import Path

from PIL import Image

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRENCHRUN_HOME"] = home
        _take_pictures()


def _take_pictures() -> None:
    from PySide6.QtTest import QTest

    from trenchrun.gui.app import start
    from trenchrun.gui.balance.window import BalanceWindow
    from trenchrun.gui.squads.panel import SquadPanel
    from trenchrun.scenario.templates import load_template

    app, classic = start("en"), load_template("classic")

    def take(widget, name):
        app.processEvents()
        PICTURES.mkdir(exist_ok=True)
        Image.fromqpixmap(widget.grab()).convert("RGB").quantize(128).save(PICTURES / name, optimize=True)

    panel = SquadPanel()
    panel.show_scenario(classic)
    panel.resize(320, 580)
    panel.show()
    take(panel, "squads.png")

    window = BalanceWindow()
    window.show_scenario(classic)
    window.resize(960, 720)
    window.show()
    window.start()
    while window.job:
        QTest.qWait(200)
    take(window, "balance.png")
    window.tabs.setCurrentWidget(window.maps)
    window.resize(960, 560)
    take(window, "balance-heat-maps.png")


if __name__ == "__main__":
    main()
