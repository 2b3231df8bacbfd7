import json
import math

import pytest
from click.testing import CliRunner
from support import ROOT, corpus_of, starter

from osusume_gen.cli import main
from osusume_gen.config import Settings
from osusume_gen.errors import InputError
from osusume_gen.evaluate import read_gold_terms, score_terms
from osusume_gen.evaluate.scores import ndcg
from osusume_gen.evaluate.trials import trials
from osusume_gen.papers import Section
from osusume_gen.run import Run


def test_ndcg_by_hand():
    assert ndcg("ab", {"a", "b"}) == 1
    assert ndcg("xaab", {"a", "b", "c"}) == pytest.approx(
        (1 / math.log2(3) + 1 / 2) / (1 + 1 / math.log2(3) + 1 / 2)
    )
    assert ndcg([*range(10), "a"], {"a"}) == 0


def test_a_trial_does_not_show_its_answers():
    translations, keywords, references, alike = trials(starter())
    for question in translations.questions + keywords.questions:
        trial = translations if question in translations.questions else keywords
        assert question.right
        for paper in (trial.papers[row] for row in question.right):
            assert len(paper.title.keys() | paper.abstract.keys()) == 1
            assert not any([paper.keywords, paper.references, paper.authors])
    assert not any(references.papers[row].references for row in references.questions[0].right)
    assert not any(paper.keywords for paper in alike.papers)


def test_the_term_tables_by_hand():
    corpus = corpus_of({"title": {"ja": "品詞と品詞と品詞"}, "abstract": {"ja": "辞書と辞書と文法。"}})
    scores = {
        (s.measure, s.field): s
        for s in score_terms(corpus, {"品詞": 1, "文法": 2, "語順": 2}, Settings(), Run())
    }
    assert scores["f", "all"].f == {100: 4 / 103, 300: 4 / 303, 500: 4 / 503}
    assert scores["f", "all"].mean_ranks == {1: 1, 2: 3}
    assert scores["f", "abstract"].mean_ranks == {1: None, 2: 2}


def test_the_term_table_by_section():
    sections = Section("はじめに", "品詞と品詞と辞書。"), Section("実験", "辞書と辞書と文法。")
    corpus = corpus_of({"title": {"ja": "語順"}, "sections": sections})
    scores = score_terms(corpus, {"品詞": 1, "辞書": 2}, Settings(), Run())
    ranks = {score.field: score.mean_ranks for score in scores if score.measure == "f"}
    assert ranks["introduction"] == {1: 1, 2: 2}
    assert ranks["experiments"] == {1: None, 2: 1}
    assert ranks["body"] == {1: 2, 2: 1}


@pytest.mark.parametrize(
    "saved",
    [
        "term\tlevel\n品詞\t1\n文法\t2\n".encode(),
        "基礎用語\r\n\r\nLevel,Term,en\r\n1,品詞,POS\r\n,,\r\n２,文法,grammar".encode("cp932"),
        '用語;レベル\n"品詞";1.0\n文法 ; 2\n'.encode("utf-16"),
    ],
)
def test_gold_terms_as_people_save_them(tmp_path, saved):
    (tmp_path / "gold").write_bytes(saved)
    assert read_gold_terms(tmp_path / "gold") == {"品詞": 1, "文法": 2}


@pytest.mark.parametrize(
    ("text", "message"), [("term,level\na,1\nb,high", "gold:3: "), ("a,1", "gold:1: no row has")]
)
def test_bad_gold_terms_are_named(tmp_path, text, message):
    (tmp_path / "gold").write_text(text)
    with pytest.raises(InputError, match=message):
        read_gold_terms(tmp_path / "gold")


def test_the_command_prints_and_saves_its_tables(tmp_path):
    (tmp_path / "gold.csv").write_text("term,level\n機械翻訳,1\n条件付き確率場,3\n", encoding="utf-8")
    arguments = [ROOT / "corpus", "--terms", tmp_path / "gold.csv", "--report", tmp_path / "report.json"]
    result = CliRunner().invoke(main, ["evaluate", *map(str, arguments)])
    report = json.loads((tmp_path / "report.json").read_bytes())
    translation = report["lists"][0]
    assert translation["ndcg"] > 0.8
    assert f"{translation['ndcg']:.3f}" in result.stdout.splitlines()[2]
    assert {"F@500", "MC-Value", "essentiality", "Mean"} <= set(result.stdout.split())


def test_what_cannot_be_measured_says_why(tmp_path):
    (tmp_path / "one.jsonl").write_text('{"title": "Parsing"}')
    result = CliRunner().invoke(main, ["evaluate", str(tmp_path / "one.jsonl")])
    assert result.stdout.count("not measured: needs") == 8
