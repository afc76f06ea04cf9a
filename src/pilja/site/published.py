"""Everything that a build would put at a URL."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from pilja.site.config import is_true, strings, table
from pilja.site.content import ContentFile, Entry, logical_form
from pilja.site.mounts import is_outside, mounted_files, mounts_of
from pilja.site.permalinks import Node, Permalinks
from pilja.site.site import Site
from pilja.wording import nearest

_PAGINATION = r"/{}/\d+$"
_OUTPUT_FILE = re.compile(r"(?:^|/)(?:index|feed|rss|atom|llms(?:-full)?)\.\w+$")
_SITE_FILES = ("sitemap.xml", "robots.txt", "404.html")


def key_of(url: str) -> str:
    """One spelling for `/a`, `/a/` and `/a/index.html`, which servers treat alike."""
    return url.removesuffix("/index.html").rstrip("/")


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Published:
    """The URLs of one host. `languages` are those that it serves."""

    def __init__(self, site: Site, permalinks: Permalinks, languages: list[str]) -> None:
        self._site, self._permalinks, self._languages = site, permalinks, languages
        self._base = permalinks.base(languages[0])
        self.nodes: dict[tuple[str, str], Node] = {}  # by language and logical path; no drafts
        self.urls: dict[tuple[str, str], str] = {}
        self.pages: dict[str, Node] = {}  # by URL key, aliases included
        self.drafts: dict[str, Entry] = {}
        for node in self._all_nodes():
            self._add(node)

    def serves(self, url: str) -> bool:
        key = key_of(url)
        if key in self.pages or key in self.files or self._is_generated(key):
            return True
        return any(key.startswith(folder) for folder in self._unseen_folders)

    def respelt(self, url: str) -> str | None:
        """The URL that differs from this one only in letter case or Unicode form."""
        return self._by_folded.get(folded(key_of(url)))

    def nearest(self, url: str, is_file: bool) -> str:
        """A URL to suggest: one that ends in the same name, else a similar one beside it."""
        folder, name = posixpath.split(key_of(url))
        neighbours = self._neighbours[is_file]
        found = nearest(url, neighbours.get(name, ()), cutoff=0)
        if not found and (similar := nearest(name, neighbours.get(folder, ()))):
            found = posixpath.join(folder, similar)
        node = self.pages.get(found) if found else None
        return self.urls[node.language, node.logical] if node else found or ""

    @cached_property
    def folders(self) -> set[str]:
        """The folders that hold files."""
        return set(map(posixpath.dirname, self.files))

    @cached_property
    def files(self) -> set[str]:
        """Static files, and the files of the content folders."""
        static = {self._base + name for name in component_files(self._site, "static")}
        resources = (f for f in self._site.content.resources if f.language in self._languages)
        if self._permalinks.has_host_per_language or self._site.config.is_on(
            "markup.goldmark.duplicateresourcefiles"
        ):
            resources = (
                file._replace(language=language)
                for file in self._site.content.resources
                for language in self._languages
            )
        return {key_of(url) for url in static.union(*map(self._resource_urls, resources))}

    def _resource_urls(self, file: ContentFile) -> list[str]:
        """A bundle's files move with its page. Others keep their place, folders in lower case."""
        name = posixpath.basename(file.path)
        parts = file.folder.split("/")
        home = self._permalinks.home(file.language)
        in_place = posixpath.join(home, logical_form(file.folder), name)
        for depth in range(len(parts), 0, -1):
            logical = logical_form("/".join(parts[:depth]))
            owners = [self._site.entry(name, logical) for name in (file.language, *self._languages)]
            owner = next((entry for entry in owners if entry and entry.is_bundle), None)
            if owner is None:
                continue
            url = self.urls.get((owner.language, logical))
            if url is None:
                return [in_place] if owner.is_section or not self._site.is_draft(owner) else []
            inner = "/".join([*parts[depth:], name])
            spellings = {inner, logical_form("/".join(parts[depth:])) + "/" + name}
            return [posixpath.join(url.removesuffix(".html"), s.lstrip("/")) for s in spellings]
        return [in_place]

    def _add(self, node: Node) -> None:
        site, entry = self._site, node.entry
        url = self._permalinks.url(node)
        if entry and site.is_draft(entry):
            self.drafts[key_of(url)] = entry
            return
        self.nodes[node.language, node.logical] = node
        if entry and not self._is_rendered(entry):
            return
        self.urls[node.language, node.logical] = url
        self.pages[key_of(url)] = node
        for alias in self._permalinks.aliases(entry, url) if entry else ():
            self.pages.setdefault(key_of(alias), node)

    def _is_rendered(self, entry: Entry) -> bool:
        render = self._site.field(entry, "build.render")
        return render not in ("never", "link", False) and not is_true(
            self._site.field(entry, "headless")
        )

    def _all_nodes(self) -> Iterator[Node]:
        site = self._site
        made_up: dict[tuple[str, str], Node] = {}
        for language in self._languages:
            made_up[language, ""] = Node(language, "", "home")
            for name in site.taxonomies(language):
                made_up[language, name] = Node(language, name, "taxonomy")
        for entry in site.entries():
            language = entry.language
            if language not in self._languages:
                continue
            yield self._permalinks.node(entry)
            top, _, rest = entry.logical.partition("/")
            if rest:
                title = entry.file.folder.partition("/")[0]
                made_up.setdefault((language, top), Node(language, top, "section", None, title))
            for name in () if site.is_draft(entry) else site.taxonomies(language):
                for term in strings(site.field(entry, name)):
                    logical = f"{name}/{logical_form(term)}"
                    made_up[language, logical] = Node(language, logical, "term", None, term)
        disabled = {kind.lower() for kind in strings(site.config.get("disablekinds"))}
        for key, node in made_up.items():
            if site.entry(*key) is None and node.kind not in disabled:
                yield node._replace(title=node.title.replace(" ", "-"))

    def _is_generated(self, key: str) -> bool:
        """Feeds, pagination and other output formats: accepted wherever their page exists."""
        config = self._site.config
        homes = {key_of(url) for url in (self._base, *map(self._permalinks.home, self._languages))}
        folder, _, name = key.rpartition("/")
        if key in homes or key == self._base + config.default_language:
            return True
        if folder in homes and (
            name in _SITE_FILES or name.partition(".")[0] in self._format_names
        ):
            return True
        pager = config.get("pagination.path") or config.get("paginatepath") or "page"
        owner = _OUTPUT_FILE.sub("", re.sub(_PAGINATION.format(re.escape(str(pager))), "", key))
        return re.sub("/(?:_print|amp)(?=/|$)", "", owner) in self.pages

    @cached_property
    def _format_names(self) -> set[str]:
        formats = table(self._site.config.get("outputformats")).values()
        return {str(table(settings).get("basename")) for settings in formats}

    @cached_property
    def _unseen_folders(self) -> list[str]:
        """Where content adapters and mounts from outside the site may put anything."""
        site = self._site
        adapters = [f.folder for f in site.content.resources if f.name == "_content.gotmpl"]
        outside = [m.target for m in site.content.mounts if is_outside(m)]
        outside += [
            mount.target
            for mount in mounts_of(site.config, "static")
            if is_outside(mount) or mount.source.startswith("node_modules/")
        ]
        homes = [self._permalinks.home(language) for language in self._languages]
        return [home + folder for home in homes for folder in adapters + outside]

    @cached_property
    def _neighbours(self) -> dict[bool, dict[str, list[str]]]:
        """For files and for pages: the names in each folder, and the URLs with each name."""
        index: dict[bool, dict[str, list[str]]] = {}
        for is_file, urls in ((True, self.files), (False, set(self.pages))):
            neighbours: dict[str, list[str]] = defaultdict(list)
            index[is_file] = neighbours
            for url in urls:
                folder, name = posixpath.split(url)
                neighbours[folder].append(name)
                neighbours[name].append(url)
        return index

    @cached_property
    def _by_folded(self) -> dict[str, str]:
        return {folded(key): key for key in sorted([*self.files, *self.pages])}


def component_files(site: Site, component: str) -> set[str]:
    mounts = mounts_of(site.config, component)
    return {name for mount in mounts for _, name in mounted_files(site.tree, mount)}
