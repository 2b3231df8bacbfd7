"""The stages of the analysis, in order."""

from dataclasses import replace
from typing import NamedTuple

from osusume_gen import signals
from osusume_gen.analysis import Analysis
from osusume_gen.config import Settings
from osusume_gen.curate import Corrections
from osusume_gen.curate.authors import correct_people
from osusume_gen.explain import Ranking, explain_lists
from osusume_gen.guide import estimate_keywords, make_guide
from osusume_gen.guide.outside_works import OutsidePaper
from osusume_gen.guide.path_finding import PathWorks, find_paths
from osusume_gen.guide.topics import name_topics
from osusume_gen.lexicon.lexicon import respelt
from osusume_gen.model import Model
from osusume_gen.papers import Citations, Corpus, Credit, Language, Reading, resolve_citations
from osusume_gen.people import identify_people
from osusume_gen.pipeline.correcting import correct_guidance
from osusume_gen.pipeline.learning import learn, train, translate
from osusume_gen.pipeline.library import outside_papers, shortlisted, wider_topics
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.pipeline.prerequisites import order_terms
from osusume_gen.pipeline.query_words import search_dictionary
from osusume_gen.pipeline.revision import carry_topics, tokenized, tokenized_titles, worded_and_learnt
from osusume_gen.pipeline.studied import TextAnalysis
from osusume_gen.pipeline.terms import find_terms
from osusume_gen.rank import ListSettings, rank_lists
from osusume_gen.run import Run
from osusume_gen.signals import PhraseRoles, Signals
from osusume_gen.text import Tokens, tokenize, tokenize_bodies
from osusume_gen.topics import TopicModel, fold_in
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
    models, jobs = default_weights(), run.jobs
    studied = study(reading, settings, run, model)
    people, unmatched = correct_people(studied.people, studied.corpus, corrections)
    studied = replace(studied, people=people)
    tokens, translations, terms = studied.tokens, studied.translations, studied.terms
    roles = run.stage("roles", signals.estimate_roles, tokens, terms, studied.space, models)
    found = find_signals(studied, roles, models, settings, run)
    # Beside a library, the collection's own ranking serves only the reading list and the authors' pages.
    lists = ListSettings((), settings.lists.length) if reading.library_size else settings.lists
    ranked = _Ranked(_rank(studied, found, models, lists, run), studied.citations)
    keywords = run.stage(
        "keywords",
        estimate_keywords,
        tokens,
        translations,
        roles,
        studied.neighbours,
        models["keyword"],
        jobs=jobs,
    )
    guide = run.stage(
        "guide",
        make_guide,
        tokens,
        translations,
        terms,
        found.metadata,
        found.concepts,
        found.subjects,
        keywords,
    )
    meanings = define_terms(studied, settings, run)
    prerequisites = order_terms(studied, meanings, settings, run)
    texts, neighbours = (tokens, translations), studied.neighbours
    named = run.stage(
        "topic names", name_topics, *texts, studied.topics, terms, roles, found.concepts, neighbours, guide
    )
    if reading.library_size:
        ranked = _with_library(ranked.ranking, studied, reading, models, settings, run)
    best = {name: one.best for name, one in ranked.ranking.lists.items()}
    works = PathWorks(studied.corpus, found.metadata, ranked.library, ranked.citations, best)
    paths = run.stage("paths", find_paths, works, *texts, terms, neighbours, guide, named, settings.text)
    dictionary, related_words, credits = search_dictionary(*texts, settings, run)
    analysis = Analysis(
        studied.corpus,
        studied.people,
        found.metadata,
        ranked.citations,
        studied.topics,
        named,
        terms,
        dictionary,
        related_words,
        replace(guide, credits=tuple(dict.fromkeys(guide.credits + ranked.credits + credits))),
        ranked.ranking,
        meanings,
        prerequisites,
        paths,
        neighbours,
        ranked.library,
        tuple(unmatched),
    )
    return correct_guidance(analysis, corrections, reading)


def _rank(studied: TextAnalysis, found: Signals, models: Models, settings: ListSettings, run: Run) -> Ranking:
    lists = run.stage("lists", rank_lists, found, models, settings, jobs=run.jobs)
    texts = studied.tokens, studied.translations
    return run.stage(
        "reasons", explain_lists, lists, found, *texts, models["related"], settings, jobs=run.jobs
    )


