"""The same records in each kind of file that `import` is timed on."""

import csv
import json
import re
from collections.abc import Callable
from pathlib import Path
from xml.sax.saxutils import escape

from samples import Record


def _plain(record: Record) -> Record:
    """One language of each field, which is all that most formats hold."""
    texts = {
        name: next(iter(record.get(name, {}).values()), "") for name in ("title", "abstract", "keywords")
    }
    authors = [next(iter(author.values())) for author in record.get("authors", ())]
    return texts | {"authors": authors, "year": str(record.get("year", "")), "venue": record.get("venue", "")}


def write_jsonl(records: list[Record], path: Path) -> None:
    path.write_text(
        "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records), encoding="utf-8"
    )


def _write_bibtex(records: list[Record], path: Path) -> None:
    entries = []
    for row, each in enumerate(map(_plain, records)):
        fields = {name: each[name] for name in ("title", "abstract", "year")}
        fields |= {"author": " and ".join(each["authors"]), "journal": each["venue"]}
        fields["keywords"] = ", ".join(each["keywords"])
        safe = {name: re.sub(r"[{}\\$%@]", " ", value) for name, value in fields.items() if value}
        entries += [f"@article{{p{row},", *(f"  {name} = {{{value}}}," for name, value in safe.items()), "}"]
    path.write_text("\n".join(entries), encoding="utf-8")


def _write_ris(records: list[Record], path: Path) -> None:
    lines = []
    for each in map(_plain, records):
        tags = [("TY", "JOUR"), ("TI", each["title"]), ("AB", each["abstract"]), ("PY", each["year"])]
        tags += [*(("AU", name) for name in each["authors"]), *(("KW", word) for word in each["keywords"])]
        lines += [*(f"{tag}  - {value}" for tag, value in tags if value), "ER  - "]
    path.write_text("\n".join(lines), encoding="utf-8")


def _write_csv(records: list[Record], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, list(_plain(records[0])))
        table.writeheader()
        for each in map(_plain, records):
            table.writerow(each | {name: "; ".join(each[name]) for name in ("authors", "keywords")})


def _write_csl(records: list[Record], path: Path) -> None:
    items = [
        {
            "id": f"p{row}",
            "type": "article-journal",
            "title": each["title"],
            "abstract": each["abstract"],
            "author": [{"literal": name} for name in each["authors"]],
            "issued": {"date-parts": [[each["year"]]]},
        }
        for row, each in enumerate(map(_plain, records))
    ]
    path.write_text(json.dumps(items, ensure_ascii=False), encoding="utf-8")


def _write_oai(records: list[Record], path: Path) -> None:
    oai = "http://www.openarchives.org/OAI/2.0/"
    lines = [
        f'<OAI-PMH xmlns="{oai}" xmlns:oai_dc="{oai}oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
    ]
    lines.append("<ListRecords>")
    for row, each in enumerate(map(_plain, records)):
        tags = [("title", each["title"]), ("description", each["abstract"]), ("date", each["year"])]
        tags += [("creator", name) for name in each["authors"]] + [
            ("subject", word) for word in each["keywords"]
        ]
        lines.append(
            f"<record><header><identifier>oai:bench:{row}</identifier></header><metadata><oai_dc:dc>"
        )
        lines += (f"<dc:{tag}>{escape(value)}</dc:{tag}>" for tag, value in tags if value)
        lines.append("</oai_dc:dc></metadata></record>")
    path.write_text("\n".join([*lines, "</ListRecords></OAI-PMH>"]), encoding="utf-8")


WRITERS: dict[str, Callable[[list[Record], Path], None]] = {
    "jsonl": write_jsonl,
    "bib": _write_bibtex,
    "ris": _write_ris,
    "csv": _write_csv,
    "json": _write_csl,
    "xml": _write_oai,
}
