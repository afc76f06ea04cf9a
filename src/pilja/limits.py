"""The largest inputs that pilja accepts. docs/limits.md explains each."""

MB = 1024 * 1024

FILE_BYTES = 4 * MB
EVENT_BYTES = 32 * MB
FRONT_MATTER_CHARACTERS = 200_000
DATA_VALUES = 50_000  # counted with YAML aliases expanded
NESTING = 100
LINES = 50_000
TOKENS = 200_000
SHORTCODES = 10_000
SUPPRESSIONS = 1_000
KIWI_PASSAGES = 5_000
FINDINGS = 2_000  # of one rule in one file
PATTERN_SECONDS = 1.0  # for one of a blog's own patterns on one file
