"""Reading the inline tokens of one block."""

from collections.abc import Callable

from markdown_it.token import Token

from pilja.page.collector import Collector
from pilja.page.html import read_tag
from pilja.page.model import OBJECT, Code, Delimiter, Inline, Link
from pilja.page.offsets import Span

_EMPHASIS = frozenset({"em", "strong", "s"})


class InlineReader:
    def __init__(self, collector: Collector, definition: Callable[[str], Span]) -> None:
        self._collector = collector
        self._definition = definition  # where the reference link with this label is defined

    def read(self, tokens: list[Token], text: str, start: int) -> None:
        self._read_words(tokens, text, start)
        if delimiters := self._delimiters(tokens, start):
            span = Span(start, start + len(text))
            templated = start in self._collector.templated
            self._collector.body.inlines.append(Inline(span, delimiters, templated))

    def _read_words(self, tokens: list[Token], text: str, start: int) -> None:
        # An address holds `_`, `&` and `~`, which split it over tokens. Join them first.
        run = Span(0, 0)
        for index, token in enumerate(tokens):
            here = _span(token, 0)
            if token.type == "text" or _escapes_address(token, text):
                if token.content:  # empty where `**` left its other half
                    run = Span(run.start if run.end > run.start else here.start, here.end)
                continue
            if run.end > run.start:
                self._collector.text(text[run.start : run.end], start + run.start)
                run = Span(0, 0)
            if token.type == "link_open":
                self._read_link(tokens, index, start)
            else:
                self._read_token(token, _span(token, start))
        self._collector.text(text[run.start : run.end], start + run.start)

    def _read_token(self, token: Token, span: Span) -> None:
        collector = self._collector
        if token.type == "text_special":
            collector.stand_in(token.content, span)
        elif token.type in ("softbreak", "hardbreak"):
            collector.stand_in(" ", span)
        elif token.type in ("code_inline", "math_inline"):
            collector.stand_in(OBJECT, span)
            is_code = token.type == "code_inline"
            collector.body.code.append(Code("span" if is_code else "math", span, token.content))
        elif token.type == "html_inline":
            read_tag(collector, token.content, span, None)
        elif token.type == "image":
            self._read_image(token, span)
        elif token.type == "link_close":
            collector.in_link = False
            if token.markup == "autolink":
                collector.code_since = None

    def _read_link(self, tokens: list[Token], index: int, start: int) -> None:
        opening, span = tokens[index], _span(tokens[index], start)
        target = str(opening.attrs["href"])
        self._collector.in_link = True
        if opening.markup == "autolink":
            label = Span(span.start + 1, span.end - 1)
            self._collector.link(Link("link", "autolink", target, span, label), span)
            self._collector.stand_in(OBJECT, span)
            self._collector.code_since = span.start  # its text is the address again
            return
        label_end = span.start + 1
        while tokens[index := index + 1].type != "link_close":
            label_end = max(label_end, _span(tokens[index], start).end)
        title = {"title": str(opening.attrs["title"])} if "title" in opening.attrs else {}
        link = Link("link", "markdown", target, span, Span(span.start + 1, label_end), title)
        self._collector.link(link, self._target_at(opening, link))

    def _read_image(self, token: Token, span: Span) -> None:
        collector = self._collector
        label = Span(span.start + 2, span.start + 2 + len(token.content))
        link = Link("image", "markdown", str(token.attrs["src"]), span, label)
        collector.link(link, self._target_at(token, link))
        collector.stand_in(OBJECT, span)
        around, in_link = collector.aside(), collector.in_link
        # Alt text is plain: a link or a tag in it never reaches the page as one.
        links, tags = len(collector.body.links), len(collector.body.tags)
        self._read_words(token.children or [], token.content, label.start)
        del collector.body.links[links:], collector.body.tags[tags:]
        collector.end("alt")
        collector.resume(around)
        collector.in_link = in_link

    def _target_at(self, token: Token, link: Link) -> Span:
        label = token.meta.get("label")
        return self._definition(label) if label else Span(link.label.end, link.span.end)

    def _delimiters(self, tokens: list[Token], start: int) -> list[Delimiter]:
        found: list[Delimiter] = []
        for token in tokens:
            if token.tag in _EMPHASIS:
                span = _span(token, start)
                if token.tag == "strong":  # the token is the inner one of the two characters
                    span = Span(span.start - (token.nesting > 0), span.end + (token.nesting < 0))
                found.append(
                    Delimiter(token.markup, span, "open" if token.nesting > 0 else "close")
                )
            elif token.type == "text" and token.content in ("*", "_"):
                span = _span(token, start)
                last = found[-1] if found else None
                if last and (last.role, last.text[0], last.span.end) == (
                    "literal",
                    token.content,
                    span.start,
                ):
                    last.text += token.content
                    last.span = Span(last.span.start, span.end)
                else:
                    found.append(Delimiter(token.content, span, "literal"))
        return found


def _escapes_address(token: Token, text: str) -> bool:
    if token.markup not in ("\\:", "\\."):
        return False
    return text.endswith(("http", "https", "www"), 0, _span(token, 0).start)


def _span(token: Token, offset: int) -> Span:
    assert token.map
    return Span(offset + token.map[0], offset + token.map[1])
