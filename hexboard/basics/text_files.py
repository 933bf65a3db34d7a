"""Reading files that people type, however their editor saved them."""

import codecs
import stat
import tomllib
from pathlib import Path
from typing import Any

from hexboard.basics import limits
from hexboard.basics.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise BadInput("this is a folder, not a file" if path.is_dir() else "this is not a plain file")
        if about.st_size > limits.FILE_BYTES:
            raise BadInput(f"the file is past the limit of {limits.FILE_BYTES // 10**6} MB")
        data = path.read_bytes() if about.st_size else b""  # a system file of no size may never end
    except FileNotFoundError:
        raise BadInput("there is no such file") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if not data:
        raise BadInput("the file is empty")
    return data


def decode_text(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BadInput(f"byte {error.start}: the text is cut off or damaged") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows in the zero byte beside each Latin letter.
    sample = data[:200]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return encoding
    return "utf-8"


def parse_toml(data: bytes) -> dict[str, Any]:
    text = decode_text(data)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last_line = text.rstrip("\n").count("\n") + 1
        cause = str(error).replace("at end of document", f"at line {last_line}, where the file ends")
        raise BadInput(f"not valid TOML: {cause}") from None
    except RecursionError:
        raise BadInput("the brackets are nested too deeply") from None
    except ValueError:
        raise BadInput("a number has too many digits") from None
