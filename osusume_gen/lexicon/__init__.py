"""A Japanese–English lexicon, from a dictionary, the papers' own parallel text and the maintainer's glossary."""

from osusume_gen.lexicon.carrying import carry_translations
from osusume_gen.lexicon.confidence import CERTAIN, CONFIDENT
from osusume_gen.lexicon.entries import Sense
from osusume_gen.lexicon.glossary import Glossary, key_glossary, phrase_keyer
from osusume_gen.lexicon.headwords import plain_gloss
from osusume_gen.lexicon.jmdict import CREDIT, look_up
from osusume_gen.lexicon.lexicon import Lexicon, learn_lexicon
from osusume_gen.lexicon.pinning import new_links, pin_translations
from osusume_gen.lexicon.query_words import QueryWords, find_query_words
from osusume_gen.lexicon.related_words import RelatedWords
from osusume_gen.lexicon.translations import Dictionary, Translations, apply_lexicon
from osusume_gen.lexicon.words import numbers_in

__all__ = [
    "CERTAIN",
    "CONFIDENT",
    "CREDIT",
    "Dictionary",
    "Glossary",
    "Lexicon",
    "QueryWords",
    "RelatedWords",
    "Sense",
    "Translations",
    "apply_lexicon",
    "carry_translations",
    "find_query_words",
    "key_glossary",
    "learn_lexicon",
    "look_up",
    "new_links",
    "numbers_in",
    "phrase_keyer",
    "pin_translations",
    "plain_gloss",
]
