"""The sentence, its layers, the periods and the errors: what every other package shares."""
