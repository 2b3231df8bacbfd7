"""The paper record. Values are plain text, never markup."""

from typing import Literal, TypeAlias

from msgspec import Struct

Language: TypeAlias = Literal["ja", "en"]
LANGUAGES: tuple[Language, ...] = ("ja", "en")
OTHER_LANGUAGE: dict[Language, Language] = {"ja": "en", "en": "ja"}


class Reference(Struct, frozen=True, omit_defaults=True):
    title: str | None = None
    year: int | None = None
    doi: str | None = None


class Paper(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    title: dict[Language, str]
    abstract: dict[Language, str] = {}
    keywords: dict[Language, tuple[str, ...]] = {}
    authors: tuple[dict[Language, str], ...] = ()
    language: Language
    year: int | None = None
    venue: str | None = None
    field: str | None = None
    url: str | None = None
    doi: str | None = None
    type: str | None = None
    references: tuple[str | Reference, ...] = ()
    citations: int | None = None
    model_written: tuple[str, ...] = ()
    """Fields that a language model wrote, such as "abstract", or "title.ja" for one language of one."""

    @property
    def own_title(self) -> str:
        """The title in the paper's own language, or else the one that it has."""
        return self.title.get(self.language) or self.title[OTHER_LANGUAGE[self.language]]
