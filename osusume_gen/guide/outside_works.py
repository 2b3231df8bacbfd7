"""A library's papers and cited works as candidates for a reading path. Only their titles speak for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from osusume_gen.arrays import Sparse
from osusume_gen.guide.subject_names import SubjectName
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper, Reference, language_of
from osusume_gen.text import TextSettings, Tokens, tokenize


@dataclass(frozen=True)
class OutsidePaper:
    """A library's paper, with no more than a list may show of it."""

    paper: Paper
    is_survey: bool
    is_retracted: bool


def as_paper(work: OutsidePaper | Reference) -> Paper:
    """The work's titles and year, and its kind as far as a path needs it."""
    if isinstance(work, Reference):
        title = work.title or ""
        return Paper(id="", title={language_of(title): title}, language=language_of(title), year=work.year)
    paper, kind = work.paper, "retracted" if work.is_retracted else "survey" if work.is_survey else None
    return Paper(id="", title=paper.title, language=paper.language, year=paper.year, type=kind)


def tokenize_titles(
    works: Sequence[Paper],
    names: Sequence[SubjectName],
    tokens: Tokens,
    translations: Translations,
    settings: TextSettings,
) -> tuple[Tokens, dict[Language, Sparse]]:
    """The works' tokens, and their phrases by the names that they spell.

    Each name follows the works as the keywords of one more paper, which makes phrases of its spellings.
    """

    def as_keywords(name: SubjectName) -> Paper:
        texts = [(one, translations.text(tokens[one], phrase)) for one, phrase in name.spellings]
        keywords: dict[str, tuple[str, ...]] = {
            one: tuple(text for its, text in texts if its == one) for one in LANGUAGES
        }
        return Paper(id="", title={}, keywords=keywords, language="en")

    cut = tokenize(Corpus((*works, *map(as_keywords, names))), settings)
    return cut, {one: cut[one].keyword_bag()[len(works) :].T.tocsr() for one in LANGUAGES}
