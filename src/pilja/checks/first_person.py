"""A first-person pronoun in the author's own voice."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from pilja.checks.base import Check, Hit, OnPage, Options
from pilja.checks.replacement import replace_word
from pilja.korean.particles import attach
from pilja.korean.pronouns import Candidate, Verdict, candidates, judge
from pilja.korean.voice import open_quotation, quotations
from pilja.page.model import Prose
from pilja.page.offsets import Regions
from pilja.page.page import Page


class FirstPerson(Options, frozen=True):
    prefer: Annotated[str, Meta(min_length=1)] = "필자"
    also: tuple[Literal["나", "저희"], ...] = ()


def find(given: OnPage, options: FirstPerson) -> Iterator[Hit]:
    unclosed = {}
    for prose, word in _spoken(given.page, options):
        verdict = judge(word, given.korean.readings(word.passage))
        if verdict is Verdict.NO:
            continue
        if id(prose) not in unclosed:
            unclosed[id(prose)] = Regions(open_quotation(prose.text))
        hit = _hit(prose, word, options.prefer)
        hit.doubtful = verdict is Verdict.MAYBE or word.start in unclosed[id(prose)]
        hit.say = ("doubtful",) if hit.doubtful else ("",)
        yield hit


def passages(page: Page, options: FirstPerson) -> Iterator[str]:
    return (word.passage for _, word in _spoken(page, options))


def _spoken(page: Page, options: FirstPerson) -> Iterator[tuple[Prose, Candidate]]:
    for prose in page.prose:
        words = [] if prose.quoted else list(candidates(prose.text, ("저", *options.also)))
        quoted = Regions(quotations(prose.text) if words else ())
        for word in words:
            if word.start not in quoted and word.pronoun != options.prefer:
                yield prose, word


def _hit(prose: Prose, word: Candidate, prefer: str) -> Hit:
    particle = word.hidden_particle or ("의" if word.stem + word.tail == "저희" else "")
    if prefer == "나" and word.tail == "가":
        prefer = "내"
    instead = attach(prefer, particle)
    # Kiwi can take another word for the pronoun, so no fix here is safe.
    hit = replace_word(prose, word.start, word.stem, word.tail, instead or prefer, safe=False)
    hit.fix = hit.fix if instead else None
    return hit


CHECK = Check("page", find, FirstPerson, passages, rewords=True)
