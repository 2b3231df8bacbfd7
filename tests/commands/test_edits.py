"""A maintainer's edit leaves the slow stages in the cache, and the rebuild has the bytes of a cold build."""

import pytest
from support import ROOT

LEARNT = {"text", "topics", "lexicon", "translations", "termhood", "embedding"}
RANKED = LEARNT | {"space", "neighbours", "roles", "views", "lists"}
SETTINGS = 'sources = ["papers.jsonl"]\nglossary = "glossary.csv"\n[topics]\nsweeps = 10\n[terms]\n'
TIDES = [
    {"id": "ja", "title": "ホゲリ潮の満ち引きとホゲリ潮の観測"},
    {"id": "en", "title": "Watching the quuxle and timing the quuxle"},
    {"id": "en2", "title": "Where the quuxle goes"},
]


@pytest.fixture
def rebuild(desk):
    desk.write("papers.jsonl", [*desk.records(ROOT / "corpus" / "papers.jsonl")[::8], *TIDES])
    desk.write("osusume.toml", SETTINGS)
    desk.write("glossary.csv", "ja,en\n")
    desk.run("export", ".", "--out", "first")

    def after(name, text):
        """Gives the stages that came from the cache."""
        desk.write(name, text)
        cached = set(desk.report("export", ".", "--out", "warm", "--jobs", 2)["cached"])
        desk.run("export", ".", "--out", "cold", "--no-cache", "--jobs", 1)
        assert desk.files("warm") == desk.files("cold") != desk.files("first")
        return cached

    return after


def translations(desk):
    return {term["term"]: term.get("translation") for term in desk.records("warm/terms.jsonl")}


def test_choosing_other_terms_keeps_the_lists(desk, rebuild):
    first = desk.records("first/terms.jsonl")[0]["term"]
    assert rebuild("osusume.toml", f'{SETTINGS}add = ["観測"]\ndrop = ["{first}", "の満ち"]') >= RANKED
    assert translations(desk).keys() & {"観測", first} == {"観測"}


def test_a_term_that_was_no_phrase_keeps_the_models_and_takes_the_glossarys_translation(desk, rebuild):
    desk.write("glossary.csv", "ja,en\n潮の満ち引き,ebb and flow\n")
    assert rebuild("osusume.toml", f'{SETTINGS}add = ["潮の満ち引き"]') >= LEARNT
    assert translations(desk)["潮の満ち引き"] == "ebb and flow"


def test_a_translation_that_no_paper_uses_keeps_the_lists(desk, rebuild):
    first = desk.records("first/terms.jsonl")[0]["term"]
    assert rebuild("glossary.csv", f"ja,en\n{first},Our Own Wording\n") >= RANKED
    assert translations(desk)[first] == "Our Own Wording"


def test_a_translation_that_links_two_papers_reaches_the_lists_and_keeps_the_models(desk, rebuild):
    def offered(folder):
        [lists] = (one for one in desk.records(f"{folder}/lists.jsonl") if one["id"] == "ja")
        return {item.get("id") for item in lists["international"][:2]}

    assert rebuild("glossary.csv", "ja,en\nホゲリ潮,quuxle\n") >= LEARNT
    assert offered("warm") == {"en", "en2"} != offered("first")


def test_hiding_a_paper_keeps_the_models(rebuild):
    assert rebuild("corrections.toml", '[[hide]]\npaper = "en"') >= LEARNT
