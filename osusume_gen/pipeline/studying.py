"""The first half of the analysis: what is learnt from the text before any list is ranked.

The slow models (topics, translations and the embedding) are learnt from the papers as they were read. They are
then carried over to the text as the maintainer has revised it, so an edit to a correction, to the glossary or
to `[terms]` finds them in the cache.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from osusume_gen import signals
from osusume_gen.arrays import Floats, TopK
from osusume_gen.config import Settings
from osusume_gen.lexicon import (
    Translations,
    carry_translations,
    key_glossary,
    learn_lexicon,
    new_links,
)
from osusume_gen.lexicon.lexicon import respelt
from osusume_gen.model import Model
from osusume_gen.papers import Citations, Corpus, Language, Reading, resolve_citations
from osusume_gen.people import People, identify_people
from osusume_gen.pipeline.learning import glossary_entries, learn_topics, train, translate, with_glossary
from osusume_gen.pipeline.revision import carry_topics, worded_and_learnt
from osusume_gen.pipeline.terms import find_termhood, find_terms
from osusume_gen.pipeline.texts import Text, name_phrases, prepare_text
from osusume_gen.pipeline.tokenizing import tokenized
from osusume_gen.pipeline.vocabulary import Vocabulary
from osusume_gen.pipeline.word_guidance import WordGuidance, find_word_guidance
from osusume_gen.run import Run
from osusume_gen.signals import Embedding, Features, PhraseRoles, Space
from osusume_gen.terms import Termhood
from osusume_gen.text import Tokens
from osusume_gen.topics import TopicModel, fold_in
from osusume_gen.weights import default_weights

_Termhoods: TypeAlias = dict[Language, Termhood]


class _Vectors(NamedTuple):
    tokens: Tokens
    features: Features
    embedding: Embedding


@dataclass(frozen=True)
class TextAnalysis(Vocabulary):
    """What is learnt from the collection before any list is ranked."""

    model: Model
    topics: TopicModel
    ranking_translations: Translations
    """With only those rows of the glossary that can change a list."""
    people: People
    citations: Citations
    cited_titles: Tokens
    features: Features
    embedding: Embedding
    space: Space
    neighbours: TopK
    roles: dict[Language, PhraseRoles]
    word_guidance: WordGuidance | None
    """None unless it was asked for."""


def study(
    reading: Reading, settings: Settings, run: Run, model: Model | None = None, *, with_guidance: bool = False
) -> TextAnalysis:
    worded, learnt = worded_and_learnt(reading)
    as_read = prepare_text(learnt, settings, run)
    revised = as_read if worded is learnt else prepare_text(worded, settings, run, "revised ")
    is_carried = model is None and revised is not as_read
    if model is None and reading.training:
        # Training-only papers go no further than the model, so nothing else can show them.
        model = train(replace(reading, corpus=learnt), settings, run)
    studied = study_text(reading.corpus, as_read, revised, model, settings, run, with_guidance=with_guidance)
    if is_carried and reading.library_size:
        # The library is read with this lexicon, which must not spell a hidden paper's phrases.
        lexicon = run.stage("carried lexicon", respelt, studied.model.lexicon, revised.tokens)
        return replace(studied, model=replace(studied.model, lexicon=lexicon))
    return studied


def study_text(
    corpus: Corpus,
    as_read: Text,
    revised: Text,
    model: Model | None,
    settings: Settings,
    run: Run,
    *,
    with_guidance: bool = False,
) -> TextAnalysis:
    """`corpus` has every correction. `revised` lacks those that leave the text alone, such as a changed year.

    Kernels release the GIL, so the stages that are mostly Python run beside the sampler and the embedding.
    """
    text, named = name_phrases(revised, settings, run)
    tokens, glossary = text.tokens, key_glossary(glossary_entries(settings), settings.text)

    with (
        run.alongside(_find_topics, as_read, revised, model, settings, run) as topics,
        run.alongside(_find_citations, corpus, settings, run) as cited,
    ):
        with run.alongside(_find_termhoods, as_read, text, settings, run) as termhoods:
            lexicon = (
                model.lexicon if model else run.stage("lexicon", learn_lexicon, as_read.tokens, jobs=run.jobs)
            )
            translations = learnt = translate(lexicon, as_read.tokens, settings, run)
            if text is not as_read:
                translations = run.stage(
                    "carried translations", carry_translations, learnt, as_read.tokens, tokens
                )
        termhood_as_read, termhood = termhoods()

        def study_words() -> tuple[Vocabulary, WordGuidance | None]:
            terms = find_terms(text, termhood, named, settings, run)
            shown = with_glossary("glossary translations", translations, tokens, glossary, run)
            words = Vocabulary(corpus, tokens, text.bodies, shown, terms)
            return words, find_word_guidance(words, settings, run) if with_guidance else None

        with run.alongside(study_words) as words_and_guidance:
            vectors = _learn_vectors(as_read.tokens, learnt, termhood_as_read, settings, run)
            links = new_links(glossary, translations, tokens)
            for_ranking = with_glossary("glossary links", translations, tokens, links, run)
            if text is not as_read or links:
                vectors = _carry_vectors(vectors, tokens, for_ranking, termhood, run)
            space = run.stage(
                "space", signals.place_papers, vectors.features, vectors.embedding, jobs=run.jobs
            )
            with run.alongside(_find_roles, tokens, termhood, space, run) as roles:
                neighbours = run.stage("neighbours", signals.find_neighbours, space, jobs=run.jobs)
        people = (
            text.people() if corpus is text.corpus else run.stage("corrected people", identify_people, corpus)
        )

    words, word_guidance = words_and_guidance()
    citations, cited_titles = cited()
    return TextAnalysis(
        **vars(words),
        model=model or Model(topics(), lexicon),
        topics=topics(),
        ranking_translations=for_ranking,
        people=people,
        citations=citations,
        cited_titles=cited_titles,
        features=vectors.features,
        embedding=vectors.embedding,
        space=space,
        neighbours=neighbours,
        roles=roles(),
        word_guidance=word_guidance,
    )


def _find_topics(
    as_read: Text, revised: Text, model: Model | None, settings: Settings, run: Run
) -> TopicModel:
    tokens, seed = revised.tokens, settings.seed
    if model:
        return run.stage("fold-in", fold_in, model.topics, tokens, settings.topics, seed=seed, jobs=run.jobs)
    topics = learn_topics(as_read.tokens, settings, run)
    if revised is as_read:
        return topics
    texts = as_read.corpus, revised.corpus, tokens, settings.text
    return run.stage("carried topics", carry_topics, topics, *texts, settings.topics, seed=seed)


def _find_citations(corpus: Corpus, settings: Settings, run: Run) -> tuple[Citations, Tokens]:
    """Also the cited titles' tokens. One job cuts them, since no pool may start beside other stages."""
    citations = run.stage("citations", resolve_citations, corpus)
    alone = replace(run.part("cited"), jobs=1)
    return citations, tokenized(signals.cited_titles(citations), settings.text, alone)


