"""Images that a build would not serve."""

import posixpath
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase

from pilja.checks.base import Check, Hit, InSite, Options
from pilja.checks.links import address_of, explain, unsure_if_templated
from pilja.page.offsets import Span
from pilja.site.destinations import Address, Missing, follow, is_resource
from pilja.site.templates import Hook

_KEYS = ("images", "image", "cover.image")


class Images(Options, frozen=True):
    keys: tuple[str, ...] = ()


def find(given: InSite, options: Images) -> Iterator[Hit]:
    page, templates = given.page, given.site.templates
    for key in dict.fromkeys(_KEYS + options.keys):
        field = page.front.get(key)
        for value in (field.items or [field]) if field else ():
            if isinstance(value.scalar, str) and posixpath.splitext(value.scalar)[1]:
                yield from _in_front_matter(given, key, value.scalar, value.span)
    for link in page.body.links:
        if link.kind == "image" and address_of(link):
            hook = templates.hook("image") if link.syntax == "markdown" else "none"
            for hit in _missing(given, link.target, link.span, hook):
                yield unsure_if_templated(hit, link)
    own = templates.is_built_in("figure") and not given.site.config.has_unseen_theme
    for tag in page.body.shortcodes:
        if tag.name == "figure" and (source := tag.arguments.get("src")):
            target = _as_stored(given, source, tag.span)
            yield from _missing(given, target, tag.span, "embedded" if own else "unknown")


def _in_front_matter(given: InSite, key: str, target: str, span: Span) -> Iterator[Hit]:
    """A theme decides what these fields mean, so every place that one might look counts."""
    if any(fnmatchcase(name, target.lower()) for name in given.lookup.bundle_files(given.entry)):
        return
    if (
        key == "images"
        and target.startswith("./")
        and is_resource(given.lookup, given.entry, target[2:])
    ):
        yield explain(Missing("missing", target[2:], doubtful=True), target, span)
        return
    yield from _missing(given, _as_stored(given, target, span), span, "unknown")


def _as_stored(given: InSite, target: str, span: Span) -> str:
    decomposed = not target.isascii() and given.page.source.is_decomposed(span)
    return unicodedata.normalize("NFD", target) if decomposed else target


def _missing(given: InSite, target: str, span: Span, hook: Hook) -> Iterator[Hit]:
    address = Address.of(target)
    result = follow(given.lookup, given.entry, address, hook, is_image=True)
    if isinstance(result, Missing):
        yield explain(result, target, span)


CHECK = Check("site", find, Images, waits=True)
