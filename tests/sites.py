"""Collections and sites that the tests of search, rendering and the browser share."""

from dataclasses import replace
from functools import cache
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, unquote_plus, urlsplit

from lxml import html
from support import ROOT, corpus_of

from osusume_gen.api import analyse
from osusume_gen.guide import Meaning, Meanings, Prerequisites, ReadingPaths, Step
from osusume_gen.papers import Credit, Reference
from osusume_gen.render import SiteSettings, render_site, site_record
from osusume_gen.render.addresses import paper_address, term_address
from osusume_gen.search import Listing

# Markup, template syntax, Markdown and a replacement pattern, none of which may take effect.
HOSTILE = '</title></script><img src=x onerror="window.hit=1"> {{ 7*7 }} {% raw %} **b** [l](u) &amp; $& \''
HOSTILE_IDS = ("../../x", "CON", "con", 'a"><b>', "論文/1", "x" * 500)

# A query, its words and its Japanese phrases. Python's rule and the browser's are both held to these.
CUTS = (
    ("形態素解析", [], ["形態素解析"]),
    ("ﾃﾞｰﾀﾍﾞｰｽ", [], ["データベース"]),
    ("ＢＥＲＴ", ["bert"], []),
    ("BERT: pre-training", ["bert", "pre", "training"], []),
    ("C++ と C#", ["c++", "c#"], ["と"]),
    ("Schütze's naïve", ["schutze", "s", "naive"], []),
    ("BERTモデル", [], ["bertモデル"]),
    ("第2言語のn-gram検索 web", ["web"], ["第2言語のn", "gram検索"]),
    ("𠮟責・𠮷田・佐々木", [], ["𠮟責", "吉田", "佐々木"]),
    ("snake_case Σίγμα", ["snake", "case", "σιγμα"], []),
    ("*+ ?", [], []),
)
STEMS = {
    "pars": ["parse", "parses", "parsed", "parsing"],
    "study": ["study", "studies", "studied"],
    "embed": ["embed", "embedded", "embedding", "embeddings"],
    "model": ["model", "models", "modeling", "modelling"],
    "class": ["class", "classes"],
    "survey": ["survey", "surveys"],
    "analysis": ["analysis"],
    "corpus": ["corpus"],
    "string": ["string", "strings"],
}


@cache
def starter():
    return analyse(ROOT / "corpus", jobs=2).analysis


GLOSSARY_SOURCE = "用語集 (https://example.org/wiki/Tree_(graph)), CC BY-SA"


