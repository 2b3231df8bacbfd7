"""Giving topics the maintainer's names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from osusume_gen.arrays import row_of
from osusume_gen.curate.guidance_entries import NameTopic
from osusume_gen.curate.work_finder import WorkFinder
from osusume_gen.guide.paths import OwnText
from osusume_gen.guide.subject_names import SubjectName
from osusume_gen.guide.topics import NamedTopics
from osusume_gen.hints import did_you_mean
from osusume_gen.papers import LANGUAGES
from osusume_gen.papers.values import quoted
from osusume_gen.terms import Terms
from osusume_gen.terms.spellings import TermsBySpelling, loose_spelling


def rename_topics(
    named: NamedTopics, entries: Sequence[NameTopic], terms: Terms, finder: WorkFinder
) -> NamedTopics:
    naming: dict[int, NameTopic] = {}
    for entry in entries:
        topic = _of_paper(named, entry, finder) if entry.paper else _by_word(named, entry, terms, finder)
        if topic is not None and (first := naming.setdefault(topic, entry)) is not entry:
            finder.report(entry, f"line {first.line} names the same topic, and its name is kept")
    names = (
        _renamed(own, naming[topic].name) if topic in naming else own for topic, own in enumerate(named.names)
    )
    return replace(named, names=tuple(names), keys=tuple(map(named.key_of, range(len(named.names)))))


def _of_paper(named: NamedTopics, entry: NameTopic, finder: WorkFinder) -> int | None:
    key = entry.paper or ""
    if (row := finder.paper(key, entry)) is None:
        return None
    topics, shares = row_of(named.members, row)
    if len(topics) == 0:
        finder.report(entry, f"{quoted(key)} is in no topic; choose another paper")
        return None
    return int(topics[shares.argmax()])


def _by_word(named: NamedTopics, entry: NameTopic, terms: Terms, finder: WorkFinder) -> int | None:
    """By a whole label or a first name, else by any name, else by a term."""
    word = entry.topic or ""
    labels = [
        [texts for one in LANGUAGES if (texts := named.texts(topic, one))]
        for topic in range(len(named.names))
    ]
    heads = [[text for texts in own for text in (texts[0], " ".join(texts))] for own in labels]
    every = [[text for texts in own for text in texts] for own in labels]
    sought = loose_spelling(word)
    for spelt in (heads, every):
        found = [topic for topic, texts in enumerate(spelt) if sought in map(loose_spelling, texts)]
        if len(found) == 1:
            return found[0]
    if (term := TermsBySpelling(terms.basic).find(word)) is not None:
        users = np.flatnonzero(terms.usage[:, [term]].toarray())
        members = named.members[users]
        counts = np.bincount(members.indices, minlength=1)
        if 2 * counts.max() > np.count_nonzero(np.diff(members.indptr)):
            return int(counts.argmax())
    if found or term is not None:
        finder.report(entry, f"{quoted(word)} is in several topics; give a paper of the topic instead")
    else:
        hint = did_you_mean(word, (text for texts in every for text in texts))
        finder.report(entry, f"no topic is called {quoted(word)}{hint}")
    return None


def _renamed(names: Sequence[SubjectName], name: OwnText) -> tuple[SubjectName, ...]:
    """A language that the maintainer leaves out keeps the names that it has."""
    given = dict.fromkeys(LANGUAGES, name) if isinstance(name, str) else name
    kept = (
        replace(one, texts={key: one.texts[key] for key in one.texts if key not in given}) for one in names
    )
    return (SubjectName(given, ()), *(one for one in kept if one.texts))
