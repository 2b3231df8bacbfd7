import random
import re
import unicodedata
from collections import Counter

import pytest
import support
from playwright.sync_api import expect
from sites import CUTS, HOSTILE, STEMS, hostile, render, starter, taught
from support import analysed, corpus_of, shared

from osusume_gen.papers import Source, read_sources
from osusume_gen.search import rule

PAPERS = corpus_of(
    {"id": "wave", "title": {"ja": "ユーザの脳波によるデータベース検索"}, "year": 2001},
    {"id": "apart", "title": {"ja": "機械と翻訳"}, "abstract": {"ja": "器械翻案の評価"}, "year": 2002},
    {"id": "mt", "title": {"ja": "機械翻訳の ＢＥＲＴ モデル"}, "keywords": {"ja": ("脳",)}, "year": 2003},
    {"id": "bert", "title": {"en": "BERT: Pre-training of Transformers"}, "authors": ({"en": "Zoë Łukasz"},)},
    {"id": "cpp", "title": {"en": "Parsing C++"}, "abstract": {"en": "Machine translation, in short."}},
    {"id": "c", "title": {"en": "A constructor in C"}, "abstract": {"en": "It is parsed."}, "year": 1999},
    {"id": "name", "title": {"ja": "﨑と𠮷野"}, "authors": ({"ja": "髙橋 花子", "en": "Hanako Takahashi"},)},
).papers
FOUND = {
    "脳": {"wave", "mt"},
    "機械翻訳": {"mt"},
    "ﾃﾞｰﾀﾍﾞｰｽ": {"wave"},
    "ｂｅｒｔ": {"mt", "bert"},
    "BERTモデル": {"mt"},
    "BERT: pre-training": {"bert"},
    "C++": {"cpp"},
    "c": {"c"},
    "parses": {"cpp", "c"},
    "parsin": {"cpp", "c"},
    "transfo": {"bert"},
    "parsing transformers": set(),
    "constructor": {"c"},
    "__proto__": set(),
    "zoe": {"bert"},
    "𠮷野": {"name"},
    "﨑": {"name"},
    **{name: {"name"} for name in ("髙橋花子", "花子　髙橋", "高橋", "takahashi, hanako")},
    **{query: set() for query in ("", "*", "title:^~ -+", "\\(", "存在しない")},
}
MORE_PAPERS = corpus_of(
    {"id": "phrase", "title": {"en": "A language model for pretraining"}, "doi": "10.1234/Ab.5"},
    {"id": "words", "title": {"en": "A model of language and colour"}, "authors": ({"en": "Ayşe Yıldız"},)},
    {
        "id": "gas",
        "title": {"en": "Measuring CO₂ in deep ocean sediment cores"},
        "abstract": {"en": "We date the sediment."},
        "authors": ({"en": "Shin'ichi Sø"},),
    },
    {"id": "chain", "title": {"ja": "ブロックチェーンの安全性"}},
).papers
DICTIONARY = {
    "ja": {"機械翻訳": ("machine translation", "MT"), "解析": ("parsing",)},
    "en": {"machine translation": ("機械翻訳",)},
}
EXACT = {
    "language model": {"phrase", "words"},
    '"language model"': {"phrase"},
    "“language models”": {"phrase"},
    "pretraining": {"bert", "phrase"},
    "pre-training": {"bert", "phrase"},
    "color": {"words"},
    "yildiz": {"words"},
    "lukasz": {"bert"},
    "co2": {"gas"},
    "Shinichi So": {"gas"},
    "10.1234/ab.5": {"phrase"},
    "(https://doi.org/10.1234/AB.5).": {"phrase"},
}
LOOSE = {
    "翻訳の評価": ("apart", "subject"),
    "脳波について教えてください": ("wave", "subject"),
    "how do transformers work?": ("bert", "subject"),
    "ユーザー": ("wave", "respelt"),
    "ブロックチェ－ンとは": ("chain", "subject"),
    "ocean sedimnet": ("gas", "respelt"),
    "ocean sediment on Mars": ("gas", "partial"),
    "Sø, S. (2020). Measuring CO2 in deep ocean sediment cores. Nature 5, 1-9.": ("gas", "title"),
    "10.1234/absent": None,
}


