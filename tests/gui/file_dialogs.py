"""Answers the next file dialog from the keyboard."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit


def save_next_as(path, kind=0):
    """`kind` counts down the dialog's list of file types."""

    def answer():
        dialog = QApplication.activeModalWidget()
        for _step in range(kind):
            QTest.keyClick(dialog.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))  # Typing would open the list of completions, which then takes the Return.
        QTest.keyClick(name, Qt.Key.Key_Return)

    QTimer.singleShot(0, answer)
