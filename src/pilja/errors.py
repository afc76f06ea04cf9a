"""The errors that pilja expects."""


class PiljaError(Exception):
    """Something could not be checked. The text names the cause and, if there is one, the remedy."""


class RuleError(PiljaError):
    """One rule could not finish on a file. The report puts the rule's id in front."""
