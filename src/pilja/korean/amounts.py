"""Telling an amount from a version, a year, a port or a count of other things.

Blogs mix their two languages within a sentence, so each pattern covers Korean and English.
"""

import re

from pilja.korean.hangul import one_of
from pilja.korean.particles import WORD_END

NUMBER = re.compile(
    r"(?<![A-Za-z\d_.:/#-])[$₩€]?\d++(?:[,.]\d++)*+(?:-\d++(?=[명회건%]| vi))?(?![-:/.]\d)"
)
_END = f"(?:씩|대|가량|쯤|정도|이상|이하)?{WORD_END}"
_UNIT = re.compile(
    rf"\+?여? ?(?:%|(?:[십백천만억]+여? ?)?(?:명|회|건|원|배|뷰|달러|퍼센트|세션|클릭){_END}"
    rf"|[십백천만억]+(?: ?\d|{_END}(?! ?(?:개|줄|행|자)))"
    r"|(?:[kKM]|PV|UV|[DM]AU|USD|KRW)(?![A-Za-z])|(?:percent|million|thousand|dollars|won)\b"
    r"|(?:\w+ )?(?:visit|(?:page ?)?view|user|people|reader|subscriber|click|session|impression))"
)
DURATION = re.compile(" ?(?:분|초)")
# A number with no unit is an amount only if no noun follows it.
_STANDS_ALONE = re.compile(
    rf"(?:[.,;!?)](?:\s|$)|$|(?=[가-힣]){_END}| ?[~→]| (?:정도|안팎|수준|이상|남짓|돌파|달성)| "
    + one_of("in per a an on last this to from and by after over within for at since so but")
    + r"\b)"
)
_NAMED = re.compile(
    r"(?:(?i:version|port|step|part|chapter|figure|section|status|code|error|top|id|default|limit)"
    r"|버전|포트|번호|그림|표|코드|상위|기본값|애널리틱스"
    r"|(?<=\S )[A-Z][\w.]*[A-Za-z]|^[A-Z]\w*[A-Z])"
    r"[은는이가을를]?\s?(?:is |: )?$"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLURAL_MEASURE = re.compile(" (?:명|visitors|visits|(?:page ?)?views|users|subscribers)")


def is_amount(number: str, before: str, after: str, terms: re.Pattern[str]) -> bool:
    """Judge by the text on either side. `terms` finds the names of measures."""
    if _YEAR.fullmatch(number) and after.startswith(" "):  # 2024 회고, 2024 visitor report
        return bool(_PLURAL_MEASURE.match(after))
    if not number[0].isdigit() or _UNIT.match(after):
        return True
    if len(number) == 1 or _YEAR.fullmatch(number) or "." in number:  # or a version
        return False
    name = _NAMED.search(before)  # port 1313, Node 22; but MAU 500
    if name and not terms.fullmatch(re.sub("[^A-Z]", "", name[0])):
        return False
    return bool(_STANDS_ALONE.match(after) or terms.match(after.lstrip()))
