"""The stages that find the basic terms."""

from osusume_gen.config import Settings
from osusume_gen.papers import Corpus
from osusume_gen.people import People
from osusume_gen.run import Run
from osusume_gen.terms import Terms, rank_terms
from osusume_gen.text import Bodies, Tokens


def find_terms(
    corpus: Corpus, people: People, tokens: Tokens, bodies: Bodies, settings: Settings, run: Run
) -> Terms:
    return run.stage("terms", rank_terms, corpus, people, tokens, settings.terms)
