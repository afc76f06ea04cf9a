"""The spellings of a date that Hugo accepts."""

import contextlib
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

# Each of a page's dates, and the fields that Hugo takes it from unless configured otherwise.
DATE_SOURCES = {
    "date": ("date", "publishdate", "pubdate", "published", "lastmod", "modified"),
    "publishdate": ("publishdate", "pubdate", "published", "date"),
    "lastmod": ("lastmod", "modified", "date", "publishdate", "pubdate", "published"),
    "expirydate": ("expirydate", "unpublishdate"),
}

_ISO = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)"
    r"(?:(?:T|( +))(\d\d?):(\d\d):(\d\d)(?:[.,]\d+)?"
    r"(?:Z|(?(4) *)([+-])(\d\d)(?::(\d\d)|(\d\d)(?(4)(?: [A-Z]{3,5})?)))?)?"
)
_WORDY = (
    "%d %b %Y",
    "%a, %d %b %Y %H:%M:%S",
    "%d %b %y %H:%M",
    "%A, %d-%b-%y %H:%M:%S",
    "%a %b %d %H:%M:%S %Y",
)
_ZONE = re.compile(r" (?:[+-]\d{4}|[A-Z]{3,4})(?= \d{4}$|$)")


def parse_date(value: object, local: tzinfo = UTC) -> datetime | None:
    """The moment that Hugo reads, or None where the build fails. No offset means `local`."""
    if isinstance(value, int) and not isinstance(value, bool):
        return datetime.fromtimestamp(min(max(value, 0), 2**33), UTC)
    if not isinstance(value, str):
        return None
    with contextlib.suppress(ValueError):
        if match := _ISO.fullmatch(value):
            year, month, day, hour, minute, second = (
                int(match[i] or 0) for i in (1, 2, 3, 5, 6, 7)
            )
            offset = timedelta(hours=int(match[9] or 0), minutes=int(match[10] or match[11] or 0))
            has_offset = match[8] or value.endswith("Z")
            zone = timezone(-offset if match[8] == "-" else offset) if has_offset else local
            return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    if re.match(r"(?:\w+, )?\d\b", value):  # Go wants the day in two digits
        return None
    for layout in _WORDY:
        with contextlib.suppress(ValueError):
            return datetime.strptime(_ZONE.sub("", value), layout).replace(tzinfo=local)
    return None


def time_zone(name: str) -> tzinfo:
    """The zone that `timeZone` names, or UTC on a system that does not know it."""
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return UTC
