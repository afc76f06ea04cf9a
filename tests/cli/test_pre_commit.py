"""The real pre-commit, installing pilja from a copy of this repository."""

import os
import shutil
import subprocess

import pytest

from support import PROJECT, Blog

PACKAGED = ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml")


def run(blog, *command):
    done = subprocess.run(command, cwd=blog.root, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    copy = Blog(tmp_path / "pilja")
    for name in ("src", "rules"):
        shutil.copytree(PROJECT / name, copy.root / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in PACKAGED:
        shutil.copy(PROJECT / name, copy.root)
    copy.git("init")
    return copy.commit()


@pytest.mark.needs("pre-commit")
def test_a_bloggers_day(blog, source, tmp_path, monkeypatch):
    """One long story, since installing is slow. The site is below the top of a linked worktree."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    main = Blog(tmp_path / "main")
    blog.config("[rules.mirror]\npairs = [['one', 'two']]").write("one/a.png", "1").write(
        "two/a.png", "1"
    )
    shutil.copytree(blog.pair("old.md", "몇일", "Days").root, main.root / "site")
    hooks = "[{id: pilja}, {id: pilja-fix, stages: [manual]}]"
    entry = f"{{repo: '{source.root}', rev: '{source.git('rev-parse', 'HEAD')}', hooks: {hooks}}}"
    main.write(".pre-commit-config.yaml", f"repos: [{entry}]").git("init")
    main.commit().git("worktree", "add", "../linked")
    top, site = Blog(tmp_path / "linked"), Blog(tmp_path / "linked/site")
    assert run(top, "pre-commit", "install")[0] == 0

    def commit():
        return run(top, "git", "commit", "-am", "change")

    status, output = run(top, "pre-commit", "run", "--all-files")
    assert (status, "site/content.ko/old.md:5:1" in output) == (1, True), output

    site.ko("캐시를 껐습니다.")
    status, output = commit()
    assert (status, output.count("[pair-stale]"), "old.md" in output) == (1, 1, False), output
    assert "old.md" in run(top.stage(), "pre-commit", "run", "--all-files")[1]
    site.en("I disabled the cache.")
    assert commit()[0] == 0

    os.remove(site.root / "content.en/a.md")
    assert "[pair-missing]" in commit()[1]
    top.git("reset", "--hard")
    site.write("one/a.png", "2")
    assert "[mirror]" in commit()[1]

    top.git("commit", "--no-verify", "-am", "slipped through")
    assert (
        "[mirror]" in run(top, "pre-commit", "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD")[1]
    )
    assert run(top, "pre-commit", "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD~1")[0] == 0

    site.pair("new.md", "갯수", "Count").stage()
    assert run(top, "pre-commit", "run", "pilja-fix", "--hook-stage", "manual")[0] == 1
    assert ("개수" in site.read("content.ko/new.md"), commit()[0]) == (True, 0)
