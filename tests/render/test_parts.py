from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import corpus_of

from osusume_gen.papers import Corpus
from osusume_gen.people import identify_people
from osusume_gen.render import colours, sitemap
from osusume_gen.render.charts.network import network
from osusume_gen.render.charts.trend import MOST_BARS, Timeline
from osusume_gen.render.pages import people as pages


def authors_of(*names):
    papers = corpus_of(*({"title": {"en": "T"}, "authors": (name,)} for name in names)).papers
    people = identify_people(Corpus(tuple(papers)))
    authors = pages.authors_of(people)
    return [authors[person] for [person] in people.bylines]


def test_spellings_of_one_name_are_one_author():
    first, *others = authors_of(
        {"en": "Makoto NAGAO"},
        {"ja": "長尾 眞", "en": "Makoto Nagao"},
        {"ja": "長尾真"},
        {"en": "Makoto Nagao"},
    )
    assert all(other is first for other in others)
    assert first.address == authors_of({"en": "Makoto Nagao"}, {"en": "Makoto Nagao"})[0].address


def test_names_that_only_sound_alike_are_kept_apart():
    names = (
        {"ja": "伊藤 博", "en": "Hiroshi Ito"},
        {"ja": "伊東 宏", "en": "Hiroshi Ito"},
        {"en": "Hiroshi Ito"},
    )
    assert [author.address for author in authors_of(*names)] == [None] * 3


@given(st.binary(min_size=3, max_size=3))
def test_any_colour_gives_readable_links(channels):
    for ground in (colours.DARKEST_LIGHT_GROUND, colours.LIGHTEST_DARK_GROUND):
        assert colours.contrast(colours.readable(f"#{channels.hex()}", ground), ground) >= 4.5


def test_a_trend_counts_papers_and_their_share_of_each_year():
    timeline, rows = Timeline(np.array([2000, 2000, 2002, 0])), np.array([0, 2, 3])
    assert [(bar.years, bar.value) for bar in timeline.counts(rows).bars] == [("2000", "1"), ("2002", "1")]
    assert [bar.value for bar in timeline.shares(rows).bars] == ["50%", "100%"]
    assert Timeline(np.array([2000, 2000])).counts(np.array([0])) is None
    assert Timeline(np.array([1, 9999])).counts(np.array([0])).places <= MOST_BARS


@given(st.lists(st.text("語ai W", min_size=1, max_size=30), max_size=12))
def test_a_networks_labels_stay_inside_it_and_apart(labels):
    graph = network("語" * 30, labels, [])
    nodes = [graph.centre, *graph.nodes]
    assert all(node.width / 2 <= node.x <= graph.width - node.width / 2 for node in nodes)
    assert all(a.y != b.y or abs(a.x - b.x) >= (a.width + b.width) / 2 for a, b in combinations(nodes, 2))


def test_a_large_sitemap_is_split_under_an_index(tmp_path, monkeypatch):
    monkeypatch.setattr(sitemap, "ADDRESSES_IN_A_FILE", 2)
    sitemap.write_sitemap(["a.html", "b.html", "c&d.html"], "https://example.org", tmp_path)

    def locations(name):
        return [each.text.rpartition("/")[2] for each in etree.parse(tmp_path / name).iter("{*}loc")]

    assert [locations(name) for name in locations("sitemap.xml")] == [["a.html", "b.html"], ["c&d.html"]]
