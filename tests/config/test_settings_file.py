import re

import msgspec
import pytest
from support import ROOT

from osusume_gen.config import Settings, open_project
from osusume_gen.errors import OsusumeError
from osusume_gen.papers import Source


@pytest.fixture
def project(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "osusume.toml").write_bytes(text.encode(encoding))
        return open_project([tmp_path])

    return write


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead = 1", ':1: no setting is called sead; did you mean "seed"?'),
        ('\n[site]\ncolor = "#000000"', ':3: no setting is called site.color; did you mean "colour"?'),
        ("[list]\nlength = 5", ':1: no setting is called list; did you mean "lists"?'),
        ('[site]\nURL = "https://a.example"', ':2: no setting is called site.URL; did you mean "url"?'),
        ("[site]\nseed = 1", ":2: no setting is called site.seed; seed belongs at the top"),
        ("length = 5", ":1: no setting is called length; length belongs under [lists]"),
        ("[lists]\nzzz = 1", ":2: no setting is called lists.zzz; choose from names, length"),
        ('[lists]\nnames = ["simlar"]', ':2: lists.names cannot be "simlar"; did you mean "similar"?'),
        ('[site]\nlanguage = "jp"', ':2: site.language cannot be "jp"; choose from'),
        (
            '[[sources]]\npath = "a"\n[[sources]]\npath = "b"\ntraining-only = true',
            ':5: no setting is called sources.training-only; did you mean "training_only"?',
        ),
        ('[topics]\ncount = "9"', ":2: topics.count: Expected `int"),
        ("[topics]\n\ncount = 0", ":3: topics.count: Expected `int` >= 1"),
        ('[site]\nurl = "javascript:x"', ":2: site.url: "),
        ("seed = 1\n[site\n", ":2: not TOML"),
        ("format = 2\nnovelty = 1", ":1: the settings have format 2, and this release reads up to 1"),
        ('[site]\nlogo = "gone.svg"', "gone.svg is missing"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mistake_is_refused_with_its_line_and_cause(project, text, message, newline):
    with pytest.raises(OsusumeError, match=rf"osusume\.toml.*{re.escape(message)}"):
        project((text + "\n").replace("\n", newline))


def test_all_mistyped_keys_are_named_at_once(project):
    with pytest.raises(OsusumeError, match=r"(?s)sead.*lenght"):
        project("sead = 1\n[lists]\nlenght = 3")


def test_a_byte_order_mark_is_accepted_and_another_encoding_is_explained(project):
    assert project('[site]\nname = "論文"', "utf-8-sig").settings.site.name == "論文"
    with pytest.raises(OsusumeError, match=":2: not UTF-8"):
        project('[site]\nname = "論文"', "cp932")


def test_paths_are_relative_to_the_settings_file(project, tmp_path):
    (tmp_path / "pages").mkdir()
    opened = project('sources = ["a.bib", {path = "b", training_only = true}]\n[site]\npages = "pages"')
    assert opened.settings.sources == (Source(str(tmp_path / "a.bib")), Source(str(tmp_path / "b"), True))
    assert opened.settings.site.pages == str(tmp_path / "pages")
    assert opened.folder == tmp_path


def test_a_project_that_names_no_sources_reads_its_folder(project, tmp_path):
    assert project("").settings.sources == (Source(str(tmp_path)),)


def test_other_sources_join_a_projects_own(project, tmp_path):
    project('sources = ["a.bib"]')
    sources = open_project(["more.ris", tmp_path / "osusume.toml"]).settings.sources
    assert [source.path for source in sources] == [str(tmp_path / "a.bib"), "more.ris"]


def test_two_projects_are_refused(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "osusume.toml").touch()
    with pytest.raises(OsusumeError, match="both projects"):
        open_project([tmp_path / "a", tmp_path / "b"])


def test_the_manual_names_every_setting_and_its_examples_are_read(project, tmp_path):
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    tables = [Settings, Source, *(field.type for field in msgspec.structs.fields(Settings))]
    keys = {key for table in tables for key in getattr(table, "__struct_fields__", ())}
    assert {key for key in keys if not re.search(rf"`\[*{key}\]*`", manual)} == set()
    for name in ("pages", "logo.svg", "user.dic"):
        (tmp_path / name).touch()
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        project(example)
