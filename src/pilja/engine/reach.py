"""How far a change can reach, so that a small edit costs little on a large site."""

from collections.abc import Sequence

from pilja.engine.view import View
from pilja.errors import PiljaError
from pilja.page.model import Body
from pilja.page.page import Page
from pilja.site.content import Entry, logical_form
from pilja.site.root import MARKDOWN
from pilja.tree.base import MEDIA, Tree

_PAGES_AND_IMAGES = MARKDOWN + MEDIA


def pages_reached(old: View, new: View, changed: set[str]) -> set[str]:
    """The pages whose findings may differ once the files `changed` have.

    An edit to a page's body reaches its counterparts and, if it moves a heading, the pages that
    link to fragments. Any other change may reach every page.
    """
    pages = new.site.pages
    reached, moves_ids = set(changed), False
    try:
        for path in changed:
            was, now = old.site.pages.get(path), pages.get(path)
            if not (was and now) or _front(was) != _front(now):
                return set(pages)
            moves_ids |= _ids(was.page) != _ids(now.page)
            reached |= new.counterparts(now)
        if moves_ids:
            reached |= {
                path for path, entry in pages.items() if _links_to_fragment(entry.page.body)
            }
    except PiljaError:
        return set(pages)
    return reached & pages.keys()


def _front(entry: Entry) -> object:
    return entry.page.front.root.plain(), bool(entry.page.front.faults)


def _ids(page: Page) -> object:
    """All that a page's fragments are made from."""
    body, source = page.body, page.source
    headings = [(heading.id_text, heading.id, source[heading.span]) for heading in body.headings]
    fences = [source[code.span].partition("\n")[0] for code in body.code if code.kind == "block"]
    return headings, fences, body.anchors, [(t.name, t.role, t.arguments) for t in body.shortcodes]


def _links_to_fragment(body: Body) -> bool:
    arguments = (value for tag in body.shortcodes for value in tag.arguments.values())
    return any("#" in target[1:] for target in (*(link.target for link in body.links), *arguments))


class Surroundings:
    """A tree less the pages and images that do not bear on one page, taken by itself.

    What is left are the index files above it, which make bundles and hold cascades.
    """

    def __init__(self, tree: Tree, path: str) -> None:
        self._tree, self._path = tree, path
        self._folders = set(logical_form(path).split("/"))
        self._listings: dict[str, list[str]] = {}
        self.tracked, self.version = tree.tracked, tree.version
        self.read, self.obstacle = tree.read, tree.obstacle

    def files(self, folder: str) -> Sequence[str]:
        if folder not in self._listings:
            self._listings[folder] = list(filter(self._bears_on_it, self._tree.files(folder)))
        return self._listings[folder]

    def _bears_on_it(self, path: str) -> bool:
        *folders, name = logical_form(path).rsplit("/", 2)
        if path == self._path or not name.endswith(_PAGES_AND_IMAGES):
            return True
        return "index." in name and self._folders.issuperset(folders[-1:])
