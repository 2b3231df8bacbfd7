from itertools import pairwise

import pytest
from msgspec.structs import replace
from support import corpus_of, journal, starter

from osusume_gen.config import Settings
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import LANGUAGES, Corpus, Section
from osusume_gen.pipeline import study_terms
from osusume_gen.run import Run
from osusume_gen.terms import TermSettings
from osusume_gen.text import TextSettings, tokenize


def terms_of(corpus, dictionary=True, **given):
    settings = Settings(dictionary=dictionary, terms=TermSettings(**given))
    return study_terms(corpus, settings, Run(jobs=1))[1]


def by_text(terms):
    return {term.text: term for term in terms.basic}


def abstracts(language, *texts):
    return corpus_of(*({"title": {language: "—"}, "abstract": {language: text}} for text in texts))


@pytest.fixture(scope="module")
def terms():
    return terms_of(starter())


@pytest.mark.parametrize("language", LANGUAGES)
def test_terms_are_ordered_and_fall_into_four_levels(terms, language):
    own = [term for term in terms.basic if term.language == language]
    assert [term.score for term in own] == sorted((term.score for term in own), reverse=True)
    assert [term.level for term in own] == sorted(term.level for term in own)
    assert {term.level for term in own} == {1, 2, 3, 4}
    assert len({term.key for term in own}) == len(own)


def test_the_fields_own_words_come_first(terms):
    found = by_text(terms)
    assert {
        found[text].level for text in ("機械翻訳", "コーパス", "machine translation", "language model")
    } == {1}


def test_generic_words_and_fragments_get_no_page(terms):
    generic = {"手法", "提案", "結果", "提案手法", "解析", "approach", "method", "result", "model", "paper"}
    fragments = {"support vector", "conditional random", "付き確率場"}
    assert (generic | fragments) & set(by_text(terms)) == set()


def test_related_terms_are_others_of_the_same_language(terms):
    for number, term in enumerate(terms.basic):
        assert number not in term.related
        assert {terms.basic[other].language for other in term.related} <= {term.language}


def test_mentions_and_examples_point_at_the_term(terms):
    def is_spelling(text, term):
        (phrase,) = tokenize(starter(), TextSettings(), [text])[term.language].named.values()
        return terms.basic[terms.term_of[term.language][phrase]] is term

    for language in LANGUAGES:
        row = next(row for row, paper in enumerate(starter().papers) if language in paper.abstract)
        mentions = terms.mentions(row, language)
        assert len(mentions) > 2
        assert all(before.end <= after.start for before, after in pairwise(mentions))
        assert all(
            is_spelling(starter().papers[row].abstract[language][a:b], terms.basic[term])
            for a, b, term in mentions[:3]
        )
    for term in terms.basic:
        for row, sentence, start, end in term.examples:
            assert sentence in starter().papers[row].abstract[term.language]
            assert sentence[start:end] == sentence[start:end].strip(" -") != ""
    assert {
        example.sentence[example.start : example.end] for example in by_text(terms)["機械翻訳"].examples
    } == {"機械翻訳"}


def test_abbreviations_and_hyphens_share_a_page():
    texts = (
        "On a hidden Markov model (HMM) for pre-training.",
        "An HMM and pretraining.",
        "On hidden Markov models.",
    )
    terms = terms_of(abstracts("en", *texts * 3))
    spellings = [{term.text, *term.variants} for term in terms.basic]
    assert {"pre-training", "pretraining"} in spellings
    assert by_text(terms)["hidden Markov model"].variants == ("HMM",)
    assert terms.usage[:, [terms.basic.index(by_text(terms)["hidden Markov model"])]].nnz == 9


def test_an_abbreviation_with_two_meanings_joins_neither():
    texts = "On latent Dirichlet allocation (LDA).", "On linear discriminant analysis (LDA)."
    assert not any(term.variants for term in terms_of(abstracts("en", *texts * 3)).basic)


def test_a_term_that_lasts_is_more_essential_than_a_fashion():
    def paper(year, term):
        return {"title": {"ja": f"{term}について"}, "year": year}

    lasting = [paper(2000 + year, "格フレーム") for year in range(8)]
    found = by_text(terms_of(corpus_of(*lasting, *[paper(2008, "格ラティス")] * 8)))
    assert found["格フレーム"].score > found["格ラティス"].score


def test_the_maintainer_can_add_drop_join_and_relevel():
    join = ("構文解析", "係り受け解析")
    found = by_text(
        terms_of(
            starter(),
            count=30,
            add=("手法",),
            drop=("コーパス", "無い語"),
            join=(join,),
            levels={"機械翻訳": 4},
        )
    )
    assert "手法" in found
    assert "コーパス" not in found
    assert "係り受け解析" in found["構文解析"].variants
    assert "係り受け解析" not in found
    assert found["機械翻訳"].level == 4


def test_a_named_term_that_no_paper_uses_is_refused():
    with pytest.raises(OsusumeError, match=r"no paper uses: 量子重力 \(a term has at most 8 words"):
        terms_of(starter(), add=("量子重力",))


def test_a_journal_fills_both_languages():
    languages = [term.language for term in terms_of(journal()).basic]
    assert languages == ["ja"] * 500 + ["en"] * 500


def test_the_starter_has_hundreds_of_terms_in_each_language_with_japanese_first():
    languages = [term.language for term in terms_of(starter()).basic]
    assert languages == sorted(languages, reverse=True)
    assert min(languages.count("ja"), languages.count("en")) >= 200


