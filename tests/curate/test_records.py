"""Corrections to records, people and venues, from the file to the corrected papers."""

import json
import random
from pathlib import Path

import pytest

from osusume_gen.actions.read import corrections_of, read_corrected
from osusume_gen.api import Settings, analyse
from osusume_gen.config import open_project
from osusume_gen.curate.authors import correct_people
from osusume_gen.curate.fields import changed
from osusume_gen.errors import InputError
from osusume_gen.papers import Paper
from osusume_gen.papers.finder import PaperFinder
from osusume_gen.people import identify_people
from osusume_gen.run import Run

RECORDS = [
    {"id": "e1", "title": "Editorial", "year": 2019},
    {"id": "e2", "title": "Editorial", "year": 2020},
    {
        "id": "journal",
        "title": "Sounding Deep Lakes",
        "authors": ["Hanako Sato", "Ken Mori"],
        "year": 2020,
        "venue": "J. Lakes",
    },
    {
        "id": "preprint",
        "title": "How to Sound a Lake",
        "abstract": "We lower a sonar.",
        "authors": ["Hanako Sato", "Ken Mori"],
        "year": 2018,
        "doi": "10.1234/pre",
    },
    {
        "id": "silt",
        "title": {"ja": "川の泥", "en": "Silt in Rivres"},
        "abstract": "Silt settles.",
        "authors": ["Hanako Suzuki", "Ken Mori"],
        "year": 2022,
        "venue": "Lake journal",
        "links": {"pdf": "https://example.org/a.pdf"},
        "model_written": ["title"],
        "references": ["preprint", {"title": "How to sound a lake", "year": 2018}, "10.1234/PRE", "e1"],
    },
]
BIBLIOGRAPHY = """
@misc{talk, title = {Mud and Time}, author = {Ada Roe}, year = 2015}
@misc{poster, title = {Mud and Time}, author = {Ada Roe}, year = 2015, abstract = {A poster.}}
@misc{copy, title = {Mud and time}, author = {Ada Roe}, year = 2015, keywords = {mud}}
"""


