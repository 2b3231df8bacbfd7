"""A project that uses what a maintainer can add: a library, corrections, a glossary, terms and a page that cites."""

from pathlib import Path

import tomli_w
from input_files import write_jsonl
from samples import Record, with_references

_REFERENCES_EACH = 10


def add_features(records: list[Record], library: list[Record], folder: Path) -> None:
    """The papers gain references, which lead to each other and to the library."""
    write_jsonl(with_references(records, records + library, _REFERENCES_EACH), folder / "papers.jsonl")
    write_jsonl(library, folder / "library.jsonl")
    ids = [record["id"] for record in records[:10]]
    settings = {
        "sources": [{"path": "papers.jsonl"}, {"path": "library.jsonl", "link_only": True}],
        "glossary": "glossary.csv",
        "addresses": "addresses.json",
        "terms": {"add": ["state of the art"]},
        "site": {"pages": "pages"},
    }
    corrections = {
        "hide": [{"paper": ids[0]}],
        "change": [{"paper": ids[1], "year": 2001}],
        "join": [{"papers": ids[2:4]}],
        "pin": [{"paper": ids[4], "recommend": ids[5]}],
        "path": [{"course": "A seminar", "address": "seminar", "steps": ids[6:]}],
    }
    page = f"# Start here\n\nRead [@{ids[4]}].\n"
    (folder / "pages").mkdir()
    for name, text in {
        "osusume.toml": tomli_w.dumps(settings),
        "corrections.toml": tomli_w.dumps(corrections),
        "glossary.csv": "ja,en\n機械翻訳,machine translation\n",
        "pages/start.md": page,
        "docs/start.md": page,
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
