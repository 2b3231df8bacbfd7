"""The interface's words, from `site_templates/wording/`. A page carries both languages, and a style hides one."""

import tomllib
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec
from markupsafe import Markup

from osusume_gen import site_templates
from osusume_gen.errors import OsusumeError
from osusume_gen.explain import Reason
from osusume_gen.guide.paths import in_each_language
from osusume_gen.papers import Language
from osusume_gen.papers.third_languages import label_language
from osusume_gen.render.escaping import escaped

_FILE = "wording.toml"


class Wording(NamedTuple):
    ja: str
    en: str

    def of(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


class Phrase(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    ja: str
    en: str
    one: str | None = None
    """The English for when {n} is 1."""


Sections: TypeAlias = dict[str, dict[str, Phrase]]


class Phrasebook:
    def __init__(self, templates: str | None = None) -> None:
        """The phrases in the maintainer's folder of `templates` stand in for our own."""
        self.sections: Sections = {}
        for path in sorted(Path(site_templates.__file__).with_name("wording").glob("*.toml")):
            for section, phrases in _read(path).items():
                self.sections.setdefault(section, {}).update(phrases)
        if templates and (path := Path(templates, _FILE)).exists():
            self._reword(path)
        self._phrases = {key: phrase for section in self.sections.values() for key, phrase in section.items()}

    def _reword(self, path: Path) -> None:
        """A phrase is found by its key alone, so the file still works if the phrase moves to another section."""
        section_of = {key: section for section in self.sections.values() for key in section}
        for name, phrases in _read(path).items():
            for key, phrase in phrases.items():
                if key not in section_of:
                    raise OsusumeError(f"{path}: [{name}] has no phrase named {key}")
                section_of[key][key] = phrase

    def wording(self, key: str, **values: str | int) -> Wording:
        phrase = self._phrases[key]
        ja, en = phrase.ja, phrase.one if phrase.one and values.get("n") == 1 else phrase.en
        for name, value in values.items():
            text = f"{value:,}" if name == "n" else str(value)
            ja, en = ja.replace(f"{{{name}}}", text), en.replace(f"{{{name}}}", text)
        return Wording(ja, en)

    def reason(self, reason: Reason) -> Wording:
        return self.wording(f"reason_{reason.kind}", n=reason.number, year=reason.number, field=reason.field)


def in_both(text: str | dict[Language, str]) -> Wording:
    """Where one language is missing, the other serves for it."""
    return Wording(*in_each_language(text))


def in_both_if_any(text: str | dict[Language, str]) -> Wording | None:
    return in_both(text) if text else None


def switchable(wording: Wording) -> Markup:
    if wording.ja == wording.en:
        return marked(wording.en)
    return Markup(f'<i lang="ja">{escaped(wording.ja)}</i><i lang="en">{escaped(wording.en)}</i>')


def marked(text: str) -> Markup:
    """Text that shows in both interface languages, marked with its own."""
    return Markup(f'<span lang="{label_language(text)}">{escaped(text)}</span>')


def _read(path: Path) -> Sections:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Sections)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UnicodeDecodeError) as error:
        raise OsusumeError(f"{path}: {error}") from None
