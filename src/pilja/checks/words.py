"""Words from a list, matched whole and with any particle."""

import re
from collections.abc import Iterator

from pilja.checks.base import Check, Hit, OnPage
from pilja.checks.replacement import replace_word
from pilja.checks.scope import Scoped, in_scope
from pilja.korean.hangul import is_syllable
from pilja.korean.particles import tail_at
from pilja.korean.voice import quotations
from pilja.page.model import Prose
from pilja.page.offsets import Regions, Span

# A Latin word is not whole inside a name: `github.io`, `my_github`, `a/github`.
_STARTS_WORD = r"(?<!\w)(?<![A-Za-z0-9][./@-](?=[A-Za-z]))"
_ENDS_LATIN_WORD = r"(?![A-Za-z0-9_])(?![./-][A-Za-z0-9])"


class Words(Scoped, frozen=True):
    replace: dict[str, str] = {}
    replace_inside: dict[str, str] = {}
    words: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    safe: bool = False

    def __post_init__(self) -> None:
        if not all(word.strip() for word in (*self.replace, *self.replace_inside, *self.words)):
            raise ValueError("a word in the list is empty")


def find(given: OnPage, options: Words) -> Iterator[Hit]:
    passages = in_scope(given.page, options)
    everything = "\n".join(prose.text for prose in passages).lower()
    listed = {**dict.fromkeys(options.words, ""), **options.replace, **options.replace_inside}
    present = {
        word: instead
        for word, instead in sorted(listed.items(), key=lambda item: -len(item[0]))
        if word not in options.allow and word.lower().split()[0] in everything
    }
    if not present:
        return
    pattern = re.compile("|".join(f"({_spelling(word, options)})" for word in present))
    entries = list(present.items())
    for prose in passages:
        matches = list(pattern.finditer(prose.text))
        if not matches:
            continue
        # `자바` is not wrong inside its own replacement `자바 언어`, or a fix would never settle.
        right = Regions(_occurrences(prose.text, [*present.values(), *options.allow]))
        quoted = Regions(quotations(prose.text))
        for match in matches:
            word, instead = entries[(match.lastindex or 1) - 1]
            hit = _hit(prose, match, instead, word in options.replace_inside, options.safe)
            if hit is None or (match.start() in right and match.end() - 1 in right):
                continue
            hit.doubtful |= prose.quoted or match.start() in quoted  # not the author's to change
            yield hit


def _spelling(word: str, options: Words) -> str:
    letters = r"\s+".join(map(re.escape, word.split()))
    if word in options.replace_inside:
        return letters
    # An entry that only corrects letter case (github to GitHub) also catches Github.
    end = "" if is_syllable(word[-1]) else _ENDS_LATIN_WORD
    return f"{_STARTS_WORD}(?i:{letters}){end}"


def _occurrences(text: str, phrases: list[str]) -> Iterator[Span]:
    for phrase in filter(None, phrases):
        yield from (Span(*match.span()) for match in re.finditer(re.escape(phrase), text))


def _hit(prose: Prose, match: re.Match[str], instead: str, inside: bool, safe: bool) -> Hit | None:
    tail = "" if inside else tail_at(prose.text, match.end())
    if tail is None:
        return None
    if not instead:
        span = prose.words.span(match.start(), match.end() + len(tail))
        return Hit(span, {"found": match[0]}, ("banned",), identity=match[0] + tail)
    hit = replace_word(prose, match.start(), match[0], tail, instead, safe=safe)
    hit.doubtful = len(match[0]) == 1 and bool(tail)  # 차 and 이, or 차이?
    return hit


CHECK = Check("page", find, Words, rewords=True)
