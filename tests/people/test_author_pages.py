from itertools import product

from sites import analysis_of, parse, render

from osusume_gen.render.addresses import page_name, paper_address
from osusume_gen.search.names import SuggestedPage, name_table


def test_a_page_gives_the_other_spellings_and_links_near_names(tmp_path):
    hiroshi, yo = {"ja": "伊藤 洋", "en": "Hiroshi Ito"}, {"ja": "伊藤 洋", "en": "Yo Ito"}
    names = [hiroshi, {"en": "Itoh Hiroshi"}, yo, yo, {"en": "H. Ito"}, *[{"en": "Anonymous"}] * 2]
    records = (
        {"title": {"en": f"Paper {n}"}, "year": 2000 + n, "authors": (name,)} for n, name in enumerate(names)
    )
    site = render(analysis_of(*records), tmp_path / "site")

    first = site / "authors" / f"{page_name('伊藤洋')}.html"
    [second] = set(site.glob("authors/*.html")) - {first}
    assert "Itoh Hiroshi" in parse(first).get_element_by_id("other-spellings").text_content()
    links = "//*[@id='near-names']//li/a/@href"
    assert parse(first).xpath(links) == [f"../authors/{second.name}", f"../{paper_address('p4')}"]
    assert parse(second).xpath(links) == [f"../authors/{first.name}"]


def test_the_paper_beside_a_near_name_has_its_title_in_both_languages(tmp_path):
    own = [{"title": {"en": f"Paper {n}"}, "authors": ({"en": "Hiroshi Ito"},)} for n in range(2)]
    other = {"title": {"ja": "構文解析", "en": "Parsing"}, "authors": ({"en": "H. Ito"},)}
    [page] = render(analysis_of(*own, other), tmp_path / "site").glob("authors/*.html")
    [title] = parse(page).xpath("//*[@id='near-names']//p//a")
    assert (title.text, title.get("data-en")) == ("構文解析", "Parsing")


def test_search_finds_an_author_without_the_middle_initials():
    page = SuggestedPage("authors/a.html", "Ada K. Varga", "en", 2, 0)
    table = name_table([], [(page, ["Ada K. Varga"])], [])
    assert table["adakvarga"].authors == table["adavarga"].authors == table["vargaada"].authors == [page]


def test_every_coauthor_is_named_with_the_number_of_joint_papers(tmp_path):
    names = [{"en": f"Given Fam{one}{other}x"} for one, other in product("bcdfghjk", repeat=2)]
    own, friend = {"en": "Ada Varga"}, {"en": "Bo Lund"}
    teams = [(own, friend), (own, friend, *names[:13]), (friend,), (own, *names[13:])]
    records = ({"title": {"en": f"Paper {n}"}, "authors": team} for n, team in enumerate(teams))
    site = render(analysis_of(*records), tmp_path / "site")

    pages = {parse(path).xpath("string(//h1)"): path for path in site.glob("authors/*.html")}
    section = parse(pages["Ada Varga"]).get_element_by_id("coauthors")
    found = [
        (a.findtext("span"), a.findtext("small/i[@lang='en']"), a.get("href")) for a in section.iter("a")
    ]
    assert found == [
        ("Bo Lund", "2 joint papers", f"../authors/{pages['Bo Lund'].name}"),
        *((name["en"], "1 joint paper", f"../{paper_address('p1')}") for name in names[:13]),
    ]
    for words in ("14 people", "Show the other 2", "1 paper with over 50 authors is not counted"):
        assert words in section.text_content()
