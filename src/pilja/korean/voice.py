"""Sentences, and which of them the author speaks."""

import re
from collections.abc import Iterator

from pilja.korean.hangul import final_of, is_syllable
from pilja.page.offsets import Span

# A straight quote after a digit is inches or feet, and one inside a Latin word an apostrophe.
_QUOTATION = re.compile(
    r'[“＂][^“”"＂]*+[”"＂]|(?<![\d=])"(?! )[^"“”]*+["”]|”(?! )[^"“”]*+”'
    r"|(?<![A-Za-z0-9])['‘](?! )(?:[^'‘’]|(?<=[A-Za-z])['’](?=[a-z]))*+['’]"
    r"|「[^「」]*+」|『[^『』]*+』|《[^《》]*+》|〈[^〈〉]*+〉|«[^«»]*+»|<(?=[가-힣])[^<>]*+>"
)
_STRAY_QUOTE = re.compile(r'[“「『]|(?<![\d=])"(?=[가-힣])|(?P<closing>[”」』]|(?<=[.!?가-힣])")')
_SENTENCE = re.compile(r"\S.*?(?:[.!?…。]+(?=\s|$)|$)", re.DOTALL)


def quotations(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTATION.finditer(text)]


def open_quotation(text: str) -> list[Span]:
    """The part of a paragraph that may belong to a quotation running over several."""
    blanked = _QUOTATION.sub(lambda match: " " * len(match[0]), text)
    stray = _STRAY_QUOTE.search(blanked)
    if stray is None:
        return []
    return [Span(0, stray.end()) if stray["closing"] else Span(stray.start(), len(text))]


def sentences(text: str) -> Iterator[Span]:
    return (Span(*match.span()) for match in _SENTENCE.finditer(text))


def is_formal(word: str) -> bool:
    """Whether a word ends in -ㅂ니다, -ㅂ니까 or -ㅂ시다. 아니다 does not."""
    stem = word[-3:-2]
    return word.endswith(("니다", "니까", "시다")) and is_syllable(stem) and final_of(stem) == "ㅂ"


def is_polite(sentence: str) -> bool:
    return any(
        is_formal(word) or word.endswith(("요", "죠")) for word in re.findall("[가-힣]+", sentence)
    )
