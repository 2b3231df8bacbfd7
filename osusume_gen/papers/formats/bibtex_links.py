"""The fields in which al-folio, BibBase and arXiv's exports put a paper's links."""

from collections.abc import Iterator, Mapping

from osusume_gen.papers.details import LINK_KINDS, arxiv_address, web_address

_OTHER_NAMES = {
    "pdf": "paper",
    "html": "link",
    "code": "github software",
    "data": "dataset",
    "slides": "slide presentation",
    "video": "youtube recording talk",
    "supp": "supplement supplementary appendix",
    "website": "project projectpage project_page webpage homepage",
}
_KIND_OF = {
    pattern.format(name): kind
    for kind in LINK_KINDS
    for name in (kind, *_OTHER_NAMES.get(kind, "").split())
    for pattern in ("{}", "url_{}", "url{}", "{}_url", "{}url")
}


def is_link_field(name: str) -> bool:
    return name in _KIND_OF or name == "eprint"


def links_in(values: Mapping[str, str], archive: str) -> Iterator[tuple[str, str, str]]:
    """Each link's field, kind and address or path. `archive` is what the entry says that its `eprint` is in."""
    for name in sorted(values, key=lambda name: (name not in LINK_KINDS, name)):
        value = values[name]
        if name != "eprint":
            kind = _KIND_OF[name]
            yield name, kind, (kind == "arxiv" and arxiv_address(value)) or value
        elif archive.lower() in ("", "arxiv") and (address := arxiv_address(value)):
            yield name, "arxiv", address
        elif web_address(value) and "pdf" in value.lower():  # as some publishers write it
            yield name, "pdf", value
