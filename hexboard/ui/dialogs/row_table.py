"""The figure editor's table for a key that holds rows, such as spells or hit locations."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hexboard.model.figures import Row
from hexboard.systems import Field
from hexboard.systems.kit.rows import Rows
from hexboard.ui.widgets.controls import STRETCH, button, column, label, row, tip

_ROW_HEIGHT = 22


class RowTable(QWidget):
    def __init__(self, field: Field, rows: Rows, start: Iterable[Row]) -> None:
        super().__init__()
        self._keys = ["name", *(each.key for each in rows.columns)]
        self.table = QTableWidget(0, len(self._keys))
        self.table.setAccessibleName(field.label)
        self.table.setHorizontalHeaderLabels(["Name", *(each.label for each in rows.columns)])
        for place, each in enumerate(rows.columns, 1):
            if heading := self.table.horizontalHeaderItem(place):
                heading.setToolTip(
                    tip(". ".join(filter(None, (each.hint, each.default and f"If empty: {each.default}"))))
                )
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.table.verticalHeader().hide()
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setWordWrap(False)
        for each_row in start:
            self._append(each_row)
        add = button(f"Add {'an' if rows.what[0] in 'aeiou' else 'a'} {rows.what}", self._add)
        remove = button("Remove", lambda: self.table.removeRow(self.table.currentRow()), hint="Remove this row")
        self.setLayout(column(self.table, row(add, remove, label(field.hint, "muted"), STRETCH)))

    def read(self) -> list[Row]:
        self.table.setCurrentCell(-1, -1)  # which ends any typing in a cell
        rows = []
        for line in range(self.table.rowCount()):
            cells = ((key, self.table.item(line, place)) for place, key in enumerate(self._keys))
            rows.append({key: item.text().strip() for key, item in cells if item and item.text().strip()})
        return list(filter(None, rows))

    def _append(self, values: Row) -> None:
        line = self.table.rowCount()
        self.table.insertRow(line)
        for place, key in enumerate(self._keys):
            self.table.setItem(line, place, QTableWidgetItem(values.get(key, "")))

    def _add(self) -> None:
        self._append({})
        self.table.setFocus()
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.edit(self.table.currentIndex())
