"""From paths on the command line to the sites that they lie in."""

import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pilja.errors import PiljaError
from pilja.site.root import LANGUAGE_FOLDER, roots_near
from pilja.site.site import Site


class Selection:
    """The files and folders asked about in one site."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.paths: set[str] = set()

    def wants(self, path: str) -> bool:
        if "" in self.paths:
            return True
        path = unicodedata.normalize("NFC", path)  # macOS shells and git disagree on the form
        while path and path not in self.paths:
            path = path.rpartition("/")[0]
        return bool(path)

    def shown(self, path: str) -> str:
        """A path in the site as the user would type it from here."""
        return relative(self.root / path)


def same(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def relative(path: Path) -> str:
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # another drive
        return path.as_posix()


def select(paths: Sequence[str], *, must_exist: bool = True) -> list[Selection]:
    selections: dict[Path, Selection] = {}
    near = cache(roots_near)  # pre-commit may pass thousands of files from a few folders
    for given in paths or ["."]:
        path = Path(os.path.abspath(given))
        if must_exist and not os.path.lexists(path):
            raise PiljaError(f"{given}: no such file or folder")
        roots = near(path if path.is_dir() else path.parent)
        roots = [root for root in roots if root.is_relative_to(path) or root in path.parents]
        if not roots:
            raise PiljaError(
                f"{given} is not in a Hugo site. Run pilja in, or give it, the folder that holds "
                "hugo.toml, pilja.toml or content.ko"
            )
        for root in roots:
            inner = path.relative_to(root).as_posix() if root in path.parents else ""
            selection = selections.setdefault(root, Selection(root))
            selection.paths.add(unicodedata.normalize("NFC", inner))
    return list(selections.values())


def one_site(path: str = ".") -> Path:
    first, *others = (selection.root for selection in select([path]))
    if others:
        names = ", ".join(map(relative, [first, *others]))
        raise PiljaError(f"there are several sites here ({names}); run this in one of them")
    return first


def site_here() -> Path | None:
    roots = roots_near(Path.cwd())
    return roots[0] if len(roots) == 1 else None


def no_pages(site: Site, selection: Selection) -> PiljaError:
    asked = ", ".join(selection.shown(path) for path in sorted(selection.paths))
    folders = ", ".join(mount.source for mount in site.content.mounts if not mount.from_theme)
    hint = f"Hugo reads pages from: {folders}"
    unused = [
        n for n in os.listdir(selection.root) if LANGUAGE_FOLDER.fullmatch(n) and n not in folders
    ]
    if unused:
        hint += (
            f". To use {min(unused)}, name it as a language's contentDir in Hugo's configuration"
        )
    elif any(map(selection.wants, site.pages)):
        hint = "`exclude` in pilja.toml leaves them all out"
    return PiljaError(f"no pages to check in {asked}. {hint}")
