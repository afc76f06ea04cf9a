"""Replacing a file so that no reader ever sees half of it."""

import os
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write `data` to `path`, keeping the file's mode and any symbolic link to it."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".pilja-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
