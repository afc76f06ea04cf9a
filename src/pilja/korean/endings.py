"""Whether a phrase ends in a noun.

Kiwi expects a sentence, so it tends to read a last noun as a verb or to split a particle off it.
Where its reading is weak, the phrase is read again with a particle after it, as only a noun has.
"""

import re
from collections.abc import Callable

from pilja.korean.hangul import final_of, is_syllable
from pilja.korean.kiwi import Morpheme, Reading
from pilja.korean.pronouns import Verdict
from pilja.korean.voice import is_formal

# The last syllables of particles, verb endings and common adverbs. No other needs analysis.
_MAY_END_OTHERWISE = frozenset(
    "다요까가나니냐뇨지죠쥬자라래어아해여와워줘봐돼야고구며면서게데대든듯록네군걸세오소쇼랴려러마써"
    "져쳐켜혀겨펴꿔춰둬놔빼떼파퍼꺼커내은는을를이의에엔로론도만과랑터럼란께큼씩히리왜또더잘꼭뭐테"
    "한된운인른쁜린던할될일볼쓸텐땐건죠차저시되끔케눠"
)
_NOUN_TAGS = frozenset(
    {"NNG", "NNP", "NNB", "NP", "NR", "XSN", "XR", "ETN", "SL", "SH", "SN", "UN"}
)
_CASE_PARTICLES = frozenset({"JKS", "JKO", "JKB", "JKC", "JX"})
# A heading does not stop at 의, 과 or 가 unless it trails off; more likely Kiwi lacks the noun.
_UNLIKELY_LAST = frozenset({"JKG", "JC", "JKS", "JKC", "JKV", "JKQ"})
# Nouns in -란. Any other 란 asks "what is".
_NOUN_IN_RAN = re.compile(
    r"(?:[논혼분교반소대곤산계착파]|공|빈|(?:입력|댓글|검색|비고|설명|확인|선택|서명|주소|제목|기입|"
    r"작성|게시|광고|의견|메모|답|이름|소개|내용|취업|전력|인력|구인))란$"
)
_LENGTH = 40

Analyse = Callable[[str], list[Reading]]


def passage_for(phrase: str) -> str | None:
    """What Kiwi must read to judge `phrase`; None if its spelling shows that it ends in a noun."""
    if phrase[-1:] not in _MAY_END_OTHERWISE:
        return None
    return " ".join(phrase[-_LENGTH:].split()[-4:])


def ends_otherwise(phrase: str, trailing: str, analyse: Analyse) -> Verdict:
    """Whether `phrase`, which the punctuation `trailing` follows, ends in anything but a noun."""
    passage = passage_for(phrase)
    if passage is None:
        return Verdict.NO
    morphemes = [m for m in analyse(passage)[0].morphemes if m.end > m.start or m.tag == "VCP"]
    word = passage.rpartition(" ")[2]
    if is_formal(word) or not morphemes:
        return Verdict.YES if morphemes else Verdict.NO
    if word.endswith("란"):
        return _what_is(passage, trailing, morphemes[-1])
    speaks = "?" in trailing or ".." in trailing or "…" in trailing
    last = morphemes[-1]
    if last.tag in _NOUN_TAGS and not word.endswith("는데"):
        return _noun_or_ending(passage, trailing, morphemes, analyse)
    if last.tag.startswith("J"):
        return _particle(passage, speaks, morphemes, analyse)
    if _is_plain_predicate(morphemes) or (speaks and last.tag in ("EF", "EC")):
        return Verdict.YES
    if len(morphemes) > 2 and morphemes[-2].tag == "VCP":
        if morphemes[-2].start == len(passage) - len(word):  # 인지 and 이자 are words of their own
            return Verdict.NO
        if _is_solid(morphemes[-3]) and not _takes_particle(passage, analyse, known=True):
            return Verdict.YES
    if _takes_particle(passage, analyse):
        return Verdict.NO
    has_clause = any(m.tag in _CASE_PARTICLES for m in morphemes)
    sure = has_clause if last.tag in ("EF", "EC") else last.tag == "MAJ" or speaks
    return Verdict.YES if sure else Verdict.MAYBE


def _what_is(passage: str, trailing: str, last: Morpheme) -> Verdict:
    if _NOUN_IN_RAN.search(passage) and (last.known or "?" not in trailing):
        return Verdict.NO
    if passage.endswith(" 이란") or passage == "이란":  # the country, unless it is a question
        return (
            Verdict.YES if "?" in trailing else Verdict.MAYBE if passage != "이란" else Verdict.NO
        )
    is_noun = last.tag in _NOUN_TAGS and "?" not in trailing
    return Verdict.YES if not is_noun else Verdict.NO if last.known else Verdict.MAYBE


def _noun_or_ending(
    passage: str, trailing: str, morphemes: list[Morpheme], analyse: Analyse
) -> Verdict:
    """Without its question mark or full stop, a short predicate can pass for a noun."""
    mark = next((mark for mark in "?!." if mark in trailing), "")
    if not mark or (morphemes[-1].known and len(morphemes[-1].form) > 1):
        return Verdict.NO
    marked = analyse(passage + mark)[0].morphemes
    return Verdict.MAYBE if len(marked) > 1 and marked[-2].tag == "EF" else Verdict.NO


def _particle(passage: str, speaks: bool, morphemes: list[Morpheme], analyse: Analyse) -> Verdict:
    last, host = morphemes[-1], morphemes[-2] if len(morphemes) > 1 else morphemes[-1]
    if speaks or (len(last.form) > 1 and last.tag not in _UNLIKELY_LAST) or last.form == "를":
        return Verdict.YES
    if _takes_particle(passage, analyse, known=True) or last.tag in _UNLIKELY_LAST:
        return Verdict.NO
    if host.tag not in ("NNG", "NNP", "XR", "XSN") or not is_syllable(host.form[-1]):
        return Verdict.YES
    # 흐름도 and 유사도 end in the nouns 圖 and 度.
    if last.form == "도" or (not _is_solid(host) and _takes_particle(passage, analyse)):
        return Verdict.NO
    has_clause = any(m.tag in _CASE_PARTICLES for m in morphemes[:-1])
    return Verdict.YES if has_clause or (host.known and last.form in "은는을에") else Verdict.MAYBE


def _is_solid(noun: Morpheme) -> bool:
    """A dictionary's noun, long enough not to be the chance beginning of an unknown one."""
    return noun.tag in ("NNG", "NNP") and noun.known and len(noun.form) > 1


def _is_plain_predicate(morphemes: list[Morpheme]) -> bool:
    """Endings that no noun resembles: a tense, an auxiliary, 하다 or a long ending."""
    if len(morphemes) < 2 or morphemes[-1].tag not in ("EF", "EC"):
        return False
    stem, ending = morphemes[-2:]
    if stem.tag == "EP" or ending.form in ("며", "으며", "세요", "는가", "을까", "ᆯ까"):
        return True
    return stem.tag in ("XSV", "XSA", "VX", "VCN") and stem.start > 0 and ending.form not in "어지"


def _takes_particle(passage: str, analyse: Analyse, *, known: bool = False) -> bool:
    """Whether the last syllables read as one noun once an object particle follows them."""
    probe = passage + ("을" if final_of(passage[-1]) else "를")
    morphemes = analyse(probe)[0].morphemes
    if len(morphemes) < 2 or morphemes[-1].tag != "JKO":
        return False
    noun = morphemes[-2]
    is_whole = noun.end == len(passage) and noun.end - noun.start > 1
    return noun.tag in ("NNG", "NNP") and is_whole and (noun.known or not known)
