"""A reader in Chromium, for the browser tests."""

import gzip
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import url2pathname

from osusume_gen.render.addresses import paper_address


class Visitor:
    def __init__(self, context, root):
        self.root, self.page = root, context.new_page()
        self.errors, self.requests = [], []
        self.page.set_default_timeout(15_000)
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, address):
        self.page.goto(self.root + address)
        return self.page

    def open_paper(self, paper):
        return self.open(paper_address(paper.id))

    def search(self, query, **state):
        """Loads the search page. Gives the total."""
        self.open(f"search.html?{urlencode({'q': query, **state})}")
        return self.total()

    def search_again(self, query):
        """On the search page, which is quicker than loading it."""
        self.page.fill("#query", query)
        self.page.keyboard.press("Enter")
        return self.total()

    def total(self):
        results = self.page.wait_for_selector("#search-results[aria-busy=false]", state="attached")
        return int(results.get_attribute("data-total"))

    def results(self, within="#search-results > ol"):
        script = "items => items.map(item => item.dataset.paperId)"
        return self.page.eval_on_selector_all(f"{within} [data-paper-id]", script)

    def gzipped_bytes(self):
        """Of the files that were loaded from a disk, without Material's styles."""
        paths = {Path(url2pathname(urlsplit(address).path)) for address in self.requests}
        return sum(
            len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.parent.name != "stylesheets"
        )


def import_file(page, content):
    page.set_input_files(
        "#import-list", {"name": "list.json", "mimeType": "application/json", "buffer": content}
    )


def exported(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_bytes()
