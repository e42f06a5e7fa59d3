"""Finding words by their names and grammar, with queries in CQL."""
