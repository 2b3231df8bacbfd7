"""The lines on which a page has its links. Python-Markdown keeps no positions."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from mkdocs.utils.meta import get_data

# Only letters and digits, so that a key or an address stays one.
_MARK = re.compile(r"zqline(\d+)zq")


def find_lines(
    source: str, links: Sequence[str], links_in: Callable[[str], Iterable[str]]
) -> dict[str, list[int]]:
    """`links` are as written, once for each use. One that another plugin wrote is on no line.

    The same text may also stand in a code sample. Each is then marked with its line, and `links_in` parses
    the page again to tell which of the marks are in links.
    """
    body = get_data(source)[0]
    first = source.count("\n") - body.count("\n") + 1
    # Whatever follows a line break in a link is ignored.
    opening = {link: link.partition("\n")[0].removesuffix("}") for link in links}
    pattern = re.compile("|".join(map(re.escape, sorted(set(opening.values()), key=len, reverse=True))))
    lines = list(enumerate(body.split("\n"), first))
    found = [(text, number) for number, line in lines for text in pattern.findall(line)]
    if Counter(text for text, _ in found) == Counter(opening[link] for link in links):
        return {link: sorted({n for text, n in found if text == opening[link]}) for link in opening}
    marked = "\n".join(pattern.sub(rf"\g<0>zqline{number}zq", line) for number, line in lines)
    live = [(_MARK.sub("", link), int(mark[1])) for link in links_in(marked) if (mark := _MARK.search(link))]
    return {link: sorted({number for text, number in live if text == link}) for link in opening}
