import csv
import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import ROOT

from osusume_gen.cli import main
from osusume_gen.fetch import wikipedia
from osusume_gen.fetch.opening import opening, subject_names
from osusume_gen.papers.glossary import read_glossary, source_in
from tests.fetch import wiki

HEADER = "ja,en,definition_ja,definition_en,source,estimated\n"
TABLE = Path("glossary.csv")


@pytest.fixture
def fetch(server):
    """Writes the rows, if any are given, runs the command, and returns the table."""
    server.answer = wiki.answer

    def run(rows=None, *options, status=0):
        if rows:
            TABLE.write_text(HEADER + rows, "utf-8")
        address = ["--url", server.url + "{language}/api.php", "--pause", "0"]
        arguments = ["fetch", "wikipedia", str(ROOT / "corpus/papers.jsonl"), *address, *options]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        run.output = result.output
        return list(csv.DictReader(TABLE.read_text("utf-8-sig").splitlines()))

    return run


def test_each_term_gets_the_sense_that_fits_the_papers_or_none(fetch):
    notes = {
        "transformer": "filled: Transformer (deep learning)",
        "corpus": "filled: Text corpus",
        "syntactic analysis": "filled: Parsing",
        "decoder": "in doubt: Decoder",
        "summary": "in doubt: Summary",
        "parser": "no article",
        "treebank": "no article",
        "C#": "no article",
        "corpus callosum": "in no paper: Corpus callosum",
        "language model": "no sentence to quote: Language model",
    }
    rows = fetch("".join(f",{term}\n" for term in notes) + "素性,\n翻訳,\n")
    for row, note in zip(rows, notes.values(), strict=False):
        assert f"en: {note}" in row["wikipedia_note"]
        assert bool(row["definition_en"]) == bool(row["source"]) == note.startswith("filled")
    assert rows[0]["source"] == (
        "en: Wikipedia, “Transformer (deep learning)” (shortened)"
        " https://en.wiki.example/wiki/Transformer_%28deep_learning%29"
        " CC BY-SA 4.0 https://creativecommons.org/licenses/by-sa/4.0/"
    )
    assert (rows[-2]["definition_ja"], rows[-2]["en"]) == ("", "")
    assert (
        rows[-1]["definition_ja"]
        == "翻訳とは、ある言語の文を、意味を保って別の言語の文に置き換えることである。"
    )
    assert rows[-1]["en"] == "translation"
    assert rows[-1]["definition_en"].startswith("Translation is turning")


def test_what_the_maintainer_wrote_stays_and_keeps_its_own_source(fetch):
    fetch("品詞,word class,語の種類。,,model-written\n構文解析,,,Finding structure.,Our book\n")
    first, second = read_glossary(TABLE)
    assert (first.en, first.definition_ja) == ("word class", "語の種類。")
    assert first.definition_en.startswith("In grammar, a part of speech (POS) is")
    assert source_in(first.source, "ja") == "model-written"
    assert source_in(first.source, "en").startswith("Wikipedia, “Part of speech”")
    assert (second.en, second.definition_en) == ("parsing", "Finding structure.")
    assert source_in(second.source, "en") == "Our book"
    assert source_in(second.source, "ja").startswith("Wikipedia, “構文解析”")


def test_a_wrong_estimate_does_not_get_the_other_terms_definition(fetch):
    (row,) = fetch("品詞,tag,,,,品詞 = tag\n")
    assert row["definition_ja"]
    assert (row["en"], row["definition_en"], row["estimated"]) == ("tag", "", "品詞 = tag")


def test_two_languages_that_choose_different_senses_are_both_in_doubt(fetch, monkeypatch):
    monkeypatch.setitem(wiki.PAIRS, "翻訳", "Translation (biology)")
    (row,) = fetch("翻訳,translation\n")
    assert (row["definition_ja"], row["definition_en"]) == ("", "")


