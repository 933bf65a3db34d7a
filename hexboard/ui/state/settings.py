"""What the window remembers between launches."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from hexboard.basics.places import settings_folder

_MOST_RECENT = 10


class Settings:
    """A value that is missing or spoilt reads as its default."""

    def __init__(self) -> None:
        self._store = QSettings(str(settings_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._store.value(key)
        return value if isinstance(value, str) else default

    def flag(self, key: str, default: bool) -> bool:
        return {"yes": True, "no": False}.get(self.text(key), default)

    def layout(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: str | bool | QByteArray) -> None:
        self._store.setValue(key, ("yes" if value else "no") if isinstance(value, bool) else value)
        self._store.sync()

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").splitlines()]

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self.put("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))
