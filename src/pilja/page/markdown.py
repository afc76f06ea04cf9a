"""markdown-it, set up to behave like Hugo's Goldmark and to give inline tokens a position."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from pilja import limits
from pilja.errors import PiljaError

TOO_DEEP = f"nests Markdown deeper than the limit of {limits.NESTING} levels"
TOO_MANY = f"holds more than the limit of {limits.TOKENS:,} pieces of Markdown"

# Prices are not math: `$5 and $10` fails the rule for spaces and digits at the dollar signs.
# `\[note\]` is not either, having nothing of TeX in it.
_MATH = re.compile(
    r"\$\$[^$]{1,2000}+\$\$"
    r"|\$(?![\s$]|[\d,.]+[가-힣])[^$\n`]{1,500}+(?<![\s\\(])\$(?!\d)"
    r"|\\\((?=[^)]{0,200}?(?:[\^_=]|\\[a-z])).{1,500}?\\\)"
    r"|\\\[(?=[^\]]{0,200}?(?:[\^_=]|\\[a-z])).{1,2000}?\\\]",
    re.DOTALL,
)
# The first characters at which each rule can succeed. Trying only those halves the parsing time.
_TRIGGERS = {
    "newline": "\n",
    "math": "$\\",
    "escape": "\\",
    "backticks": "`",
    "strikethrough": "~",
    "emphasis": "*_",
    "link": "[",
    "footnote_ref": "[",
    "image": "!",
    "autolink": "<",
    "html_inline": "<",
    "entity": "&",
}
_MARKUP = re.compile(f"[{re.escape(''.join(_TRIGGERS.values()))}]")


class _PositionedInline(ParserInline):
    """Sets each token's `map` to its start and end in the inline source."""

    def index_rules(self) -> None:
        rules = dict(zip(self.ruler.get_active_rules(), self.ruler.getRules(""), strict=True))
        self._rules_at = {
            character: [
                rule for name, rule in rules.items() if character in _TRIGGERS.get(name, "")
            ]
            for character in "".join(_TRIGGERS.values())
        }

    def tokenize(self, state: StateInline) -> None:
        end = state.posMax
        while state.pos < end:
            start, first = state.pos, len(state.tokens)
            spend(state.env, 1)
            if not any(rule(state, False) for rule in self._rules_at.get(state.src[start], ())):
                markup = _MARKUP.search(state.src, start + 1, end)
                state.pos = markup.start() if markup else end
                state.pending = state.src[start : state.pos]
            if state.pending:
                state.pushPending()
            spend(state.env, len(state.tokens) - first - 1)
            _place(state.tokens[first:], start, state.pos)

    def skipToken(self, state: StateInline) -> None:
        if state.level >= limits.NESTING:  # markdown-it would give up on the rest, silently
            raise PiljaError(TOO_DEEP)
        spend(state.env, 1)
        super().skipToken(state)


def _place(tokens: list[Token], start: int, end: int) -> None:
    if len(tokens) > 1 and tokens[0].type == "text":  # a run of delimiters, one token for each
        for offset, token in enumerate(tokens, start):
            token.map = [offset, offset + 1]
        return
    for token in tokens:
        token.map = token.map or [start, end]


def spend(env: Any, pieces: int) -> None:
    env["pieces"] = env.get("pieces", 0) + pieces
    if env["pieces"] > limits.TOKENS:
        raise PiljaError(TOO_MANY)


def _math(state: StateInline, silent: bool) -> bool:
    match = _MATH.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("math_inline", "", 0).content = match[0]
    state.pos = match.end()
    return True


class _Goldmark(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


@cache
def _parser() -> MarkdownIt:
    # One level more than the limit, so that reaching the limit shows in the tokens.
    options = {"maxNesting": limits.NESTING + 2, "strikethrough_single_tilde": True}
    parser = _Goldmark("commonmark", {**options, "store_labels": True})
    parser.inline = inline = _PositionedInline()
    parser.enable(["table", "strikethrough"]).disable(["linkify", "fragments_join"])
    footnote_plugin(parser, inline=False, move_to_end=False)
    deflist_plugin(parser)
    dollarmath_plugin(parser, allow_labels=False, allow_blank_lines=False)
    inline.ruler.disable("math_inline")
    inline.ruler.before("escape", "math", _math)
    inline.index_rules()
    return parser


def parse_blocks(text: str, env: dict[str, Any]) -> list[Token]:
    if text.count("\n") > limits.LINES:
        raise PiljaError(f"is longer than the limit of {limits.LINES:,} lines")
    if text.count("|") > limits.TOKENS // 2:  # each could be a table cell, of three tokens
        raise PiljaError(TOO_MANY)
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), env, tokens)
    if any(token.level >= limits.NESTING for token in tokens):
        raise PiljaError(TOO_DEEP)
    return tokens


def parse_inline(text: str, env: dict[str, Any]) -> list[Token]:
    return _parser().inline.parse(text, _parser(), env, [])
