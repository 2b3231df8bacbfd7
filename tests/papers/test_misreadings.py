import pytest
from support import ROOT, shared


def warnings(shelf, name, content):
    return "\n".join(map(str, shelf.reading(shelf.put(name, content)).misreadings))


def table(bylines):
    return "title,authors\n" + "".join(f"Paper {at},{names}\n" for at, names in enumerate(bylines))


def colleague(at):
    return f"Ann {chr(65 + at % 26)}{chr(97 + at // 26)}son"


def test_one_paper_from_a_large_file(shelf):
    text = "@article{a, title={Silt}}\n" + "article{b, title={Sand and the ports of the north}}\n" * 700
    assert "only one paper came from 36 kB" in warnings(shelf, "a.bib", text)


def test_an_author_with_digits(shelf):
    assert "a.csv:3: the author 'Room 101 East' cannot" in warnings(
        shelf, "a.csv", table(["Ann Lee", "Room 101 East"])
    )


def test_a_fragment_on_a_tenth_of_the_papers_is_flagged_and_a_labs_head_is_not(shelf):
    lab = [f"{colleague(at)}; Per Holm" for at in range(60)]
    assert not warnings(shelf, "a.csv", table(lab))
    lab[:6] = (f"{names}; Engineering" for names in lab[:6])
    assert "'Engineering' is on 6 of 60" in warnings(shelf, "a.csv", table(lab))


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.csv", "title,Paper Authors\nA,Ann Lee\nB,Ann Lee\nC,Bo Dyk\n", '"Paper Authors" = "authors"'),
        ("a.jsonl", [{"title": each, "pub_year": 2020} for each in "ABC"], '"pub_year" = "year"'),
    ],
)
def test_a_field_that_the_file_has_and_no_record_got(shelf, name, content, advice):
    assert advice in warnings(shelf, name, content)


def test_the_starter_raises_none(shelf):
    assert not shelf.reading(str(ROOT / "corpus" / "papers.jsonl")).misreadings


def test_sound_files_raise_none(shelf):
    paths = [*shared("samples").glob("exports/*"), *shared("samples").glob("bibtex/*")]
    assert [problem for path in paths for problem in shelf.reading(str(path)).misreadings] == []
