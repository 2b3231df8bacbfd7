"""Carries finished translations over to a corrected collection, which is far quicker than finding them again."""

from collections.abc import Collection

import numpy as np

from osusume_gen.arrays import Bools, TopK, entry_rows, tally
from osusume_gen.lexicon.glosses import english_keys
from osusume_gen.lexicon.translations import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.text import Tokens
from osusume_gen.text.renumbering import Renumbering, match_tokens


def carry_translations(translations: Translations, old: Tokens, new: Tokens) -> Translations:
    """A phrase that is gone leaves no trace, since its paper may be hidden. A new phrase has no translation."""
    moves = match_tokens(old, new)
    gone = {
        old[language].phrase_text(phrase).casefold()
        for language in LANGUAGES
        for phrase in np.flatnonzero(moves[language].phrases < 0).tolist()
    }
    # A coinage puts its first half in the singular, and so does a key.
    gone_keys = set(old.en.phrase_keys(np.flatnonzero(moves["en"].phrases < 0)))
    words, phrases, borrowed, dictionary = {}, {}, {}, {}
    for source, target in OTHER_LANGUAGE.items():
        table = translations.words[source]
        rows, columns = moves[source].words[entry_rows(table)], moves[target].words[table.indices]
        kept, shape = (rows >= 0) & (columns >= 0), (len(new[source].words), len(new[target].words))
        words[source] = tally(rows[kept], columns[kept], shape, table.data[kept])

        texts = translations.borrowed[target]
        is_shown = np.array([not _is_coined_from(key, gone_keys) for key in english_keys(list(texts))], bool)
        borrowed[target] = tuple(text for text, shown in zip(texts, is_shown.tolist(), strict=True) if shown)
        phrases[source] = _carried_choices(translations.phrases[source], is_shown, source, new, moves)
        dictionary[source] = {
            word: left
            for word, found in translations.dictionary[source].items()
            if word.casefold() not in gone
            and (left := tuple(one for one in found if one.casefold() not in gone))
        }
    return Translations(words, phrases, borrowed, translations.respelt, dictionary, translations.credits)


def _is_coined_from(key: str, phrases: Collection[str]) -> bool:
    """A coinage is two phrases side by side, so each start and each end of its key is tried."""
    words = key.split(" ")
    return any(
        " ".join(words[:cut]) in phrases or " ".join(words[cut:]) in phrases for cut in range(1, len(words))
    )


def _carried_choices(
    choices: TopK, is_borrowed_kept: Bools, source: Language, new: Tokens, moves: dict[Language, Renumbering]
) -> TopK:
    target = OTHER_LANGUAGE[source]
    borrowed = np.where(is_borrowed_kept, len(new[target].phrases) + np.cumsum(is_borrowed_kept) - 1, -1)
    # The last entry keeps an unused place, which is -1, unused.
    columns = np.concatenate([moves[target].phrases, borrowed, [-1]]).astype(np.int32)[choices.columns]
    left = TopK(columns, choices.scores).without(columns < 0)
    rows, carried = moves[source].phrases, TopK.empty(len(new[source].phrases), columns.shape[1])
    carried.columns[rows[rows >= 0]] = left.columns[rows >= 0]
    carried.scores[rows[rows >= 0]] = left.scores[rows >= 0]
    return carried
