import re
from pathlib import Path

from osusume_gen import site_templates


def test_no_script_nests_template_literals():
    """The minifier takes the inner one for code, and strips its spaces."""
    scripts = list(Path(site_templates.__file__).with_name("scripts").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))] == []
