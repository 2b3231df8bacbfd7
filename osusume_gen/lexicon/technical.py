"""The words that the installed dictionary tags with a field, such as computing, linguistics or medicine."""

import re

from osusume_gen.lexicon.database import open_database
from osusume_gen.papers import Language
from osusume_gen.storage.memo import Memo

_HEADWORDS = """
    SELECT head.text FROM field
    CROSS JOIN Sense AS sense ON sense.ID = field.sid
    CROSS JOIN {spellings} AS head ON head.idseq = sense.idseq
"""
_QUERIES: dict[Language, str] = {
    # The reading of a word in kanji is left out, as it spells many other words too.
    "ja": _HEADWORDS.format(spellings="Kanji")
    + "UNION ALL"
    + _HEADWORDS.format(spellings="Kana")
    + "WHERE NOT EXISTS(SELECT 1 FROM Kanji WHERE idseq = sense.idseq)",
    "en": "SELECT gloss.text FROM field CROSS JOIN SenseGloss AS gloss ON gloss.sid = field.sid",
}
_ASIDE = re.compile(r" ?\(.*\)")


def technical_words(language: Language, memo: Memo | None = None) -> frozenset[str]:
    """Japanese headwords, or their English glosses. They are the same for every collection, so `memo` keeps them."""
    if known := memo and memo.load(frozenset[str]):
        return known
    with open_database() as database:
        (texts,) = database.columns(f"SELECT json_group_array(text) FROM ({_QUERIES[language]})")
    words = frozenset(_ASIDE.sub("", text) if "(" in text else text for text in texts)
    if memo:
        memo.save(words)
    return words