def test_an_interrupted_run_goes_on_and_a_finished_one_asks_nothing(fetch, server, monkeypatch):
    monkeypatch.setattr(wikipedia, "_ROWS_A_SAVE", 2)
    table = "品詞,\n素性,\n,transformer\n"
    whole, asked = fetch(table), len(server.requests)
    server.faults[2 * asked] = "hang up"
    part = fetch(table, "--retries", "0", status=1)
    assert part[:2] == whole[:2]
    assert not part[2]["definition_en"]
    server.requests.clear()
    assert fetch() == whole
    assert "素性" not in str(server.requests)
    server.requests.clear()
    assert (fetch(), server.requests) == (whole, [])
    assert fetch(None, "--full", "--rows", "2") == whole
    assert "素性" in str(server.requests)
    assert "transformer" not in str(server.requests)


def test_an_edit_during_the_run_is_kept(fetch, server):
    def answer(query):
        TABLE.write_text(HEADER + "犬,dog\n品詞,,語の種類。\n,transformer\n", "utf-8")
        return wiki.answer(query)

    server.answer = answer
    dog, edited, filled = fetch("品詞,\n,transformer\n")
    assert (dog["en"], edited["definition_ja"], edited["source"]) == ("dog", "語の種類。", "")
    assert filled["definition_en"]


def test_lag_is_waited_out_and_the_contact_is_sent(fetch, server):
    lag = {"error": {"code": "maxlag", "info": "Waiting for a database: 7 seconds lagged.", "lag": 7}}
    server.faults = {1: (200, json.dumps(lag), {"Retry-After": "0"}), 3: (429, "", {"Retry-After": "0"})}
    assert fetch("品詞,\n", "--contact", "me@lab.example")[0]["definition_ja"]
    assert "maxlag; trying again in 0 s" in fetch.output
    assert {request["maxlag"] for request in server.requests} == {"5"}
    assert server.agent.endswith(" (me@lab.example)")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((403, "Set a user-agent", {}), "--contact"),
        ((200, '{"error": {"code": "readapidenied", "info": "Log in"}}', {}), "Log in"),
        ((200, "<html>", {}), "damaged"),
        ((200, '{"parse": {}}', {}), "not MediaWiki's"),
    ],
)
def test_a_refusal_is_told_and_changes_nothing(fetch, server, fault, message):
    server.faults[1] = fault
    fetch("品詞,\n", "--retries", "0", status=1)
    assert message in fetch.output
    assert TABLE.read_text("utf-8") == HEADER + "品詞,\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("語（ご、（英: word）は文の部分（句ではない）である。", "語は文の部分（句ではない）である。"),
        ("語（ご、英: word（s））または単語（たんご）とは、単位。次。三。", "語または単語とは、単位。次。"),
        ("言語学において、は行 (はぎょう) は、「は。」の行。", "言語学において、は行は、「は。」の行。"),
        ("かな（仮名）漢字変換（へんかん）は、入力の方法。", "かな漢字変換は、入力の方法。"),
        ("Deixis ( DYKE-sis; pl. deixes) is pointing.", "Deixis (pl. deixes) is pointing."),
        ("A lemma (; from Greek λῆμμα) is a form (a headword).", "A lemma is a form (a headword)."),
        ("A tagger (POS tagger) is a tool, e.g. Brill's by E. Brill in the U.S. Navy, that marks words. It is old.",
         "A tagger (POS tagger) is a tool, e.g. Brill's by E. Brill in the U.S. Navy, that marks words."),
        ("Tree may refer to:\nA plant.", ""),
        ("", ""),
    ],
)  # fmt: skip
def test_the_opening_loses_its_readings_and_nothing_else(text, expected):
    assert opening(text, "ja" if "。" in text else "en") == expected


def test_only_the_subjects_own_names_count():
    assert "translation" not in subject_names("Machine translation (MT) is translation by computer.", "en")
    assert "MT" in subject_names("Machine translation (MT) is translation by computer.", "en")
    assert subject_names("語（ご）または単語とは、文の単位。", "ja") == ["語", "ご", "単語"]


def test_any_text_gives_an_opening_made_of_its_own_letters():
    pieces, chance = [*"()（）「」。.、;は語 \n", " is ", "Word", "とは"], random.Random(0)
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=chance.randrange(25)))
        for language in ("ja", "en"):
            letters = iter(text)
            assert all(letter in letters for letter in opening(text, language) if letter.isalpha())
