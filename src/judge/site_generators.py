"""The five generators: how each is run, and how a small site is written for it."""

import json
import os
import posixpath
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import supplies
from built_site import ADDRESS, BuiltSite


@dataclass(frozen=True)
class Target:
    page: str  # From the folder of pages.
    anchor: str = ""

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.page)[0]

    @property
    def fragment(self) -> str:
        return f"#{self.anchor}" if self.anchor else ""


class BuildFailed(Exception):
    pass


def way(start: str, end: str) -> str:
    """Between two paths or URLs."""
    return posixpath.relpath(f"/{end}", posixpath.dirname(f"/{start}")) + "/" * end.endswith("/")


class Generator:
    config = ""  # A glob for the name of its configuration.
    folder = "docs"
    extensions = [".md"]
    repeated = "notes-1"  # The anchor of a page's second heading "Notes".

    def command(self, home: Path, out: Path) -> list[str | Path]:
        raise NotImplementedError

    def files(self, pages: list[str]) -> dict[str, str]:
        """All but the pages, from the site's home."""
        raise NotImplementedError

    def url(self, page: str) -> str:
        return Target(page).stem + ".html"

    def links(self, page: str, to: Target, label: str) -> list[str]:
        """Each way in which a page can link there."""
        forms = [self.url_link(page, label, ADDRESS + self.url(to.page) + to.fragment),
                 self.url_link(page, label, way(self.url(page), self.url(to.page)) + to.fragment)]
        if to.page == page and to.anchor:
            forms += [self.url_link(page, label, to.fragment)] * 3
        return forms

    def url_link(self, page: str, label: str, url: str) -> str:
        return f"[{label}]({url})"

    def image(self, page: str, picture: str, label: str) -> str:
        return f"![{label}]({way(page, picture)})"

    def build(self, home: Path, out: Path) -> BuiltSite:
        shutil.rmtree(out, ignore_errors=True)
        done = subprocess.run(self.command(home, out), cwd=home, check=False, text=True,
                              env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "CI": "1"},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if not any(out.rglob("*.html")):
            raise BuildFailed(done.stdout[-3000:])
        return BuiltSite(out, done.stdout)


def source_links(page: str, to: Target, label: str) -> list[str]:
    path = way(page, to.page) + to.fragment
    return [f"[{label}]({path})"] * 2 + [f"[{label}][{label}-name]\n\n[{label}-name]: {path}"]


class Sphinx(Generator):
    config = "conf.py"
    folder = ""
    extensions = [".md", ".rst"]
    repeated = ""

    def command(self, home: Path, out: Path) -> list[str | Path]:
        return ["sphinx-build", "-q", "-E", "-d", out / ".doctrees", ".", out]

    def files(self, pages: list[str]) -> dict[str, str]:
        return {"conf.py": 'extensions = ["myst_parser", "sphinx_reredirects"]\n'
                           'myst_heading_anchors = 4\nhtml_theme = "basic"\nredirects = {}\n',
                "index.rst": "Home\n====\n\n.. toctree::\n   :maxdepth: 1\n\n"
                             + "".join(f"   {Target(x).stem}\n" for x in pages)}

    def url_link(self, page: str, label: str, url: str) -> str:
        return f"`{label} <{url}>`__" if page.endswith(".rst") else f'<a href="{url}">{label}</a>'

    def links(self, page: str, to: Target, label: str) -> list[str]:
        role, name = ("ref", f"to-{to.anchor}") if to.anchor else ("doc", way(page, to.stem))
        forms = super().links(page, to, label)
        if page.endswith(".rst"):
            return forms + [f":{role}:`{label} <{name}>`"] * 2
        forms.append(f"{{{role}}}`{label} <{name}>`")
        return forms + (source_links(page, to, label) if to.page.endswith(".md") else [])

    def image(self, page: str, picture: str, label: str) -> str:
        if page.endswith(".md"):
            return super().image(page, picture, label)
        return f".. image:: {way(page, picture)}\n   :alt: {label}"


