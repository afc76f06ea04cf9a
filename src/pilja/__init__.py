"""A linter for bilingual Korean/English Hugo blogs."""

__version__ = "0.1.0"
