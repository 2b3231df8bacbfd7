// On other pages, site.js starts the search box.

if (byId("search-results")) startSearchPage(byId("query"));
