"""Path patterns in pilja's configuration, which are written as in `.gitignore`."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache


def matches(globs: tuple[str, ...], path: str) -> bool:
    return bool(globs) and _matcher(globs)(unicodedata.normalize("NFC", path))


@cache
def _matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    # A backslash before a name parts folders, as on Windows.
    lines = [re.sub(r"\\(?=[\w*])", "/", glob).removeprefix("./") for glob in globs]
    return GitIgnoreSpec.from_lines(lines).match_file
