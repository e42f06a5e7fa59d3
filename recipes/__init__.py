"""How the bundled models' training data is made from the public corpora."""
