"""Links from the maintainer's Markdown to papers, terms and generated pages."""
