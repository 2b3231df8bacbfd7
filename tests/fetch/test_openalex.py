import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from osusume_gen.cli import main
from osusume_gen.papers import Source, read_sources

KEY = "s3cret+key"


class Works:
    def __init__(self):
        self.titles = dict.fromkeys(range(150), "Old")
        self.changed = None  # on the free plan

    def __call__(self, query):
        numbers = list(self.titles)
        if "from_updated_date" in query["filter"]:
            if self.changed is None:
                return 429, '{"error": "Plan upgrade required"}'
            numbers = self.changed
        start = 0 if query["cursor"] == "*" else int(query["cursor"])
        page = numbers[start : start + min(100, int(query["per_page"]))]
        results = [{"id": f"https://openalex.org/W{number}", "title": self.titles[number]} for number in page]
        cursor = str(start + len(page)) if page else None
        return 200, json.dumps({"meta": {"count": len(numbers), "next_cursor": cursor}, "results": results})


@pytest.fixture
def works(server):
    server.answer = Works()
    return server.answer


def fetch(server, status=0):
    arguments = [
        "fetch",
        "openalex",
        "language:ja",
        "--url",
        server.url,
        "--out",
        "a.json",
        "--pause",
        "0",
        "--retries",
        "0",
    ]
    result = CliRunner().invoke(main, arguments, env={"OPENALEX_API_KEY": KEY}, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert not any(
        "s3cret" in text for text in (result.output, *(file.read_text() for file in Path().iterdir()))
    )
    return result.output


def titles():
    return [paper.own_title for paper in read_sources([Source("a.json")]).corpus.papers]


def test_pages_by_cursor_with_the_key(server, works):
    fetch(server)
    assert [(each["cursor"], each["api_key"]) for each in server.requests] == [
        ("*", KEY),
        ("100", KEY),
        ("150", KEY),
    ]
    assert titles() == ["Old"] * 150
    assert read_sources([Source("a.json")]).skipped == ()


def test_an_empty_result(server, works):
    works.titles.clear()
    fetch(server)
    assert titles() == []


def test_an_update_asks_for_changes_alone(server, works):
    fetch(server)
    works.titles[0], works.changed = "New", [0]
    assert "150 records (0 new, 1 changed" in fetch(server)
    assert server.requests[-1]["filter"] == "language:ja,from_updated_date:2024-06-14"


def test_on_the_free_plan_an_update_fetches_everything(server, works):
    fetch(server)
    del works.titles[0]
    assert "149 records (0 new, 0 changed, 1 removed)" in fetch(server)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((429, "", {"Retry-After": "36000"}), "allowance of requests is spent"),
        ((429, "", {}), "come back later"),
        ((401, f"bad key {KEY} in /works?api_key=s3cret%2Bkey", {}), "OPENALEX_API_KEY"),
        ("hang up", "connection failed"),
        ("half, unannounced", "cut short"),
    ],
)
def test_a_stop_names_its_cause_without_the_key_and_the_next_run_goes_on(server, works, fault, message):
    server.faults = {2: fault}
    assert message in fetch(server, status=1)
    assert not Path("a.json").exists()
    fetch(server)
    assert ([each["cursor"] for each in server.requests[2:]], len(titles())) == (["100", "150"], 150)