def _with_library(
    within: Ranking, studied: TextAnalysis, reading: Reading, models: Models, settings: Settings, run: Run
) -> _Ranked:
    """Ranks the collection and the library's shortlist as one corpus, and keeps the collection's rows."""
    own, model, jobs = len(studied.corpus), studied.model, run.jobs
    corpus = shortlisted(reading, model, settings, run.part("library"))
    run = run.part("wider")
    tokens = run.stage("text", tokenize, corpus, settings.text, settings.terms.names, jobs=jobs)
    topics = run.stage(
        "fold-in", fold_in, model.topics, tokens, settings.topics, seed=settings.seed, jobs=jobs
    )
    wider = _study_text(corpus, corpus, model, tokens, topics, settings, run)
    topics = run.stage("topics", wider_topics, studied.topics, topics, tokens, wider.space, jobs=jobs)
    wider = replace(wider, topics=topics)
    roles = run.stage("roles", signals.estimate_roles, tokens, wider.terms, wider.space, models)
    found = find_signals(wider, roles, models, settings, run, own)
    ranking = _rank(wider, found, models, settings.lists, run)
    return _Ranked(
        ranking.of_first(own, within.lists["similar"]),
        replace(wider.citations, cites=wider.citations.cites[:own]),
        outside_papers(corpus, found.metadata),
        wider.translations.credits,
    )


def study(reading: Reading, settings: Settings, run: Run, model: Model | None = None) -> TextAnalysis:
    corpus, seed, jobs = reading.corpus, settings.seed, run.jobs
    worded, learnt = worded_and_learnt(reading)
    tokens = tokenized(worded, learnt, settings.text, settings.terms.names, run)
    is_carried = model is None and learnt is not worded
    if model is None and not reading.training:
        model = learn(
            tokenized(learnt, learnt, settings.text, settings.terms.names, run) if is_carried else tokens,
            len(learnt),
            settings,
            run,
        )
        topics = model.topics
        if is_carried:
            texts = learnt, worded, tokens, settings.text
            topics = run.stage("carried topics", carry_topics, topics, *texts, settings.topics, seed=seed)
    else:
        # Training-only papers go no further than the model, so nothing else can show them.
        model = model or train(replace(reading, corpus=learnt), settings, run)
        topics = run.stage("fold-in", fold_in, model.topics, tokens, settings.topics, seed=seed, jobs=jobs)
    if is_carried:
        model = replace(model, lexicon=run.stage("carried lexicon", respelt, model.lexicon, tokens))
    studied = _study_text(corpus, worded, model, tokens, topics, settings, run)
    return replace(studied, as_read=reading.revision.as_read) if reading.revision else studied


def _study_text(
    corpus: Corpus,
    worded: Corpus,
    model: Model,
    tokens: Tokens,
    topics: TopicModel,
    settings: Settings,
    run: Run,
) -> TextAnalysis:
    """`worded` lacks the corrections that leave the text alone, so those find these stages in the cache."""
    seed, jobs = settings.seed, run.jobs
    translations = translate(model, tokens, settings, run)
    people = run.stage("people", identify_people, worded)
    bodies = run.stage("bodies", tokenize_bodies, worded, tokens, settings.text, jobs=jobs)
    terms = find_terms(worded, people, tokens, bodies, settings, run)
    if corpus is not worded:
        people = run.stage("corrected people", identify_people, corpus)
    citations = run.stage("citations", resolve_citations, corpus)
    features = run.stage("features", signals.choose_features, tokens, translations, terms)
    embedding = run.stage("embedding", signals.learn_embedding, tokens, features, seed=seed, jobs=jobs)
    space = run.stage("space", signals.place_papers, features, embedding, jobs=jobs)
    neighbours = run.stage("neighbours", signals.find_neighbours, space, jobs=jobs)
    return TextAnalysis(
        corpus,
        model,
        tokens,
        bodies,
        topics,
        translations,
        people,
        terms,
        citations,
        features,
        embedding,
        space,
        neighbours,
    )


def find_signals(
    studied: TextAnalysis,
    roles: dict[Language, PhraseRoles],
    models: Models,
    settings: Settings,
    run: Run,
    own: int | None = None,
) -> Signals:
    """Any papers after the first `own` are a library's."""
    corpus, tokens, features, people, jobs = (
        studied.corpus,
        studied.tokens,
        studied.features,
        studied.people,
        run.jobs,
    )
    citations, space, neighbours = studied.citations, studied.space, studied.neighbours
    metadata = run.stage("metadata", signals.read_metadata, corpus, own)
    concepts = run.stage("concepts", signals.pair_phrases, tokens, studied.translations, studied.terms)
    subjects = run.stage("subjects", signals.find_subjects, tokens, studied.bodies, concepts, roles)
    views = run.stage(
        "views", signals.make_views, tokens, features, studied.embedding, roles, studied.topics, jobs=jobs
    )
    standing = run.stage("standing", signals.find_standing, corpus, metadata, people, citations, neighbours)
    cited = tokenized_titles(citations, studied.as_read, settings.text, run)
    titles = run.stage("cited titles", signals.place_cited_titles, cited, tokens, features)
    likely = run.stage(
        "votes",
        signals.estimate_citations,
        citations,
        metadata,
        people,
        space,
        titles,
        neighbours,
        models["citation"],
        jobs=jobs,
    )
    return Signals(metadata, space, neighbours, views, concepts, subjects, standing, citations, likely)
