"""One page of a PDF as the map. It is drawn once into a picture, and its forms and scripts are never started."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import Any

from hexboard.basics import limits, section
from hexboard.basics.errors import BadInput, within
from hexboard.files.importers.imported import PDF_PAGE
from hexboard.files.importers.maps.picture_map import PictureMap
from hexboard.files.importers.source import Ambiguous, Source

_USUAL_SCALE = 200 / 72  # pixels to the point
_LONGEST_SIDE = limits.PICTURE_SIDE // 2
_MOST_PAGES = 10_000
_TITLED_PAGES = 300  # reading the words of more would hold up the question
_PDFIUM = Lock()  # it must not be used by two threads, and a cancelled import may still be running


class PdfMap(PictureMap):
    name = "PDF page"
    suffixes = (".pdf",)

    @staticmethod
    def recognises(source: Source) -> bool:
        return source.data[:1024].lstrip().startswith(b"%PDF-")

    def _picture_in(self, source: Source) -> bytes:
        import pypdfium2  # kept out of the launch

        try:
            with _PDFIUM, closing(pypdfium2.PdfDocument(source.data)) as document:
                page = document[_chosen_page(document, source) - 1]
                source.progress("Drawing the page", 0)
                return _png(page.render(_scale(page), rev_byteorder=True).to_numpy(), source)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise BadInput("this PDF needs a password; save a copy without one") from None
            raise BadInput("this PDF is cut off or damaged") from None


def _chosen_page(document: Any, source: Source) -> int:
    count = len(document)
    limits.at_most(count, _MOST_PAGES, "pages")
    if answer := source.answers.get(PDF_PAGE):
        with within(f"--{PDF_PAGE}"):
            return section.between(1, count)(answer)
    if count > 1:
        question = f"The PDF has {count:,} pages, and one of them is the map."
        raise Ambiguous(question, PDF_PAGE, dict(_page_labels(document, source)), f"and a number from 1 to {count}")
    return 1


def _page_labels(document: Any, source: Source) -> Iterator[tuple[str, str]]:
    """Each with its first words, since a book's printed page numbers are seldom the file's."""
    for number in range(1, len(document) + 1):
        source.progress("Reading the pages", number / len(document))
        words = ""
        if number <= _TITLED_PAGES:
            with closing(document[number - 1]) as page:
                text = page.get_textpage()
                words = " ".join(text.get_text_range(0, min(text.count_chars(), 50)).split())
        yield f"Page {number}: {words}" if words else f"Page {number}", str(number)


def _scale(page: Any) -> float:
    """Fine enough to keep every pixel of a picture that fills most of the page."""
    import pypdfium2

    longest = max(page.get_size())
    scale = _USUAL_SCALE
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if (side := max(right - left, top - bottom)) > longest / 2:
            scale = max(scale, max(picture.get_px_size()) / side)
    return float(min(scale, _LONGEST_SIDE / longest))


def _png(pixels: Any, source: Source) -> bytes:
    """From rows of red, green and blue. Qt's writer is out of this layer's reach."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    height, width = pixels.shape[:2]
    packer, packed = zlib.compressobj(3), []
    for number, row in enumerate(pixels):
        source.progress("Packing the picture", number / height)
        packed.append(packer.compress(b"\0" + row[:, :3].tobytes()))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"".join(packed) + packer.flush()) + chunk(b"IEND", b"")
