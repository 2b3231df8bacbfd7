"""The sitemap, as sitemaps.org defines it. It holds no dates, so that builds repeat."""

import gzip
from collections.abc import Iterable
from html import escape
from pathlib import Path

from lxml import etree

from osusume_gen.parallel import batches
from osusume_gen.render.addresses import published_address

ADDRESSES_IN_A_FILE = 50_000
_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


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


def join_sitemap(site: Path, site_url: str, folder: str) -> None:
    """Adds the sitemap in `folder` to that of the MkDocs site around it, and to that one's compressed copy."""
    file = site / "sitemap.xml"
    host, own = (etree.fromstring(each.read_bytes()) for each in (file, site / folder / file.name))
    if host.tag == own.tag == f"{{{_NAMESPACE}}}urlset" and len(host) + len(own) <= ADDRESSES_IN_A_FILE:
        listed = {location.text for location in host.iterfind("*/{*}loc")}
        host.extend([entry for entry in own if entry.findtext("{*}loc") not in listed])
        joined = etree.tostring(host, encoding="UTF-8", xml_declaration=True) + b"\n"
    else:
        # An index may not list another index, so it lists the parts of ours.
        parts = sorted(part.name for part in (site / folder).glob("sitemap-*.xml")) or [file.name]
        file.replace(site / "sitemap-pages.xml")
        names = ["sitemap-pages.xml", *(f"{folder}/{part}" for part in parts)]
        joined = _document("sitemapindex", "sitemap", names, site_url)
    file.write_bytes(joined)
    (site / "sitemap.xml.gz").write_bytes(gzip.compress(joined, mtime=0))


def _document(root: str, entry: str, addresses: Iterable[str], site_url: str) -> bytes:
    locations = (escape(published_address(site_url, address), quote=False) for address in addresses)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{root} xmlns="{_NAMESPACE}">\n'
        + "".join(f"<{entry}><loc>{location}</loc></{entry}>\n" for location in locations)
        + f"</{root}>\n"
    ).encode()