def _learn_vectors(
    tokens: Tokens, translations: Translations, termhood: _Termhoods, settings: Settings, run: Run
) -> _Vectors:
    features = run.stage("features", signals.choose_features, tokens, translations, _odds(termhood))
    embedding = run.stage(
        "embedding", signals.learn_embedding, tokens, features, seed=settings.seed, jobs=run.jobs
    )
    return _Vectors(tokens, features, embedding)


def _carry_vectors(
    learnt: _Vectors, tokens: Tokens, translations: Translations, termhood: _Termhoods, run: Run
) -> _Vectors:
    features = run.stage("revised features", signals.choose_features, tokens, translations, _odds(termhood))
    versions = learnt.features, features, learnt.tokens, tokens
    return _Vectors(
        tokens, features, run.stage("carried embedding", signals.carry_embedding, learnt.embedding, *versions)
    )


def _find_termhoods(
    as_read: Text, revised: Text, settings: Settings, run: Run
) -> tuple[_Termhoods, _Termhoods]:
    termhood = find_termhood(as_read, settings, run)
    return termhood, termhood if revised is as_read else find_termhood(revised, settings, run.part("revised"))


def _odds(termhood: _Termhoods) -> dict[Language, Floats]:
    return {language: own.odds for language, own in termhood.items()}


def _find_roles(tokens: Tokens, termhood: _Termhoods, space: Space, run: Run) -> dict[Language, PhraseRoles]:
    return run.stage("roles", signals.estimate_roles, tokens, _odds(termhood), space, default_weights())