@cache
def taught():
    """The starter with made-up meanings, prerequisites and paths, so that each kind of them is there.

    Terms take turns: a glossary's meanings, a quotation, a gloss (every other one under a definition),
    none; and a path, two works, none.
    """
    analysis = starter()
    basic, papers = analysis.terms.basic, len(analysis.corpus)
    cited = next(number for number, work in enumerate(analysis.citations.outside) if not work.doi)
    works = (0, papers + len(analysis.library) + cited, 1, papers, 2)
    path = tuple(map(Step, works, ("overview", "origin", "step", "step", "newest")))
    paths = [(path, path[:2], ())[number % 3] for number in range(len(basic))]

    def meanings(number, term):
        glossary = (
            Meaning(f"「{term.text}」の意味。", "ja", "glossary", GLOSSARY_SOURCE),
            Meaning(f"The meaning of term {number}.", "en", "glossary", model_written=True),
        )
        quoted = tuple(
            Meaning(one.sentence, term.language, "paper", row=one.row) for one in term.examples[:1]
        )
        gloss = Meaning("a gloss", "en", "dictionary", "JMdict")
        return (glossary, quoted, (gloss,) if number % 8 == 2 else (glossary[0], gloss), ())[number % 4]

    def prerequisites(number, term):
        first = next(place for place, other in enumerate(basic) if other.language == term.language)
        return (first + (number - first) // 3,) if number - first >= 3 else ()

    return replace(
        analysis,
        meanings=Meanings(tuple(meanings(*each) for each in enumerate(basic))),
        prerequisites=Prerequisites(tuple(prerequisites(*each) for each in enumerate(basic))),
        paths=ReadingPaths(tuple(paths), tuple(paths[: analysis.topics.count])),
    )


def address_of_term(analysis, number):
    term = analysis.terms.basic[number]
    return term_address(term.language, term.key)


def analysis_of(*records):
    return analyse(corpus_of(*records).papers, jobs=1).analysis


@cache
def hostile():
    """The starter's first papers, so that there are terms and topics, with HOSTILE in every field."""
    records = []
    for paper, paper_id in zip(starter().corpus.papers, HOSTILE_IDS, strict=False):
        records.append(
            {
                "id": paper_id,
                "title": {"ja": f"危険な題名 {HOSTILE}", "en": f"{paper.own_title} {HOSTILE}"},
                "abstract": {language: f"{HOSTILE} {text}" for language, text in paper.abstract.items()},
                "keywords": {"en": (HOSTILE, "<b>bold</b>"), "ja": (f"危険{HOSTILE}",)},
                "authors": ({"en": HOSTILE}, {"ja": f"危険 {HOSTILE}"}),
                "year": 2000 + len(records),
                "venue": f"{HOSTILE} {len(records) % 2}",
                "field": f"{HOSTILE} {len(records) % 2}",
                "url": "javascript:window.hit=1",
                "doi": f"javascript:window.hit={len(records)}",
                "references": (Reference(title=HOSTILE, doi='10.1/"><img src=x>'), HOSTILE_IDS[0]),
                "model_written": (HOSTILE,),
                "links": {"code": "javascript:window.hit=1", HOSTILE: 'https://example.org/"><img/src=x>'},
                "award": HOSTILE,
                "session": f"{HOSTILE} {len(records) % 2}",
            }
        )
    corpus = corpus_of(*records)
    analysis = analyse(corpus.papers, jobs=1).analysis
    terms = replace(
        analysis.terms, basic=tuple(replace(term, text=f"<i>{term.text}") for term in analysis.terms.basic)
    )
    credits = (Credit(HOSTILE, HOSTILE, "javascript:window.hit=1"),)
    source = f'{HOSTILE} javascript:window.hit=1 https://example.org/"><img/src=x>'
    meanings = (Meaning(HOSTILE, "ja", "glossary", source), Meaning(HOSTILE, "en", "paper", row=0))
    path = tuple(Step(work, "step") for work in (0, 1, len(corpus)))
    return replace(
        analysis,
        terms=terms,
        corpus=replace(corpus, credits=credits),
        meanings=Meanings((meanings,) * len(terms.basic)),
        paths=ReadingPaths((path,) * len(terms.basic), (path,) * analysis.topics.count),
    )


def render(analysis, folder, jobs=1, over=None, **settings):
    """`over` is the earlier site."""
    folder.mkdir(exist_ok=True)
    earlier = site_record(over, list(files_of(over))) if over else None
    render_site(analysis, SiteSettings(**settings), folder, jobs=jobs, earlier=earlier)
    return folder


def listings(papers):
    return [Listing(paper, paper_address(paper.id), paper.field) for paper in papers]


def parse(path):
    return html.fromstring(path.read_text("utf-8"))


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def destination(site, address):
    """Where a browser ends, or None where there is no page. A redirect must lead straight to a page."""
    if not (site / address).exists():
        return None
    refresh = parse(site / address).xpath("//meta[@http-equiv='refresh']/@content")
    if not refresh:
        return address
    target = unquote_plus(refresh[0].partition("url=../")[2])
    page = target.partition("?")[0]
    assert destination(site, page) == page
    return target


def dead_links(site):
    """Addresses within the site that lead to no file, or to no place in one."""
    pages = {path: parse(path) for path in site.rglob("*.html") if path.name != "404.html"}
    dead = set()
    for path, page in pages.items():
        for address in set(page.xpath("//@href | //@src | //@action")):
            scheme, _, file, _, fragment = urlsplit(address)
            target = Path(normpath(path.parent / unquote(file))) if file else path
            if scheme:
                continue
            if not (target.is_relative_to(site) and (target in pages or target.is_file())):
                dead.add(address)
            elif fragment and not pages[target].xpath("//*[@id=$id]", id=unquote(fragment)):
                dead.add(f"{address} (no such place)")
    return dead
