"""A topic's name, its papers and its path agree."""

from dataclasses import replace

import numpy as np
import pytest
from support import analysed, analysed_starter, corpus_of

from osusume_gen.arrays import row_of
from osusume_gen.pipeline import stages
from osusume_gen.render.pages.subjects import TopicCatalogue
from osusume_gen.topics import TopicSettings

SPEECH = [f"Speech synthesis for {use}" for use in ("news", "novels", "trains", "phones", "games", "lessons")]
STRAYS = ["Counting sheep", "Folding maps", "Baking bread"]
PARSING = [
    f"Dependency parsing of {text}" for text in ("laws", "poems", "tweets", "patents", "recipes", "letters")
]


def analysed_with_topics(monkeypatch, *groups):
    """The model is made to put each group of titles in one topic."""
    topic_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    theta = np.where(topic_of[:, None] == np.arange(len(groups)), 0.98, 0.02 / (len(groups) - 1))
    study = stages.study

    def planted(*arguments, **options):
        studied = study(*arguments, **options)
        return replace(studied, topics=replace(studied.topics, theta=theta.astype(np.float32)))

    monkeypatch.setattr(stages, "study", planted)
    corpus = corpus_of(*({"title": {"en": title}} for group in groups for title in group))
    return TopicCatalogue(analysed(corpus, topics=TopicSettings(count=len(groups)))).topics


def test_a_topic_keeps_only_the_papers_that_its_name_fits(monkeypatch):
    speech, parsing = analysed_with_topics(monkeypatch, SPEECH + STRAYS, PARSING)
    assert (speech.label.en.lower(), parsing.label.en.lower()) == ("speech synthesis", "dependency parsing")
    assert speech.rows.tolist() == list(range(len(SPEECH)))


def test_a_topic_whose_papers_share_nothing_claims_no_subject(monkeypatch):
    _, strays = analysed_with_topics(monkeypatch, SPEECH, STRAYS)
    assert (strays.label.en, len(strays.rows)) == ("#2", len(STRAYS))


def test_two_topics_on_one_subject_do_not_share_a_name(monkeypatch):
    larger, smaller, _ = analysed_with_topics(monkeypatch, SPEECH[:4], SPEECH[4:], PARSING)
    assert larger.label.en.lower() == "speech synthesis" != smaller.label.en.lower()


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_starters_topics_have_distinct_whole_names(language):
    names = [topic.names[language] for topic in TopicCatalogue(analysed_starter()).topics]
    assert len({own[0].casefold() for own in names}) == len(names)
    for own in names:
        assert all(len(name) > 1 and sum(name in other for other in own) == 1 for name in own)


def test_a_topics_path_holds_none_of_the_collections_papers_but_its_own():
    analysis = analysed_starter()
    members = analysis.named_topics.members.T.tocsr()
    assert sum(len(path) >= 3 for path in analysis.paths.of_topics) > analysis.topics.count / 2
    for topic, path in enumerate(analysis.paths.of_topics):
        own = {step.work for step in path if step.work < len(analysis.corpus)}
        assert own <= set(row_of(members, topic)[0])
