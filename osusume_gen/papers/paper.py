"""The paper record. Values are plain text, never markup."""

from typing import Literal, TypeAlias, TypedDict

from msgspec import Struct

Language: TypeAlias = Literal["ja", "en"]
"""The two languages that are analysed, and that the interface speaks."""
LANGUAGES: tuple[Language, ...] = ("ja", "en")
OTHER_LANGUAGE: dict[Language, Language] = {"ja": "en", "en": "ja"}

LanguageCode: TypeAlias = str
"""Any language, by its ISO 639 code. Text in a third language is shown and searched, and is not analysed."""
Texts: TypeAlias = dict[LanguageCode, str]


class Name(TypedDict, total=False):
    """An author as one paper gives them: 「姓 名」, "Given Family", or both.

    The parts are those of the Latin spelling. They are stated only where `name_parts` would not guess them.
    """

    ja: str
    en: str
    family: str
    given: str
    particle: str
    suffix: str
    body: bool
    """An organisation, whose name has no parts."""
    orcid: str


def spellings(name: Name) -> dict[Language, str]:
    return {language: name[language] for language in LANGUAGES if language in name}


class Reference(Struct, frozen=True, omit_defaults=True):
    title: str | None = None
    year: int | None = None
    doi: str | None = None

    @property
    def shown_title(self) -> str:
        return self.title or f"doi:{self.doi}"


class Section(Struct, frozen=True, omit_defaults=True, gc=False):
    heading: str = ""
    text: str = ""
    """A blank line parts its paragraphs."""
    level: int = 1
    """2 for a subsection of the last section of level 1, and so on."""


class PaperFields(Struct, kw_only=True, gc=False):
    """What a paper and each of its records have. Some ids hash these in their order, so a new one goes last."""

    id: str | None = None
    title: Texts
    abstract: Texts = {}
    keywords: dict[LanguageCode, tuple[str, ...]] = {}
    authors: tuple[Name, ...] = ()
    more_authors: bool = False
    """The source ends its list with "and others"."""
    language: LanguageCode | None = None
    year: int | None = None
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    publisher: str | None = None
    field: str | None = None
    url: str | None = None
    doi: str | None = None
    links: dict[str, str] = {}
    """Addresses by kind, such as "pdf" and "code"."""
    type: str | None = None
    references: tuple[str | Reference, ...] = ()
    citations: int | None = None
    sections: tuple[Section, ...] = ()
    """The body. It is learnt from, and never shown whole."""
    model_written: tuple[str, ...] = ()
    """Fields that a language model wrote, such as "abstract", or "title.ja" for one language of one."""
    abstract_withheld: bool = False
    """Its abstract was flagged as not for reuse, so no abstract or body may be taken from another source."""
    citation_keys: tuple[str, ...] = ()
    """The BibTeX and CSL keys of all its records. Two papers may share one."""
    session: str | None = None
    """Its session in a conference's programme."""
    award: str | None = None
    category: str | None = None
    """Its heading in a lab's list, such as "domestic", where its source states one."""
    files: dict[str, str] = {}
    """Paths on the maintainer's disk, by kind of link. A paper has only those that may be published."""
    extra: dict[str, str] = {}
    """A file's other fields, for a maintainer's own templates. They may be private, so no page shows them."""


REMARKS = ("citation_keys", "session", "award", "category", "files", "extra")
"""The fields that have no say in which paper a record is, nor in its id."""


class Paper(PaperFields, frozen=True, kw_only=True, omit_defaults=True):  # type: ignore[misc]
    id: str
    language: LanguageCode

    @property
    def title_language(self) -> LanguageCode:
        """The paper's own language, unless it has a title only in another."""
        return self.language if self.language in self.title else next(iter(self.title))

    @property
    def own_title(self) -> str:
        return self.title[self.title_language]

    def is_model_written(self, field: str, language: LanguageCode) -> bool:
        return field in self.model_written or f"{field}.{language}" in self.model_written
