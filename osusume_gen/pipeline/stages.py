"""The stages of the analysis, in order. `studying.py` has the first half, which learns from the text."""

from dataclasses import replace
from typing import NamedTuple

from osusume_gen import signals
from osusume_gen.analysis import Analysis
from osusume_gen.config import Settings
from osusume_gen.curate import Corrections
from osusume_gen.curate.authors import correct_people
from osusume_gen.explain import Ranking, explain_lists
from osusume_gen.guide.outside_works import OutsidePaper
from osusume_gen.guide.path_finding import PathWorks, find_paths
from osusume_gen.model import Model
from osusume_gen.papers import Citations, Credit, LanguageCode, Reading, Reference, written_language
from osusume_gen.pipeline.correcting import correct_guidance
from osusume_gen.pipeline.guidance import Naming, find_guidance, name_concepts
from osusume_gen.pipeline.library import outside_papers, shortlisted, wider_topics
from osusume_gen.pipeline.studying import TextAnalysis, study, study_text
from osusume_gen.pipeline.texts import prepare_text
from osusume_gen.rank import ListSettings, rank_lists
from osusume_gen.run import Run
from osusume_gen.signals import Signals
from osusume_gen.signals.views import Views
from osusume_gen.weights import Models, default_weights


class _Ranked(NamedTuple):
    """The lists, and the works outside the collection that they number."""

    ranking: Ranking
    citations: Citations
    library: tuple[OutsidePaper, ...] = ()
    credits: tuple[Credit, ...] = ()


def analyse(
    reading: Reading,
    settings: Settings,
    run: Run,
    model: Model | None = None,
    corrections: Corrections | None = None,
) -> Analysis:
    """The reading's records are corrected already. The other corrections are applied here."""
    corrections = corrections or Corrections()
    studied = study(reading, settings, run, model, with_guidance=True)
    words = studied.word_guidance
    assert words is not None
    people, unmatched = correct_people(studied.people, studied.corpus, corrections)
    studied = replace(studied, people=people)
    found = find_signals(studied, default_weights(), run)
    naming = name_concepts(studied, found, run)

    # Beside a library, the collection's own ranking serves only the reading list and the authors' pages.
    lists = ListSettings((), settings.lists.length) if reading.library_size else settings.lists
    with run.alongside(find_guidance, studied, found.metadata, naming, run) as finished:
        ranked = _Ranked(_rank(studied, found, naming, lists, run), studied.citations)
    guidance, metadata = finished(), found.metadata
    del found, naming  # They are large, and a library needs room for its own.
    if reading.library_size:
        ranked = _with_library(ranked.ranking, studied, reading, settings, run)

    best = {name: one.best for name, one in ranked.ranking.lists.items()}
    works = PathWorks(studied.corpus, metadata, ranked.library, ranked.citations, best)
    texts = studied.tokens, studied.translations, studied.terms
    paths = run.stage(
        "paths", find_paths, works, *texts, studied.neighbours, guidance.aids, guidance.topics, settings.text
    )
    credits = tuple(dict.fromkeys(guidance.aids.credits + ranked.credits + words.credits))
    analysis = Analysis(
        corpus=studied.corpus,
        people=studied.people,
        metadata=metadata,
        citations=ranked.citations,
        cited_languages=run.stage("cited languages", _languages_of, ranked.citations.outside),
        topics=studied.topics,
        named_topics=guidance.topics,
        terms=studied.terms,
        dictionary=words.dictionary,
        related_words=words.related_words,
        guide=replace(guidance.aids, credits=credits),
        ranking=ranked.ranking,
        meanings=words.meanings,
        prerequisites=words.prerequisites,
        paths=paths,
        neighbours=studied.neighbours,
        library=ranked.library,
        unmatched=tuple(unmatched),
    )
    return correct_guidance(analysis, corrections, reading)


def find_signals(studied: TextAnalysis, models: Models, run: Run, own: int | None = None) -> Signals:
    """All that the lists are ranked by. Any papers after the first `own` are a library's."""
    corpus, people, citations = studied.corpus, studied.people, studied.citations
    tokens, features, roles = studied.tokens, studied.features, studied.roles
    space, neighbours, jobs = studied.space, studied.neighbours, run.jobs
    with run.alongside(_find_views, studied, run) as views:
        metadata = run.stage("metadata", signals.read_metadata, corpus, own)
        concepts = run.stage("concepts", signals.pair_phrases, tokens, studied.ranking_translations)
        subjects = run.stage("subjects", signals.find_subjects, tokens, studied.bodies, concepts, roles)
        standing = run.stage(
            "standing", signals.find_standing, corpus, metadata, people, citations, neighbours
        )
        titles = run.stage("cited titles", signals.place_cited_titles, studied.cited_titles, tokens, features)
        evidence = citations, metadata, people, space, titles, neighbours
        likely = run.stage("votes", signals.estimate_citations, *evidence, models["citation"], jobs=jobs)
    return Signals(metadata, space, neighbours, views(), concepts, subjects, standing, citations, likely)


def _languages_of(cited: tuple[Reference, ...]) -> tuple[LanguageCode, ...]:
    """This is a stage so that a rebuild need not load the slow model that tells languages apart."""
    return tuple(written_language(work.shown_title) for work in cited)


def _find_views(studied: TextAnalysis, run: Run) -> Views:
    vectors = studied.tokens, studied.features, studied.embedding
    return run.stage("views", signals.make_views, *vectors, studied.roles, studied.topics, jobs=run.jobs)


def _rank(studied: TextAnalysis, found: Signals, naming: Naming, settings: ListSettings, run: Run) -> Ranking:
    models, texts = default_weights(), (studied.tokens, studied.translations)
    lists = run.stage("lists", rank_lists, found, models, settings, jobs=run.jobs)
    named = replace(found, concepts=naming.concepts, subjects=naming.subjects)
    return run.stage(
        "reasons", explain_lists, lists, named, *texts, models["related"], settings, jobs=run.jobs
    )


def _with_library(
    within: Ranking, studied: TextAnalysis, reading: Reading, settings: Settings, run: Run
) -> _Ranked:
    """Ranks the collection and the library's shortlist as one corpus, and keeps the collection's rows."""
    own, model = len(studied.corpus), studied.model
    corpus = shortlisted(reading, model, settings, run.part("library"))
    run = run.part("wider")
    text = prepare_text(corpus, settings, run)
    wider = study_text(corpus, text, text, model, settings, run)
    topics = run.stage(
        "topics", wider_topics, studied.topics, wider.topics, wider.tokens, wider.space, jobs=run.jobs
    )
    wider = replace(wider, topics=topics)
    found = find_signals(wider, default_weights(), run, own)
    ranking = _rank(wider, found, name_concepts(wider, found, run), settings.lists, run)
    return _Ranked(
        ranking.of_first(own, within.lists["similar"]),
        replace(wider.citations, cites=wider.citations.cites[:own]),
        outside_papers(corpus, found.metadata),
        wider.translations.credits,
    )
