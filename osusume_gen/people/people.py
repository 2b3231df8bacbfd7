"""The people stage: which names on the papers are one person."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import Sparse, tally
from osusume_gen.papers import Corpus, Language
from osusume_gen.papers.collector import collector_paused
from osusume_gen.people.joining import Joiner
from osusume_gen.people.mentions import NameMentions
from osusume_gen.people.naming import address_keys, names_of

NEAR_NAMES = 8


class Person(Struct, frozen=True, array_like=True, omit_defaults=True):
    key: str
    """From the name on the earliest paper, so that later papers leave the address alone. No two are equal."""
    names: dict[Language, str]
    """The fullest usual spelling in each language."""
    rows: list[int]
    """The rows of the person's papers, oldest first."""
    other_spellings: tuple[str, ...] = ()
    near: tuple[int, ...] = ()
    """Persons with a like name, who may be the same person or be mistaken for them."""


@dataclass(frozen=True)
class People:
    persons: tuple[Person, ...]
    bylines: tuple[tuple[int, ...], ...]
    """For each paper, the person behind each of its names, or -1 for a name that is nobody."""

    def authorship(self) -> Sparse:
        """Papers by persons: 1 where the person wrote the paper."""
        rows = np.repeat(np.arange(len(self.bylines)), list(map(len, self.bylines)))
        persons = np.array([person for byline in self.bylines for person in byline], np.int32)
        known = persons >= 0
        return tally(rows[known], persons[known], (len(self.bylines), len(self.persons))).sign()


@collector_paused()
def identify_people(corpus: Corpus) -> People:
    """Persons are numbered in the order in which they first appear, oldest paper first."""
    mentions = NameMentions(corpus)
    joiner = Joiner(mentions)
    for cluster in joiner.clusters:
        cluster.places.sort()
    clusters = sorted(joiner.clusters, key=lambda cluster: cluster.places[0])
    numbers = {cluster: number for number, cluster in enumerate(clusters)}

    persons = []
    bylines = [[-1] * len(paper.authors) for paper in corpus.papers]
    for number, (cluster, key) in enumerate(zip(clusters, address_keys(mentions, clusters), strict=True)):
        for paper, position in cluster.places:
            bylines[mentions.rows[paper]][position] = number
        forms = [mentions.bylines[paper][position] for paper, position in cluster.places]
        names, others = names_of(forms)
        rows = list(dict.fromkeys(mentions.rows[paper] for paper, _ in cluster.places))
        near = tuple(numbers[other] for other in joiner.near(cluster)[:NEAR_NAMES])
        persons.append(Person(key, names, rows, others, near))
    return People(tuple(persons), tuple(map(tuple, bylines)))
