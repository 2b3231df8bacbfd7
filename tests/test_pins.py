from importlib.metadata import distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

LINES = (Path(__file__).parent.parent / "constraints.txt").read_text(encoding="utf-8").splitlines()
PINS = {tuple(line.split("==")) for line in LINES if "==" in line}


def test_every_installed_pin_allows_the_oldest_python_that_the_project_does():
    pinned = [each for each in distributions() if (canonicalize_name(each.name), each.version) in PINS]
    needs = {each.name: SpecifierSet(each.metadata.get("Requires-Python", "")) for each in pinned}
    assert needs
    assert [name for name, versions in needs.items() if "3.11.0" not in versions] == []


def test_no_threadpoolctl_that_can_deadlock_beside_an_import_is_allowed():
    [needed] = (each for each in map(Requirement, requires("osusume-gen")) if each.name == "threadpoolctl")
    assert not list(needed.specifier.filter(["3.5.0", "3.6.0"]))
