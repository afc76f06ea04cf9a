"""Two tildes, meant as ranges, that strike out the text between them."""

from collections.abc import Iterator

from pilja.checks.base import Check, Edit, Fix, Hit, InSite, Options
from pilja.page.offsets import Span

_EXTENSIONS = "markup.goldmark.extensions"


def find(given: InSite, options: Options) -> Iterator[Hit]:
    config, language = given.site.config, given.entry.language
    if not config.is_on(f"{_EXTENSIONS}.strikethrough", language, default=True):
        return
    for inline in given.page.body.inlines:
        openers: list[Span] = []
        for delimiter in inline.delimiters:
            if delimiter.text != "~":
                continue
            if delimiter.role == "open":
                openers.append(delimiter.span)
            elif _is_accident(given.page.source.text, opener := openers.pop(), delimiter.span):
                fix = Fix([Edit(opener, "\\~"), Edit(delimiter.span, "\\~")], safe=True)
                span = Span(opener.start, delimiter.span.end)
                struck = {"struck": given.page.source[span][1:-1]}
                yield Hit(span, struck, fix=fix, doubtful=inline.templated, identity="~")


def _is_accident(text: str, opener: Span, closer: Span) -> bool:
    """`~지운 말~` between spaces is meant. A tilde between two words, or for "about", is not."""
    before, first = text[opener.start - 1 : opener.start], text[opener.end]
    after = text[closer.end : closer.end + 1]
    return (
        before.isalnum()
        or before in ")%"
        or ((first.isdigit() or first == "/") and after.isalnum())
    )


CHECK = Check("site", find)
