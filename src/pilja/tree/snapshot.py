"""Some files as they were at one moment, kept in a folder of their own."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pilja.atomic import write_atomically
from pilja.errors import PiljaError
from pilja.tree.base import Tree, below, is_media

Manifest = dict[str, str]  # each path's version


class Snapshot:
    def __init__(self, store: Path, manifest: Manifest) -> None:
        self._store, self.manifest = store, manifest

    def files(self, folder: str) -> Sequence[str]:
        return below(sorted(self.manifest), folder)

    def tracked(self) -> Sequence[str]:
        return sorted(self.manifest)

    def version(self, path: str) -> str | None:
        return self.manifest.get(path)

    def read(self, path: str) -> bytes:
        try:
            return (self._store / self.manifest[path]).read_bytes()
        except (KeyError, OSError):
            raise PiljaError("was not kept as it was") from None

    def obstacle(self, path: str) -> str | None:
        return None


def take(tree: Tree, paths: Iterable[str], store: Path) -> Manifest:
    """Copy what `store` lacks. Of media and unreadable files, only the version is kept."""
    store.mkdir(parents=True, exist_ok=True)
    kept = set(os.listdir(store))
    manifest = {}
    for path in paths:
        version = tree.version(path)
        if not version:
            continue
        manifest[path] = version
        if version in kept or is_media(path):
            continue
        try:
            data = tree.read(path)
        except PiljaError:
            continue
        write_atomically(store / version, data)
        kept.add(version)
    return manifest


def forget_all_but(store: Path, manifest: Manifest) -> None:
    for name in set(os.listdir(store)).difference(manifest.values()):
        (store / name).unlink(missing_ok=True)
