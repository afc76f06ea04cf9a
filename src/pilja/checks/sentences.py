"""A forbidden sentence, even lightly reworded."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from pilja.checks.base import Check, Hit, OnPage
from pilja.checks.scope import Scoped, in_scope
from pilja.korean.voice import sentences

_SURE = 90  # below this similarity, a sentence may be an honest one on the same subject


class Sentences(Scoped, frozen=True):
    sentences: tuple[str, ...] = ()
    similarity: Annotated[int, Meta(ge=50, le=100)] = 80


def find(given: OnPage, options: Sentences) -> Iterator[Hit]:
    banned = {
        letters: entry
        for entry in options.sentences
        for start, end in sentences(entry)
        if (letters := _letters(entry[start:end]))
    }
    for prose in in_scope(given.page, options) if banned else ():
        for start, end in sentences(prose.text):
            written = _letters(prose.text[start:end])
            score, letters = max((_similarity(written, letters), letters) for letters in banned)
            if score >= options.similarity:
                values = {"banned": banned[letters]}
                span = prose.words.span(start, end)
                yield Hit(span, values, doubtful=score < _SURE, identity=written)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _similarity(written: str, banned: str) -> float:
    from rapidfuzz import fuzz

    # A banned sentence may lie inside a longer one, unless it is so short that any text has it.
    inside = len(written) > len(banned) >= 15
    return max(fuzz.ratio(written, banned), fuzz.partial_ratio(banned, written) if inside else 0)


CHECK = Check("page", find, Sentences)
