"""The names on the papers, each read once."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from osusume_gen.papers import Corpus, Language
from osusume_gen.people.latin import LatinName
from osusume_gen.people.signatures import Signature, real_spellings, signature_of

# The names on a larger paper say little of who works with whom, and their pairs are too many.
LARGEST_TEAM = 50


class NameForm(Struct, eq=False, gc=False):
    """One way in which a name is written, with the ORCID that goes with it."""

    spellings: dict[Language, str]
    signature: Signature
    places: list[tuple[int, int]] = []
    """The paper's number and the place in its byline. Papers are numbered oldest first, whatever their rows."""


class Coauthors(NamedTuple):
    """Keys of co-authors' names. Strangers often share a common one, and seldom a distinctive one."""

    distinctive: set[str]
    common: set[str]


class NameMentions:
    def __init__(self, corpus: Corpus) -> None:
        self.rows = corpus.newest_first[::-1]
        self.bylines: list[tuple[NameForm, ...]] = []
        forms: dict[object, NameForm] = {}
        for paper, row in enumerate(self.rows):
            byline = []
            for position, name in enumerate(corpus.papers[row].authors):
                stated = name["en"] if len(name) == 1 and "en" in name else tuple(name.items())
                form = forms.get(stated)
                if form is None:
                    written = real_spellings(name)
                    form = forms[stated] = NameForm(written, signature_of(name, written))
                form.places.append((paper, position))
                byline.append(form)
            self.bylines.append(tuple(byline))
        self.forms = [form for form in forms.values() if form.spellings]
        """In the order of their first use, without those that are nobody."""
        _settle_parts(self.forms)

    def coauthors(self, places: Iterable[tuple[int, int]]) -> Coauthors:
        found = Coauthors(set(), set())
        teams = ((self.bylines[paper], position) for paper, position in places)
        others = {
            form for team, own in teams if len(team) <= LARGEST_TEAM for form in team[:own] + team[own + 1 :]
        }
        for form in others:
            latin = form.signature.latin
            found.distinctive.update(filter(None, (form.signature.japanese, form.signature.orcid)))
            if latin and latin.is_east_asian:
                found.common.add(latin.sorted_words)
            elif latin:
                # A source that shortens one name to initials shortens its co-authors too.
                found.distinctive.update((latin.sorted_words, f"{latin.initials[:1]} {latin.family}"))
        return found


def _settle_parts(forms: list[NameForm]) -> None:
    """The same letters may be cut into words in several ways. The commonest spelling's way stands for all."""
    cuts: dict[str, LatinName] = {}
    for form in sorted(forms, key=lambda form: -len(form.places)):
        if (latin := form.signature.latin) and (cut := cuts.setdefault(latin.key, latin)) is not latin:
            form.signature = replace(form.signature, latin=cut)
