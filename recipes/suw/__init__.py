"""The data that the bundled dictionaries are trained and scored on."""
