"""What was learnt from a collection, carried over to the same collection without some of its papers."""

import numpy as np
import pytest
from support import starter

from osusume_gen.lexicon import apply_lexicon, carry_translations, learn_lexicon
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Corpus
from osusume_gen.signals import Embedding, carry_embedding, choose_features
from osusume_gen.text import TextSettings, tokenize
from osusume_gen.text.renumbering import match_tokens


@pytest.fixture(scope="module")
def versions():
    papers = starter().papers
    fewer = tuple(paper for row, paper in enumerate(papers) if row % 5)
    old, new = (tokenize(Corpus(each), TextSettings()) for each in (papers, fewer))
    translations = apply_lexicon(learn_lexicon(old), old)
    return old, new, translations, carry_translations(translations, old, new)


def keys(stream):
    return stream.phrase_keys(np.arange(len(stream.phrases)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_words_and_phrases_are_matched_by_their_keys(versions, language):
    old, new = versions[0][language], versions[1][language]
    moves = match_tokens(*versions[:2])[language]
    assert moves.phrases.tolist() == new.find(keys(old)).tolist()
    assert moves.words.tolist() == [new.words.index(word) if word in new.words else -1 for word in old.words]
    assert moves.words.min() == moves.phrases.min() == -1


@pytest.mark.parametrize(("source", "target"), OTHER_LANGUAGE.items())
def test_the_pairs_that_are_left_keep_their_confidence(versions, source, target):
    def pairs(tokens, translations):
        best, targets = translations.phrases[source], keys(tokens[target])
        return {
            (key, targets[column]): score
            for key, columns, scores in zip(keys(tokens[source]), best.columns, best.scores, strict=True)
            for column, score in zip(columns, scores, strict=True)
            if 0 <= column < len(targets)
        }

    old, new, before, after = versions
    sources, targets = set(keys(new[source])), set(keys(new[target]))
    left = {
        pair: score for pair, score in pairs(old, before).items() if pair[0] in sources and pair[1] in targets
    }
    assert pairs(new, after) == left != {}


def test_no_coinage_or_search_entry_has_a_word_that_is_gone(versions):
    def words(texts):
        return {word for text in texts for word in text.lower().split()}

    def shown(translations):
        found = translations.dictionary
        return words(
            [*translations.borrowed["en"], *found["en"], *(" ".join(each) for each in found["ja"].values())]
        )

    old, new, before, after = versions
    moves = match_tokens(old, new)["en"]
    gone = words(old.en.labels[word] for word in np.flatnonzero(moves.words < 0))
    assert words(before.borrowed["en"]) & gone
    assert not shown(after) & gone


def test_each_feature_keeps_its_vector(versions):
    def features_and_names(tokens, translations):
        termhood = {one: np.zeros(len(tokens[one].phrases), np.float32) for one in LANGUAGES}
        features = choose_features(tokens, translations, termhood)
        entries = [
            (one, kind, key)
            for one in LANGUAGES
            for kind, each in enumerate([tokens[one].words, keys(tokens[one])])
            for key in each
        ]
        return features, [*(entries[entry] for entry in features.entries), *features.parts]

    old, new, before, after = versions
    (learnt, old_names), (revised, new_names) = (
        features_and_names(old, before),
        features_and_names(new, after),
    )
    numbers = np.arange(len(old_names))
    carried = carry_embedding(
        Embedding(numbers, numbers[:, None].astype(np.float32)), learnt, revised, old, new
    )
    names = [new_names[feature] for feature in carried.features]
    assert names == [old_names[int(number)] for (number,) in carried.vectors]
    assert set(names) == set(old_names) & set(new_names)
