"""The command line. Qt is imported only when a window or a picture is wanted."""

import os

from hexboard.cli.app import main

__all__ = ["main"]

# Or else numpy, when a command comes to import it, starts a busy thread for each core to no purpose.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
