"""hj-view: sentences for the eye, word counts and concordances."""
