"""Warnings for a site that is about to outgrow a common host."""

from osusume_gen.actions.report import Size

_GITHUB_BYTES = 10**9
_CLOUDFLARE_FILES = 20_000
_WARN_FROM = 0.8


def size_warnings(site: Size) -> list[str]:
    warnings = []
    if site.bytes >= _WARN_FROM * _GITHUB_BYTES:
        warnings.append(
            f"The site is {site.bytes / 10**9:.2f} GB, and GitHub Pages takes 1 GB. "
            "A lower lists.length, or fewer lists.names, shrinks every paper's page."
        )
    if site.files >= _WARN_FROM * _CLOUDFLARE_FILES:
        warnings.append(
            f"The site has {site.files:,} files, and a free Cloudflare site takes {_CLOUDFLARE_FILES:,}. "
            "A source with training_only = true gets no pages, and a lower terms.count makes fewer."
        )
    return warnings
