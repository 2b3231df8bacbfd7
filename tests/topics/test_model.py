"""Training and fold-in, from the papers' text."""

import random
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from support import corpus_of

from osusume_gen.storage.codec import decode, encode
from osusume_gen.text import TextSettings, tokenize
from osusume_gen.topics import TopicModel, TopicSettings, fold_in, train_topics
from osusume_gen.topics.bags import BAGS, LONGEST_PAPER
from osusume_gen.topics.settings import default_count, default_sweeps

SUBJECTS = [
    {
        "ja": ["火山", "溶岩", "噴火", "火口", "地震"],
        "en": ["volcanoes", "lava", "eruption", "crater", "earthquake"],
    },
    {
        "ja": ["細胞", "酵素", "遺伝", "細菌", "抗体"],
        "en": ["cell", "enzyme", "heredity", "bacteria", "antibody"],
    },
    {"ja": ["銀行", "通貨", "金利", "株式", "税金"], "en": ["bank", "currency", "loan", "stock", "tax"]},
]


def tokens_of(*records):
    return tokenize(corpus_of(*records), TextSettings())


def papers(count, length=20):
    choose = random.Random(0).choices

    def text(subject, words):
        return {language: ", ".join(choose(own, k=words)) for language, own in subject.items()}

    return [
        {"title": text(SUBJECTS[row % 3], 3), "abstract": text(SUBJECTS[row % 3], length)}
        for row in range(count)
    ]


def assert_sound(model, rows):
    assert model.theta.shape == (rows, model.count)
    assert model.theta.dtype == np.float32
    assert (model.theta > 0).all()
    np.testing.assert_allclose(model.theta.sum(axis=1), 1, rtol=1e-5)
    for bag in BAGS:
        phi = model.phi(*bag)
        assert phi.shape == (model.count, len(model.vocabulary(*bag)))
        np.testing.assert_allclose(phi.sum(axis=1), phi.size > 0, rtol=1e-4)


@pytest.fixture(scope="module")
def model():
    return train_topics(tokens_of(*papers(60)), TopicSettings(count=3))


def test_each_subject_names_a_topic_in_both_languages(model):
    assert_sound(model, 60)
    assert model.sampled_tokens == 60 * 2 * 23
    for row, subject in enumerate(SUBJECTS):
        topic = model.theta[row].argmax()
        assert model.theta[row, topic] > 0.95
        for language, words in subject.items():
            assert sorted(model.top_words(topic, language, 5)) == sorted(words)


def test_phi_is_the_smoothed_share_of_a_word_in_a_topic(model):
    own, topic = model.field("en", "title"), model.theta[0].argmax()
    lava = sum(paper["title"]["en"].count("lava") for paper in papers(60))
    expected = (own.beta + lava) / (15 * own.beta + 60)
    assert model.phi("en", "title")[topic, own.words.index("lava")] == pytest.approx(expected)


def test_another_collection_is_folded_in_by_its_words(model):
    saved = decode(encode(replace(model, theta=model.theta[:0])), TopicModel)
    new = tokens_of(
        {"title": {"en": "Zebras, Taxes and Banks"}},
        {"title": {"ja": "溶岩と火口"}},
        {"title": {"en": "Zebras"}, "keywords": {"ja": ("酵素", "抗体")}},  # The model has seen no keywords.
        {"title": {"en": "Zebras"}},
    )
    folded = fold_in(saved, new, TopicSettings())
    assert_sound(folded, 4)
    assert folded.theta[:3].argmax(axis=1).tolist() == model.theta[[2, 0, 1]].argmax(axis=1).tolist()
    assert folded.theta[3] == pytest.approx(model.alpha / model.alpha.sum())
    for bag in BAGS:
        np.testing.assert_array_equal(folded.phi(*bag), model.phi(*bag))


def test_after_fold_in_only_the_new_papers_words_name_a_topic(model):
    folded = fold_in(model, tokens_of({"title": {"en": "volcano"}}), TopicSettings())
    names = [
        word
        for topic in range(3)
        for language in ("ja", "en")
        for word in folded.top_words(topic, language, 9)
    ]
    assert names == ["volcano"]


def test_the_result_follows_the_seed_and_not_the_threads():
    tokens, settings = tokens_of(*papers(240, length=120)), TopicSettings(count=20, sweeps=40)

    def result(seed, jobs):
        trained = train_topics(tokens, settings, seed=seed, jobs=jobs)
        assert trained.sampled_tokens > 50_000
        return encode(trained), encode(fold_in(trained, tokens, settings, seed=seed, jobs=jobs))

    assert result(0, 1) == result(0, 2) == result(0, 7) != result(1, 1)


ODD_COLLECTIONS = {
    "one paper": papers(1),
    "no tokens": [{"title": {"en": "?"}}, {"title": {"ja": "の"}}],
    "one word": [{"title": {"en": "Lava"}}] * 9,
    "one language": [{"title": {"ja": paper["abstract"]["ja"]}} for paper in papers(9)],
    "titles only": [{"title": paper["title"]} for paper in papers(9)],
    "no bilingual paper": [{"title": {"en": "Lava"}}, {"title": {"ja": "銀行"}}],
    "one bilingual paper": [{"title": {"en": "Tax"}}, {"title": {"ja": "銀行"}}] * 20 + papers(1, length=1),
    "a paper with no words": [*papers(5), {"title": {"en": "Of the"}}],
}


@pytest.mark.parametrize(
    "settings", [TopicSettings(), TopicSettings(1, 1), TopicSettings(2), TopicSettings(70, 45)]
)
@pytest.mark.parametrize("name", ODD_COLLECTIONS)
def test_odd_collections_give_sound_models(model, name, settings):
    tokens = tokens_of(*ODD_COLLECTIONS[name])
    trained = train_topics(tokens, settings)
    assert_sound(trained, len(tokens))
    assert_sound(fold_in(model, tokens, settings), len(tokens))
    assert_sound(fold_in(trained, tokens_of(*papers(3)), settings), 3)


def test_an_absent_language_has_no_words():
    trained = train_topics(tokens_of({"title": {"en": "Proposed method for lava"}}), TopicSettings())
    assert trained.top_words(0, "ja", 5) == []
    assert trained.top_words(0, "en", 5) == ["lava"]


def test_a_very_long_paper_is_thinned_evenly():
    tokens = tokens_of({"title": {"en": "?"}, "abstract": {"en": "lava lava tax " * 40_000}})
    trained = train_topics(tokens, TopicSettings(count=1, sweeps=2))
    assert trained.sampled_tokens == fold_in(trained, tokens, TopicSettings()).sampled_tokens == LONGEST_PAPER
    assert trained.phi("en", "abstract")[0] == pytest.approx([2 / 3, 1 / 3], abs=1e-4)


def test_a_large_collection_drops_the_words_of_a_single_paper():
    lone = {"title": {"en": "Zebra lava zebra"}}
    small, large = (train_topics(tokens_of(lone, *papers(count)), TopicSettings(2, 1)) for count in (9, 300))
    assert "zebra" in small.vocabulary("en", "title")
    assert "zebra" not in large.vocabulary("en", "title")


def test_the_defaults_follow_the_size():
    assert [default_count(size) for size in (1, 12, 160, 5000, 100_000)] == [1, 3, 13, 71, 256]
    assert [default_sweeps(size) for size in (0, 320_000, 9_000_000)] == [500, 250, 200]


@pytest.mark.parametrize("given", [{"count": 0}, {"count": 2049}, {"sweeps": 0}, {"topics": 3}])
def test_bad_settings_are_refused(given):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(given, TopicSettings)
