"""What changed between two trees, and which findings are new."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from pilja.engine.findings import Finding
from pilja.errors import PiljaError
from pilja.tree.base import Tree, is_media

_SAME_FILE = 0.6  # the share of words that a renamed and edited file keeps
_MOST_COMPARISONS = 100_000


def changed_paths(before: Tree, after: Tree, paths: Iterable[str]) -> set[str]:
    return {path for path in paths if before.version(path) != after.version(path)}


def find_renames(before: Tree, after: Tree, changed: set[str]) -> dict[str, str]:
    """The old path of each file that moved. This needs no git, so it serves a turn too."""
    gone = sorted(path for path in changed if not after.version(path) and not is_media(path))
    added = sorted(path for path in changed if not before.version(path) and not is_media(path))
    by_version = defaultdict(list)
    for path in reversed(gone):
        by_version[before.version(path)].append(path)
    renames = {new: same.pop() for new in added if (same := by_version[after.version(new)])}
    # On macOS a name may be decomposed on the disk, while git has it composed.
    composed = {new: unicodedata.normalize("NFC", new) for new in added}
    renames |= {new: old for new, old in composed.items() if before.version(old)}
    gone = [path for paths in by_version.values() for path in paths]
    added = [path for path in added if path not in renames]
    if not 0 < len(gone) * len(added) <= _MOST_COMPARISONS:
        return renames
    old_words = {path: _words(before, path) for path in gone}
    new_words = {path: _words(after, path) for path in added}
    scores = [(_overlap(old_words[old], new_words[new]), new, old) for new in added for old in gone]
    for score, new, old in sorted(scores, reverse=True):
        if score >= _SAME_FILE and new not in renames and old in old_words:
            renames[new] = old
            del old_words[old]
    return renames


def _words(tree: Tree, path: str) -> set[bytes]:
    try:
        return set(tree.read(path).split())
    except PiljaError:
        return set()


def _overlap(one: set[bytes], other: set[bytes]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def new_findings(old: list[Finding], now: list[Finding]) -> list[Finding]:
    """The findings of one file that `old` does not account for: counted, never by line number.

    Findings in unchanged surroundings are matched first, so that of two equal faults the one that
    was really added is the one reported.
    """
    keys: list[Callable[[Finding], Hashable]] = [
        lambda f: (f.rule, f.identity, f.excerpt),
        lambda f: (f.rule, f.identity, f.excerpt and f.excerpt.after[:10]),
        lambda f: (f.rule, f.identity),
    ]
    grown: list[Finding] = []
    for key in keys:
        pool = defaultdict(list)
        for finding in sorted(old, key=lambda f: f.hit.size):
            pool[key(finding)].append(finding)
        unmatched = []
        for finding in sorted(now, key=lambda f: -f.hit.size):
            twins = pool[key(finding)]
            if not twins:
                unmatched.append(finding)
            elif twins.pop().hit.size < finding.hit.size:
                grown.append(finding)
        old, now = [finding for twins in pool.values() for finding in twins], unmatched
    return now + grown
