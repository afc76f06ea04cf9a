"""Internal links, refs and fragments that lead nowhere."""

import unicodedata
from collections.abc import Iterator

from pilja.checks.base import Check, Hit, InSite, Options
from pilja.errors import PiljaError
from pilja.page.model import MASK, Link, Shortcode
from pilja.page.offsets import Span
from pilja.site.anchors import anchorize, heading_ids
from pilja.site.content import Entry
from pilja.site.destinations import Address, Found, Missing, follow, follow_ref
from pilja.wording import nearest

_ALWAYS_THERE = ("top", "TableOfContents")


def find(given: InSite, options: Options) -> Iterator[Hit]:
    body = given.page.body
    anchors: dict[Entry, set[str]] = {}
    for link in body.links:
        if link.kind == "link" and (address := address_of(link)):
            hook = given.site.templates.hook("link") if link.syntax == "markdown" else "none"
            result = follow(given.lookup, given.entry, address, hook, is_image=False)
            for hit in _judge(given, result, link.target, address.fragment, link.span, anchors):
                hit.doubtful |= bool(address.host)
                yield unsure_if_templated(hit, link)
    for tag in body.shortcodes:
        if tag.name in ("ref", "relref") and _is_hugos_own(given, tag):
            target = tag.arguments.get("path", tag.arguments.get("0", ""))
            if given.page.source.is_decomposed(tag.span):
                target = unicodedata.normalize("NFD", target)
            address = Address.of(target)
            language = tag.arguments.get("lang", given.entry.language).lower()
            result = follow_ref(given.lookup, given.entry, address.path, language)
            yield from _judge(given, result, target, address.fragment, tag.span, anchors)


def address_of(link: Link) -> Address | None:
    """The link's address, unless a template makes it or it is not a web address."""
    address = Address.of(link.target)
    is_web = address.scheme in ("", "http", "https") and link.syntax != "bare"
    is_mail = link.syntax == "autolink" and not address.host
    return address if is_web and not is_mail and not {MASK, "{"} & set(link.target) else None


def explain(missing: Missing, target: str, span: Span) -> Hit:
    say: tuple[str, ...] = ("",) if missing.reason == "missing" else (missing.reason,)
    if missing.reason == "missing" and missing.instead:
        say = ("", "suggestion")
    values = {"target": target, "instead": missing.instead}
    identity = unicodedata.normalize("NFC", target)
    return Hit(span, values, say, doubtful=missing.doubtful, identity=identity)


def unsure_if_templated(hit: Hit, link: Link) -> Hit:
    """Markdown in a `{{< >}}` body is a link only if the shortcode's template renders it."""
    hit.doubtful |= link.templated and link.syntax != "html"
    return hit


def _is_hugos_own(given: InSite, tag: Shortcode) -> bool:
    return tag.role == "open" and given.site.templates.is_built_in(tag.name)


def _judge(
    given: InSite,
    result: Found | Missing,
    target: str,
    fragment: str,
    span: Span,
    anchors: dict[Entry, set[str]],
) -> Iterator[Hit]:
    if isinstance(result, Missing):
        yield explain(result, target, span)
        return
    page = result.entry
    if (
        not page
        or not page.is_markdown
        or not fragment
        or fragment.startswith(("fn", ":~:", "/", "!"))
    ):
        return
    try:
        if page not in anchors:
            anchors[page] = _anchors(given, page)
    except PiljaError:  # reported as that page's own fault
        return
    fragment = unicodedata.normalize("NFC", fragment)
    templates = given.site.templates
    if fragment in anchors[page] or not templates.keeps_heading_ids or fragment in templates.ids:
        return
    similar = nearest(anchorize(fragment), anchors[page], cutoff=60)
    unseen = _may_have_unseen_ids(given, page, fragment)
    if unseen and not (similar and nearest(fragment, [similar], cutoff=80)):
        return
    values = {"target": target, "fragment": fragment, "page": page.path, "instead": f"#{similar}"}
    say = ("fragment", "suggestion") if similar else ("fragment",)
    respelt = similar is not None and similar.replace("-", "") == anchorize(fragment).replace(
        "-", ""
    )
    yield Hit(span, values, say, doubtful=unseen and not respelt, identity=target)


def _anchors(given: InSite, entry: Entry) -> set[str]:
    parser = "markup.goldmark.parser"
    config, body = given.site.config, entry.page.body
    style = config.get(f"{parser}.autoidtype") or config.get(f"{parser}.autoheadingidtype")
    anchors = {*heading_ids(body, str(style or "github")), *body.anchors, *_ALWAYS_THERE}
    for tag in body.shortcodes:  # a tab or a box may make an id from its title
        anchors |= {form for v in tag.arguments.values() for form in (v, anchorize(v))}
    return anchors - {""}


def _may_have_unseen_ids(given: InSite, entry: Entry, fragment: str) -> bool:
    """A shortcode without a body may bring headings, and an absent theme ids such as `comments`."""
    site, body = given.site, entry.page.body
    if site.config.is_on("markup.goldmark.parser.autodefinitiontermid"):
        return True
    if fragment.isascii() and site.config.has_unseen_theme and "-" not in fragment.strip("-"):
        return True
    if entry.is_section and not body.headings:  # its layout lists its pages
        return True
    if any(MASK in heading.id_text for heading in body.headings):
        return True
    return any(
        tag.role in ("open", "self-closing") and not tag.partner
        for tag in body.shortcodes
        if not site.templates.is_built_in(tag.name)
    )


CHECK = Check("site", find, waits=True)
