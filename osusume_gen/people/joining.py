"""The rule that gathers names into persons. docs/people.md gives it in words.

Names are taken from the most telling to the vaguest, and each joins at most one earlier person. So a vague name
never bridges two persons, and a conflict with any of a person's names holds against the whole person.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from msgspec.structs import replace

from osusume_gen.people.latin import LatinName
from osusume_gen.people.mentions import Coauthors, NameForm, NameMentions
from osusume_gen.people.neighbours import Neighbours
from osusume_gen.people.signatures import is_slip, japanese_conflict, japanese_variants, latin_conflict

Place = tuple[int, int]


class Cluster:
    """Places in bylines that are taken to be one person's, and the names and ORCID that they carry."""

    __slots__ = ("borrowed", "coauthors", "has_aliases", "japanese", "latin", "orcid", "places", "variants")

    def __init__(self, form: NameForm) -> None:
        japanese, latin = form.signature.japanese, form.signature.latin
        self.orcid = form.signature.orcid
        self.places = form.places.copy()
        self.latin: tuple[LatinName, ...] = (latin,) if latin else ()
        self.japanese: tuple[str, ...] = (japanese,) if japanese else ()
        self.variants = japanese_variants(form.spellings["ja"]) if japanese else ()
        # The places that came from an ambiguous name, one paper at a time.
        self.borrowed: tuple[Place, ...] = ()
        # Whether an ORCID or a Japanese name has joined Latin names that do not fit one another.
        self.has_aliases = False
        self.coauthors: Coauthors | None = None

    @property
    def names(self) -> tuple[LatinName | str, ...]:
        return self.variants + self.latin

    @property
    def papers(self) -> set[int]:
        return {paper for paper, _ in self.places}

    def absorb(self, other: "Cluster") -> None:
        self.has_aliases |= other.has_aliases or _latin_names_conflict(self, other)
        self.latin = tuple(dict.fromkeys(self.latin + other.latin))
        self.japanese = tuple(dict.fromkeys(self.japanese + other.japanese))
        self.variants = tuple(dict.fromkeys(self.variants + other.variants))
        self.orcid = self.orcid or other.orcid
        self.places += other.places
        self.coauthors = None


