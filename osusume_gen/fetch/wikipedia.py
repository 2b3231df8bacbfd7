"""Filling a glossary's empty cells from Wikipedia. A cell stays empty unless one article clearly fits."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from osusume_gen.fetch.mediawiki import Article, Wiki, WikiTarget, can_be_title
from osusume_gen.fetch.opening import opening, subject_names, without_qualifier
from osusume_gen.fetch.senses import Usage
from osusume_gen.output.glossary import GlossaryFile
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language, language_of
from osusume_gen.papers.glossary import WIKIPEDIA, is_estimate, with_wikipedia

Outcome: TypeAlias = Literal["filled", "in doubt", "no article", "no sentence to quote", "in no paper"]
_Row: TypeAlias = dict[str, str]

_ROWS_A_SAVE = 20
_LEAST_FIT = 0.25
_LEAST_FIT_OF_COMPOUND = 0.0
"""A compound seldom has a second sense, so its article need only not be foreign to the papers."""
_LEAST_LEAD = 0.2
_DOUBTS_NAMED = 3
_LICENCE = "CC BY-SA 4.0 https://creativecommons.org/licenses/by-sa/4.0/"


class _Sense(NamedTuple):
    article: Article | None
    """The one that fits, if one clearly does."""
    candidates: Sequence[Article]
    """The articles that bear the term's name, the best fit first."""
    failure: Outcome = "in doubt"


def fill_glossary(
    path: Path,
    wikis: Mapping[Language, Wiki],
    usages: Mapping[Language, Usage],
    *,
    rows: int | None,
    full: bool,
    say: Callable[[str], None],
) -> Counter[Outcome]:
    """Counts the definitions by outcome. The table is saved as it goes, and is all that a later run needs."""
    table = [values for _, values in GlossaryFile(path).rows()][:rows]
    waiting = [row for row in table if _lacking(row) and (full or not row[WIKIPEDIA])]
    finder, outcomes = _Finder(wikis, usages), Counter[Outcome]()
    for start in range(0, len(waiting), _ROWS_A_SAVE):
        batch = waiting[start : start + _ROWS_A_SAVE]
        found = list(zip(batch, finder.senses(batch), strict=True))
        changes = [(row, *finder.cells(row, senses)) for row, senses in found]
        # The maintainer may have edited the file meanwhile. A row that has changed waits for the next run.
        file = GlossaryFile(path)
        for cells, now in file.rows():
            for _, values, own in [change for change in changes if change[0] == now][:1]:
                file.set(cells, values)
                outcomes.update(own)
        file.save()
        say(f"Looked up {start + len(batch):,} of {len(waiting):,} rows")
    return outcomes


def _lacking(row: _Row) -> list[Language]:
    return [language for language in LANGUAGES if not (row[language] and row[f"definition_{language}"])]


def _reconciled(senses: dict[Language, _Sense]) -> dict[Language, _Sense]:
    """If one language's article links to a sense that the other language passed over, one of the two is wrong."""
    for language, sense in senses.items():
        other = senses.get(OTHER_LANGUAGE[language])
        if sense.article and other and other.article:
            passed_over = {article.title for article in other.candidates[1:]}
            if sense.article.other_title in passed_over:
                return {language: _Sense(None, sense.candidates) for language, sense in senses.items()}
    return senses