def ways(reader):
    """How each listed paper was found, in the list's order."""
    script = "items => items.map(({dataset}) => [dataset.paperId, dataset.way])"
    return dict(reader.page.eval_on_selector_all("[data-paper-id]", script))


def text_of(paper):
    keywords = [keyword for keywords in paper.keywords.values() for keyword in keywords]
    names = [name for author in paper.authors for name in author.values()]
    text = "|".join([*paper.title.values(), *paper.abstract.values(), *keywords, *names])
    return unicodedata.normalize("NFKC", text).lower()


@pytest.mark.parametrize(
    ("typed", "meant"), [("形態素解折", "形態素解析"), ("ニューラルネトワーク", "ニューラルネットワーク")]
)
def test_a_slip_in_a_japanese_term_is_mended(reader, typed, meant):
    reader.search(meant)
    first = next(iter(ways(reader)))
    reader.search(typed)
    assert next(iter(ways(reader).items())) == (first, "respelt")


def test_a_japanese_search_leads_to_a_paper_a_recommended_paper_and_a_term(reader):
    page = reader.open("index.html")
    page.fill("#query", "形態素解析")
    page.keyboard.press("Enter")
    assert reader.total() == sum("形態素解析" in text_of(paper) for paper in starter().corpus.papers)
    expect(page.locator("[data-paper-id] mark").first).to_have_text("形態素解析")
    for link in ("[data-paper-id] > a", "[data-list=similar] li > a:not([rel=external])"):
        title = page.locator(link).first.text_content()
        page.locator(link).first.click()
        expect(page.locator("h1")).to_have_text(title)
    page.locator(".abstract a:visible").first.click()
    expect(page).to_have_url(re.compile("/terms/"))
    expect(page.locator("#readings")).to_be_visible()


def test_awkward_queries_find_just_the_papers_that_have_them(visit, search_site):
    reader = visit(search_site(PAPERS))
    reader.search("")

    def exact_matches(query):
        return reader.search_again(query), {paper for paper, way in ways(reader).items() if way == "exact"}

    found = {query: exact_matches(query) for query in FOUND}
    assert found == {query: (len(papers), papers) for query, papers in FOUND.items()}


def test_the_browser_cuts_a_query_as_python_cuts_the_papers(visit, site):
    reader = visit(site)
    reader.search("")
    cuts = reader.page.evaluate("texts => texts.map(cut)", [text for text, _, _ in CUTS])
    assert cuts == [{"words": words, "phrases": phrases} for _, words, phrases in CUTS]
    texts = [*map(text_of, starter().corpus.papers), *(" ".join(words) for words in STEMS.values())]
    assert reader.page.evaluate("texts => texts.map(nameKey)", texts) == [
        "".join(rule.units(t)) for t in texts
    ]


def test_a_title_outranks_an_abstract_and_matches_are_marked_as_written(visit, search_site):
    reader = visit(search_site(PAPERS))
    reader.search("parse")
    assert reader.results() == ["cpp", "c"]
    expect(reader.page.locator("mark")).to_have_text(["Parsing", "parsed"])
    reader.search("bertモデル")
    expect(reader.page.locator("mark")).to_have_text(["ＢＥＲＴ モデル"])


def test_a_query_finds_the_other_language_and_says_how(visit, search_site):
    reader = visit(search_site(PAPERS, DICTIONARY))
    for query, found, translation in (
        ("機械翻訳", {"mt": "exact", "cpp": "translated"}, "machine translation"),
        ("Machine Translations", {"cpp": "exact", "mt": "translated"}, "機械翻訳"),
    ):
        assert reader.search(query) == 1
        assert list(ways(reader).items()) == list(found.items())
        expect(reader.page.locator(".way")).to_contain_text(f"「{translation}」")
    for query, best in (("機械翻訳の解析", "cpp"), ("BERT for machine translation", "mt")):
        assert reader.search_again(query) == 0
        assert next(iter(ways(reader).items())) == (best, "translated")


