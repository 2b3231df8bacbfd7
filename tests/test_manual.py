"""The links between the pages of the manual, as GitHub follows them."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("corpus/*.md"), *ROOT.glob("docs/**/*.md")])


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    spans = (span for block in blocks(page) for span in block.children or ())
    return [
        span.attrs.get("href") or span.attrs["src"] for span in spans if span.type in ("link_open", "image")
    ]


def anchors(page):
    """GitHub drops a heading's punctuation, joins its words with hyphens, and numbers a repeated one."""
    found = set()
    for opening, heading in pairwise(blocks(page)):
        if opening.type == "heading_open":
            text = "".join(span.content for span in heading.children)
            anchor = name = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{name}-{repeats}"
            found.add(anchor)
    return found


def is_broken(link, page):
    address = urlsplit(link)
    if address.scheme:
        return False
    target = page.parent / unquote(address.path) if address.path else page
    return not target.exists() or (
        bool(address.fragment) and unquote(address.fragment) not in anchors(target)
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    assert [unquote(link) for link in links(page) if is_broken(link, page)] == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    text = (
        "# `a.b`, 学会\n# Twice\n# Twice\n[](#ab-学会) [](page.md#twice-1) [](#gone) ![](gone.png) `[](code)`"
    )
    page.write_text(text, encoding="utf-8")
    assert [link for link in links(page) if is_broken(link, page)] == ["#gone", "gone.png"]
