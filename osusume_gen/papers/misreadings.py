"""Signs that a file was misread: what it gave is what no sound collection has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from osusume_gen.errors import Problem
from osusume_gen.papers.document import NOT_PUBLIC, Document, Findings
from osusume_gen.papers.record import Record
from osusume_gen.papers.values import quoted

_LARGE = 30_000  # bytes; one paper's entry is seldom a tenth of that
_FEW = 3  # records
_MANY = 30
_WITH_SLIPS = 500
_BEYOND_A_LAB = 2000
_NO_NAME = re.compile(r"\d(?!(?:nd|rd|th)\b)|@|(?:学部|研究科|教授|助教|講師|研究員)$")
_ADDRESS_OR_POST = re.compile(r"\b(?:Professor|Faculty|United States|United Kingdom|Unknown|Authors?)\b")
_EMPLOYER = re.compile(r"大学$|\bUniversity\b|\bDepartment\b")
# For each field: words in a header or a key, then its tags in RIS, MEDLINE and Web of Science.
_SIGNS = {
    "authors": ("author|著者|発表者", "AU|A1|FAU"),
    "abstract": ("abstract|抄録|要旨|概要", "AB|N2"),
    "year": ("year|発行年|出版年", "PY|Y1|DP"),
    "venue": ("journal|booktitle|掲載誌|誌名", "JO|JF|JT|SO"),
}
_NOT_THE_FIELD = re.compile(r"id\b|url|link|flag|count|lang|affil|address|keyword|mail|所属|有無", re.I)
_ADVICE = "see what was read with `osusume-gen import`"


def check_file(document: Document, records: Sequence[Record], syntax: str) -> None:
    """Looks at one file's text beside the records that it gave."""
    causes = []
    size = len(document.data)
    is_bounded = syntax in ("json_file", "xml_file", "workbook", "fetched")  # no record can run into the next
    is_explained = document.findings.problems or any(
        note == NOT_PUBLIC for _, note in document.findings.notes
    )
    if (
        len(records) == 1
        and size > _LARGE + 400 * len(records[0].references)
        and not (is_bounded or is_explained)
    ):
        causes.append(f"only one paper came from {size // 1000:,} kB; its records may have run together")
    for field in _SIGNS if len(records) >= _FEW else ():
        if not any(getattr(each, field) or (field == "abstract" and _is_kept_back(each)) for each in records):
            causes += _lost(document, field, len(records), syntax)
    document.findings.offered.clear()
    document.findings.unread_headers.clear()
    document.findings.misreadings += [Problem(document.name, None, cause) for cause in causes]


def misreadings(found: Sequence[Findings]) -> tuple[Problem, ...]:
    """Those of each file, those of the authors, and the entries of `columns` that match nothing."""
    records = [record for each in found for record in each.records]
    of_files = (problem for each in found for problem in each.misreadings)
    return (*of_files, *_odd_authors(records), *_unmatched_columns(found))


def _is_kept_back(record: Record) -> bool:
    return bool(record.restricted or record.abstract_withheld)


def _lost(document: Document, field: str, count: int, syntax: str) -> Iterator[str]:
    words, tags = _SIGNS[field]
    start = f"no paper got its {field}"
    if syntax in ("delimited", "workbook"):
        headers = (each for each in document.findings.unread_headers if not _NOT_THE_FIELD.search(each))
        if header := next((each for each in headers if re.search(words, each, re.IGNORECASE)), None):
            yield f'{start}; if a column has it, say so: `columns = {{ "{header}" = "{field}" }}`'
        elif field in document.findings.offered:
            yield f"{start}, though the table has a column for it"
        return
    if syntax in ("fetched", "xml_file") or document.findings.source.columns:
        return
    value = (
        r"[12]\d{3}" if field == "year" else r"[^\W\d_][^\"\n]{30}" if field == "abstract" else r"[^\W\d_]"
    )
    pattern = (
        rf'"(\w*(?:{words})\w*)"\s*:[\s\[]*"?(?!null|true|false|NaN){value}'
        if syntax == "json_file"
        else rf"^[ \t]*({tags}|{words})(?: *[-=] *| )[{{\"]*{value}"
    )
    keys = Counter(re.findall(pattern, document.utf8.decode(), re.IGNORECASE | re.MULTILINE))
    for key, times in keys.most_common(1):
        if 2 * times >= count and not _NOT_THE_FIELD.search(key):
            advice = f'name it: `columns = {{ "{key}" = "{field}" }}`' if syntax == "json_file" else _ADVICE
            yield f"{start}, though the file has {quoted(key)} {times:,} times; {advice}"


def _odd_authors(records: Sequence[Record]) -> Iterator[Problem]:
    counts = Counter(name for record in records for name in _persons(record))
    causes = {}
    odd = list(filter(_NO_NAME.search, counts))
    # A large collection has a few slips that stand in its files. A misreading makes many, or one many times.
    if odd and (len(records) < _WITH_SLIPS or 100 * sum(map(counts.__getitem__, odd)) >= len(records)):
        name = max(odd, key=counts.__getitem__)
        more = f", nor can {len(odd) - 1:,} more" if len(odd) > 1 else ""
        causes[name] = f"the author {quoted(name)} cannot be a person's name{more}; {_ADVICE}"
    is_spaced = 2 * sum(" " in name for name in counts) > len(counts)
    for name, count in counts.most_common(10) if len(records) >= _MANY else ():
        # A lab's head is on most papers of its list, so in a list of that size only a strange name counts.
        is_strange = (
            (is_spaced and _is_one_word(name)) or _ADDRESS_OR_POST.search(name) or _EMPLOYER.search(name)
        )
        if 10 * count >= len(records) and name not in odd and (is_strange or len(records) >= _BEYOND_A_LAB):
            causes[name] = (
                f"the author {quoted(name)} is on {count:,} of {len(records):,} records;"
                f" if that is no person's name, {_ADVICE}"
            )
    for name, cause in causes.items():
        first = next(record for record in records if name in _persons(record))
        yield Problem(first.file, first.line, cause)


def _persons(record: Record) -> dict[str, None]:
    """A body may have a number in its name, and may write many papers. A university seldom writes with others."""
    names = ((name.get("ja") or name.get("en", ""), "body" in name) for name in record.authors)
    is_shared = len(record.authors) > 1
    return {name: None for name, is_body in names if not is_body or (is_shared and _EMPLOYER.search(name))}


def _is_one_word(name: str) -> bool:
    """A whole Japanese name is often written without a space, and then has three characters or more."""
    return " " not in name and (name.isascii() or len(name) < 3)


def _unmatched_columns(found: Sequence[Findings]) -> Iterator[Problem]:
    matched = {(each.source.path, entry) for each in found for entry in each.matched}
    entries = dict.fromkeys((each.source.path, entry) for each in found for entry in each.source.columns)
    for path, entry in entries:
        if (path, entry) not in matched:
            yield Problem(path, None, f"{quoted(entry)} in `columns` matches no header or key")
