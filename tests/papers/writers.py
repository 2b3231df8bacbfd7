"""Records as each format's exporter would write them. Each text is given in one language."""

import csv
import io
import json
import re
from xml.sax.saxutils import escape

import openpyxl


def _first(texts):
    return next(iter(texts.values()))


def _parts(record):
    """Title, abstract, keywords, (family, given) names, year and DOI."""
    names = []
    for author in record.get("authors", ()):
        head, _, tail = _first(author).rpartition(" ")
        names.append((head, tail) if "ja" in author else (tail, head))
    abstract, keywords = _first(record.get("abstract", {"": ""})), _first(record.get("keywords", {"": []}))
    return _first(record["title"]), abstract, keywords, names, record["year"], record.get("doi", "")


def _tags(name, values, attributes=""):
    return "".join(f"<{name}{attributes}>{escape(str(value))}</{name}>" for value in values if value)


def _json(value):
    return json.dumps(value, ensure_ascii=False)


def own(records):
    return "".join(_json(record) + "\n" for record in records)


def bibtex(records):
    def tex(text):
        return re.sub(r"[&%$#_]", r"\\\g<0>", re.sub(r"[\\{}]", "", text))

    return "".join(
        f"@article{{key,\n title = {{{tex(title)}}},\n abstract = {{{tex(abstract)}}},\n year = {year},\n"
        f" keywords = {{{tex(', '.join(keywords))}}},\n doi = {{{doi}}},\n"
        f" author = {{{tex(' and '.join(map(', '.join, names)))}}}\n}}\n"
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    )


def ris(records):
    lines = []
    for title, abstract, keywords, names, year, doi in map(_parts, records):
        lines += ["TY  - JOUR", f"TI  - {title}", f"AB  - {abstract}", f"PY  - {year}///", f"DO  - {doi}"]
        lines += [f"KW  - {word}" for word in keywords] + [f"AU  - {', '.join(name)}" for name in names]
        lines += ["ER  - ", ""]
    return "\r\n".join(lines)


def _rows(records):
    yield ["Title", "Abstract Note", "Manual Tags", "Author", "Publication Year", "DOI"]
    for title, abstract, keywords, names, year, doi in map(_parts, records):
        yield [title, abstract, "; ".join(keywords), "; ".join(map(", ".join, names)), year, doi]


def delimited(records, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(_rows(records))
    return text.getvalue()


def workbook(records):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in _rows(records):
        sheet.append(row)
    book.save(data)
    return data.getvalue()


def csl(records):
    items = [
        {"id": "key", "type": "article-journal", "title": title, "abstract": abstract, "DOI": doi}
        | {"keyword": ", ".join(keywords), "issued": {"date-parts": [[year]]}}
        | {"author": [{"family": family, "given": given} for family, given in names]}
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    ]
    return json.dumps(items, ensure_ascii=False, indent=1)


def jalc(records):
    works = [
        {"title_list": [{"title": title}], "doi": doi, "publication_date": {"publication_year": str(year)}}
        | {"description_list": [{"type": "Abstract", "description": abstract}]}
        | {"keyword_list": [{"keyword": word} for word in keywords]}
        | {"creator_list": [{"names": [{"last_name": last, "first_name": first}]} for last, first in names]}
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    ]
    return own({"status": "OK", "data": work} for work in works)


def cinii(records):
    return own(
        {"dc:title": [{"@value": title}], "description": [{"notation": [{"@value": abstract}]}]}
        | {"foaf:topic": [{"dc:title": word} for word in keywords]}
        | {"creator": [{"foaf:name": [{"@value": ", ".join(name)}]} for name in names]}
        | {"publication": {"prism:publicationDate": f"{year}-04"}}
        | {"productIdentifier": [{"identifier": {"@type": "DOI", "@value": doi}}]}
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    )


def openalex(records):
    works = []
    for record in records:
        title, abstract, _, _, year, doi = _parts(record)
        index = {}
        for place, word in enumerate(abstract.split()):
            index.setdefault(word, []).append(place)
        people = [{"author": {"display_name": _first(author)}} for author in record.get("authors", ())]
        works.append(
            {"title": title, "abstract_inverted_index": index or None, "authorships": people}
            | {"publication_year": year, "doi": f"https://doi.org/{doi}" if doi else None}
        )
    return _json({"meta": {"count": len(works)}, "results": works})


def jats(records):
    articles = []
    for title, abstract, keywords, names, year, doi in map(_parts, records):
        people = "".join(
            f"<contrib><name>{_tags('surname', [family])}{_tags('given-names', [given])}</name></contrib>"
            for family, given in names
        )
        identifier = _tags("article-id", [doi], ' pub-id-type="doi"')
        articles.append(
            f"<article><front><article-meta>{identifier}"
            f"<title-group>{_tags('article-title', [title])}</title-group>"
            f"<contrib-group>{people}</contrib-group><pub-date><year>{year}</year></pub-date>"
            f"<abstract>{_tags('p', [abstract])}</abstract><kwd-group>{_tags('kwd', keywords)}</kwd-group>"
            "</article-meta></front></article>\n"
        )
    return f"<articles>\n{''.join(articles)}</articles>"


def oai_reply(bodies):
    records = "".join(
        f"<record><header><identifier>oai:example.org:{number}</identifier><datestamp>2024-01-01</datestamp>"
        f"</header><metadata>{body}</metadata></record>\n"
        for number, body in enumerate(bodies)
    )
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>\n{records}</ListRecords></OAI-PMH>'


def jpcoar(records):
    return oai_reply(
        "<jpcoar>"
        + _tags("title", [title])
        + "".join(f"<creator>{_tags('creatorName', [', '.join(name)])}</creator>" for name in names)
        + _tags("subject", keywords, ' subjectScheme="Other"')
        + _tags("description", [abstract], ' descriptionType="Abstract"')
        + _tags("date", [year], ' dateType="Issued"')
        + _tags("identifierRegistration", [doi], ' identifierType="JaLC"')
        + "</jpcoar>"
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    )


def dublin_core(records):
    return oai_reply(
        f"<dc>{_tags('title', [title])}{_tags('creator', map(', '.join, names))}{_tags('subject', keywords)}"
        f"{_tags('description', [abstract])}{_tags('date', [year])}{_tags('identifier', [doi])}</dc>"
        for title, abstract, keywords, names, year, doi in map(_parts, records)
    )


def acl(records):
    volumes = "".join(
        f'<volume id="{number}"><meta><year>{year}</year></meta><paper id="1">{_tags("title", [title])}'
        + "".join(
            f"<author>{_tags('first', [first])}{_tags('last', [last])}</author>" for last, first in names
        )
        + f"{_tags('abstract', [abstract])}{_tags('doi', [doi])}</paper></volume>\n"
        for number, (title, abstract, _, names, year, doi) in enumerate(map(_parts, records))
    )
    return f'<collection id="2024.test">\n{volumes}</collection>'


WRITERS = {
    "own.jsonl": own,
    "bibtex.bib": bibtex,
    "ris.ris": ris,
    "table.csv": delimited,
    "table.tsv": lambda records: delimited(records, "\t"),
    "table.xlsx": workbook,
    "csl.json": csl,
    "jalc.jsonl": jalc,
    "cinii.jsonl": cinii,
    "openalex.json": openalex,
    "jats.xml": jats,
    "jpcoar.xml": jpcoar,
    "oai_dc.xml": dublin_core,
    "acl.xml": acl,
}
