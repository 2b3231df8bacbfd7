// Starts what the page has. site.js loads this bundle once the page is ready.

if (byId("paper")) startMeanings(document.querySelectorAll("#paper .abstract a"));
document.querySelectorAll("#learn").forEach(startLeftToLearn);
document.querySelectorAll("#readings ol").forEach(startPath);
document.querySelectorAll("#known-terms").forEach(startKnownTerms);
if (byId("term")) withVocabulary((vocabulary) => startTermPage(vocabulary, byId("term")));
if (byId("progress")) withVocabulary((vocabulary) => startIndex(vocabulary, byId("progress")));
