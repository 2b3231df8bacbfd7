"""Keywords from the headings with which MEDLINE, Embase, CINAHL and Cochrane index a paper."""

import re
from collections.abc import Sequence

# Indexers tick these for nearly every study, whatever its subject.
_OF_AN_INDEX = {"human", "humans", "nonhuman", "animal", "animals", "article", "priority journal"}
_CHECK_TAGS = _OF_AN_INDEX | {
    "male", "female", "adult", "young adult", "middle aged", "middle age", "aged", "aged, 80 and over",
    "very elderly", "adolescent", "child", "child, preschool", "preschool child", "school child", "infant",
    "infant, newborn", "newborn", "controlled study", "clinical article", "major clinical study",
    "human experiment", "human tissue", "human cell", "normal human", "animal experiment", "animal tissue",
    "animal cell", "animal model", "unclassified drug", "review", "letter", "note", "editorial", "erratum",
    "conference paper", "conference abstract",
}  # fmt: skip
_ASPECTS = (
    "abnormalities|administration & dosage|adverse effects|agonists|analogs & derivatives|analysis"
    "|anatomy & histology|antagonists & inhibitors|biosynthesis|blood|blood supply|cerebrospinal fluid"
    "|chemical synthesis|chemically induced|chemistry|classification|complications|congenital|cytology|deficiency"
    "|diagnosis|diagnostic imaging|diet therapy|drug effects|drug therapy|economics|education|embryology"
    "|enzymology|epidemiology|ethics|ethnology|etiology|genetics|growth & development|history|immunology|injuries"
    "|innervation|instrumentation|isolation & purification|legislation & jurisprudence|metabolism|methods"
    "|microbiology|mortality|nursing|organization & administration|parasitology|pathogenicity|pathology"
    "|pharmacokinetics|pharmacology|physiology|physiopathology|poisoning|prevention & control|psychology"
    "|radiation effects|radiotherapy|rehabilitation|secondary|standards|statistics & numerical data"
    "|supply & distribution|surgery|therapeutic use|therapy|toxicity|transmission|transplantation|trends"
    "|ultrastructure|urine|veterinary|virology"
).replace("&", "(?:&|and)")
# PubMed: "Birds/*genetics". Cochrane: "Birds [*genetics]". EBSCO: "Birds -- Genetics". Ovid: "Birds/ge [Genetics]".
_ASPECT = re.compile(rf"(?:/| \[| -- )\*?(?:{_ASPECTS})(?=$|[/,\]]| --)|/ ?[a-z]{{2}} \[|/$", re.IGNORECASE)


def subjects(keywords: Sequence[str], headings: Sequence[str] = ()) -> list[str]:
    """The authors' keywords, then the headings without their aspects. A word in two cases is given once.

    RIS has one tag for both, so a list that shows an indexer's hand is taken for headings.
    """
    if not headings and any(map(_is_an_indexers, keywords)):
        keywords, headings = (), keywords
    bare = (_ASPECT.split(heading, maxsplit=1)[0].strip("* ") for heading in headings)
    spellings: dict[str, str] = {}
    for word in (*keywords, *(heading for heading in bare if heading.lower() not in _CHECK_TAGS)):
        spellings.setdefault(word.lstrip("*").lower(), word)
    return list(spellings.values())


def _is_an_indexers(word: str) -> bool:
    """An author may well write "Nursing/education", but not with a star or in brackets."""
    return word.lower() in _OF_AN_INDEX or (("*" in word or "[" in word) and bool(_ASPECT.search(word)))
