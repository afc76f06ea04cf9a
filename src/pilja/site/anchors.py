"""The ids that Hugo gives a page's headings."""

import re
import unicodedata

from pilja.page.model import Body


def heading_ids(body: Body, style: str = "github") -> list[str]:
    """One id for each Markdown heading, in order; "" where Hugo makes none."""
    ids: list[str] = []
    taken: set[str] = set()
    repeats: dict[str, int] = {}
    for heading in body.headings:
        if heading.html:
            continue
        id_ = heading.id or ""
        if heading.id is None and heading.id_text:
            id_ = base = anchorize(heading.id_text, style) or "heading"
            while id_ in taken:
                repeats[base] = repeats.get(base, 0) + 1
                id_ = f"{base}-{repeats[base]}"
        taken.add(id_)
        ids.append(id_)
    return ids


def anchorize(text: str, style: str = "github") -> str:
    if style == "blackfriday":
        return "-".join(re.findall(r"[^\W_]+", text.lower()))
    if style == "github-ascii":
        text = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
    return "".join(
        "-" if character in " -" else character.lower()[0]
        for character in text.strip()
        if character in " -_" or character.isalpha() or character.isdecimal()
    )