class Joiner:
    def __init__(self, mentions: NameMentions) -> None:
        self._mentions = mentions
        self._neighbours = Neighbours(
            dict.fromkeys(name for form in mentions.forms if (name := form.signature.latin))
        )
        self._holders: defaultdict[LatinName | str, list[Cluster]] = defaultdict(list)
        self._pairings: defaultdict[LatinName | str, list[Cluster]] = defaultdict(list)
        self.clusters: list[Cluster] = []
        seeds = sorted(_seeds(mentions.forms), key=_specificity, reverse=True)
        for seed in seeds:
            if seed.japanese and seed.latin:
                for paired in seed.names:
                    self._pairings[paired].append(seed)
        for seed in seeds:
            self._place(seed)

    def near(self, cluster: Cluster) -> list[Cluster]:
        """The other persons with a like name: those with the same name first, and those with initials last."""
        if not any(map(self._is_not_unique, cluster.names)):
            return []
        own = _telling_names(cluster)
        alike = [other for name in own for other in self._neighbours.near.get(name, ())]
        alike.sort(key=lambda name: name.is_abbreviated)
        others = [other for other in self._holding(cluster.variants) if other is not cluster]
        for name in (*own, *alike):
            holders = self._holders.get(name, ())
            others += (other for other in holders if other is not cluster and name in _telling_names(other))
        return list(dict.fromkeys(others))

    def _is_not_unique(self, name: LatinName | str) -> bool:
        return len(self._holders[name]) > 1 or name in self._neighbours.near

    def _holding(self, names: Iterable[LatinName | str]) -> list[Cluster]:
        return list(dict.fromkeys(cluster for name in names for cluster in self._holders.get(name, ())))

    def _place(self, seed: Cluster) -> None:
        home = None
        if any(name in self._holders or name in self._neighbours.near for name in seed.names):
            fitting = [other for name in seed.latin for other in self._neighbours.fitting(name)]
            home = self._home(seed, self._holding([*seed.names, *fitting]))
        if home is not None:
            home.absorb(seed)
        elif seed.places:
            home = seed
            self.clusters.append(seed)
        else:
            return
        for name in seed.names:
            if home is seed or home not in self._holders[name]:
                self._holders[name].append(home)

    def _home(self, seed: Cluster, found: list[Cluster]) -> Cluster | None:
        """The person that the whole seed joins. Where there is none, single papers may still be given away."""
        papers = seed.papers
        possible = [other for other in found if not self._conflict(seed, other)]
        candidates = [other for other in possible if papers.isdisjoint(other.papers)]
        namesakes = [other for other in candidates if _share_a_name(seed, other)]
        plain = namesakes or [other for other in candidates if self._are_plainly_one(seed, other)]
        if len(plain) == 1 and not self._is_contested(seed, plain[0]):
            return plain[0]
        candidates = plain or candidates
        supported = [
            other for other in candidates if self._share_coauthors(seed, self._coauthors(seed), other)
        ]
        if not supported:
            return None
        latin = seed.latin
        is_vague = any(name.is_abbreviated for name in latin) and (
            len(possible) > 1 or latin[0].is_east_asian
        )
        is_shared = len(supported) > 1 or len(namesakes) > 1 or is_vague
        if not is_shared:
            return supported[0] if self._is_mostly_with(seed, supported[0]) else None
        if not seed.orcid:
            self._share_out(seed, supported)
            return None
        return supported[0] if len(supported) == 1 else None

    def _conflict(self, seed: Cluster, other: Cluster) -> bool:
        if seed.orcid and other.orcid:
            return True
        japanese, other_japanese = seed.japanese, other.japanese
        if set(japanese).isdisjoint(other_japanese):
            pairs = product(japanese, other_japanese)
            return any(japanese_conflict(*pair) for pair in pairs) or _latin_names_conflict(seed, other)
        return _latin_names_conflict(seed, other) and not (
            all(is_slip(*pair) for pair in product(seed.latin, other.latin) if latin_conflict(*pair))
            and self._share_coauthors(seed, self._coauthors(seed), other)
        )

    def _is_contested(self, seed: Cluster, other: Cluster) -> bool:
        """Whether `other`, known in one script, would fit another pair of names as well as the seed's."""
        if not (seed.japanese and seed.latin) or (other.japanese and other.latin):
            return False
        pairings = (pairing for name in other.names for pairing in self._pairings.get(name, ()))
        return any(not rival.orcid and self._conflict(seed, rival) for rival in pairings)

    def _are_plainly_one(self, seed: Cluster, other: Cluster) -> bool:
        return any(self._neighbours.are_plainly_one(*pair) for pair in product(seed.latin, other.latin))

    def _is_mostly_with(self, seed: Cluster, other: Cluster) -> bool:
        """Two prolific namesakes meet the same people by chance, so a common name needs more than a meeting."""
        if not _is_east_asian(seed, other):
            return True
        fewer, more = sorted((seed, other), key=lambda cluster: len(cluster.places))
        alone = (self._mentions.coauthors([place]) for place in fewer.places)
        return 2 * sum(self._share_coauthors(fewer, team, more) for team in alone) >= len(fewer.places)

    def _share_out(self, seed: Cluster, candidates: list[Cluster]) -> None:
        """Gives each paper to the one candidate that has its co-authors. The other papers stay with the seed."""
        given: defaultdict[Cluster, list[Place]] = defaultdict(list)
        for place in seed.places:
            team = self._mentions.coauthors([place])
            owners = [other for other in candidates if self._share_coauthors(seed, team, other)]
            given[owners[0] if len(owners) == 1 else seed].append(place)
        seed.places, seed.coauthors = given.pop(seed, []), None
        for owner, places in given.items():
            owner.places += places
            owner.borrowed += tuple(places)
            owner.coauthors = None

    def _share_coauthors(self, seed: Cluster, team: Coauthors, other: Cluster) -> bool:
        known = self._coauthors(other)
        needed = 2 if _is_east_asian(seed, other) else 1
        return not team.distinctive.isdisjoint(known.distinctive) or len(team.common & known.common) >= needed

    def _coauthors(self, cluster: Cluster) -> Coauthors:
        if cluster.coauthors is None:
            cluster.coauthors = self._mentions.coauthors(cluster.places)
        return cluster.coauthors


def _seeds(forms: list[NameForm]) -> list[Cluster]:
    """The places that have one ORCID, or else one name."""
    seeds: dict[object, Cluster] = {}
    misused = _orcids_on_two_names(forms)
    for form in forms:
        if form.signature.orcid in misused:
            form.signature = replace(form.signature, orcid="")
        new = Cluster(form)
        if (seed := seeds.setdefault(new.orcid or form.signature, new)) is not new:
            seed.absorb(new)
    return list(seeds.values())


def _orcids_on_two_names(forms: list[NameForm]) -> set[str]:
    """An ORCID that one paper gives to two authors was copied by mistake, and proves nothing."""
    owners: dict[tuple[str, int], NameForm] = {}
    return {
        orcid
        for form in forms
        if (orcid := form.signature.orcid)
        for paper, _ in form.places
        if owners.setdefault((orcid, paper), form) is not form
    }


def _specificity(seed: Cluster) -> tuple[bool, bool, bool, tuple[int, int], int]:
    fullness = seed.latin[0].fullness if seed.latin else (0, 0)
    return (
        bool(seed.orcid),
        bool(seed.japanese and seed.latin),
        bool(seed.japanese),
        fullness,
        len(seed.places),
    )


def _telling_names(cluster: Cluster) -> Sequence[LatinName]:
    """A person who is known in full is not near everybody who has the same initials."""
    if len(cluster.latin) < 2:
        return cluster.latin
    return [name for name in cluster.latin if not name.is_abbreviated] or cluster.latin


def _share_a_name(one: Cluster, other: Cluster) -> bool:
    return not set(one.japanese + one.latin).isdisjoint(other.japanese + other.latin)


def _is_east_asian(one: Cluster, other: Cluster) -> bool:
    return any(name.is_east_asian for name in one.latin + other.latin)


def _latin_names_conflict(one: Cluster, other: Cluster) -> bool:
    conflicts = [latin_conflict(*pair) for pair in product(one.latin, other.latin)]
    return any(conflicts) and (all(conflicts) or not (one.has_aliases or other.has_aliases))
