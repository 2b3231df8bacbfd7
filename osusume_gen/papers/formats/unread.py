"""Files that people take for a list of papers, and that no reader takes: what each is, and what to choose instead."""

import re

from osusume_gen.papers.document import Document

_FROM_ITS_SOURCE = "export the list as RIS or BibTeX from where it came"
_FROM_PUBMED = "in PubMed, choose Save and the format PubMed"
_THROUGH_ZOTERO = "import it into Zotero, and export CSL JSON"
_BY_SUFFIX = {
    ".enl .enlx .enlp": "an EndNote library; in EndNote, choose File, Export and the type XML",
    ".ctv5 .ctv6 .ctv5bak .ctv6bak .ctv6archive": "a Citavi project; export it as RIS",
    ".doc .docx .odt .rtf .pages": f"a word processor's document; {_FROM_ITS_SOURCE}, or put it in a spreadsheet",
    ".numbers": "a Numbers document; export it as Excel or CSV",
    ".bbl": "a bibliography that BibTeX has set; give the .bib file",
}
_XML = r"\A(?:\s*<[?!][^>]*>)*\s*<(?:\w+:)?"
_BY_CONTENT = {
    r"\A%PDF-": "a PDF; turn papers into TEI with GROBID, and export a list of papers as RIS",
    r"\ASQLite format 3": "a database, such as Zotero's or Mendeley's; export the library as CSL JSON or RIS",
    r"\A\{\\rtf": f"a word processor's document; {_FROM_ITS_SOURCE}",
    r"\A\d{5}[a-z][a-z ]{2}.{2}22\d{5}|\A=LDR  ": f"MARC; {_THROUGH_ZOTERO}",
    rf"(?i:{_XML}html\b|\A\s*<!doctype html)": f"a web page; {_FROM_ITS_SOURCE}",
    rf"{_XML}RDF\b": "RDF, such as Zotero's; export CSL JSON or RIS",
    rf"{_XML}mods(?:Collection)?\b": f"MODS; {_THROUGH_ZOTERO}",
    rf"{_XML}(?:collection|record)\b[^>]*MARC21": f"MARCXML; {_THROUGH_ZOTERO}",
    rf"{_XML}Sources\b": "Word's list of sources; import it into JabRef, and save it as BibTeX",
    rf"{_XML}(?:feed|rss)\b": f"a news feed; {_FROM_ITS_SOURCE}",
    rf"{_XML}e(?:Summary|Search)Result\b": f"a summary of a search in PubMed; {_FROM_PUBMED}",
    rf"{_XML}(?:doi_batch|doi_records|crossref_result)\b": "Crossref's XML; get the works as JSON from its REST API",
    rf"{_XML}records>\s*<rec\b": "EBSCO's XML; export RIS",
    rf"{_XML}(?:bibdataset|ovidresults)\b": "Embase's or Ovid's XML; export RIS",
    r"\A\s*Scopus\s+EXPORT DATE:": "Scopus's plain text; export CSV or RIS",
    r"\A\s*1[.:] (?s:.*?)\bPMID: ?\d": f"PubMed's summary or abstract text; {_FROM_PUBMED}",
    r"\A(?:\d{6,8}\s+){2}[\d\s]*\Z": f"a list of numbers, such as PubMed's ids; {_FROM_PUBMED}",
    r"\A(?:\s*(?:https?://(?:dx\.)?doi\.org/)?10\.\d{4,}/\S+\s*\n){2}": (
        "a list of DOIs; paste it into Zotero's Add Item by Identifier, and export CSL JSON"
    ),
    r"(?m:^<\d+>\s*\n[A-Z][a-z]+.*\n  )": "Ovid's text with its labels spelt out; export RIS",
    r"\A\s*RECORD 1\s+TITLE\b": "Embase's plain text; export RIS",
    r"(?m:^_{20,60}\s*\n)(?s:.{0,3000}?)ProQuest": "ProQuest's plain text; export RIS",
    r"\A\s*%[A-Z] .*\n%[A-Z] ": f"Refer's tagged text, without EndNote's `%0`; {_THROUGH_ZOTERO}",
    r"\A\s*\\begin\{thebibliography\}": _BY_SUFFIX[".bbl"],
}
_HEAD = 2**14


def what_it_is(document: Document) -> str | None:
    """The cause to give for a file that could not be read, if its kind is known."""
    head = document.data[:_HEAD].decode("utf-8-sig", errors="ignore")
    kinds = [kind for suffixes, kind in _BY_SUFFIX.items() if document.suffix in suffixes.split()]
    kinds += [kind for pattern, kind in _BY_CONTENT.items() if re.search(pattern, head)]
    return f"this format cannot be read: it is {kinds[0]}" if kinds else None
