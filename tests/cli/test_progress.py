"""The progress bar of `pilja check`."""

import contextlib
import io
import json
import math

import pytest

from pilja.cli import terminal
from pilja.cli.main import run


@pytest.mark.parametrize(
    ("is_terminal", "patience", "shown"),
    [(True, 0, True), (True, math.inf, False), (False, 0, False)],
    ids=["long-run", "short-run", "piped"],
)
def test_only_a_long_run_on_a_terminal_shows_a_bar(
    blog, monkeypatch, capsys, is_terminal, patience, shown
):
    blog.pair("a.md", "캐시를 껐습니다.", "The cache is off.")
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "_PATIENCE_SECONDS", patience)
    with contextlib.redirect_stderr(screen):
        assert run(["check", "--format", "json", str(blog.root)]) == 0
    assert ("%" in screen.getvalue()) == shown
    assert json.loads(capsys.readouterr().out)["findings"] == []
