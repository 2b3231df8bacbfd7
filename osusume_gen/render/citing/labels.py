"""What a citation says: its authors and year, in the language of the page."""

from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase

from osusume_gen.papers import Language, Name, Paper, language_of
from osusume_gen.papers.names import name_parts
from osusume_gen.render.wording import Phrasebook


class CitationLabels:
    def __init__(self, phrasebook: Phrasebook, language: Language, cited: Iterable[Paper]) -> None:
        """Those of the page's `cited` papers that would read alike get letters, as in 2020a and 2020b."""
        self._phrasebook, self._language = phrasebook, language
        alike = defaultdict[tuple[str, int | None], dict[str, None]](dict)
        for paper in cited:
            alike[self.names(paper), paper.year][paper.id] = None
        self._letters = {
            paper_id: letter
            for ids in alike.values()
            if len(ids) > 1
            for paper_id, letter in zip(ids, ascii_lowercase, strict=False)
        }

    def names(self, paper: Paper) -> str:
        """The title stands in where there is no author."""
        families = [self._family(author, paper) for author in paper.authors[:3]]
        if not families:
            return self.say("cite_title", title=self.title(paper))
        # A Japanese text writes "Vaswani et al." too, and an English one never writes ほか.
        language = language_of(families[0]) if self._language == "ja" else "en"
        if len(families) > 2 or paper.more_authors:
            return self._phrasebook.wording("cite_many", first=families[0]).of(language)
        if len(families) == 2:
            return self._phrasebook.wording("cite_two", first=families[0], second=families[1]).of(language)
        return families[0]

    def year(self, paper: Paper) -> str:
        letter = self._letters.get(paper.id, "")
        if paper.year:
            return f"{paper.year}{letter}"
        return "-".join(filter(None, (self.say("cite_undated"), letter)))

    def title(self, paper: Paper) -> str:
        """A citation has no room to say that a model wrote a translation, so it uses none such."""
        if paper.is_model_written("title", self._language):
            return paper.own_title
        if self._language == "ja" and paper.language == "en":
            return paper.own_title
        return paper.title.get(self._language, paper.own_title)

    def say(self, key: str, **values: str) -> str:
        return self._phrasebook.wording(key, **values).of(self._language)

    def _family(self, author: Name, paper: Paper) -> str:
        if "ja" in author and ("en" not in author or self._language == paper.language == "ja"):
            return name_parts({"ja": author["ja"], "body": author.get("body", False)}).family
        parts = name_parts(author)
        return f"{parts.particle} {parts.family}".strip()