def test_filters_and_counts_cover_papers_that_are_found_by_translation(visit, search_site):
    reader = visit(search_site(PAPERS, DICTIONARY))
    assert reader.search("機械翻訳", language="en") == 0
    assert reader.results() == ["cpp"]
    expect(reader.page.locator("label:has([name=language]) small")).to_have_text(["1", "1"])


def test_other_wordings_find_the_paper_first_and_are_not_counted_as_exact(visit, search_site):
    reader = visit(search_site(PAPERS + MORE_PAPERS))
    reader.search("")
    found = {query: (reader.search_again(query), next(iter(ways(reader).items()), None)) for query in LOOSE}
    assert found == {query: (0, first) for query, first in LOOSE.items()}


def test_spellings_phrases_and_dois_match_exactly(visit, search_site):
    reader = visit(search_site(PAPERS + MORE_PAPERS))
    reader.search("")
    found = {query: (reader.search_again(query), set(reader.results())) for query in EXACT}
    assert found == {query: (len(papers), papers) for query, papers in EXACT.items()}


def test_a_paper_near_the_best_results_is_listed_though_it_has_none_of_the_words(visit, search_site):
    titles = ("Sarcastic tweets", "Sarcastic reviews", "Irony in dialogue", "Parsing")
    site = search_site(
        corpus_of(*({"id": title, "title": {"en": title}} for title in titles)).papers, near=[2]
    )
    reader = visit(site)
    assert reader.search("is this sarcastic?") == 0
    assert ways(reader) == {titles[0]: "subject", titles[1]: "subject", titles[2]: "near"}


def test_an_everyday_word_in_any_inflection_finds_the_papers_word_and_says_so(visit, search_site):
    titles = {"睡眠の計測": "ja", "文書の要約": "ja", "Photographs": "en"}
    papers = corpus_of(*({"id": title, "title": {language: title}} for title, language in titles.items()))
    related = {"眠る": ("睡眠",), "まとめる": ("要約",), "picture": ("photographs",)}
    reader = visit(search_site(papers.papers, related=related))
    reader.search("")
    asked = {"よく眠れない": "睡眠の計測", "眠っている": "睡眠の計測", "文書をまとめたい": "文書の要約"}
    for query, paper in (asked | {"pictures of it": "Photographs"}).items():
        assert (reader.search_again(query), ways(reader)) == (0, {paper: "related"})
    expect(reader.page.locator(".way")).to_contain_text("「photographs」")


def test_a_question_about_a_term_shows_its_meaning_and_path_above_its_papers(reader):
    term = taught().terms.basic[0]
    assert reader.search(term.text) > 0
    papers = reader.page.locator("#search-status b").text_content()
    assert (
        reader.search_again(f"{term.text}とは何ですか" if term.language == "ja" else f"what is {term.text}?")
        == 0
    )
    expect(reader.page.locator("#search-status b")).to_have_text(papers)
    lesson = reader.page.locator("#search-lesson")
    expect(lesson.locator(".meaning")).to_contain_text(f"「{term.text}」の意味。")
    expect(lesson.locator("li")).to_have_count(5)
    lesson.locator("h2 a").click()
    expect(reader.page.locator("h1")).to_have_text(term.text)


def test_a_name_in_any_form_lists_all_of_that_persons_papers(reader):
    authors = [author for paper in starter().corpus.papers for author in paper.authors if len(author) == 2]
    [((japanese, english), _)] = Counter((each["ja"], each["en"]) for each in authors).most_common(1)
    given, family = english.split()
    reader.search("")
    for query in (japanese, english, f"{family}, {given}", f"{given[0]}. {family}"):
        reader.search_again(query)
        card = reader.page.locator("#search-names .author").first
        expect(card).to_contain_text(english)
        expect(reader.page.locator("#search-status b")).to_have_text(
            card.locator("small").last.text_content()
        )


