"""The sitemap, as sitemaps.org defines it. It holds no dates, so that builds repeat."""

from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape

from osusume_gen.parallel import batches
from osusume_gen.render.addresses import published_address

ADDRESSES_IN_A_FILE = 50_000


def write_sitemap(addresses: Iterable[str], site_url: str, folder: Path) -> None:
    pages = sorted(addresses)
    if len(pages) <= ADDRESSES_IN_A_FILE:
        (folder / "sitemap.xml").write_bytes(_document("urlset", "url", pages, site_url))
        return
    spans = batches(len(pages), ADDRESSES_IN_A_FILE)
    parts = {f"sitemap-{number}.xml": pages[span] for number, span in enumerate(spans, 1)}
    for name, part in parts.items():
        (folder / name).write_bytes(_document("urlset", "url", part, site_url))
    (folder / "sitemap.xml").write_bytes(_document("sitemapindex", "sitemap", parts, site_url))


def _document(root: str, entry: str, addresses: Iterable[str], site_url: str) -> bytes:
    locations = (escape(published_address(site_url, address)) for address in addresses)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<{entry}><loc>{location}</loc></{entry}>\n" for location in locations)
        + f"</{root}>\n"
    ).encode()
