"""Printing a table to PDF, and reading the pages back with another program's renderer."""

import re

import numpy as np
import pypdfium2 as pdfium
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from hexboard.render.paper.booklets import lay_out
from hexboard.render.paper.options import PrintOptions
from hexboard.render.paper.output import export

POINTS_A_MM = 72 / 25.4


class Proof:
    def __init__(self, path):
        self.data = path.read_bytes()
        with pdfium.PdfDocument(self.data) as pdf:
            self.sizes = [tuple(round(side / POINTS_A_MM) for side in page.get_size()) for page in pdf]
            self.texts = [re.sub(r"\s+", " ", page.get_textpage().get_text_range()) for page in pdf]
            self.metadata = {key: value for key, value in pdf.get_metadata_dict().items() if "Date" not in key}

    @property
    def text(self):
        return " ".join(self.texts)

    def pixels(self, page, a_mm=4):
        """As [y, x, colour]."""
        with pdfium.PdfDocument(self.data) as pdf:
            return pdf[page].render(scale=a_mm / POINTS_A_MM, rev_byteorder=True).to_numpy()[..., :3].astype(int)

    def pictures(self):
        """Each as it is stored, with nothing drawn over it."""
        with pdfium.PdfDocument(self.data) as pdf:
            images = (each for page in pdf for each in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
            return [np.array(each.get_bitmap().to_numpy()) for each in images]


def proof(table, folder, *choices, **keys):
    return Proof(export(lay_out(table, PrintOptions(*choices, **keys)), folder / "proof.pdf")[0])


def middles(line):
    """The middle of each dark run in a line of pixels, weighted by how dark each pixel is."""
    ink = 255 - line.mean(axis=-1)
    dark = np.flatnonzero(ink > 12)
    return [np.average(run + 0.5, weights=ink[run]) for run in np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)]