def with_keywords(language, *keywords):
    return [{"title": {language: "—"}, "keywords": {language: list(keywords)}}] * 4


def spelt(terms):
    return {text for term in terms.basic for text in (term.text, *term.variants)}


def test_a_compound_verb_stays_whole_before_its_noun():
    found = spelt(
        terms_of(abstracts("ja", *["未知のなりすまし攻撃を検知する。なりすまし攻撃は増えた。"] * 6))
    )
    assert "なりすまし攻撃" in found
    assert "すまし攻撃" not in found


def test_a_loanword_is_one_term_with_its_dot_or_without():
    texts = (
        "アクティブ・ラーニングを行う。",
        "アクティブラーニングを行う。",
        "e-ラーニングとeラーニングを比べる。",
    )
    terms = terms_of(abstracts("ja", *texts * 4))
    spellings = [{term.text, *term.variants} for term in terms.basic]
    assert {"アクティブ・ラーニング", "アクティブラーニング"} in spellings
    assert "ラーニング" not in spelt(terms)


def test_a_dot_between_two_things_joins_nothing():
    assert "センサ・アクチュエータ" not in spelt(
        terms_of(abstracts("ja", *["センサ・アクチュエータを使う。"] * 6))
    )


def test_one_spelling_has_one_page_however_it_is_cut():
    papers = [{"title": {"ja": "単語埋め込みを用いる"}}, {"title": {"ja": "単語埋め込みベクトル"}}] * 4
    terms = terms_of(corpus_of(*papers, *with_keywords("ja", "単語埋め込み")))
    assert [term.text for term in terms.basic].count("単語埋め込み") == 1


def test_the_common_ending_of_long_forms_is_not_an_abbreviations_meaning():
    texts = (
        "コンテンツ指向ネットワーク（CCN）を使う。",
        "情報中心ネットワーク（CCN）を使う。",
        "ネットワークを使う。",
    )
    terms = terms_of(abstracts("ja", *texts * 3), add=("ネットワーク",))
    assert by_text(terms)["ネットワーク"].variants == ()


def test_labels_codes_and_the_ends_of_names_get_no_page():
    abstract = (
        "We secure the Internet of Things with packet filtering. Index Terms—packet filtering, routing."
    )
    papers = [
        {"title": {"ja": f"［依頼発話］第{n}の誤り訂正符号"}, "abstract": {"en": abstract}} for n in range(6)
    ]
    keywords = with_keywords("en", "H.5.", "H.5.2", "index terms—routing", "Internet of Things")
    found = {text.lower() for text in spelt(terms_of(corpus_of(*papers, *keywords)))}
    assert {"packet filtering", "internet of things"} <= found
    assert not found & {"things", "index terms", "h.5.", "h.5.2", "index terms—routing", "依頼発話"}


def test_a_slip_of_the_space_bar_names_no_page():
    papers = [{"title": {"en": "—"}, "keywords": {"en": [word]}} for word in ("pitcha ccent", "pitch accent")]
    assert spelt(terms_of(corpus_of(*papers), add=("pitch accent",))) == {"pitch accent"}


def test_the_words_of_all_research_get_no_page():
    english = (
        "On this dataset, participants beat a strong baseline and the state-of-the-art in dependency parsing."
    )
    japanese = "被験者と参加者に、データセットの係り受け解析を頼んだ。招待講演をした。"
    found = spelt(
        terms_of(corpus_of(*[{"title": {"en": "—"}, "abstract": {"en": english, "ja": japanese}}] * 8))
    )
    assert found == {"dependency parsing", "係り受け解析"}


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ("A wave in a field.", "Wave Field Synthesis"),
        ("A wave in a field, and its synthesis.", "wave field synthesis"),
    ],
)
def test_a_term_is_never_half_capitalised(others, expected):
    terms = terms_of(
        abstracts("en", *["We use Wave Field Synthesis.", others] * 3), add=("wave field synthesis",)
    )
    assert expected in by_text(terms)


def test_the_dictionarys_field_tags_raise_an_everyday_word():
    corpus = abstracts("ja", *["パケットを送る。ポケットを探す。"] * 5)
    phrase = tokenize(corpus, TextSettings()).ja.find(["パケット", "ポケット"])
    tagged, plain = terms_of(corpus).termhood["ja"][phrase] - terms_of(corpus, False).termhood["ja"][phrase]
    assert (tagged > 0.2, plain) == (True, 0)


def test_bodies_raise_the_terms_that_they_dwell_on():
    def paper(number):
        body = (Section(heading="はじめに", text="格フレームを使う。格フレームは大きい。格フレームを作る。"),)
        return {"title": {"ja": f"格フレームと格ラティス、その{number}"}, "sections": body}

    corpus = corpus_of(*map(paper, range(6)))
    frames, lattices = terms_of(corpus).termhood["ja"][
        tokenize(corpus, TextSettings()).ja.find(["格 フレーム", "格 ラティス"])
    ]
    assert frames > lattices + 1


def test_a_single_body_leaves_the_terms_nearly_as_they_are(terms):
    first, *rest = starter().papers
    body = (
        Section(heading="Introduction", text="We study the parser of this corpus, and how it is trained."),
    )
    with_body = terms_of(Corpus((replace(first, sections=body), *rest)))
    assert len(by_text(with_body).keys() ^ by_text(terms).keys()) <= 2