class MkDocs(Generator):
    config = "mkdocs.yml"
    repeated = "notes_1"

    def command(self, home: Path, out: Path) -> list[str | Path]:
        return ["mkdocs", "build", "-d", out]

    def files(self, pages: list[str]) -> dict[str, str]:
        return {"mkdocs.yml": "site_name: Orchard\nmarkdown_extensions: [attr_list]\nplugins:\n"
                              "  - redirects:\n      redirect_maps: {}\nnav:\n  - index.md\n"
                              + "".join(f"  - {x}\n" for x in pages),
                "docs/index.md": "# Home\n"}

    def url(self, page: str) -> str:
        return Target(page).stem + "/"

    def links(self, page: str, to: Target, label: str) -> list[str]:
        url = self.url(to.page)
        return [*super().links(page, to, label), *source_links(page, to, label),
                f'<a href="{way(self.url(page), url)}{to.fragment}">{label}</a>',
                f"[{label}](/{url}{to.fragment})"]


class MdBook(Generator):
    config = "book.toml"
    folder = "src"

    def command(self, home: Path, out: Path) -> list[str | Path]:
        return [supplies.peer("mdbook", "mdbook"), "build", "-d", out]

    def files(self, pages: list[str]) -> dict[str, str]:
        return {"book.toml": '[book]\ntitle = "Orchard"\n\n[build]\ncreate-missing = false\n',
                "src/SUMMARY.md": "".join(f"- [Chapter]({x})\n" for x in ["home.md", *pages]),
                "src/home.md": "# Home\n"}

    def links(self, page: str, to: Target, label: str) -> list[str]:
        return super().links(page, to, label) + source_links(page, to, label)


class Hugo(Generator):
    config = "hugo.*"
    folder = "content"

    def command(self, home: Path, out: Path) -> list[str | Path]:
        return [supplies.peer("hugo", "hugo"), "--noBuildLock", "-b", ADDRESS, "-d", out]

    def files(self, pages: list[str]) -> dict[str, str]:
        return {"hugo.toml": 'baseURL = "/"\nrefLinksErrorLevel = "warning"\n'
                             'refLinksNotFoundURL = "/not-found"\n',
                "layouts/all.html": "<html><body>{{ .Content }}</body></html>\n"}

    def url(self, page: str) -> str:
        return Target(page).stem.lower() + "/"

    def links(self, page: str, to: Target, label: str) -> list[str]:
        names = (f"/{to.page}", f"/{to.stem}", way(page, to.page), posixpath.basename(to.page))
        return [*super().links(page, to, label), f"[{label}](/{self.url(to.page)}{to.fragment})",
                *(f'[{label}]({{{{< relref "{x}{to.fragment}" >}}}})' for x in names)]

    def image(self, page: str, picture: str, label: str) -> str:
        return f"![{label}]({way(self.url(page), picture)})"


class Docusaurus(Generator):
    config = "docusaurus.config.*"

    def command(self, home: Path, out: Path) -> list[str | Path]:
        modules = supplies.docusaurus()
        # Node looks in every folder above, which keeps the packages out of the judged tree.
        if not (out.parent / "node_modules").exists():
            (out.parent / "node_modules").symlink_to(modules)
        return [modules / ".bin/docusaurus", "build", "--no-minify", "--out-dir", out]

    def files(self, pages: list[str]) -> dict[str, str]:
        config = {
            "title": "Orchard", "url": ADDRESS, "baseUrl": "/", "onBrokenLinks": "warn",
            "future": {"v4": True, "experimental_faster": True},
            "markdown": {"hooks": {"onBrokenMarkdownLinks": "warn"}},
            "presets": [["classic", {"blog": False, "docs": {"sidebarPath": "./sidebars.js"}}]],
            "plugins": [["@docusaurus/plugin-client-redirects", {"redirects": []}]]}
        ids = [self.url(x).removeprefix("docs/") for x in pages]
        return {"docusaurus.config.js": f"module.exports = {json.dumps(config, indent=2)};\n",
                "sidebars.js": f"module.exports = {json.dumps({'main': ids}, indent=2)};\n",
                "src/pages/index.md": "# Home\n", "package.json": "{}\n",
                ".gitignore": ".docusaurus\nnode_modules\n"}

    def url(self, page: str) -> str:
        return "docs/" + "/".join(x.removeprefix("01-") for x in Target(page).stem.split("/"))

    def links(self, page: str, to: Target, label: str) -> list[str]:
        return [*super().links(page, to, label), *source_links(page, to, label),
                f"[{label}](/{self.url(to.page)}{to.fragment})"]


GENERATORS = {"sphinx": Sphinx(), "mkdocs": MkDocs(), "mdbook": MdBook(), "hugo": Hugo(),
              "docusaurus": Docusaurus()}
