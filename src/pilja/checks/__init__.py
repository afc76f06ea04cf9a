"""Pure functions: a page or a change, options and facts about the site in; hits out.

The check `first-person` is the `CHECK` of the module `first_person`.
"""

from importlib import import_module

from pilja.checks.base import Check

NAMES = (
    *("pattern", "words", "morphemes", "sentences"),
    *("first-person", "heading-noun", "double-passive", "speech-level"),
    *("front-matter", "required-fields", "images", "links", "shortcodes", "jekyll"),
    *("emphasis", "strikethrough", "raw-html"),
    *(
        "pair-missing",
        "pair-stale",
        "pair-front-matter",
        "pair-structure",
        "untranslated",
        "mirror",
    ),
    *("secrets", "figures", "confidential", "external-links", "section-length", "suppressions"),
)


def check_named(name: str) -> Check:
    check: Check = import_module(f"{__name__}.{name.replace('-', '_')}").CHECK
    return check