class Corrected:
    def __init__(self, text, records=RECORDS):
        Path("osusume.toml").write_text("")
        Path("a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        Path("b.bib").write_text(BIBLIOGRAPHY)
        Path("corrections.toml").write_text(text, encoding="utf-8")
        project = open_project(["."])
        self.reading = read_corrected(project, Run())
        corpus = self.reading.corpus
        self.papers = {paper.id: paper for paper in corpus.papers}
        self.people, more = correct_people(identify_people(corpus), corpus, corrections_of(project))
        self.problems = [f"{one.line}: {one.cause}" for one in (*self.reading.unmatched, *more)]
        self.persons = sorted(
            (person.names["en"], [corpus.papers[row].id for row in person.rows])
            for person in self.people.persons
            if person.names["en"] != "Ada Roe"
        )
        self.muds = sorted(paper.citation_keys for paper in corpus.papers if paper.year == 2015)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_of_format_1_is_applied_whole():
    found = Corrected(Path(__file__).with_name("records-1.toml").read_text("utf-8"))
    silt, journal = found.papers["silt"], found.papers["journal"]
    assert (found.problems, found.reading.skipped) == ([], ())
    assert found.papers.keys().isdisjoint(["e1", "e2", "preprint"])
    assert (silt.title, silt.year, silt.abstract) == ({"ja": "川の泥", "en": "Silt in Rivers"}, 2021, {})
    assert (silt.references, silt.model_written) == (("journal",), ("title.ja",))
    assert (journal.own_title, journal.year, journal.doi) == ("Sounding Deep Lakes", 2020, "10.1234/pre")
    assert journal.abstract == {"en": "We lower a sonar."}
    assert silt.venue == journal.venue == "Journal of Lakes"
    assert found.muds == [("copy",), ("poster",), ("talk",)]
    assert found.persons == [
        ("Hanako Suzuki", ["journal", "silt"]),
        ("Ken Mori", ["journal"]),
        ("Ken Mori", ["silt"]),
    ]
    finder = PaperFinder.of(found.reading.corpus)
    assert finder.find("Silt in Rivres") == finder.find("silt")
    assert finder.find("preprint") == finder.find("journal")
    assert finder.find("Editorial") == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\n[[merge]]", ":1: the corrections have format 2, and this release reads up to 1"),
        ("[[hide]]\npaper = a", ":2: not TOML"),
        ('\n[hide]\npaper = "a"', ":2: begin each correction of this kind with the line [[hide]]"),
        ('[[hid]]\npaper = "a"', ':1: no kind of correction is called hid; did you mean "hide"?'),
        ('[[hide]]\npaper = "a"\n[[hide]]\n', ":3: [[hide]] needs paper"),
        ('[[hide]]\npaper = """\n[[hide]]\n"""\n[[hide]]\npapr = "a"', ":6: [[hide]] has no key papr"),
        ('[[hide]]\npaper = "a"\nline = 3', ":3: [[hide]] has no key line; choose from paper, all"),
        ('[[join]]\n\npapers = ["a"]', ":3: join.papers: Expected `array` of length >= 2"),
        ("[[apart]]", ":1: apart: write either"),
        ('[[change]]\npaper = "a"', ":1: [[change]] changes nothing"),
        ('[[change]]\npaper = "a"\nyaer = 1', ':3: a paper has no field yaer; did you mean "year"?'),
        ('[[change]]\npaper = "a"\nyear = "soon"', ":3: cannot tell the year"),
        ('[[change]]\npaper = "a"\ntitle = ""', ":3: a paper needs a title"),
        ('[[change]]\npaper = "a"\ntitle = 3', ":3: title: Expected"),
        ('[[change]]\npaper = "a"\ndoi = "none"', ":3: 'none' is not a DOI"),
        ('[[change]]\npaper = "a"\nlinks.pdf = "a.pdf"', ":3: links: give a web address"),
        ('[[change]]\npaper = "a"\ncode = "b"', ":3: a paper has no field code; write links.code"),
        ('[[change]]\npaper = "a"\nid = "b"', ":3: the id cannot change"),
        ('[[change]]\npaper = "a"\nfiles = {pdf = "/b.pdf"}', ":3: a local file is published only by"),
        ('[[change]]\npaper = "a"\nabstract.zzzz = "b"', ":3: abstract: cannot use text under 'zzzz'"),
    ],
)
def test_a_malformed_file_is_refused_with_line_and_cause(text, message):
    with pytest.raises(InputError) as error:
        Corrected(text)
    assert f"corrections.toml{message}" in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[hide]]\npaper = "Sounding Deep Lake"', "nothing is hidden: no paper matches"),
        ('[[change]]\npaper = "Editorial"\nyear = 2000', "'Editorial' matches 2 papers"),
        ('[[change]]\npaper = "e1"\ntitle.en = ""', "a paper needs a title"),
        ('[[join]]\npapers = ["Editorial", "silt"]', "'Editorial' matches 2 papers"),
        ('[[apart]]\npaper = "silt"', "'silt' has no different records"),
        ('[[apart]]\npapers = ["Mud and Time", "talk"]', "these keys do not tell the records apart"),
        ('[[join_venues]]\nnames = ["New", "J. Lake"]', "no paper has the venue 'J. Lake'; did you mean"),
        ('[[join_authors]]\nnames = ["Ken Mori", "Hanako Satoo"]', "did you mean 'Hanako Sato'?"),
        ('[[split_author]]\nname = "Ken Mori"\npapers = ["e1"]', "has no author called 'Ken Mori'"),
    ],
)
def test_a_correction_that_does_not_fit_is_named_and_changes_nothing(text, message):
    found, plain = Corrected(f"# A note.\n{text}"), Corrected("")
    [problem] = found.problems
    assert problem.startswith("2: ")
    assert message in problem
    assert (found.papers, found.people) == (plain.papers, plain.people)


def test_an_ambiguous_key_hides_all_its_papers_and_says_so():
    found = Corrected('[[hide]]\npaper = "editorial"')
    assert found.papers.keys().isdisjoint(["e1", "e2"])
    assert "matches 2 papers, and all are hidden" in found.problems[0]


def test_hiding_either_of_two_joined_papers_hides_both_and_the_references_to_them():
    found = Corrected('[[hide]]\npaper = "preprint"\n[[join]]\npapers = ["journal", "preprint"]')
    assert found.papers.keys().isdisjoint(["journal", "preprint"])
    assert found.papers["silt"].references == ("e1",)


