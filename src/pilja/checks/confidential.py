"""Words that must not be published, anywhere in a page."""

import re
from collections.abc import Iterator

from pilja.checks.base import Check, Hit, OnPage, Options
from pilja.korean.hangul import is_syllable
from pilja.korean.particles import tail_at
from pilja.page.offsets import Span


class Confidential(Options, frozen=True):
    words: tuple[str, ...] = ()


def find(given: OnPage, options: Confidential) -> Iterator[Hit]:
    page = given.page
    for word in filter(str.strip, options.words):
        spans = {span.start: span for span in _occurrences(word, page.source.text)}
        for prose in page.prose:  # where markup or an entity may have split the word
            found = (prose.words.span(*span) for span in _occurrences(word, prose.text))
            spans |= {span.start: span for span in found}
        yield from (Hit(span, {"word": word}, identity=word) for span in spans.values())


def _occurrences(word: str, text: str) -> Iterator[Span]:
    parts = word.split()
    for match in re.finditer(r"[\s_-]{0,9}".join(map(re.escape, parts)), text, re.IGNORECASE):
        start, end = match.span()
        # A phrase is telling even at the head of a longer word; one word may be part of another.
        ends = _is_edge(text[end - 1], text[end : end + 1]) or tail_at(text, end) or len(parts) > 1
        if _is_edge(text[start - 1 : start], text[start]) and ends:
            yield Span(start, end)


def _is_edge(left: str, right: str) -> bool:
    """Between two words: at punctuation, a change of script, or a capital in camelCase."""
    if not (left.isalpha() and right.isalpha()):
        return not (left.isdigit() and right.isdigit())
    return is_syllable(left) != is_syllable(right) or (left.islower() and right.isupper())


CHECK = Check("page", find, Confidential)
