"""Looks words up in JMdict: the installed database, or a file in one of EDRDG's formats (XML, EDICT, EDICT2)."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Set
from pathlib import Path

from lxml import etree

from osusume_gen.errors import InputError, Problem
from osusume_gen.lexicon.database import read_entries
from osusume_gen.lexicon.entries import DictionaryEntry, Entries, Sense
from osusume_gen.papers.corpus import Credit
from osusume_gen.papers.encodings import UNKNOWN, as_utf8

CREDIT = Credit(
    "JMdict/EDICT, © Electronic Dictionary Research and Development Group",
    "CC BY-SA",
    "https://www.edrdg.org/edrdg/licence.html",
)

# The database and the XML spell a tag out, and EDICT gives its code.
_UNSCHOLARLY = re.compile(
    r"archai|obsolete|obscure|slang|vulgar|derogatory|\((?:arch|obs|obsc|(?:m-|net-)?sl|vulg|derog)\)"
)
_EDICT_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.*)")
_EDICT_SENSE = re.compile(r"(?:\([^()]*\) )*?\(\d+\) ")
_EDICT_TAGS = re.compile(r"^(?:(?:\((?:See [^()]*|[^() ]+)\)|\{[^{} ]+\}) )+")
_EDICT_FIELD = re.compile(r"\{([^{} ]+)\} ")
_NOT_A_DICTIONARY = "not JMdict's XML, EDICT or EDICT2"


def look_up(headwords: Set[str], file: Path | None = None) -> Entries:
    """The entries of these spellings, from the installed dictionary unless a file is named."""
    if file is None:
        return read_entries(headwords, _UNSCHOLARLY.search)
    try:
        data = file.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error) as error:
        raise InputError([Problem(str(file), None, f"cannot read the dictionary ({error})")]) from error
    read = _from_xml if data[:100].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") else _from_edict
    return Entries.of(read(data, headwords, str(file)))


def _from_xml(data: bytes, headwords: Set[str], name: str) -> Iterator[DictionaryEntry]:
    entries = 0
    try:
        # By default lxml resolves only the entities that the file itself defines.
        for _, entry in etree.iterparse(io.BytesIO(data), tag="entry"):
            entries += entry.find("r_ele") is not None
            for spelling in entry.iter("keb", "reb"):
                if spelling.text and spelling.text in headwords:
                    is_common = next(spelling.itersiblings("ke_pri", "re_pri"), None) is not None
                    senses = (Sense(_english(one), one.findtext("field", "")) for one in entry.iter("sense"))
                    yield DictionaryEntry(
                        spelling.text, is_common, [sense for sense in senses if sense.glosses]
                    )
            entry.clear()
    except etree.XMLSyntaxError as error:
        raise InputError([Problem(name, error.lineno, f"the dictionary is damaged: {error.msg}")]) from error
    if not entries:
        raise InputError([Problem(name, None, _NOT_A_DICTIONARY)])


def _english(sense: etree._Element) -> list[str]:
    if any(_UNSCHOLARLY.search(tag.text or "") for tag in sense.iter("misc")):
        return []
    language = "{http://www.w3.org/XML/1998/namespace}lang"
    return [gloss.text for gloss in sense.iter("gloss") if gloss.text and gloss.get(language, "eng") == "eng"]


def _from_edict(data: bytes, headwords: Set[str], name: str) -> Iterator[DictionaryEntry]:
    lines = as_utf8(data).decode().split("\n")
    if not any(lines):
        raise InputError([Problem(name, None, _NOT_A_DICTIONARY)])
    for number, line in enumerate(lines, 1):
        if not (line := line.strip()):
            continue
        if UNKNOWN in line or not (found := _EDICT_LINE.fullmatch(line)):
            cause = f"{_NOT_A_DICTIONARY}: a line must be `word [reading] /gloss/`, in EUC-JP or UTF-8"
            raise InputError([Problem(name, number, cause)])
        for spelling in f"{found[1]};{found[2] or ''}".split(";"):
            if (headword := spelling.partition("(")[0]) in headwords:
                yield DictionaryEntry(headword, "/(P)/" in line, _edict_senses(found[3]))


def _edict_senses(text: str) -> list[Sense]:
    senses: list[list[str]] = []
    for gloss in text.split("/"):
        if not senses or _EDICT_SENSE.match(gloss):
            senses.append([])
        if gloss not in ("", "(P)") and not gloss.startswith("EntL"):
            senses[-1].append(gloss)
    return [
        _without_tags(sense)
        for sense in senses
        if sense and not _UNSCHOLARLY.search(sense[0].rpartition(") ")[0] + ")")
    ]


def _without_tags(glosses: list[str]) -> Sense:
    """EDICT writes a sense's number, parts of speech and field before its first gloss."""
    field = _EDICT_FIELD.search(glosses[0])
    return Sense([_EDICT_TAGS.sub("", glosses[0]), *glosses[1:]], field[1] if field else "")
