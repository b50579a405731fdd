"""Makes a fair random layout, and shows how far it has got."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from trenchrun.balance.tuning.fair_layouts import fair_surprise
from trenchrun.balance.tuning.trials import Tuning
from trenchrun.balance.tuning.wording import search_text
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.balance.wording import starting_text
from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.gui.balance.job import Job
from trenchrun.gui.labels import plain_label
from trenchrun.gui.messages import show_error
from trenchrun.language import _


def ask_for_fair_layout(parent: QWidget, seed: int) -> Verdict | None:
    """None if it was cancelled, or failed and the user has been told."""
    dialog = QProgressDialog(parent, minimum=0, maximum=0)
    dialog.setWindowTitle(_("A fair surprise"))
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    label = plain_label(starting_text())
    label.setMinimumSize(440, 70)
    dialog.setLabel(label)
    dialog.setCancelButtonText(_("Stop"))
    ended: list[object] = []

    def show(so_far: tuple[Tuning]) -> None:
        label.setText(f"{search_text(so_far[0])}\n{so_far[0].activity}")

    def end(result: object) -> None:
        ended.append(result)
        dialog.accept()

    job = Job(dialog)
    job.progressed.connect(show)
    job.done.connect(end)
    job.failed.connect(end)
    job.play(partial(fair_surprise, seed))
    dialog.exec()
    job.cancel()
    job.drop_and_wait()
    dialog.deleteLater()
    result = ended[0] if ended else None
    if isinstance(result, TrenchRunError) and not isinstance(result, Cancelled):
        show_error(parent, _("A fair surprise"), str(result))
    return result if isinstance(result, Verdict) else None
