import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from sites import HOSTILE, address_of_term, dead_links, parse, render, starter

from osusume_gen.api import analyse
from osusume_gen.errors import InputError
from osusume_gen.render import sitemap
from osusume_gen.render.addresses import paper_address
from osusume_gen.render.citing.syntax import bare_key, read_items

SATO, SUZUKI = {"ja": "佐藤 花子", "en": "Hanako Sato"}, {"ja": "鈴木 一郎", "en": "Ichiro Suzuki"}
NOORD = {"en": "Gerda van Noord"}
PAPERS = {
    "one": {"authors": (SATO,), "doi": "10.1234/a_b_c", "title": {"ja": "第一の論文", "en": "The first"}},
    "two": {"authors": (SATO, SUZUKI), "citation_keys": ("two", "shared")},
    "many": {"authors": (SUZUKI, SATO, NOORD), "citation_keys": ("many", "shared")},
    "noord2020": {"authors": (NOORD, SATO, SUZUKI), "language": "en"},
    "again": {"authors": (SATO,)},
    "_odd_": {"authors": (), "year": None, "title": {"en": f"{HOSTILE} [@one]"}, "language": "en"},
}
CASES = {
    "en": {
        "[@one]": "(Sato 2020a)",
        "[@again]": "(Sato 2020b)",
        "[see @two, pp. 3-5 and *passim*; also @many]": "(see Sato and Suzuki 2020, pp. 3-5 and passim; also Suzuki et al. 2020)",  # noqa: E501
        "[@two, @many]": "(Sato and Suzuki 2020; Suzuki et al. 2020)",
        "[@two] [@many]": "(Sato and Suzuki 2020) (Suzuki et al. 2020)",
        "Sato says [-@two]": "Sato says (2020)",
        "As @noord2020, and @nobody, say.": "As van Noord et al. (2020), and @nobody, say.",
        "[@10.1234/a\\_b_c] [@{The\nfirst}]": "(Sato 2020a) (Sato 2020a)",
        "[own *words*](@one) and [](@one) and [The first](@)": "own words and The first and The first",
        "[@_odd_]": f"(“{HOSTILE} [@one]” n.d.)",
    },
    "ja": {
        "[@one；@two, 3頁]": "（佐藤 2020; 佐藤・鈴木 2020, 3頁）",
        "[@many][@noord2020]": "（鈴木ほか 2020）（van Noord et al. 2020）",
        "詳しくは@twoを見よ": "詳しくは佐藤・鈴木（2020）を見よ",
        "[](@one)": "第一の論文",
    },
}
UNTOUCHED = """
`[@one]` \\[@one; @two] [\\@one] [me@one] <me@one.example> https://example.org/@one [勉強会@東京]

[@one](https://example.org/) [**by @one**](https://example.org/) [@handle] <b title="[@gone]">b</b> <!-- [@gone] -->

[@handle]: https://example.org/

```
[@gone] [a](term:gone)
```

    [@gone]
"""


@pytest.fixture(scope="module")
def analysis():
    papers = list(starter().corpus.papers)
    for row, (key, fields) in enumerate(PAPERS.items()):
        papers[row] = replace(
            papers[row], **{"citation_keys": (key,), "year": 2020, "language": "ja"} | fields
        )
    return analyse(papers, jobs=1).analysis


def build(analysis, folder, pages, **options):
    for name, text in pages.items():
        (folder / "pages" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "pages" / name).write_bytes(text.encode())
    return render(analysis, folder / "site", pages=str(folder / "pages"), **options)


def term(analysis, text):
    return address_of_term(analysis, [each.text for each in analysis.terms.basic].index(text))


@pytest.fixture(scope="module")
def site(analysis, tmp_path_factory):
    pages = {f"{code}.md": f"---\nlang: {code}\n---\n" + "\n\n".join(CASES[code]) for code in CASES}
    pages["untouched.md"] = UNTOUCHED
    pages["heading.md"] = "# On [@two]\n\nA note.[^1]\n\n[^1]: See [@one]."
    pages["a/b/deep.md"] = (
        "[@one] [解析](term:形態素解析) [**形態素解析**](term:) [](term:形態素解析) [x](<term:Machine-Translations>)"
        f" [x](../../terms.md) [x](../../search.html?q=a) [x](../../{paper_address(analysis.corpus.papers[1].id)})"
    )
    return build(analysis, tmp_path_factory.mktemp("citing"), pages)


def links(page):
    return parse(page).xpath("//article//a/@href")