def test_a_key_that_is_written_twice_joins_two_namesakes():
    found = Corrected(
        '[[join]]\npapers = ["Editorial", "Editorial"]\n[[change]]\npaper = "Editorial"\nissue = 2'
    )
    assert (found.problems, found.papers["e1"].issue, "e2" in found.papers) == ([], "2", False)


def test_a_join_does_not_publish_a_withheld_abstract():
    records = [RECORDS[2] | {"abstract_withheld": True}, RECORDS[3]]
    assert Corrected('[[join]]\npapers = ["preprint", "journal"]', records).papers["preprint"].abstract == {}


def test_named_records_are_parted_and_the_rest_stay_with_the_first():
    assert Corrected("").muds == [("copy", "poster", "talk")]
    assert Corrected('[[apart]]\npapers = ["talk", "poster"]').muds == [("copy", "talk"), ("poster",)]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("year = 2021-04-01", "year", 2021),
        ('year = ""', "year", None),
        ('Journal = " Mud "', "venue", "Mud"),
        ('doi = "https://doi.org/10.1234/x"', "doi", "10.1234/x"),
        ('title.ja = ""', "title", {"en": "Silt in Rivres"}),
        ('title = "川の砂"', "title", {"ja": "川の砂", "en": "Silt in Rivres"}),
        ('keywords = "silt; 泥"', "keywords", {"ja": ("泥",), "en": ("silt",)}),
        ('authors = "Ada Roe and others"', "more_authors", True),
        ("authors = []", "authors", ()),
        ('links = {pdf = "", code = "https://example.org/c"}', "links", {"code": "https://example.org/c"}),
    ],
)
def test_a_field_is_written_as_in_our_own_records(line, field, value):
    assert getattr(Corrected(f'[[change]]\npaper = "silt"\n{line}').papers["silt"], field) == value


def test_a_changed_link_takes_the_place_of_a_local_file():
    paper = Paper(id="a", title={"en": "Mud"}, language="en", files={"pdf": "a.pdf", "slides": "b.pdf"})
    assert changed(paper, {"links": {"pdf": "https://example.org/a"}}).files == {"slides": "b.pdf"}
    assert changed(paper, {"links": ""}).files == {}
    assert changed(paper, {"links": {"pdf": ""}}).files == {"slides": "b.pdf"}


def test_a_joined_author_keeps_the_first_address_and_a_split_one_is_linked():
    keys = {person.names["en"]: person.key for person in Corrected("").people.persons}
    found = Corrected(Path(__file__).with_name("records-1.toml").read_text("utf-8"))
    persons = {person.key: person for person in found.people.persons}
    assert persons[keys["Hanako Suzuki"]].other_spellings == ("Hanako Sato",)
    [namesake] = persons[keys["Ken Mori"]].near
    assert found.people.persons[namesake].key == "kenmori/silt"


@pytest.mark.parametrize("seed", range(10))
def test_people_stay_consistent_under_any_joins_and_splits(seed):
    draw, names = random.Random(seed), ["Ada Roe", "Ken Mori", "Bo Lind", "Eva Novak", "Ivo Kral"]
    records = [{"id": f"p{n}", "title": f"Part {n}", "authors": draw.sample(names, 2)} for n in range(12)]
    text = "".join(
        f"[[join_authors]]\nnames = {draw.sample(names, 2)}\n[[split_author]]\nname = {draw.choice(names)!r}\n"
        f"papers = {[record['id'] for record in draw.sample(records, 5)]}\n"
        for _ in range(2)
    )
    people = Corrected(text, records).people
    assert len({person.key for person in people.persons}) == len(people.persons)
    for number, person in enumerate(people.persons):
        assert sorted(person.rows) == [row for row, byline in enumerate(people.bylines) if number in byline]
        assert person.rows
        assert number not in person.near


def test_a_file_that_is_not_used_is_named():
    Corrected('[[hide]]\npaper = "e1"')
    [problem] = read_corrected(open_project(["a.jsonl"]), Run()).unmatched
    assert str(problem).startswith("corrections.toml: not used")


def test_the_api_applies_them_whatever_the_settings():
    plain = Corrected("").papers.values()
    Corrected('[[hide]]\npaper = "e1"')
    for library in analyse(".", Settings(seed=1)), analyse(plain, Settings(corrections="corrections.toml")):
        assert {paper.id for paper in plain} - {paper.id for paper in library.papers} == {"e1"}
