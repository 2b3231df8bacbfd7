from itertools import permutations

import pytest
from support import corpus_of

from osusume_gen.papers import unify_labels


def venues(names, settled=0):
    papers = corpus_of(*({"title": {"en": "T"}, "venue": name} for name in names)).papers
    return [paper.venue for paper in unify_labels(papers, settled)]


@pytest.mark.parametrize(
    ("names", "best"),
    [
        (["ACL", "acl", "acl", "ＡＣＬ"], "ACL"),
        (["acl", "ＡＣＬ"], "ACL"),
        (["Acl", "ACL"], "ACL"),
        (["NATURE", "Nature"], "Nature"),
        (["SIGDIAL", "SIGDIAL", "Sigdial"], "SIGDIAL"),
        (["MACHINE TRANSLATION", "MACHINE TRANSLATION", "Machine Translation"], "Machine Translation"),
        (["研究報告（ＮＬ）", "研究報告（NL）"], "研究報告（NL）"),
        (["ﾃﾞｰﾀ工学", "ﾃﾞｰﾀ工学", "データ工学"], "データ工学"),
    ],
)
def test_the_best_spelling_wins_in_any_order(names, best):
    assert {venue for order in permutations(names) for venue in venues(order)} == {best}


def test_other_differences_and_lone_spellings_stay_as_written():
    names = ["ACL", "A.C.L.", "ACL 2020", "ＥＭＮＬＰ", "coling", None]
    assert venues(names) == names


def test_a_library_takes_the_collections_spelling():
    assert venues(["Coling", "COLING", "COLING"], settled=1) == ["Coling"] * 3


def test_venues_and_fields_are_unified_across_files_as_they_are_read(shelf):
    one = shelf.put("a.jsonl", [{"id": "a", "title": "Parsing", "venue": "acl", "field": "Physics"}])
    other = shelf.put("b.jsonl", [{"id": "b", "title": "Tagging", "venue": "ACL", "field": "ｐｈｙｓｉｃｓ"}])
    assert [(paper["venue"], paper["field"]) for paper in shelf.papers(one, other)] == [
        ("ACL", "Physics")
    ] * 2
