"""What can be told from a site's templates without running them."""

import re
from functools import cached_property
from typing import Literal

from pilja.errors import PiljaError
from pilja.site.config import HugoConfig
from pilja.site.mounts import mounted_files, mounts_of
from pilja.tree.base import Tree

Hook = Literal["none", "embedded", "unknown"]

# Hugo's own shortcodes, and whether each takes a body.
BUILT_IN = {
    **dict.fromkeys(("comment", "details", "highlight", "qr"), True),
    **dict.fromkeys(("figure", "param", "ref", "relref", "youtube", "x", "x_simple"), False),
    **dict.fromkeys(("instagram", "instagram_simple", "vimeo", "vimeo_simple"), False),
}
_SHORTCODE = re.compile(r"(?:^|/)_?shortcodes/([^.]+)\.")
_INNER = re.compile(r"\.Inner(?:Deindent)?\b")
_TEMPLATE_COMMENT = re.compile(r"\{\{-?\s*/\*.*?\*/\s*-?\}\}", re.DOTALL)
_ID = re.compile(r"""\bid=["']?([\w:.-]+)""")


class Templates:
    def __init__(self, tree: Tree, config: HugoConfig) -> None:
        self._tree, self._config = tree, config
        self._bodies: dict[str, bool | None] = {}
        self._hooks: dict[str, Hook] = {}

    @cached_property
    def shortcodes(self) -> dict[str, str]:
        """The template file of each shortcode that the site or a present theme defines."""
        found: dict[str, str] = {}
        for path, name in self._layouts:
            if match := _SHORTCODE.search(name):
                found.setdefault(match[1].lower(), path)
        return found

    def takes_body(self, name: str) -> bool | None:
        """Whether a shortcode must be closed (True) or must not be (False); None if unknown."""
        if name not in self._bodies:
            if name in self.shortcodes:
                template = _TEMPLATE_COMMENT.sub("", self._text(self.shortcodes[name]))
                # A partial may use the body on the template's behalf.
                unclear = not template.strip() or "partial" in template
                self._bodies[name] = bool(_INNER.search(template)) or (None if unclear else False)
            else:
                self._bodies[name] = None if self._config.has_unseen_theme else BUILT_IN.get(name)
        return self._bodies[name]

    def is_built_in(self, name: str) -> bool:
        return name in BUILT_IN and name not in self.shortcodes

    def hook(self, kind: Literal["link", "image"]) -> Hook:
        """What rewrites the destination of a Markdown link or image."""
        if kind not in self._hooks:
            self._hooks[kind] = self._find_hook(kind)
        return self._hooks[kind]

    @cached_property
    def keeps_heading_ids(self) -> bool:
        return all(
            ".Anchor" in text or not text.strip()
            for text in map(self._text, self._hook_files("heading"))
        )

    @cached_property
    def opens_links_in_new_tab(self) -> bool:
        return any("_blank" in self._text(path) for path in self._hook_files("link"))

    @cached_property
    def ids(self) -> frozenset[str]:
        """The element ids that layouts put around a page's content."""
        return frozenset(id_ for path, _ in self._layouts for id_ in _ID.findall(self._text(path)))

    def _find_hook(self, kind: str) -> Hook:
        config, key = self._config, f"markup.goldmark.renderhooks.{kind}"
        setting = str(config.get(f"{key}.useembedded") or "auto").lower()
        if setting == "always":
            return "embedded"
        if self._hook_files(kind) or config.has_unseen_theme:
            return "unknown"
        automatic = (
            len(config.languages) > 1
            and not any(config.get(f"languages.{name}.baseurl") for name in config.languages)
            and not config.is_on("markup.goldmark.duplicateresourcefiles")
        )
        wanted = config.is_on(f"{key}.enabledefault", default=automatic and setting == "auto")
        return "embedded" if wanted or setting == "fallback" else "none"

    def _hook_files(self, kind: str) -> list[str]:
        return [path for path, name in self._layouts if f"_markup/render-{kind}." in name]

    @cached_property
    def _layouts(self) -> list[tuple[str, str]]:
        mounts = mounts_of(self._config, "layouts")
        return [pair for mount in mounts for pair in mounted_files(self._tree, mount)]

    def _text(self, path: str) -> str:
        try:
            return self._tree.read(path).decode(errors="replace")
        except PiljaError:
            return ""  # which counts as unknown
