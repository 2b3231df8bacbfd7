import random
import re
import unicodedata
from collections import Counter

from playwright.sync_api import expect
from sites import CUTS, HOSTILE, STEMS, hostile, render, starter
from support import corpus_of, shared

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


def text_of(paper):
    keywords = [keyword for keywords in paper.keywords.values() for keyword in keywords]
    names = [name for author in paper.authors for name in author.values()]
    text = "|".join([*paper.title.values(), *paper.abstract.values(), *keywords, *names])
    return unicodedata.normalize("NFKC", text).lower()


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
    found = {query: (reader.search_again(query), set(reader.results())) for query in FOUND}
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
    dictionary = {
        "ja": {"機械翻訳": ("machine translation", "MT"), "解析": ("parsing",)},
        "en": {"machine translation": ("機械翻訳",)},
    }
    reader = visit(search_site(PAPERS, dictionary))
    for query, direct, translation, translated in (
        ("機械翻訳", 1, "machine translation", ["cpp"]),
        ("機械翻訳の解析", 0, "machine translation parsing", ["cpp"]),
        ("Machine Translations", 1, "機械翻訳", ["mt"]),
        ("BERT for machine translation", 0, "bert 機械翻訳", ["mt"]),
    ):
        assert reader.search(query) == direct
        assert reader.results("#translated") == translated
        expect(reader.page.locator("#translated h2")).to_contain_text(f"「{translation}」")


def test_unspaced_words_are_also_tried_apart_and_long_vowels_short(visit, search_site):
    reader = visit(search_site(PAPERS))
    assert reader.search("翻訳の評価") == 0
    assert reader.results("#separated") == ["apart"]
    assert reader.search_again("ユーザー") == 0
    assert reader.results("#respelt") == ["wave"]


def test_with_no_hits_it_suggests_terms(reader):
    assert reader.search("machin translaton") == 0
    reader.page.locator("#suggestions a").first.click()
    expect(reader.page.locator("h1")).to_have_text("machine translation")


def test_filters_count_exactly_and_stay_in_the_address(reader):
    papers = [paper for paper in starter().corpus.papers if "翻訳" in text_of(paper)]
    assert reader.search("翻訳") == len(papers)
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


def test_results_sort_by_date_and_come_ten_at_a_time(reader):
    year_of = {paper.id: paper.year for paper in starter().corpus.papers}
    total = reader.search("照応", sort="oldest")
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
    expect(page.locator(".recommended li").first).to_be_visible()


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
    expect(page.locator("#search-names a").first).to_be_focused()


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
    papers = read_sources([Source(str(shared(f"data/{name}")))]).corpus.papers
    return random.Random(0).sample(papers, min(len(papers), 5000))


def test_any_japanese_string_finds_the_papers_that_contain_it(visit, search_site):
    papers, choose = real_papers("jnlp.jsonl"), random.Random(0)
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


def test_a_first_query_on_5000_papers_stays_within_its_bytes(visit, search_site):
    papers = real_papers("kaken.jsonl.gz")
    site = search_site(papers)
    for query, budget in (("機械学習", 80_000), ("研究", 80_000), (papers[0].own_title, 120_000)):
        reader = visit(site)
        assert reader.search(query) > 0
        assert reader.gzipped_bytes() < budget