def test_with_no_hits_it_suggests_terms(reader):
    assert reader.search("mashinetranslation") == 0
    reader.page.locator("#suggestions a").first.click()
    expect(reader.page.locator("h1")).to_have_text("machine translation")


def test_back_restores_the_query_its_results_and_how_many_were_shown(reader):
    page, results = reader.page, reader.page.locator("[data-paper-id]")
    reader.search("翻訳")
    page.click("#search-results > button")
    expect(results).to_have_count(20)
    first = reader.results()
    reader.search_again("照応")
    page.click("label:has(#sort-oldest)")
    page.go_back()
    expect(page.locator("#sort-relevance")).to_be_checked()
    expect(page.locator("#query")).to_have_value("照応")
    page.go_back()
    expect(page.locator("#query")).to_have_value("翻訳")
    expect(results).to_have_count(20)
    assert reader.results() == first

    results.last.locator("a").first.click()
    expect(page).to_have_url(re.compile("/papers/"))
    page.go_back()
    expect(results).to_have_count(20)
    expect(results.last).to_be_in_viewport()


def test_filters_count_exactly_and_stay_in_the_address(reader):
    papers = [paper for paper in starter().corpus.papers if "翻訳" in text_of(paper)]
    # Quotation marks leave out the papers that are found in other ways.
    assert reader.search('"翻訳"') == len(papers)
    page = reader.page
    for name in ("language", "field", "venue", "year"):
        choice = page.locator(f"label:has([name={name}])").first
        value = choice.locator("input").get_attribute("value")
        papers = [paper for paper in papers if str(getattr(paper, name)) == value]
        expect(choice.locator("small")).to_have_text(str(len(papers)))
        choice.click()
        assert reader.total() == len(papers) > 0
    page.reload()
    assert reader.total() == len(papers)
    expect(page.locator("#search-filters :checked")).to_have_count(4)
    page.get_by_role("button", name="絞り込みを解除").click()
    assert reader.total() > len(papers)


def test_a_result_shows_its_language_and_retraction_and_topics_are_not_called_fields(visit, site, tmp_path):
    subjects = {"港湾の設計": "Harbour design", "河川の治水": "River floods"}
    records = [
        {"title": {"ja": f"{ja} {part}", "en": f"{en} {part}"}, "abstract": {"ja": f"{ja}を論じる。" * 5}}
        for ja, en in subjects.items()
        for part in range(10)
    ]
    records[0]["type"] = "retracted"
    reader = visit(render(analysed(corpus_of(*records)), tmp_path, language="en"))
    reader.search("harbour 0")
    expect(reader.page.locator("[data-paper-id=p0] .badge")).to_have_text(
        ["In Japanese", "Retracted"], use_inner_text=True
    )
    reader.search("river")
    expect(reader.page.locator(".badge.retracted")).to_have_count(0)
    expect(reader.page.locator("#search-filters legend")).to_have_text(["Topic"], use_inner_text=True)

    reader = visit(site)
    reader.search("翻訳")
    expect(reader.page.locator("fieldset:has([name=field]) legend")).to_contain_text("分野")


def test_results_sort_by_date_and_come_ten_at_a_time(reader):
    year_of = {paper.id: paper.year for paper in starter().corpus.papers}
    total = reader.search('"照応"', sort="oldest")
    assert len(reader.results()) == 10 < total
    for shown in range(10, total, 10):
        reader.page.click("#search-results > button")
        expect(reader.page.locator("#search-results > ol > li")).to_have_count(min(shown + 10, total))
    years = [year_of[paper] for paper in reader.results()]
    assert years == sorted(years)
    reader.page.click("label:has(#sort-newest)")
    reader.total()
    assert [year_of[paper] for paper in reader.results()] == years[::-1][:10]


