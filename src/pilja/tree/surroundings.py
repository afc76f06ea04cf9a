"""The disk as far as it bears on one page taken by itself, so that a write is judged quickly."""

import os
from pathlib import Path

from pilja.tree.disk import DiskTree


class Surroundings(DiskTree):
    """Of the content folders it lists only the page and the index files above it, in any language.

    Those make bundles and hold cascades. All other folders are listed in full.
    """

    def __init__(self, root: Path, page: str) -> None:
        super().__init__(root)
        self._names = set(_logical(page).split("/"))

    def _lists(self, path: str, entry: os.DirEntry[str]) -> bool:
        if not (path.startswith("content") and "/" in path):
            return super()._lists(path, entry)
        name = _logical(entry.name)
        return name in self._names or "index." in name


def _logical(name: str) -> str:
    return name.lower().replace(" ", "-")
