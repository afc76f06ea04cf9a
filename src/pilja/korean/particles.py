"""What may follow a noun within its word, and the form that it takes after another noun."""

import re

from pilja.korean.hangul import final_of, is_syllable

_CASE = (
    "에게서|에게로|에게|에겐|에서|에선|에다가?|에|엔|한테서|한테로|한테|한텐|께서|께|더러"
    "|으?로(?:서|써|선|부터)?|으?론|과|와|이?랑|하고|처럼|같이|같은|보다|보단|만큼|대로|끼리"
)
_AUXILIARY = "만|까지|까진|부터|부턴|마다|조차|마저|밖에|뿐만?"
_CLOSING = "은|는|이|가|을|를|의|도|으?로|에|이?나|이?라도|이?든[지가]?|이?야(?:말로)?"
_COPULA = (
    "이?(?:다|라(?:고[는도]?|는|서|면|니|든[지가])?|란|며|고|면(?:서도?)?|지만|지요?|죠|므로|니까?"
    "|네요?|거나|거든요?|던|요|더라도|기[에도는]?|겠[가-힣]+)"
    "|(?:이었|였)[가-힣]+|입니[다까][가-힣]*|이에요|예요|(?:이어|여)(?:서|야|도)|이자"
    "|인(?:데[도요]?|지[는도를]?|가요?)?|일(?:까요?|지|수록)?|임[을이에은]?"
)
PARTICLES = f"(?:{_CASE})?(?:{_AUXILIARY}){{0,2}}(?:{_CLOSING}|{_COPULA})?"
_VERB = "(?:[하해한할함합했되돼된될됨됩됐]|시[키켜킨킬킵켰])[가-힣]*"
_TAIL = re.compile(f"(?:들|님|별|용|간|상|측|적|화)?(?:{PARTICLES}|{_VERB})")
_AFTER_ANY = re.compile("[가-힣]*")

# After a consonant, and after a vowel. Longer forms come first.
_PAIRS = (
    *(
        ("이에요", "예요"),
        ("이었", "였"),
        ("이어서", "여서"),
        ("이어야", "여야"),
        ("이어도", "여도"),
    ),
    *(("으로", "로"), ("으론", "론"), ("은", "는"), ("을", "를"), ("과", "와")),
    *(("이" + syllable, syllable) for syllable in "라란랑나든야다며고면지죠므니네거던요더기겠"),
)


def tail_at(text: str, index: int) -> str | None:
    """The particles or endings from `index` to the word's end; None if it is something else."""
    match = _AFTER_ANY.match(text, index)
    assert match
    return match[0] if len(match[0]) < 20 and _TAIL.fullmatch(match[0]) else None


def refit(tail: str, old: str, new: str) -> tuple[str, str] | None:
    """How the start of `tail` changes when the noun before it changes from `old` to `new`.

    The result is the old start and the new, both empty if nothing changes. It is None where `new`
    ends in a Latin letter or a digit, whose sound cannot be told from its spelling.
    """
    forms = ("이", "가") if tail in ("이", "가") else None
    for pair in _PAIRS:
        forms = forms or (pair if tail.startswith(pair) else None)
    if forms is None or old[-1:].casefold() == new[-1:].casefold():
        return "", ""
    if not is_syllable(new[-1:]):
        return None
    final = final_of(new[-1])
    takes_vowel_form = not final or (final == "ㄹ" and forms[0][0] == "으")
    return next(form for form in forms if tail.startswith(form)), forms[takes_vowel_form]


def attach(word: str, particle: str) -> str | None:
    """`word` with `particle` in the form that it needs; None where that is unknown."""
    change = refit(particle, "", word)
    return None if change is None else word + change[1] + particle[len(change[0]) :]
