import json
from pathlib import Path

import msgspec
import pytest

from osusume_gen.errors import InputError
from osusume_gen.papers import Source, read_sources


class Shelf:
    """An empty working folder to put files in and read them from."""

    def put(self, name, content):
        """Bytes, text, or records as JSON Lines."""
        if isinstance(content, list):
            content = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in content)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def reading(self, *sources, **options):
        return read_sources([Source(each) if isinstance(each, str) else each for each in sources], **options)

    def papers(self, *sources, **options):
        return json.loads(msgspec.json.encode(self.reading(*sources, **options).corpus.papers))

    def read(self, name, content, **settings):
        return self.papers(Source(self.put(name, content), **settings))

    def one(self, name, content, **settings):
        (paper,) = self.read(name, content, **settings)
        return paper

    def error(self, name, content):
        with pytest.raises(InputError) as caught:
            self.read(name, content)
        return str(caught.value)


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shelf()
