"""Collections drawn from known topics. A subject has 20 words of its own in each language."""

from itertools import product

import numpy as np
import pytest

from osusume_gen.arrays import Sparse
from osusume_gen.topics import TopicSettings
from osusume_gen.topics.bags import join_bags
from osusume_gen.topics.chain import Runner
from osusume_gen.topics.training import learn

WORDS, SUBJECTS = 20, 10
JA, EN = 0, 1
SHARED, JAPANESE_ONLY, ENGLISH_ONLY = [0, 1, 2, 3, 4, 5], [6, 7], [8, 9]


def learn_planted(groups, seed, topics=14):
    """Each group is (papers, languages, subjects). Gives languages by subjects by topics, in tokens."""
    random, parts = np.random.default_rng(seed), ([], [])
    for papers, languages, subjects in groups:
        theta = np.zeros((papers, SUBJECTS))
        theta[:, subjects] = random.dirichlet(np.full(len(subjects), 0.1), papers)
        for language in (JA, EN):
            parts[language].append(
                random.multinomial(30 * (language in languages), theta.repeat(WORDS, 1) / WORDS)
            )
    ja, en = (Sparse(np.vstack(own)) for own in parts)
    none = ja[:, :0]
    chain, theta = learn(
        join_bags([none, ja, none, none, en, none]), TopicSettings(topics, 200), Runner(random)
    )
    assert theta.shape == (ja.shape[0], topics)
    return chain.counts.words[:, :topics].reshape(2, SUBJECTS, WORDS, topics).sum(axis=2)


def topic_of(counts, language, subject):
    """The topic that holds most of the subject, which must hold little else in that language."""
    topic = counts[language, subject].argmax()
    assert counts[language, subject, topic] > 0.8 * counts[language, :, topic].sum()
    return topic


def assert_bilingual(counts):
    """Spare topics may split a subject, so its main topic can differ by language. Each must be it in both."""
    for subject, language in product(SHARED, (JA, EN)):
        other = counts[1 - language, :, topic_of(counts, language, subject)]
        assert other[subject] > 0.8 * other.sum()


@pytest.mark.parametrize("seed", range(3))
class TestRecovery:
    def test_from_bilingual_papers(self, seed):
        assert_bilingual(learn_planted([(300, (JA, EN), SHARED)], seed))

    @pytest.mark.parametrize("language", [JA, EN])
    def test_among_a_hundred_times_as_many_in_one_language(self, seed, language):
        counts = learn_planted([(40, (JA, EN), SHARED), (4000, (language,), [*SHARED, 6, 7])], seed)
        assert_bilingual(counts)
        assert topic_of(counts, language, 6) != topic_of(counts, language, 7)

    def test_among_a_hundred_times_as_many_in_either_language(self, seed):
        assert_bilingual(
            learn_planted([(40, (JA, EN), SHARED), (2000, (JA,), SHARED), (2000, (EN,), SHARED)], seed)
        )

    def test_where_each_language_has_subjects_of_its_own(self, seed):
        groups = [
            (40, (JA, EN), SHARED),
            (2000, (JA,), SHARED + JAPANESE_ONLY),
            (2000, (EN,), SHARED + ENGLISH_ONLY),
        ]
        counts = learn_planted(groups, seed)
        assert_bilingual(counts)
        own = [topic_of(counts, JA, subject) for subject in JAPANESE_ONLY]
        own += [topic_of(counts, EN, subject) for subject in ENGLISH_ONLY]
        assert len(set(own)) == 4


def test_with_no_bilingual_paper_no_topic_pairs_the_languages():
    counts = learn_planted([(300, (JA,), JAPANESE_ONLY), (300, (EN,), ENGLISH_ONLY)], seed=0, topics=6)
    assert not counts.any(axis=1).all(axis=0).any()
    assert topic_of(counts, JA, 6) != topic_of(counts, JA, 7)
    assert topic_of(counts, EN, 8) != topic_of(counts, EN, 9)