@pytest.mark.parametrize("language", CASES)
def test_a_citation_reads_as_the_pages_language_writes_one(site, language):
    paragraphs = parse(site / f"{language}.html").xpath("//article/p")
    assert [each.text_content() for each in paragraphs] == list(CASES[language].values())
    assert not parse(site / f"{language}.html").xpath(
        "//article//*[self::img or self::strong or @data-osusume]"
    )


def test_links_lead_from_a_nested_page_to_papers_terms_and_hubs(analysis, site):
    first, second = (paper_address(paper.id) for paper in analysis.corpus.papers[:2])
    terms = [*[term(analysis, "形態素解析")] * 3, term(analysis, "machine translation")]
    expected = [first, *terms, "terms.html", "search.html?q=a", second]
    assert links(site / "a/b/deep.html") == [f"../../{address}" for address in expected]
    assert parse(site / "en.html").xpath("//article//a/@title")[0] == "The first"
    assert dead_links(site) == set()


def test_a_heading_and_a_footnote_may_cite(site):
    page = parse(site / "heading.html")
    assert page.findtext(".//title").startswith("On (Sato and Suzuki 2020)")
    assert "See (Sato 2020)." in page.text_content()


def test_code_escapes_addresses_and_ordinary_links_are_left_alone(site):
    assert {link.partition(":")[0] for link in links(site / "untouched.html")} == {"https", "mailto"}
    assert "[@one] [@one; @two] [@one] [me@one]" in parse(site / "untouched.html").text_content()


def test_every_mistake_is_named_at_once_with_its_line(analysis, tmp_path):
    pages = {
        "a.md": "---\r\ntitle: '[@noord2021]'\r\n---\r\n\r\n"
        "`[@noord2021]`\r\n\r\n[@one;\r\n@noord2021]\r\n[@shared]\r\n",
        "b/c.md": "[x](term:形態素解)\n\n[x](../papers/gone.html) [x](../topics/map.md)\n\n[x][r]\n\n[r]: @{No-such}",
        "_draft.md": "[@gone]",
    }
    with pytest.raises(InputError) as raised:
        build(analysis, tmp_path, pages)
    expected = [
        ("a.md", 8, "did you mean 'noord2020'"),
        ("a.md", 9, "matches 2 papers"),
        ("b/c.md", 1, "did you mean '形態素解析'"),
        ("b/c.md", 3, "cite a paper as [@key]"),
        ("b/c.md", 3, "no page 'topics/map.md'; did you mean 'topics"),
        ("b/c.md", 7, "no paper matches 'No-such'"),
    ]
    for problem, (name, line, words) in zip(raised.value.problems, expected, strict=True):
        assert (problem.file, problem.line) == (str(tmp_path / "pages" / name), line)
        assert words in problem.cause


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(st.characters(exclude_characters="{}"), min_size=1), min_size=1, max_size=4))
def test_any_key_can_be_written_in_braces(keys):
    items = read_items("; ".join(f"see @{{{key}}}, p. 3" for key in keys))
    assert [bare_key(item.key) for item in items] == [" ".join(key.split()) for key in keys]
    assert {(item.prefix, item.suffix) for item in items} == {("see ", ", p. 3")}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("@Ab_c.d.", "Ab_c.d"),
        ("@ab--c", "ab"),
        ("@https://doi.org/10.1/x", "https://doi.org/10.1/x"),
        ("@佐藤20", "佐藤20"),
    ],
)
def test_a_key_ends_where_pandoc_ends_it(text, key):
    assert [item.key for item in read_items(text)] == [key]


@pytest.mark.parametrize(("count", "parts"), [(2, ["sitemap.xml"]), (3, ["sitemap-1.xml", "sitemap-2.xml"])])
def test_a_sitemap_too_large_to_join_the_hosts_goes_into_an_index(tmp_path, monkeypatch, count, parts):
    monkeypatch.setattr(sitemap, "ADDRESSES_IN_A_FILE", 2)
    (tmp_path / "in").mkdir()
    sitemap.write_sitemap(["index.html"], "https://lab.example/", tmp_path)
    sitemap.write_sitemap([f"{n}.html" for n in range(count)], "https://lab.example/in/", tmp_path / "in")
    sitemap.join_sitemap(tmp_path, "https://lab.example/", "in")
    listed = re.findall("<loc>https://lab.example/(.*?)</loc>", (tmp_path / "sitemap.xml").read_text("utf-8"))
    assert listed == ["sitemap-pages.xml", *(f"in/{part}" for part in parts)]
    assert all(b"<urlset" in (tmp_path / name).read_bytes() for name in listed)
