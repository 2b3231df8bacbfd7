import pytest

from osusume_gen.errors import InputError
from osusume_gen.storage.toml_file import TomlFile


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("paper = “a”", 'half-width " in place of “'),
        ("paper = 「巻頭言」", 'half-width " in place of 「'),
        ('names = ["「甲」"、"乙"]', "half-width , in place of 、"),
        ('paper ＝ "a"', "half-width = in place of ＝"),
        ('paper\u3000= "a"', "half-width space"),
        ('paper = "a"\u3000', "half-width space"),
        ("paper = 港の\u3000潮位", "put text between double quotes"),
        ("paper = 10.1234/abc", "put text between double quotes"),
        ('paper = "a', 'a " is missing'),
        ('columns = { お題 = "title" }', "put a key that is not in Latin letters"),
        ('path = "C:\\Users\\a.csv"', "write / between folders"),
        ('path = "papers\\2023.csv"', "write / between folders"),
        ('name = "b"', "this key has a value already"),
        ("[site]", "this heading stands twice"),
        ("[[sources]]", "both `sources = [...]` and [[sources]]"),
        ("[[ sources ]]  # more", "both `sources = [...]` and [[sources]]"),
        ("year = 2020 2021", "put text between double quotes"),
        ("[lists", "Expected ']'"),
    ],
)
def test_a_slip_is_explained_at_its_line(tmp_path, line, advice):
    (file := tmp_path / "a.toml").write_text(f'sources = ["a"]\n[site]\nname = "a"\n{line}\n', "utf-8")
    with pytest.raises(InputError) as error:
        TomlFile(file)
    (problem,) = error.value.problems
    assert problem.line == 4
    assert advice in problem.cause


def test_a_key_after_a_list_of_many_lines_has_its_own_line(tmp_path):
    lines = [
        "add = [",
        '  "a",',
        '  "b", # why,',
        "] # and so,",
        'note = """one,',
        'two"""',
        "[site]",
        "x = 1",
    ]
    (file := tmp_path / "a.toml").write_text("\n".join(lines), "utf-8")
    places = [("add",), ("note",), ("site",), ("site", "x")]
    assert list(map(TomlFile(file).line_of, places)) == [1, 5, 7, 8]
