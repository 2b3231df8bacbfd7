from graphlib import TopologicalSorter

import numpy as np
import pytest
from msgspec.structs import replace
from support import ROOT, corpus_of, starter

from osusume_gen import pipeline
from osusume_gen.config import Settings, open_project
from osusume_gen.guide import Meaning, Meanings
from osusume_gen.guide.precedence import pair_terms
from osusume_gen.guide.prerequisites import LEAST_CHANCE, choose_prerequisites
from osusume_gen.papers import Reading
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.pipeline.word_guidance import order_terms
from osusume_gen.run import Run
from osusume_gen.terms import TermSettings


def studied(corpus, settings):
    return pipeline.study(
        Reading(corpus), replace(settings, topics=replace(settings.topics, sweeps=2)), Run(jobs=1)
    )


def by_text(study, meanings):
    basic, found = study.terms.basic, order_terms(study, meanings, Settings(), Run(jobs=1)).of_terms
    return {
        term.text: [basic[other].text for other in others] for term, others in zip(basic, found, strict=True)
    }


def planted(language, *names, abstract=None, definitions=(), glossary=None):
    """A study whose basic terms are the names, and their meanings. No paper has a year.

    Each name is the title of some papers, and the earlier names of more.
    """
    records = [
        {"title": {language: name}} for place, name in enumerate(names) for _ in range(2 + len(names) - place)
    ]
    records += [{"title": {language: f"{number}"}} for number in range(100)]
    records += [{"title": {language: "0"}, "abstract": {language: abstract}}] * 2 if abstract else []
    study = studied(corpus_of(*records), Settings(terms=TermSettings(count=0, add=names), glossary=glossary))
    texts = dict(definitions)
    meanings = [
        (Meaning(texts[term.text], language, "glossary"),) if term.text in texts else ()
        for term in study.terms.basic
    ]
    return study, Meanings(tuple(meanings))


def evidence(study, meanings):
    """For each candidate, as (earlier, later), the columns that are not zero."""
    basic = study.terms.basic
    pairs = pair_terms(study.corpus, study.tokens, study.terms, study.translations, meanings, Settings().text)
    return {
        (basic[earlier].text, basic[later].text): {
            name for name, values in pairs.columns.items() if values[place]
        }
        for place, (later, earlier) in enumerate(zip(pairs.later, pairs.earlier, strict=True))
    }


def chosen(count, *pairs):
    later, earlier, chances = map(np.array, zip(*pairs, strict=True))
    return choose_prerequisites(count, later, earlier, chances).of_terms


@pytest.mark.parametrize("seed", range(30))
def test_any_evidence_gives_few_likely_prerequisites_and_no_circle(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(2, 30))
    later, earlier = np.nonzero(random.random((count, count)) < random.random())
    chances = random.random(len(later)).round(1)
    found = choose_prerequisites(count, later, earlier, chances).of_terms
    assert len(list(TopologicalSorter(dict(enumerate(found))).static_order())) == count
    likely = set(zip(later[chances >= LEAST_CHANCE], earlier[chances >= LEAST_CHANCE], strict=True))
    assert {(term, other) for term, others in enumerate(found) for other in others} <= likely
    assert max(map(len, found)) <= 4
    order = random.permutation(len(later))
    assert choose_prerequisites(count, later[order], earlier[order], chances[order]).of_terms == found


def test_a_circle_loses_its_weakest_link():
    assert chosen(3, (0, 1, 0.9), (1, 2, 0.8), (2, 0, 0.95)) == ((1,), (), (0,))


def test_what_another_prerequisite_leads_to_is_not_repeated():
    assert chosen(3, (2, 0, 0.99), (2, 1, 0.9), (1, 0, 0.9)) == ((), (0,), (1,))


def test_the_prerequisite_that_needs_least_comes_first():
    assert chosen(4, (3, 0, 0.99), (3, 1, 0.9), (0, 2, 0.9))[3] == (1, 0)


