"""Paper records: what they hold, and how files become them."""

from osusume_gen.papers.citations import Citations
from osusume_gen.papers.corpus import Corpus, Credit
from osusume_gen.papers.paper import LANGUAGES, OTHER_LANGUAGE, Language, Paper, Reference

__all__ = ["LANGUAGES", "OTHER_LANGUAGE", "Citations", "Corpus", "Credit", "Language", "Paper", "Reference"]
