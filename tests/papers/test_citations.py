import pytest
from support import corpus_of, journal, starter

from osusume_gen.papers import Reference, resolve_citations

TITLE = "Building a Large Annotated Corpus of Dialogue"


def citing(*references):
    return [{"title": {"en": f"Paper {row}"}, "references": (cited,)} for row, cited in enumerate(references)]


@pytest.mark.parametrize(
    "cited",
    [
        "target",
        "https://doi.org/10.1/a",
        Reference("J. Dial. 12, 34 (2001)", doi="10.1/A"),
        Reference("大規模な対話コーパスの構築．", 2001),
        Reference(TITLE.lower() + " (in Japanese)", 2001),
    ],
)
def test_a_paper_is_found_by_id_doi_or_either_title(cited):
    target = {
        "id": "target",
        "title": {"ja": "大規模な対話コーパスの構築", "en": TITLE},
        "year": 2001,
        "doi": "10.1/A",
    }
    citations = resolve_citations(corpus_of(target, *citing(cited)))
    assert (citations.cites.toarray().tolist(), citations.outside) == ([[0, 0], [1, 0]], ())


def test_spellings_of_one_outside_work_count_as_one_in_the_commonest():
    titles = [TITLE, TITLE, TITLE.upper(), TITLE.replace("B", "Ｂ") + ".", TITLE.replace(" a ", " ")]
    titles += [TITLE.replace("Building", "Buliding"), TITLE.replace("Dialogue", "Dialoge")]
    spellings = [
        *(Reference(title, 2001) for title in titles),
        Reference(TITLE),
        Reference(TITLE, 2001, "10.1/a"),
        "10.1/A",
    ]
    citations = resolve_citations(corpus_of(*citing(*spellings)))
    assert [(work.title, work.year, work.doi.lower()) for work in citations.outside] == [
        (TITLE, 2001, "10.1/a")
    ]
    assert citations.cites[:, [-1]].sum() == len(spellings)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(
            (Reference(f"{TITLE} {one}", 2001), Reference(f"{TITLE} {other}", 2001))
            for one, other in [
                ("Part I", "Part II"),
                ("Part A", "Part B"),
                ("Part A", "Part"),
                ("at NTCIR-8", "at NTCIR-9"),
                ("by HMM", "by SMM"),
                ("in C", "in C#"),
                ("with Symmetric Links", "with Asymmetric Links"),
                ("（上）", "（下）"),
                ("日英翻訳", "日中翻訳"),
            ]
        ),
        (Reference("Introduction", 2001), Reference("Introduction", 2002)),
        (Reference("自然言語処理", 2001), Reference("自然言語処理", 2002)),
        (Reference(TITLE, 2001), Reference(TITLE, 2002)),
        (Reference("Parsing", 2001, "10.1/book"), Reference("Speech Synthesis", 2001, "10.1/book")),
        (Reference(TITLE, 2001, "10.1/a"), Reference(TITLE, 2001, "10.1/b")),
    ],
)
def test_near_titles_of_different_works_stay_apart(one, other):
    assert set(resolve_citations(corpus_of(*citing(one, other))).outside) == {one, other}


def test_no_self_citation_no_repeat_and_no_work_without_a_name():
    references = ("p0", "p1", Reference("Other"), "unknown-id")
    citations = resolve_citations(
        corpus_of({"title": {"en": TITLE}, "references": references}, {"title": {"en": "Other"}})
    )
    assert citations.cites.toarray().tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize("year", [2000, 2001, None])
def test_a_papers_own_earlier_version_is_a_work_of_its_own(year):
    paper = {"title": {"en": TITLE}, "year": 2001, "references": (Reference(TITLE, year),)}
    citations = resolve_citations(corpus_of(paper))
    assert (citations.cites.toarray().tolist(), citations.outside) == ([[0, 1]], (Reference(TITLE, year),))


def test_the_conference_version_of_a_journal_article_keeps_its_year():
    citations = resolve_citations(
        corpus_of({"title": {"en": TITLE}, "year": 2001}, *citing(Reference(TITLE, 2000)))
    )
    assert citations.outside == (Reference(TITLE, 2000),)


def test_a_generic_title_that_several_papers_share_names_none_of_them():
    prefaces = [{"title": {"ja": "巻頭言"}, "year": 2001}] * 2
    assert resolve_citations(corpus_of(*prefaces, *citing(Reference("巻頭言", 2001)))).outside == (
        Reference("巻頭言", 2001),
    )


def test_a_real_journal():
    citations = resolve_citations(journal())
    assert 260 <= citations.cites[:, : len(journal())].nnz <= 280
    assert citations.cites.nnz > 7800 > 5700 > len(citations.outside)


@pytest.mark.parametrize("collection", [starter, journal])
def test_every_cited_year_is_shown(collection):
    corpus = collection()
    citations = resolve_citations(corpus)
    assert citations.cites[:, : len(corpus)].nnz > 100
    works = (*corpus.papers, *citations.outside)
    for row, paper in enumerate(corpus.papers):
        shown = {works[work].year for work in citations.cites[[row]].indices}
        assert {cited.year for cited in paper.references if isinstance(cited, Reference)} - {None} <= shown
