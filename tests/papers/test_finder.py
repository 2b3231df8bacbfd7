import pytest

from osusume_gen.papers import Paper
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.render.addresses import paper_address

PAPERS = [
    Paper(
        id="a1",
        title={"ja": "ＢＥＲＴによる湖底の測量", "en": "Sounding Lakes: a Survey"},
        language="ja",
        doi="10.1234/Lake.1",
        citation_keys=("mori2020",),
        url="https://example.org/p/1",
    ),
    Paper(id="a2", title={"en": "Editorial"}, language="en", year=2020),
    Paper(id="a3", title={"en": "Editorial"}, language="en", year=2021, doi="10.1234/e"),
    Paper(id="a4", title={"en": "Silt in Rivers"}, language="en"),
]
FINDER = PaperFinder(PAPERS)


@pytest.mark.parametrize(
    "key",
    [
        "a1",
        " A1 ",
        "mori2020",
        "@Mori2020",
        "10.1234/lake.1",
        "DOI: 10.1234/LAKE.1",
        "https://doi.org/10.1234%2FLake.1",
        "http://www.example.org/p/1/",
        "sounding lakes — A survey.",
        "BERT による 湖底の測量",
        paper_address("a1"),
        f"http://127.0.0.1:8000/{paper_address('a1')}#similar",
    ],
)
def test_a_paper_is_found_by_whatever_is_known_of_it(key):
    assert FINDER.find(key) == (0,)


def test_none_is_told_from_several():
    assert FINDER.find("editorial") == (1, 2)
    assert FINDER.row("editorial") is FINDER.row("") is None
    assert "matches 2 papers; write one of 'a2' ('Editorial', 2020), '10.1234/e'" in FINDER.fault("editorial")
    assert FINDER.fault("Silt in Rivets").endswith("did you mean 'Silt in Rivers'?")
    assert "did you mean 'mori2020'" in FINDER.fault("Sounding Lakes")
    assert FINDER.fault("Glaciers") == "no paper matches 'Glaciers'"


def test_each_paper_has_a_friendly_key_of_its_own():
    assert list(map(FINDER.key_of, range(4))) == ["mori2020", "a2", "10.1234/e", "Silt in Rivers"]


def test_a_former_key_counts_only_where_no_paper_has_it():
    finder = PaperFinder(PAPERS[2:], [(1, PAPERS[0]), (1, PAPERS[1])])
    assert (finder.find("mori2020"), finder.find("Editorial")) == ((1,), (0,))


def test_a_talks_number_that_two_years_share_names_both(shelf):
    table = "id,title,year\nA1-1,Tides in Ports,2023\nA1-1,Silt in Rivers,2024\n"
    finder = PaperFinder.of(shelf.reading(shelf.put("a.csv", table)).corpus)
    assert "'A1-1' matches 2 papers" in finder.fault("A1-1")
