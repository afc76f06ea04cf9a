"""The one module that imports Kiwi. Loading takes over a second, so it waits for the first text."""

from functools import cache
from typing import Any, NamedTuple

READINGS = 3

# Technical nouns that Kiwi would read as a verb and an ending, or as a noun and a particle.
# None may also be a common verb form or a noun with its particle (판다, 사가), since it would win.
USER_NOUNS = (
    "람다 파서 쿠다 아젠다 어젠다 콘다 아나콘다 로거 디버거 트리거 머지 스토리지 커버리지 "
    "워크플로 오버플로 언더플로 텐서플로 에어플로 텐서 커서 렉서 믹서 프로세서 리듀서 밸런서 "
    "시퀀서 옵저버 카프카 그라파나 키바나 프리즈마 스키마 세마포어 미들웨어 레이어 스토어 뷰어 "
    "쿼리 리시버 런타임 파이프라인 도메인 플러그인 로그인 체크인 빌트인 인라인 셧다운 마크다운 "
    "핸들러 인트로 아웃트로 레트로 아스트로 모노레포 지라 제미나이 리트라이"
)


class Morpheme(NamedTuple):
    """`form` is the dictionary's, not the text's: 제 gives 저 and 의."""

    form: str
    tag: str
    start: int
    end: int
    known: bool  # in the dictionary, not guessed


class Reading(NamedTuple):
    morphemes: list[Morpheme]
    handicap: float  # how much less likely than the best reading, in log probability


def analyse(texts: list[str]) -> list[list[Reading]]:
    """The best few readings of each text, best first."""
    return [
        [Reading(list(map(_morpheme, tokens)), result[0][1] - score) for tokens, score in result]
        for result in load().analyze(texts, top_n=READINGS)
    ]


@cache
def load() -> Any:
    from kiwipiepy import Kiwi

    kiwi = Kiwi(num_workers=2, load_multi_dict=False, load_typo_dict=False)
    for noun in USER_NOUNS.split():
        kiwi.add_user_word(noun, "NNG")
    return kiwi


def _morpheme(token: Any) -> Morpheme:
    return Morpheme(token.form, token.tag.partition("-")[0], token.start, token.end, not token.oov)
