"""Hugo's own ways to find a page or a file from a page: `ref`, `GetPage` and resources."""

import posixpath
from collections import defaultdict
from functools import cached_property

from pilja.site.content import PAGE_SUFFIXES, Entry, logical_form
from pilja.site.permalinks import Node, Permalinks
from pilja.site.published import Published, component_files
from pilja.site.site import Site


class Lookup:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.permalinks = Permalinks(site)
        self._hosts: dict[str, Published] = {}
        self._bundles: dict[Entry, dict[str, str]] = {}

    def published(self, language: str) -> Published:
        """What the host of this language serves."""
        separate = self.permalinks.has_host_per_language
        host = language if separate else ""
        if host not in self._hosts:
            languages = [language] if separate else self.site.config.languages
            self._hosts[host] = Published(self.site, self.permalinks, languages)
        return self._hosts[host]

    def url(self, entry: Entry) -> str:
        known = self.published(entry.language).urls.get((entry.language, entry.logical))
        return known or self.permalinks.url(self.permalinks.node(entry))

    def logical_paths(self, entry: Entry, reference: str) -> list[str]:
        """The logical paths that a reference from `entry` may mean, in the order Hugo tries."""
        stem, extension = posixpath.splitext(logical_form(reference).rstrip("/"))
        has_extension = extension in PAGE_SUFFIXES
        path = stem if has_extension else stem + extension
        if posixpath.splitext(path)[1][1:] in self.site.config.all_languages:
            path = posixpath.splitext(path)[0]
        folder = logical_form(entry.file.folder)
        container = folder if entry.is_section else posixpath.dirname(entry.logical)
        bases = []
        if not reference.startswith("/"):
            bases = [folder] if has_extension and reference.startswith("../") else [container]
            bases += [folder] * has_extension
        if not reference.startswith("."):
            bases.append("")
        joined = [posixpath.normpath(posixpath.join("/", base, path.lstrip("/"))) for base in bases]
        return [p.removesuffix("/index").removesuffix("/_index").strip("/") for p in joined]

    def get_page(self, entry: Entry, reference: str, language: str) -> Node | None:
        nodes = self.published(language).nodes
        found = (nodes.get((language, path)) for path in self.logical_paths(entry, reference))
        return next(filter(None, found), None)

    def by_bare_name(self, entry: Entry, reference: str, language: str) -> list[Node]:
        """The pages that `ref` finds by their last name alone, when nothing else matches."""
        if "/" in reference or reference.startswith("."):
            return []
        return self._by_name.get((language, self.logical_paths(entry, reference)[-1]), [])

    def bundle_files(self, entry: Entry) -> dict[str, str]:
        """A page's resources, its translations' included: name in lower case to name as spelt."""
        if entry not in self._bundles:
            key = self.site.field(entry, "translationkey")
            twins = [self.site.entry(name, entry.logical) for name in self.site.config.languages]
            twins += self._by_translation_key.get(str(key), []) if key else []
            owners = [t for t in twins if t and (t is entry or not self.site.is_draft(t))]
            self._bundles[entry] = {
                logical_form(name): name
                for owner in owners
                for language, name in self._resources_below.get(owner.logical, [])
                if language == owner.language or self.site.entry(language, owner.logical) is None
            }
        return self._bundles[entry]

    @cached_property
    def assets(self) -> dict[str, str]:
        return {name.lower(): name for name in component_files(self.site, "assets")}

    @cached_property
    def _resources_below(self) -> dict[str, list[tuple[str, str]]]:
        below = defaultdict(list)
        for file in self.site.content.resources:
            parts = file.folder.split("/") if file.folder else []
            for depth in range(len(parts) + 1):
                for name in {file.name, posixpath.basename(file.path)}:
                    inner = "/".join([*parts[depth:], name])
                    below[logical_form("/".join(parts[:depth]))].append((file.language, inner))
        return below

    @cached_property
    def _by_translation_key(self) -> dict[str, list[Entry]]:
        entries = defaultdict(list)
        for entry in self.site.entries():
            entries[str(self.site.field(entry, "translationkey"))].append(entry)
        return entries

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Node]]:
        nodes = defaultdict(list)
        for language in self.site.config.languages:
            for node in self.published(language).nodes.values():
                if node.language == language:
                    nodes[language, posixpath.basename(node.logical)].append(node)
        return nodes
