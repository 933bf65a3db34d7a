"""A form for the keys that an order still needs, built from what its action declares."""

from collections.abc import Callable, Sequence

from hexboard.model import Order
from hexboard.systems import Param
from hexboard.ui.desk import Desk
from hexboard.ui.widgets.controls import sentence
from hexboard.ui.widgets.form import Form

_LABEL = Param("Name")


def ask_for(desk: Desk, title: str, order: Order, keys: Sequence[str], done: Callable[[Order], None]) -> None:
    encounter, form = desk.document.encounter, Form(desk.window, title)
    action = desk.document.declared.actions[order.do]
    parameters, present = {"label": _LABEL, **action.parameters}, {"label": order.label, **action.values_in(order)}

    def row(param: Param, value: object) -> Callable[[], object]:
        label = param.label.format(unit=desk.document.declared.unit)
        if isinstance(value, bool):
            return form.flag(label, value)
        if names := param.choices and param.choices(encounter, order):
            return form.choice(label, {sentence(name): name for name in names}, str(value))
        return form.value(label, param.read, param.start or ("" if value is None else str(value)))

    rows = {key: row(parameters[key], present[key]) for key in keys}
    form.ask(lambda: done(action.filled(order, {key: read() for key, read in rows.items()})))
