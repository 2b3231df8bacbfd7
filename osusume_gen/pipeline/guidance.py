"""The stages that guide a beginner and need no list, so that they can run while the lists are ranked."""

from typing import NamedTuple

from osusume_gen import signals
from osusume_gen.guide import (
    StudyAids,
    estimate_keywords,
    make_guide,
)
from osusume_gen.guide.topics import NamedTopics, name_topics
from osusume_gen.pipeline.studying import TextAnalysis
from osusume_gen.run import Run
from osusume_gen.signals import Concepts, Metadata, Signals, Subjects
from osusume_gen.weights import default_weights


class Naming(NamedTuple):
    """The concepts that a page names. Unlike the ranking's, they follow the whole glossary and `[terms]`."""

    concepts: Concepts
    subjects: Subjects


class Guidance(NamedTuple):
    aids: StudyAids
    topics: NamedTopics


def name_concepts(studied: TextAnalysis, found: Signals, run: Run) -> Naming:
    tokens, run = studied.tokens, run.part("named")
    concepts = run.stage("concepts", signals.pair_phrases, tokens, studied.translations, studied.terms)
    if concepts.is_numbered_like(found.concepts):
        return Naming(concepts, found.subjects)
    return Naming(
        concepts,
        run.stage("subjects", signals.find_subjects, tokens, studied.bodies, concepts, studied.roles),
    )


def find_guidance(studied: TextAnalysis, metadata: Metadata, naming: Naming, run: Run) -> Guidance:
    texts = studied.tokens, studied.translations
    terms, roles, neighbours = studied.terms, studied.roles, studied.neighbours
    weights = default_weights()["keyword"]
    keywords = run.stage("keywords", estimate_keywords, *texts, roles, neighbours, weights, jobs=run.jobs)
    aids = run.stage("guide", make_guide, *texts, terms, metadata, *naming, keywords)
    topics = run.stage(
        "topic names", name_topics, *texts, studied.topics, terms, roles, naming.concepts, neighbours, aids
    )
    return Guidance(aids, topics)
