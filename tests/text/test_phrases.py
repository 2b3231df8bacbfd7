import numpy as np
import pytest
from support import corpus_of

from osusume_gen.text import TextSettings, _trie, tokenize, with_names
from osusume_gen.text.phrases import LONGEST_PHRASE, Spans, find_phrases


@pytest.mark.parametrize("seed", range(20))
def test_the_trie_finds_what_trying_every_span_finds(seed):
    draw = np.random.default_rng(seed)
    units = draw.integers(3, size=60, dtype=np.int32)
    start = draw.integers(len(units), size=seed)
    length = np.minimum(draw.integers(1, LONGEST_PHRASE + 3, size=seed), len(units) - start)
    wholes = {(at, size) for at, size in zip(start, length, strict=True) if size <= LONGEST_PHRASE}
    phrases = sorted({tuple(units[at : at + size]) for at, size in wholes}, key=lambda one: (len(one), one))
    expected = [
        (at, number, (at, len(phrase)) in wholes)
        for at in range(len(units))
        for number, phrase in reversed(list(enumerate(phrases)))
        if tuple(units[at : at + len(phrase)]) == phrase
    ]
    found = find_phrases(units, Spans(start, length))
    assert list(zip(found.start, found.phrase, found.alone, strict=True)) == expected
    assert found.length.tolist() == list(map(len, phrases))


def test_named_phrases_follow_the_others_which_keep_their_numbers():
    titles = "A deep belief network for speech", "Sparse belief networks"
    tokens = tokenize(corpus_of(*({"title": {"en": title}} for title in titles)), TextSettings())
    names = ["belief network", "Belief Networks", "speech", "network speech", "tree", " "]
    before, after = tokens.en, with_names(tokens, names, TextSettings()).en
    new = len(before.phrases)
    assert after.named == {
        "belief network": new,
        "Belief Networks": new,
        "speech": before.find(["speech"])[0],
    }
    assert after.phrase_bag()[:, [new]].toarray().tolist() == [[1], [1]]
    assert after.phrase_keys(np.arange(new)) == before.phrase_keys(np.arange(new))
    assert (after.phrase_bag()[:, :new] != before.phrase_bag()).nnz == 0
    assert (np.diff(after.phrases.spans.sort_keys()) > 0).all()


@pytest.mark.parametrize(
    ("parents", "node_units"),
    [([], []), ([0, 0], [0]), ([0, 1], [0, 0]), ([0, 0, 1, 0], [0] * 4), ([0, 0], [0, -1])],
)
def test_the_kernel_refuses_what_is_no_tree(parents, node_units):
    parents, node_units = np.array(parents, np.int32), np.array(node_units, np.int32)
    with pytest.raises(ValueError, match="node"):
        _trie.find(parents, node_units, np.zeros_like(parents), np.zeros(3, np.int32))
