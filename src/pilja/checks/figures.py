"""A number beside an analytics tool or a measure of traffic or revenue."""

import re
from collections.abc import Iterator

from pilja.checks.base import Check, Hit, OnPage, Options
from pilja.korean.voice import sentences
from pilja.page.model import Prose
from pilja.page.page import Page

_TOOLS = (
    "google analytics", "ga4", "search console", "adsense", "plausible analytics", "umami",
    "matomo", "goatcounter", "cloudflare analytics", "web analytics", "애널리틱스", "서치 콘솔",
    "서치콘솔", "애드센스", "서치어드바이저", "애드핏", "애드포스트",
)  # fmt: skip
_MEASURES = (
    "방문자", "방문객", "방문 수", "방문수", "방문 횟수", "조회수", "조회 수", "페이지뷰",
    "페이지 뷰", "구독자", "클릭 수", "클릭수", "클릭률", "노출 수", "노출수", "이탈률", "전환율",
    "체류 시간", "검색 유입", "유입량", "유입 수", "수익", "매출", "블로그 트래픽", "월간 트래픽",
    "활성 사용자", "visitor", "visits", "page view", "pageview", "subscribers", "impressions",
    "bounce rate", "conversion rate", "click-through", "revenue", "earnings", "active users",
    "blog traffic", "monthly traffic", "search traffic", "site traffic", "views",
    "pv", "uv", "dau", "mau", "ctr",
)  # fmt: skip
_CASED = {"pv", "uv", "dau", "mau", "ctr"}  # `uv` is also a tool, and `ctr` a command
_NUMBER = re.compile(r"(?<![\w.:/#-])[$₩€]?\d+(?:[,.]\d+)*+(?![-:/.]\d)")
_IS_MEASURED = re.compile(
    r" ?(?:%|[만천억백]|명|회|건|원|배|뷰|달러|퍼센트|[kKM]\b|PV|UV"
    r"|percent|million|thousand|dollars|won"
    r"|(?:\w+ )?(?:visit|view|page ?view|user|people|reader|subscriber|click|session|impression))"
)
_COUNTS_SOMETHING_ELSE = re.compile(
    r" ?(?:년|월|일|주|개|달|가지|단계|번|장|절|조|항|편|부|차|분기|버전|포트|줄|시(?!간)|위|세대)"
    r"|[.)](?= \w)|[A-Za-z]|-"
    r"|(?: \w+)? (?:year|month|week|day|step|way|tip|line|post|thing|reason|px|ms)s?\b"
)
_NAMES_IT = re.compile(
    r"(?:version|버전|port|포트[는가]?|번호[는가]?|step|part|chapter|figure|그림|표|article|section"
    r"|analytics|애널리틱스|top|상위|(?-i:[A-Z][\w.]*[A-Za-z]))\s?(?:is |: )?$",
    re.IGNORECASE,
)


class Figures(Options, frozen=True):
    terms: tuple[str, ...] = ()


def find(given: OnPage, options: Figures) -> Iterator[Hit]:
    page = given.page
    everything = "\n".join(prose.text for prose in page.prose).lower()
    present = [term for term in (*_TOOLS, *_MEASURES, *options.terms) if term.lower() in everything]
    if not present:
        return
    terms = re.compile("|".join(map(_spelling, present)))
    labels = _cell_labels(page, terms)
    for prose in page.prose:
        label = labels.get(prose.words.whole().start) if prose.kind == "cell" else None
        for start, end in sentences(prose.text) if label or terms.search(prose.text) else ():
            term = terms.search(prose.text, start, end)
            if term or label:
                yield from _figures(prose, start, end, term[0] if term else label or "")


def _spelling(term: str) -> str:
    if term == "views":  # also a database's or a framework's
        return r"(?<=[\dkKM] )views\b"
    letters = term.upper() if term in _CASED else f"(?i:{re.escape(term)})"
    return rf"(?<![A-Za-z]){letters}s?(?![A-Za-z])(?!\s?(?:패턴|(?i:pattern)))"


def _figures(prose: Prose, start: int, end: int, term: str) -> Iterator[Hit]:
    for number in _NUMBER.finditer(prose.text, start, end):
        if _is_figure(
            number[0],
            prose.text[start : number.start()][-30:],
            prose.text[number.end() : number.end() + 30],
        ):
            span = prose.words.span(*number.span())
            yield Hit(span, {"found": number[0], "term": term}, identity=number[0])


def _is_figure(number: str, before: str, after: str) -> bool:
    if not number[0].isdigit() or _IS_MEASURED.match(after):
        return True
    is_year_or_version = re.fullmatch(r"(?:19|20)\d\d|\d+(?:\.\d+)+", number)
    if is_year_or_version or _COUNTS_SOMETHING_ELSE.match(after):
        return False
    return "," in number or not (_NAMES_IT.search(before) or len(number) == 1)


def _cell_labels(page: Page, terms: re.Pattern[str]) -> dict[int, str]:
    """For each cell, by its offset, a term in its row or in its table's header."""
    labels: dict[int, str] = {}
    cells = [prose for prose in page.body.prose if prose.kind == "cell"]
    if not any(terms.search(cell.text) for cell in cells):
        return labels
    source = page.source
    headers = {
        table: terms.search(source[source.line_of(table.start)]) for table in page.body.tables
    }
    tables = iter(headers)
    table = next(tables)
    for cell in cells:
        at = cell.words.whole().start
        while at > table.end:
            table = next(tables)
        term = headers[table] or terms.search(source[source.line_of(at)])
        if term and len(cell.text) < 20:
            labels[at] = term[0]
    return labels


CHECK = Check("page", find, Figures)
