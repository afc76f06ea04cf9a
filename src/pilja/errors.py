"""The errors that pilja expects."""

import contextlib
from collections.abc import Iterator


class PiljaError(Exception):
    """Something could not be checked. The text names the cause and, if there is one, the remedy."""


class RuleError(PiljaError):
    """One rule could not finish on a file. The report puts the rule's id in front."""


@contextlib.contextmanager
def naming(subject: str) -> Iterator[None]:
    """Put `subject` before an error that lacks one, such as "cannot be read"."""
    try:
        yield
    except PiljaError as error:
        raise PiljaError(f"{subject} {error}") from None
