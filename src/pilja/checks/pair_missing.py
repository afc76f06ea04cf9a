"""A published page without its counterpart in the other language."""

import posixpath
from collections.abc import Iterator

from pilja.checks.base import Check, Hit, InSite, Options
from pilja.page.model import NOWHERE
from pilja.wording import nearest


def find(given: InSite, options: Options) -> Iterator[Hit]:
    entry, site, pairs = given.entry, given.site, given.pairs
    if site.is_draft(entry):
        return
    for language in pairs.other_languages(entry):
        other = pairs.counterpart(entry, language)
        if other and not site.is_draft(other):
            continue
        path = other.path if other else pairs.expected_path(entry, language)
        values = {"language": language, "path": path, "key": pairs.key(entry)}
        say: tuple[str, ...] = ("" if pairs.leads(entry) else "orphan",)
        at_same_path = site.entry(language, entry.logical)
        if other:
            say = ("draft",)
        elif at_same_path and at_same_path.path != entry.path:
            say, values["path"] = ("key",), at_same_path.path
        elif twin := _misspelt_twin(given, language):
            say, values["twin"] = (*say, "twin"), twin
        yield Hit(NOWHERE, values, say, doubtful=not pairs.leads(entry), identity=language)


def _misspelt_twin(given: InSite, language: str) -> str | None:
    """Compare last names: a long shared folder would make any two neighbours look alike."""
    folder, name = posixpath.split(given.entry.logical)
    unpaired = given.pairs.unpaired(language, given.entry.language)
    twins = {
        posixpath.basename(other.logical): other.path
        for other in unpaired
        if posixpath.dirname(other.logical) == folder or posixpath.basename(other.logical) == name
    }
    return twins.get(nearest(name, twins, cutoff=80) or "/")


CHECK = Check("site", find, waits=True)
