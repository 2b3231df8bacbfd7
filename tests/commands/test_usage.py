import os
import subprocess
import sys
from pathlib import Path

import pytest

from osusume_gen.actions.hosts import size_warnings
from osusume_gen.actions.report import Size
from osusume_gen.cli import main


@pytest.mark.parametrize("command", main.list_commands(None))
def test_each_command_has_help(desk, command):
    assert command in desk.run("--help").stdout
    assert f"{command} [OPTIONS]" in desk.run(command, "--help").stdout


def test_help_loads_no_analysis():
    script = (
        "import sys; from osusume_gen.cli import main\n"
        "for name in ('--help', 'build', 'export', 'train', 'init', 'serve', 'glossary'):\n"
        "    main([name, '--help'], standalone_mode=False)\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    "line",
    [
        "bild",
        "build papers.jsonl",
        "build --out site",
        "build papers.jsonl --out site --jobs 0",
        "build papers.jsonl --out site --seed -1",
        "build papers.jsonl --out site --topics 100000",
        "build papers.jsonl --out site --url example.org",
        "train papers.jsonl --out m --model m",
    ],
)
def test_bad_usage_ends_with_status_2(desk, papers, line):
    assert "Error" in desk.run(*line.split(), status=2).stderr
    assert not Path("site").exists()


def test_a_missing_source_is_bad_input(desk):
    assert "absent.bib" in desk.run("build", "absent.bib", "--out", "site", status=1).stderr
    assert list(Path().iterdir()) == []


def test_a_bad_record_stops_a_run_unless_it_may_be_skipped(desk):
    desk.write("papers.jsonl", '{"title": "Parsing"}\n{"title": \n')
    assert "papers.jsonl:2" in desk.run("export", "papers.jsonl", "--out", "out", status=1).stderr
    assert "papers.jsonl:2" in desk.run("export", "papers.jsonl", "--out", "out", "--skip-bad").stdout
    assert len(desk.records("out/lists.jsonl")) == 1


def test_the_summary_accounts_for_each_file_field_and_list(desk):
    both = {"id": "a", "title": {"ja": "構文解析", "en": "Parsing"}, "year": 2020}
    desk.write("in/a.jsonl", [both, {"id": "b", "title": "Tagging", "abstract": "We tag words."}])
    desk.write("in/b.jsonl", [both])
    desk.write("in/photo.png", "not papers")
    result = desk.run("export", "in", "--out", "out")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["2", "0", "0", str(Path("in/a.jsonl"))] in rows
    assert ["1", "1", "0", str(Path("in/b.jsonl"))] in rows
    assert ["title", "1", "2"] in rows
    assert ["abstract", "0", "1"] in rows
    assert all(words in result.stdout for words in ("photo.png", "2 papers", "year 1", "foundational", "kB"))
    assert "topics" in result.stderr
    assert "\x1b" not in result.output


def test_the_report_has_papers_tokens_and_seconds_by_stage(desk, papers):
    report = desk.report("export", "papers.jsonl", "--out", "out", "--topics", 3)
    assert (report["papers"], report["topics"]) == (len(papers), 3)
    assert report["tokens"] > 10 * len(papers)
    assert {"read", "text", "topics", "export"} <= set(report["seconds"])


def test_a_site_near_a_hosts_limit_is_warned_of_with_the_setting_that_shrinks_it():
    assert size_warnings(Size(files=6000, bytes=200_000_000)) == []
    (heavy,) = size_warnings(Size(files=6000, bytes=900_000_000))
    assert "GitHub Pages" in heavy
    assert "lists.length" in heavy
    (many,) = size_warnings(Size(files=19_000, bytes=1))
    assert "Cloudflare" in many


@pytest.mark.parametrize("content", ["", "\n", '{"year": 2020}\n'])
def test_a_collection_with_no_papers_is_bad_input(desk, content):
    desk.write("papers.jsonl", content)
    assert "papers.jsonl" in desk.run("build", "papers.jsonl", "--out", "site", "--skip-bad", status=1).stderr
    assert not Path("site").exists()


def test_a_repeated_problem_is_counted_and_hides_no_other(desk, papers):
    desk.write(
        "bad.jsonl",
        [*papers, *({"title": "T", "year": f"soon{n}x"} for n in range(10, 99)), *[{"year": 2000}] * 300],
    )
    errors = desk.run("import", "bad.jsonl", status=1).stderr
    skipping = desk.run("export", "bad.jsonl", "--skip-bad", "--out", "out", "--report", "report.json").stdout
    for printed in errors, skipping:
        assert (printed.count("soon"), printed.count("no title")) == (10, 10)
        assert "369 more in bad.jsonl" in printed
    assert Path("report.json").read_text().count('"cause"') == 389


def test_a_heap_of_other_files_is_summed_up(desk, papers):
    for number in range(100):
        desk.write(f"{number}.pdf", "%PDF-1.7")
    summary = desk.run("export", ".", "--out", "out").stdout
    assert summary.count(".pdf") == 40
    assert "60 more files" in summary


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
@pytest.mark.parametrize("in_folder", [True, False])
def test_a_file_name_in_another_encoding_is_read(desk, in_folder):
    name = os.fsdecode("in/論文.jsonl".encode("cp932"))
    desk.write(name, [{"title": "Parsing"}])
    assert desk.report("export", "in" if in_folder else name, "--out", "out")["papers"] == 1
