"""The site's scripts, styles and logo, and the notices of those that others wrote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from rjsmin import jsmin

from osusume_gen import site_templates
from osusume_gen.errors import OsusumeError
from osusume_gen.papers.spelling import LANGUAGE_PATTERNS
from osusume_gen.render.colours import colour_variables
from osusume_gen.render.design import Design

# Each bundle's files share one scope, and the other bundles also see site.js.
SITE_SCRIPTS = (
    "language",
    "elements",
    "storage",
    "preferences",
    "tabs",
    "reading-list",
    "reading-list-page",
    "nearby",
    "paper",
    "start",
    "extra",
)
# These load on demand. Each is a folder of scripts, and a section of the wording.
BUNDLES = ("search", "learn", "map", "for-you")
STYLES = (
    "theme",
    "frame",
    "parts",
    "paper",
    "learn",
    "charts",
    "search",
    "map",
    "reading-list",
    "for-you",
    "extra",
)
LOGO_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico")


@dataclass(frozen=True)
class Vendored:
    """What the site takes from MkDocs and Material."""

    lunr: str
    notices: str


def write_assets(design: Design, vendored: Vendored, folder: Path) -> None:
    settings = design.settings

    def read(name: str) -> str:
        return next(path for base in design.folders if (path := base / name).exists()).read_text("utf-8-sig")

    def phrases(section: str) -> str:
        return msgspec.json.encode(design.phrasebook.sections[section]).decode()

    site_script = [
        f"const PHRASES={phrases('scripts')};",
        f"const LANGUAGE_PATTERNS={msgspec.json.encode(LANGUAGE_PATTERNS).decode()};",
        *(read(f"scripts/{name}.js") for name in SITE_SCRIPTS),
    ]
    bundles = {
        name: [f"Object.assign(PHRASES,{phrases(name)});", *map(read, _script_names(name))]
        for name in BUNDLES
    }
    bundles["search"].insert(0, vendored.lunr)
    styles = [colour_variables(settings.colour, settings.accent), *(read(f"styles/{n}.css") for n in STYLES)]
    texts = {
        "site.js": _bundle(site_script),
        **{f"{name}.js": _bundle(scripts) for name, scripts in bundles.items()},
        "site.css": re.sub(r"(?ms)^\s*/\*.*?\*/|^\s+", "", "\n".join(styles)),
        "notices.txt": read("notices.txt") + vendored.notices,
    }
    (folder / "assets").mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / "assets" / name).write_bytes(text.encode())
    own_logo = read("logo.svg").replace("currentColor", settings.accent).encode()
    (folder / design.logo).write_bytes(_read_logo(Path(settings.logo)) if settings.logo else own_logo)


def _script_names(bundle: str) -> list[str]:
    """By name, but with the one that starts the others last."""
    paths = Path(site_templates.__file__).with_name("scripts").joinpath(bundle).glob("*.js")
    return [
        f"scripts/{bundle}/{path.name}"
        for path in sorted(paths, key=lambda path: (path.stem == "start", path))
    ]


def _bundle(scripts: Sequence[str]) -> str:
    return f"/*! Licences: notices.txt */\n{jsmin(chr(10).join(scripts))}\n"


def _read_logo(path: Path) -> bytes:
    if not path.is_file() or path.suffix.lower() not in LOGO_TYPES:
        raise OsusumeError(f"{path}: site.logo must be an image file ({', '.join(LOGO_TYPES)})")
    return path.read_bytes()
