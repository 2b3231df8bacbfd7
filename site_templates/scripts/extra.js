// A site adds its own script by putting scripts/extra.js in its templates folder.
