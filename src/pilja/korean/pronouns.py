"""Telling a first-person pronoun from the many words that are spelt like one.

Spelling finds the candidates. Kiwi's readings of the words around each decide, with context
correcting the kinds of error that Kiwi is known to make.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

from pilja.korean.kiwi import Morpheme, Reading
from pilja.korean.particles import PARTICLES
from pilja.korean.voice import is_polite
from pilja.page.model import OBJECT


class Verdict(Enum):
    NO = 0
    MAYBE = 1
    YES = 2


class Candidate(NamedTuple):
    """A word that could be a pronoun: `stem` as written, then `tail`."""

    start: int
    stem: str
    tail: str
    before: str  # the sentence so far
    after: str  # the rest of it

    @property
    def pronoun(self) -> str:
        return _CONTRACTED[self.stem][0] if self.stem in _CONTRACTED else self.stem

    @property
    def hidden_particle(self) -> str:
        """What the contraction swallowed: 는 in 전, 에 in 제게."""
        if self.stem not in _CONTRACTED or self.tail == "가":
            return ""
        return "에" if self.tail else _CONTRACTED[self.stem][1]

    @property
    def passage(self) -> str:
        """What Kiwi is shown."""
        return self.before + self.stem + self.tail + " ".join(self.after[:60].split(" ")[:6])


_CONTRACTED = {
    "제": ("저", "의"),
    "전": ("저", "는"),
    "절": ("저", "를"),
    "내": ("나", "의"),
    "난": ("나", "는"),
    "날": ("나", "를"),
}
_SENTENCE_END = re.compile(r"[.!?]\s")

# Before 저는 and 저도: 절다, "to limp", and the idioms 이도 저도, 이만 저만.
_LIMPING = re.compile(
    r"(?:다리|발|발목|무릎|한쪽)[을를]? (?:(?:약간|조금|살짝|심하게|많이|절뚝\w*) )?$"
)
_THIS_AND_THAT = re.compile(r"(?<![가-힣])[이그](도|만|나|든|와),? $")
# After a bare 저, which is otherwise "that".
_MYSELF = re.compile(
    r" (?:자신|스스로|또한|역시|혼자|개인적|나름|같은|말고|때문|대신|본인|하나[만쯤])"
)
# After 제: an ordinal, a word broken by a stray space, or "its own proper" as in 제 기능.
_ORDINAL = re.compile(
    r" ?(?:[\dⅠ-Ⅻ]|[NnIVX]+(?![A-Za-z]))| [일이삼사오]\s?(?:자|장|조|차|항|절|의)(?![가-힣]{2})"
)
_BROKEN_WORD = re.compile(
    r" (?:[공거출작어한외시안조기정][하해한할합했되돼된될됩됐]|[대멋]대?로|각[각기]|아무리)"
)
_PROPER = (
    "기능|역할|몫|구실|성능|속도|실력|모습|효과|효력|가치|힘|빛|색|맛|값|가격|소임|일|능력|형태"
)
_ITS_OWN = re.compile(
    r" (?:기능|구실|성능|효과|효력|맛|값|궤도|때|철|갈 길|풀에|발 저)"
    r"| (?:시간|자리|위치|날짜|주기|순서|타이밍|기한)(?:에|으?로|대로| 안에| 내에|[을를] (?:찾|잡|지))"
    rf"| (?:{_PROPER})[을를도만은]? ?(?:\S+ ){{0,2}}?"
    r"(?:[하해한할합했못]|다[하해한할합했]|발휘|수행|[내낸낼냅냈](?![가-힣]{4})|찾|되찾|갖[추춘춰]|드러|잃|유지)"
)
_MAYBE_ITS_OWN = re.compile(rf" (?:{_PROPER}|자리|발로|몸|꼬리|새끼)(?:[을를도만에]|\s|$)")
# After 전: "all" or "former". Before it: "ago" or "before".
_ALL_OR_FORMER = re.compile(
    r" (?:세계|과정|직원|임직원|사원|국민|인류|지구|국토|사회|산업|지역|구간|영역|분야|부문|범위|계층"
    r"|단계|주기|생애|기간|연령|세대|방위|품목|제품|기종|차종|과목|부서|조직|계열사|구성원|리전|채널"
    r"|직장|회사|버전|대통령|대표|장관|회장|여자|남자|여친|남친|후|날|주|달|해|편|시즌|항목)"
    rf"(?:적|들|인)?(?:{PARTICLES})(?![가-힣])| (?:또는|혹은|및|vs)"
)
_AGO = re.compile(r"(?<![가-힣])(?:조금|좀|얼마|바로|오래|한참|훨씬|방금|그|이|그보다|며칠) $")
_ADVERBIAL_NOUNS = frozenset(
    "사실 결국 당시 원래 요즘 현재 지금 오늘 어제 최근 평소 보통 우선 일단 이때 그때 이후 때 물론".split()  # noqa: SIM905
)
_NOUN_TAGS = ("NN", "NR", "XSN", "ETN", "SL", "SN", "SH", "SW", "MM", "W_")
_CLOSE_SECOND = 1.5


def candidates(text: str, pronouns: Sequence[str]) -> Iterator[Candidate]:
    for match in _spellings(tuple(pronouns)).finditer(text):
        stem = match["full"] or match["short"] or match["alone"]
        before = _SENTENCE_END.split(text[max(0, match.start() - 40) : match.start()])[-1]
        after = _SENTENCE_END.split(text[match.end() : match.end() + 300])[0]
        before = " ".join(before.split(" ")[-4:])
        candidate = Candidate(match.start(), stem, match[0][len(stem) :], before, after)
        if not _is_look_alike(candidate):
            yield candidate


@cache
def _spellings(pronouns: tuple[str, ...]) -> re.Pattern[str]:
    full = "|".join(sorted(pronouns, key=len, reverse=True))
    alone = "".join(stem for stem, (pronoun, _) in _CONTRACTED.items() if pronoun in pronouns)
    short = "".join(stem for stem in alone if _CONTRACTED[stem][1] == "의")
    return re.compile(
        rf"(?=[{alone}{''.join(p[0] for p in pronouns)}])(?<![\w{OBJECT}])(?:"
        rf"(?P<full>{full})(?!(?<!희)[이가은을과][^가-힣])(?:(?<=희)들)?{PARTICLES}"
        rf"|(?P<short>[{short}])(?:가|겐|게(?:서|로)?[는도만]?)"
        rf"|(?P<alone>[{alone}])(?=,? )"
        r")(?![가-힣])"
    )


def _is_look_alike(word: Candidate) -> bool:
    """Contexts that settle the matter whatever Kiwi would say."""
    if word.stem == "저" and word.tail:
        paired = _THIS_AND_THAT.search(word.before)
        limps = word.tail == "는" and _LIMPING.search(word.before)
        return bool(limps or (paired and paired[1] == word.tail))
    if word.stem == "제" and not word.tail:
        return any(p.match(word.after) for p in (_ORDINAL, _BROKEN_WORD, _ITS_OWN))
    if word.stem == "전":
        return bool(_ALL_OR_FORMER.match(word.after) or _AGO.search(word.before))
    return False


def judge(word: Candidate, readings: list[Reading]) -> Verdict:
    at = len(word.before)
    handicaps = [r.handicap for r in readings if _reads_pronoun(r, at, word.pronoun)]
    is_best = _reads_pronoun(readings[0], at, word.pronoun)
    is_close = bool(handicaps) and min(handicaps) <= _CLOSE_SECOND
    best = readings[0].morphemes
    previous = next((m for m in reversed(best) if m.end <= at), None)
    following = [m for m in best if m.start > at + len(word.stem + word.tail)]
    if word.tail or word.stem == "저희":
        return _with_particle(word, is_best, is_close)
    if word.stem in ("저", "나"):
        return _bare(word, is_best, following)
    if word.stem != "제" and _is_bare_noun(previous):  # 배포 전, WHERE 절, 조직 내
        return Verdict.NO
    if word.hidden_particle == "의":
        if is_best and not _MAYBE_ITS_OWN.match(word.after):
            return Verdict.YES
        return Verdict.MAYBE if is_close else Verdict.NO
    return _contracted(word, is_best, is_close, following)


def _with_particle(word: Candidate, is_best: bool, is_close: bool) -> Verdict:
    if word.stem == "나":  # also 나다, "to come out": 냄새가 나는
        after_subject = re.search(r"[가-힣][이가] $", word.before)
        return Verdict.NO if not is_best else Verdict.MAYBE if after_subject else Verdict.YES
    no_other_word = word.tail in ("는", "가", "를", "와") or word.tail.startswith(
        ("에", "한", "게")
    )
    if is_best or (no_other_word and word.pronoun != "나"):
        return Verdict.YES
    return Verdict.MAYBE if is_close else Verdict.NO


def _bare(word: Candidate, is_best: bool, following: list[Morpheme]) -> Verdict:
    if _MYSELF.match(word.after) and (is_best or word.stem == "저"):
        # 저 같은 is "like me", but 저 하나만 and 저 혼자 may be "that one" and "by itself".
        return Verdict.YES if is_best else Verdict.MAYBE
    far_away = following and following[0].form in ("멀리", "높이", "깊이", "아래", "위", "너머")
    opens_sentence = not word.before and word.after.startswith(" ")
    polite = is_polite(word.after) or word.stem == "나"
    return Verdict.MAYBE if is_best and opens_sentence and polite and not far_away else Verdict.NO


def _contracted(
    word: Candidate, is_best: bool, is_close: bool, following: list[Morpheme]
) -> Verdict:
    """전 and 절, 난 and 날. The humble pronoun goes with a polite sentence ending."""
    fits = is_polite(word.after) or word.pronoun == "나"
    if not (is_best or (is_close and fits and word.stem == "전")) or not following:
        return Verdict.NO
    if following[0].tag != "NNG" or following[0].form in _ADVERBIAL_NOUNS:
        sure = is_best and fits and word.stem == "전" and following[0].tag not in ("NNP", "SW")
        return Verdict.YES if sure else Verdict.MAYBE
    # Before a noun, 전 may as well be "all": 전 서버에 배포합니다.
    particle = next((m.tag for m in following if not m.tag.startswith(_NOUN_TAGS)), "")
    is_object = particle in ("JKO", "JX")
    return Verdict.MAYBE if fits and (is_best or is_object) else Verdict.NO


def _reads_pronoun(reading: Reading, at: int, pronoun: str) -> bool:
    return any(
        m.start == at and m.tag == "NP" and m.form in (pronoun, "제", "내")
        for m in reading.morphemes
    )


def _is_bare_noun(morpheme: Morpheme | None) -> bool:
    if morpheme is None or morpheme.form in _ADVERBIAL_NOUNS:
        return False
    return morpheme.tag.startswith(_NOUN_TAGS) or morpheme.form in (")", "”", "’")
