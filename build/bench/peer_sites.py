"""The same papers as sites for other generators. Their lists come ready-made from our export.

Each page has a title, an abstract and eight lists. Only the title and the abstract are indexed.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import seconds
from samples import Record

_MKDOCS = """\
site_name: Papers
theme: {name: material}
nav: [index.md]
not_in_nav: /papers/
markdown_extensions: [attr_list]
"""
_HUGO = 'title = "Papers"\ndisableKinds = ["taxonomy", "term", "section", "rss"]\nuglyURLs = true\n'
_HUGO_PAGE = """\
<!doctype html><html lang="en"><title>{{ .Title }}</title><body>
<main data-pagefind-body><h1>{{ .Title }}</h1><p>{{ .Params.abstract }}</p></main>
{{ range $name, $items := .Params.lists }}<h2>{{ $name }}</h2><ol>
{{ range $items }}<li><a href="{{ .link }}.html">{{ .title }}</a></li>{{ end }}</ol>{{ end }}
</body></html>
"""


def pages_of(records: list[Record], export: Path) -> Iterator[tuple[str, Record]]:
    names = {record["id"]: f"p{row}" for row, record in enumerate(records)}
    by_id = {record["id"]: record for record in records}
    for line in (export / "lists.jsonl").read_bytes().splitlines():
        found = json.loads(line)
        record = by_id[found["id"]]
        lists = {
            name: [{"title": item["title"], "link": names[item["id"]]} for item in items if "id" in item]
            for name, items in found.items()
            if isinstance(items, list)
        }
        page = {"title": record["title"]["en"], "abstract": record["abstract"]["en"], "lists": lists}
        yield names[found["id"]], page


def write_mkdocs(pages: dict[str, Record], folder: Path) -> None:
    files = {"mkdocs.yml": _MKDOCS, "docs/index.md": "# Papers"}
    for name, page in pages.items():
        lines = [f"# {_escaped(page['title'])}", "", _escaped(page["abstract"])]
        for heading, items in page["lists"].items():
            lines += ["", f"## {heading} {{ data-search-exclude }}", ""]
            lines += (f"1. [{_escaped(item['title'])}]({item['link']}.md)" for item in items)
        files[f"docs/papers/{name}.md"] = "\n".join(lines)
    _write(files, folder)


def write_hugo(pages: dict[str, Record], folder: Path) -> None:
    files = {"hugo.toml": _HUGO, "layouts/single.html": _HUGO_PAGE, "layouts/home.html": "<h1>Papers</h1>"}
    _write(files | {f"content/papers/{name}.md": json.dumps(page) for name, page in pages.items()}, folder)


def time_mkdocs(folder: Path) -> float:
    return seconds(folder, sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "public")


def time_hugo_and_pagefind(folder: Path) -> float:
    hugo = seconds(folder, Path(sys.executable).with_name("hugo"), "--quiet")
    return hugo + seconds(folder, sys.executable, "-m", "pagefind", "--site", "public")


def _escaped(text: str) -> str:
    return re.sub(r"([\\\[\]*_`{}])", r"\\\1", text).replace("<", "&lt;")


def _write(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