def test_a_part_comes_before_its_compound_and_a_sibling_does_not():
    found = by_text(*planted("ja", "ペプチド", "環状ペプチド", "抗菌ペプチド"))
    assert found == {"ペプチド": [], "環状ペプチド": ["ペプチド"], "抗菌ペプチド": ["ペプチド"]}


def test_an_everyday_part_is_not_worth_learning():
    assert by_text(*planted("en", "water", "electrolysis", "water electrolysis"))["water electrolysis"] == [
        "electrolysis"
    ]


def test_a_derived_word_comes_after_its_source():
    collection = planted("en", "parsing", "anaphora", "dependency parser", "anaphoric relation")
    assert by_text(*collection)["dependency parser"] == ["parsing"]
    assert any({"anaphora", "anaphoric relation"} <= set(pair) for pair in evidence(*collection))


def test_an_abbreviation_inside_a_compound_stands_for_its_long_form():
    names = "polymerase chain reaction", "PCR primer"
    found = by_text(*planted("en", *names, abstract="We use the polymerase chain reaction (PCR) here."))
    assert found["PCR primer"] == ["polymerase chain reaction"]


def test_a_term_with_an_empty_ending_is_the_same_thing():
    assert not evidence(*planted("ja", "仮想化", "仮想化技術"))


def test_the_first_sentence_of_a_definition_gives_prerequisites():
    definitions = {"ribosome": "The organelle that joins amino acids. Phylogenetics often studies it."}
    found = by_text(*planted("en", "amino acid", "phylogenetics", "ribosome", definitions=definitions))
    assert found["ribosome"] == ["amino acid"]


def test_a_definition_never_puts_a_compound_before_its_part():
    definitions = {"触媒": "光触媒のように、反応を速める物質。"}
    assert list(evidence(*planted("ja", "光触媒", "触媒", definitions=definitions))) == [("触媒", "光触媒")]


@pytest.mark.parametrize(
    ("language", "kind", "example", "abstract"),
    [
        ("en", "alkaloid", "morphine", "Alkaloids, such as morphine, are bitter."),
        ("en", "alkaloid", "morphine", "We study morphine and other alkaloids."),
        ("ja", "アルカロイド", "モルヒネ", "モルヒネなどのアルカロイドを調べた。"),
        ("ja", "アルカロイド", "モルヒネ", "アルカロイドの一種であるモルヒネを調べた。"),
    ],
)
def test_a_kind_is_told_from_its_example(language, kind, example, abstract):
    found = evidence(*planted(language, kind, example, abstract=abstract))
    assert [pair for pair, columns in found.items() if "kind" in columns] == [(kind, example)]


def test_translations_carry_parts_and_show_synonyms(tmp_path):
    glossary = tmp_path / "glossary.csv"
    rows = "ja,en", "構文解析,parsing", "係り受け解析,dependency parsing", "統語解析,parsing"
    glossary.write_text("\n".join(rows), "utf-8")
    found = evidence(
        *planted(
            "ja",
            "構文解析",
            "係り受け解析",
            "統語解析",
            abstract="構文解析と統語解析。",
            glossary=str(glossary),
        )
    )
    assert "translated head" in found["構文解析", "係り受け解析"]
    assert not found.keys() & {("構文解析", "統語解析"), ("統語解析", "構文解析")}


def test_a_collection_without_terms_has_no_prerequisites():
    assert by_text(studied(corpus_of({"title": {"en": "1"}}), Settings()), Meanings(())) == {}


def test_the_starter_asks_for_what_is_broader_in_the_same_language():
    settings = open_project([ROOT / "corpus"]).settings
    study = studied(starter(), settings)
    meanings, basic = define_terms(study, settings, Run(jobs=1)), study.terms.basic
    pairs = pair_terms(study.corpus, study.tokens, study.terms, study.translations, meanings, settings.text)
    languages = np.array([term.language for term in basic])
    assert (languages[pairs.later] == languages[pairs.earlier]).all()
    found = by_text(study, meanings)
    assert "機械翻訳" in found["統計的機械翻訳"]
    assert "照応解析" not in found["機械学習"]
    assert "係り受け解析" not in found["品詞"]