def test_ones_own_name_leads_to_recommendations_by_keyboard_alone(reader):
    names = Counter(a["en"] for paper in starter().corpus.papers for a in paper.authors if len(a) == 2)
    [(name, _)] = names.most_common(1)
    page = reader.open("terms.html")
    assert not any("search" in address.removeprefix(reader.root) for address in reader.requests)
    page.keyboard.press("/")
    page.keyboard.type(" ".join(reversed(name.split())))
    expect(page.get_by_role("option").first).to_contain_text(name)
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(name)
    expect(page.locator("#for-you li").first).to_be_visible()


def test_nothing_is_searched_while_an_ime_composes(reader):
    reader.search("")
    page = reader.page
    page.clock.install()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ほんやく", "selectionStart": 4, "selectionEnd": 4})
    page.clock.run_for(1000)
    assert page.url.endswith("?q=")
    keyboard.send("Input.insertText", {"text": "翻訳"})
    expect(page).to_have_url(re.compile("q=%E7%BF%BB%E8%A8%B3$"))
    assert reader.total() > 0
    page.keyboard.press("ArrowDown")
    expect(page.locator("#search-body a").first).to_be_focused()


def test_a_page_that_outlives_a_rebuild_finds_the_new_index(visit, search_site):
    reader = visit(search_site(PAPERS[:1]))
    assert reader.search("脳") == 1
    search_site(PAPERS)
    assert reader.search_again("parsing") == 2
    assert all("ERR_FILE_NOT_FOUND" in error for error in reader.errors)
    reader.errors.clear()


def test_markup_stays_text_in_results_offers_and_the_reading_list(visit, tmp_path):
    reader = visit(render(hostile(), tmp_path))
    page = reader.page

    def assert_inert(shown):
        expect(shown.first).to_contain_text(HOSTILE)
        assert page.evaluate("[window.hit, document.images.length]") == [None, 1]

    assert reader.search(HOSTILE) == len(hostile().corpus)
    assert set(reader.results()) == set(hostile().corpus.row_of)
    assert_inert(page.locator("[data-paper-id] > a"))
    page.locator("[data-paper-id] > a").first.click()
    page.click("#save")
    page.fill("#query", "危険な題名")
    assert_inert(page.locator("#offers a:has(mark)"))
    assert_inert(reader.open("reading-list.html").locator("#reading-list a"))


def real_papers(name):
    if name == "starter":
        return support.starter().papers
    papers = read_sources([Source(str(shared(f"data/{name}")))]).corpus.papers
    return random.Random(0).sample(papers, min(len(papers), 5000))


@pytest.mark.parametrize("collection", ["starter", "jnlp.jsonl"])
def test_any_japanese_string_finds_the_papers_that_contain_it(visit, search_site, collection):
    papers, choose = real_papers(collection), random.Random(0)
    texts = {paper.id: text_of(paper) for paper in papers}
    runs = re.findall("[a-z0-9]*[ぁ-ゖァ-ヺー一-鿿]{8,}", " ".join(texts.values()))
    queries = [
        run[choose.randrange(3) :][: choose.choice([1, 2, 3, 4, 6, 9, 40])]
        for run in choose.sample(runs, 300)
    ]
    queries = [query for query in queries if not query.isascii()]
    reader = visit(search_site(papers))
    reader.search("")
    script = """queries => Promise.all(queries.map(async query =>
        Promise.all((await match(query)).papers.map(async paper => (await loadRecord(paper)).id))))"""
    for query, found in zip(queries, reader.page.evaluate(script, queries), strict=True):
        assert set(found) >= {paper for paper, text in texts.items() if query in text}
        assert all(query in "".join(texts[paper].split()) for paper in found[:10])


@pytest.mark.parametrize("collection", ["starter", "kaken.jsonl.gz"])
def test_a_first_query_on_up_to_5000_papers_stays_within_its_bytes(visit, search_site, collection):
    papers = real_papers(collection)
    site = search_site(papers)
    for query in ("機械学習", "研究", papers[0].own_title, "子どもに外国語を教える方法を知りたい"):
        reader = visit(site)
        reader.search(query)
        assert reader.results()
        assert reader.gzipped_bytes() < 120_000
