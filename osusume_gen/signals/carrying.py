"""Carries a learnt embedding over to the features of a corrected collection."""

import numpy as np

from osusume_gen.lexicon import numbers_in
from osusume_gen.papers import LANGUAGES
from osusume_gen.signals.embedding import Embedding
from osusume_gen.signals.features import Features
from osusume_gen.text import Tokens
from osusume_gen.text.renumbering import match_tokens


def carry_embedding(
    embedding: Embedding, old: Features, new: Features, old_tokens: Tokens, tokens: Tokens
) -> Embedding:
    """Each feature keeps its vector, and a new feature has none."""
    moves = match_tokens(old_tokens, tokens)
    feature_of_entry = np.full(new.entry_count, -1, np.int32)
    feature_of_entry[new.entries] = np.arange(len(new.entries))
    of_old_entry, first = [], 0
    for language in LANGUAGES:
        stream, move = tokens[language], moves[language]
        for numbers, count in (move.words, len(stream.words)), (move.phrases, len(stream.phrases)):
            of_old_entry.append(np.append(feature_of_entry[first : first + count], -1)[numbers])
            first += count
    parts = numbers_in(new.parts, old.parts)
    of_old_feature = np.append(
        np.concatenate(of_old_entry)[old.entries], np.where(parts >= 0, len(new.entries) + parts, -1)
    )
    features = of_old_feature[embedding.features]
    kept = np.flatnonzero(features >= 0)
    kept = kept[np.argsort(features[kept])]
    return Embedding(features[kept], embedding.vectors[kept])
