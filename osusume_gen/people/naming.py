"""What a person is called, and the key that their address is made from."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from osusume_gen.papers import Language
from osusume_gen.people.joining import Cluster
from osusume_gen.people.mentions import NameForm, NameMentions
from osusume_gen.people.signatures import name_identity

# A spelling is usual when it has this share of the uses of the commonest.
USUAL_SHARE = 1 / 3


def names_of(forms: Sequence[NameForm]) -> tuple[dict[Language, str], tuple[str, ...]]:
    """The names to show and the other spellings, from the form on each paper, oldest first."""
    if forms.count(forms[0]) == len(forms):
        return forms[0].spellings, ()
    names = _shown_names(forms)
    spellings = {spelling for form in forms for spelling in form.spellings.values()}
    return names, tuple(sorted(spellings.difference(names.values())))


def _shown_names(forms: Sequence[NameForm]) -> dict[Language, str]:
    """The fullest usual spelling in each language. Of equals, the latest is taken."""
    names: dict[Language, str] = {}
    if japanese := Counter(form.spellings["ja"] for form in reversed(forms) if "ja" in form.spellings):
        names["ja"] = max(_usual(japanese), key=lambda name: (name.count(" ") == 1, japanese[name]))
    parsed = {form.spellings["en"]: latin for form in forms if (latin := form.signature.latin)}
    paired = {form.spellings.get("en") for form in forms if "ja" in form.spellings}
    in_full = {spelling for spelling, latin in parsed.items() if not latin.is_abbreviated} or set(parsed)
    if english := Counter(name for form in reversed(forms) if (name := form.spellings.get("en")) in in_full):
        names["en"] = max(
            _usual(english),
            key=lambda name: (
                len(parsed[name].sorted_sounds + parsed[name].suffix),
                _is_tidy(name),
                not name.isascii(),
                english[name],
                name in paired,
            ),
        )
    return names


def address_keys(mentions: NameMentions, clusters: Sequence[Cluster]) -> list[str]:
    """Each from the name on the person's earliest paper. A later namesake's key has more added to it."""
    firsts = [
        min(set(one.places).difference(one.borrowed) if one.borrowed else one.places) for one in clusters
    ]
    forms = [mentions.bylines[paper][position] for paper, position in firsts]
    keys = [name_identity(form.spellings.get("ja") or form.spellings["en"]) for form in forms]
    taken: set[str] = set()
    for number in sorted(range(len(clusters)), key=firsts.__getitem__):
        if keys[number] in taken:
            cluster = clusters[number]
            marks = chain(
                filter(None, [cluster.orcid]), (name.key for name in cluster.latin[:1]), map(str, count(2))
            )
            keys[number] = next(key for mark in marks if (key := f"{keys[number]}/{mark}") not in taken)
        taken.add(keys[number])
    return keys


def _usual(uses: Counter[str]) -> list[str]:
    least = USUAL_SHARE * max(uses.values())
    return [spelling for spelling, number in uses.items() if number >= least]


def _is_tidy(name: str) -> bool:
    """Whether the name is fit to show, unlike "Makoto NAGAO", "Nagao, Makoto" and "makoto nagao"."""
    words = name.split()
    shouts = any(len(word) > 2 and word.isalpha() and word.isupper() and word != "III" for word in words)
    return words[-1][0].isupper() and "," not in name and not shouts
