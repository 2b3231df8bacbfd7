"""A small Wikipedia of invented articles, which answers as the MediaWiki Action API does."""

import json
import tomllib
from pathlib import Path
from urllib.parse import quote

DISAMBIGUATION = "It may refer to:"
ARTICLES = tomllib.loads(Path(__file__).with_name("articles.toml").read_text("utf-8"))
REDIRECTS = {"Syntactic analysis": "Parsing", "Parser": "Parsing#Parser", "Treebank": "Text corpus"}
LINKS = {"Corpus": ["Corpus callosum", "Corpus Hill", "Text corpus"]}
PAIRS = {
    "翻訳": "Translation",
    "翻訳 (生物学)": "Translation (biology)",
    "品詞": "Part of speech",
    "構文解析": "Parsing",
}
EXTRACTS_A_REPLY = 2
"""The real limit is 20, or fewer when a reply grows too large."""


def answer(query):
    assert (query["action"], query["format"], query["formatversion"]) == ("query", "json", "2")
    language = query["path"].split("/")[1]
    if query.get("list") == "allpages":
        titles = [title for title in ARTICLES[language] if title.startswith(normal(query["apprefix"]))]
        reply = {"query": {"allpages": [{"pageid": 1, "ns": 0, "title": title} for title in titles]}}
    else:
        reply = pages(query, language)
    return 200, json.dumps(reply if "continue" in reply else reply | {"batchcomplete": True})


def normal(title):
    return title[0].upper() + title[1:].partition("#")[0]


def pages(query, language):
    asked, found = query["titles"].split("|"), {"normalized": [], "redirects": [], "pages": []}
    assert len(asked) <= 50
    titles = []
    for title in asked:
        if normal(title) != title:
            found["normalized"].append({"fromencoded": False, "from": title, "to": normal(title)})
        title = normal(title)
        if title in REDIRECTS and "redirects" in query:
            target, _, section = REDIRECTS[title].partition("#")
            found["redirects"].append(
                {"from": title, "to": target} | ({"tofragment": section} if section else {})
            )
            title = target
        titles.append(title)
    articles = ARTICLES[language]
    present = [title for title in articles if title in titles]
    found["pages"] = [{"ns": 0, "title": title, "missing": True} for title in set(titles) - set(present)]
    # A property that is complete is not sent again.
    wanted = set(query["prop"].split("|")) - set(query.get("continue", "").split("|"))
    start = int(query.get("excontinue", 0))
    linked = PAIRS if language == "ja" else {en: ja for ja, en in PAIRS.items()}
    for place, title in enumerate(present):
        page = {"pageid": place + 1, "ns": 0, "title": title}
        if "extracts" in wanted and start <= place < start + EXTRACTS_A_REPLY:
            page["extract"] = articles[title]
        if "info" in wanted:
            page["fullurl"] = f"https://{language}.wiki.example/wiki/{quote(title.replace(' ', '_'), '()')}"
        if "langlinks" in wanted and title in linked:
            page["langlinks"] = [{"lang": query["lllang"], "title": linked[title]}]
        if "pageprops" in wanted and articles[title] == DISAMBIGUATION:
            page["pageprops"] = {"disambiguation": ""}
        if "links" in wanted:
            page["links"] = [{"ns": 0, "title": link} for link in LINKS[title]]
        found["pages"].append(page)
    reply = {"query": {name: values for name, values in found.items() if values}}
    if "extracts" in wanted and start + EXTRACTS_A_REPLY < len(present):
        reply["continue"] = {"excontinue": start + EXTRACTS_A_REPLY, "continue": "||info|langlinks|pageprops"}
    return reply