class _Finder:
    def __init__(self, wikis: Mapping[Language, Wiki], usages: Mapping[Language, Usage]) -> None:
        self._wikis, self._usages = wikis, usages

    def senses(self, rows: Sequence[_Row]) -> list[dict[Language, _Sense]]:
        """For each row, the sense of each term that it has."""
        senses: list[dict[Language, _Sense]] = [{} for _ in rows]
        for language in LANGUAGES:
            titles = self._titles([row[language] for row in rows], language)
            for row, own in zip(rows, senses, strict=True):
                if term := row[language]:
                    targets = self._wikis[language].look_up(titles.get(term, ()))
                    own[language] = self._choose(term, list(targets.values()), language)
            chosen = (own[language].article for own in senses if language in own)
            self._wikis[OTHER_LANGUAGE[language]].look_up(
                article.other_title for article in chosen if article and article.other_title
            )
        return list(map(_reconciled, senses))

    def cells(self, row: _Row, senses: Mapping[Language, _Sense]) -> tuple[_Row, list[Outcome]]:
        """The cells to write, and the outcome for each language that lacked something."""
        values: _Row = {}
        outcomes: list[Outcome] = []
        notes = []
        for language in _lacking(row):
            own = senses.get(language, _Sense(None, (), "no article"))
            article = own.article or self._linked(row, senses, language)
            outcome = self._fill(row, values, article, language) if article else own.failure
            named = [article] if article else own.candidates[:_DOUBTS_NAMED]
            titles = " / ".join(one.title for one in named)
            notes.append(f"{language}: {outcome}" + (f": {titles}" if titles else ""))
            outcomes.append(outcome)
        return values | {WIKIPEDIA: " | ".join(notes)}, outcomes

    def _fill(self, row: _Row, values: _Row, article: Article, language: Language) -> Outcome:
        if not row[language]:
            values[language] = self._as_term(article, language)
        if not row[f"definition_{language}"]:
            if not (text := opening(article.introduction, language)):
                return "no sentence to quote"
            # A closing bracket would be taken for the end of the address.
            address = article.address.replace("(", "%28").replace(")", "%29")
            credit = f"“{article.title}” (shortened) {address} {_LICENCE}"
            values[f"definition_{language}"] = text
            values["source"] = with_wikipedia(values.get("source", row["source"]), language, credit)
        return "filled"

    def _titles(self, terms: Sequence[str], language: Language) -> dict[str, list[str]]:
        """For each term, the titles that it may go by: its own, those with a qualifier, and those that they list."""
        wiki = self._wikis[language]
        titles = {}
        for term in filter(can_be_title, dict.fromkeys(terms)):
            # Wikipedia writes "Support vector machine", and takes only the first letter in either case.
            spellings = [term, term.lower()] if " " in term else [term]
            titles[term] = [*spellings, *wiki.qualified_titles(term)]
        targets = wiki.look_up(title for own in titles.values() for title in own)
        for own in titles.values():
            articles = (targets[title].article for title in own if title in targets)
            for listing in sorted({article.title for article in articles if article.is_disambiguation}):
                own += wiki.links(listing)
        wiki.look_up(title for own in titles.values() for title in own)
        return titles

    def _choose(self, term: str, targets: Sequence[WikiTarget], language: Language) -> _Sense:
        whole = {target.article.title: target.article for target in targets if not target.is_section}
        articles = [article for article in whole.values() if self._is_named(article, term, language)]
        if not articles:
            return _Sense(None, (), "no article")
        usage = self._usages[language]
        fits = usage.fits(term, [article.introduction for article in articles])
        if fits is None:
            return _Sense(None, articles, "in no paper")
        ranked = sorted(zip(fits, articles, strict=True), key=lambda pair: (-pair[0], pair[1].title))
        least = _LEAST_FIT_OF_COMPOUND if usage.is_compound(term) else _LEAST_FIT
        is_clear = ranked[0][0] >= max([least, *(fit + _LEAST_LEAD for fit, _ in ranked[1:])])
        return _Sense(ranked[0][1] if is_clear else None, [article for _, article in ranked])

    def _is_named(self, article: Article, term: str, language: Language) -> bool:
        """A redirect often leads to a broader or a neighbouring concept, whose opening does not name the term."""
        key = self._usages[language].key
        names = [without_qualifier(article.title), *subject_names(article.introduction, language)]
        return not article.is_disambiguation and key(term) in map(key, names)

    def _linked(self, row: _Row, senses: Mapping[Language, _Sense], language: Language) -> Article | None:
        """The article that the other language's chosen one links to, if the two link to each other."""
        other = senses.get(OTHER_LANGUAGE[language])
        if not other or not other.article or not other.article.other_title:
            return None
        title = other.article.other_title
        target = self._wikis[language].look_up([title]).get(title)
        if not target or target.is_section or "#" in title or target.article.is_disambiguation:
            return None
        article = target.article
        if article.other_title != other.article.title:
            return None
        if is_estimate(row) and not self._is_named(article, row[language], language):
            return None  # The estimate may be wrong, and would then get another term's definition.
        return None if language == "en" and language_of(article.title) == "ja" else article

    def _as_term(self, article: Article, language: Language) -> str:
        """A title begins with a capital, which only a name keeps."""
        name = without_qualifier(article.title)
        first, lowered = name.replace("-", " ").split()[0], name[0].lower() + name[1:]
        is_common = lowered in article.introduction or self._usages[language].has_in_lower_case(first)
        return lowered if language == "en" and first.istitle() and is_common else name
