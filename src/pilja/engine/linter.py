"""The one question: given the site before and after, what is newly wrong?"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from types import TracebackType
from typing import Self

from pilja.checks.base import Change, Hit
from pilja.engine import acks
from pilja.engine.compare import changed_paths, find_renames, new_findings
from pilja.engine.edits import ROUNDS, apply_fixes
from pilja.engine.findings import Finding, Report, Unchecked
from pilja.engine.reach import pages_reached
from pilja.engine.rules import Rule, Settings
from pilja.engine.view import Job, Progress, View
from pilja.errors import PiljaError
from pilja.korean.analyzer import Analyzer
from pilja.memo import Memo
from pilja.page.offsets import Span
from pilja.page.page import Page
from pilja.site.content import Entry
from pilja.site.root import HUGO_FILES
from pilja.tree.base import Tree
from pilja.tree.memory import Overlay

Wanted = Callable[[str], bool]

# Their findings have no one right fix, yet mending them asks nothing of a translator.
_ASK_FOR_REWORDING = ("heading-noun", "link-broken", "image-missing")
_VIEWS_KEPT = 3
_LONG_RUN = 200  # jobs, from which a second process for Kiwi pays


class Linter:
    """Use it in a `with` block, which ends the process that may have been started for Kiwi."""

    def __init__(self, settings: Settings, memo: Memo, progress: Progress | None = None) -> None:
        self.settings = settings
        self._memo, self._progress = memo, progress
        self._korean = Analyzer(memo)
        self._views: dict[Tree, View] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._korean.close()

    def view(self, tree: Tree) -> View:
        if tree not in self._views:
            if len(self._views) > _VIEWS_KEPT:
                del self._views[next(reversed(self._views))]
            self._views[tree] = View(tree, self.settings, self._memo, self._korean)
        return self._views[tree]

    def check(
        self,
        after: Tree,
        rules: Sequence[Rule],
        before: Sequence[Tree] = (),
        wanted: Wanted = lambda path: True,
    ) -> Report:
        """Findings in the `wanted` files. A merge has two trees before, and new is new to both."""
        view = self.view(after)
        if any(rule.pack == "pairs" for rule in rules):
            view.pairs  # noqa: B018 - a wrong [pairs] table is the run's fault, not each page's
        reports = [self._since(self._old_view(tree, after), view, rules, wanted) for tree in before]
        report = reports[0] if reports else self._everything(view, rules, wanted)
        for other in reports[1:]:
            also_new = {finding.order for finding in other.findings}
            report.findings = [f for f in report.findings if f.order in also_new]
            report.errors = [error for error in report.errors if error in other.errors]
        report.findings.sort(key=lambda finding: finding.order)
        report.errors = sorted(set(report.errors))
        report.pages = sum(wanted(path) and not view.is_excluded(path) for path in view.site.pages)
        return report

    def check_file(self, before: Tree, after: Tree, path: str, rules: Sequence[Rule]) -> Report:
        """What is newly wrong in one file, and no later write could mend."""
        view = self.view(after)
        rules = [rule for rule in rules if not rule.check.waits]
        report = view.run(_jobs(view, rules, [path]))
        found = [finding for finding in report.findings if not finding.hit.waits]
        report.findings = _only_new(self.view(before), {}, found) if found else []
        report.findings.sort(key=lambda finding: finding.order)
        report.errors = sorted(set(report.errors))
        return report

    def mended(self, view: View, page: Page) -> Page:
        """The page with every fix of wording applied, also by rules that are switched off."""
        rules = [rule for rule in self.settings.rules.values() if rule.check.rewords]
        for _ in range(ROUNDS):
            fixes = [hit.fix for rule in rules for hit in view.page_hits(rule, page) if hit.fix]
            if not fixes:
                break
            page = Page.of(apply_fixes(page.source, fixes)[0], self._memo)
        return page

    def faults_to_reword(self, view: View, entry: Entry) -> list[Span]:
        jobs = _jobs(view, self.settings.named(_ASK_FOR_REWORDING), [entry.path])
        return [finding.hit.span for finding in view.run(jobs).findings]

    def _everything(self, view: View, rules: Sequence[Rule], wanted: Wanted) -> Report:
        paths = set(view.site.pages)
        if any(rule.check.given == "file" for rule in rules):
            paths.update(filter(view.tree.version, view.tree.tracked()))
        report = self._run(view, _jobs(view, rules, sorted(filter(wanted, paths))), rules, wanted)
        report.findings += self._changes(None, view, {}, rules, wanted)
        return report

    def _since(self, old: View, view: View, rules: Sequence[Rule], wanted: Wanted) -> Report:
        pages = view.site.pages
        present = {*view.tree.tracked(), *pages, *view.site.content.obstacles}
        changed = changed_paths(
            old.tree, view.tree, {*present, *old.tree.tracked(), *old.site.pages}
        )
        renames = find_renames(old.tree, view.tree, changed)
        # A change to Hugo's configuration can make a page of a file, or give it another language.
        touched = {path for path in changed & present if view.tree.version(path)}
        touched |= {p for p in pages if _language(old, renames.get(p, p)) != pages[p].language}
        reached = pages_reached(old, view, changed) | (touched & pages.keys())
        jobs = []
        for rule in rules:
            paths = reached if rule.check.given == "site" else touched
            jobs += _jobs(view, [rule], sorted(filter(wanted, paths)))
        report = self._run(view, jobs, rules, wanted)
        report.errors = [error for error in report.errors if error.path in touched]
        report.findings = _only_new(old, renames, report.findings)
        standing = self._changes(None, old, {}, rules, lambda path: True)
        made = self._changes(old, view, renames, rules, wanted)
        was_wrong = {(f.rule, f.path, f.identity) for f in standing}
        report.findings += [
            f for f in made if (f.rule, renames.get(f.path, f.path), f.identity) not in was_wrong
        ]
        return report

    def _run(self, view: View, jobs: list[Job], rules: Sequence[Rule], wanted: Wanted) -> Report:
        # A finding about a pair may sit on the other page than the one that was asked about.
        asked = [entry for path, entry in view.site.pages.items() if wanted(path)]
        pair_rules = [rule for rule in rules if rule.pack == "pairs"]
        if pair_rules and len(asked) < len(view.site.pages):
            others = {path for entry in asked for path in view.counterparts(entry)}
            jobs = jobs + _jobs(view, pair_rules, [p for p in sorted(others) if not wanted(p)])
        self._korean.in_background = len(jobs) > _LONG_RUN
        report = view.run(jobs, self._progress)
        report.errors += [
            Unchecked(path, f"{why}; move it, or list it under `exclude` in pilja.toml")
            for path, why in view.site.content.obstacles.items()
            if wanted(path) and not view.is_excluded(path)
        ]
        return report

    def _changes(
        self,
        old: View | None,
        view: View,
        renames: dict[str, str],
        rules: Sequence[Rule],
        wanted: Wanted,
    ) -> list[Finding]:
        """Run the rules that look at a change as a whole."""
        records = cache(acks.read_acks)

        def is_acknowledged(entry: Entry, other: Entry) -> bool:
            assert old
            return acks.acknowledges(records(view.tree), records(old.tree), entry, other)

        hits: dict[str, list[tuple[Rule, Hit]]] = defaultdict(list)
        for rule in (rule for rule in rules if rule.check.given == "change"):
            change = Change(
                view.site,
                lambda: view.pairs,
                old.site if old else None,
                renames,
                lambda page: self.mended(view, page),
                lambda entry: self.faults_to_reword(old or view, entry),
                is_acknowledged,
            )
            for hit in rule.check.run(change, rule.options):
                if (
                    wanted(hit.path)
                    and view.applies(rule, hit.path)
                    and not view.is_excluded(hit.path)
                ):
                    hits[hit.path].append((rule, hit))
        return [finding for path, found in hits.items() for finding in view.findings(path, found)]

    def _old_view(self, before: Tree, after: Tree) -> View:
        try:
            return self.view(before)
        except PiljaError:  # the change mends Hugo's configuration; the pages' faults are still old
            paths = [*HUGO_FILES, *before.files("config"), *after.files("config")]
            return self.view(Overlay(before, after, paths))


def _jobs(view: View, rules: Sequence[Rule], paths: Sequence[str]) -> list[Job]:
    rules = [rule for rule in rules if rule.check.given != "change"]
    paths = [path for path in paths if not view.is_excluded(path)]
    return [(rule, path) for path in paths for rule in rules if view.applies(rule, path)]


def _language(view: View, path: str) -> str | None:
    entry = view.site.pages.get(path)
    return entry.language if entry else None


def _only_new(old: View, renames: dict[str, str], findings: list[Finding]) -> list[Finding]:
    by_path = defaultdict(list)
    for finding in findings:
        by_path[finding.path].append(finding)
    new = []
    for path, found in by_path.items():
        old_path = renames.get(path, path)
        ids = {finding.rule for finding in found if old.tree.version(old_path)}
        jobs = [(rule, old_path) for rule in old.settings.named(ids) if old.applies(rule, old_path)]
        new += new_findings(old.run(jobs).findings, found)
    return new
