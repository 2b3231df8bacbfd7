import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import ROOT

from osusume_gen.cli import main


class Desk:
    """An empty working folder, and the command line in it."""

    program = (sys.executable, "-m", "osusume_gen")

    def run(self, *arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def start(self, *arguments, **options):
        """In a process of its own."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen([*self.program, *map(str, arguments)], **pipes, **options)

    def report(self, *arguments):
        self.run(*arguments, "--report", "report.json")
        return json.loads(Path("report.json").read_bytes())

    def write(self, name, content):
        """Text, or records as JSON Lines."""
        text = content if isinstance(content, str) else "".join(json.dumps(each) + "\n" for each in content)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")

    def records(self, name):
        return [json.loads(line) for line in Path(name).read_bytes().splitlines()]

    def files(self, folder):
        found = (file for file in Path(folder).rglob("*") if file.is_file())
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk()


@pytest.fixture
def papers(desk):
    """A few of the starter papers, which are also in papers.jsonl."""
    records = desk.records(ROOT / "corpus" / "papers.jsonl")[::12]
    desk.write("papers.jsonl", records)
    return records
