import pytest
from sites import HOSTILE, HOSTILE_IDS, dead_links, hostile, parse, render

from osusume_gen.render import MenuItem
from osusume_gen.render.addresses import doi_link, paper_address, web_link


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile") / "site"
    menu = (MenuItem(HOSTILE, 'https://example.org/"><img src=x>'),)
    return render(
        hostile(), folder, name=HOSTILE, description=HOSTILE, menu=menu, url='https://example.org/"<'
    )


def test_no_field_adds_an_element_a_handler_or_a_script_link(site):
    assert all(list(site.glob(f"{folder}/*")) for folder in ("terms", "authors", "topics"))
    for path in site.rglob("*.html"):
        page = parse(path)
        assert len(page.xpath("//img")) == 1, path
        assert not page.xpath(
            "//@onerror | //script[not(@src)] | //i[not(@lang)] | //strong | //b[.='bold']"
        ), path
        assert not page.xpath("//@href[starts-with(., 'javascript')]"), path


def test_fields_are_shown_as_written(site):
    for paper in hostile().corpus.papers:
        page = parse(site / paper_address(paper.id))
        assert page.xpath("//article/@data-id") == [paper.id]
        assert page.findtext(".//h1") == paper.own_title
        assert page.findtext(".//title") == f"{paper.own_title} – {HOSTILE}"
        for part in ("abstract", "authors", "keywords", "facts", "cited", "brand"):
            assert HOSTILE in page.find_class(part)[0].text_content()


def test_any_id_makes_a_safe_file_name(site):
    assert len(list(site.glob("papers/*.html"))) == len(HOSTILE_IDS)
    assert list(site.parent.iterdir()) == [site]
    assert dead_links(site) == set()


@pytest.mark.parametrize(
    "address",
    ["javascript:x", " JavaScript:x", "java\nscript:x", "data:text/html,x", "//host", "file:///a", "http://"],
)
def test_only_a_web_address_is_a_link(address):
    assert web_link(address) is doi_link(address) is None


def test_a_doi_is_escaped_within_its_link():
    assert doi_link("10.1002/(SICI)1<2>#3") == "https://doi.org/10.1002/(SICI)1%3C2%3E%233"
