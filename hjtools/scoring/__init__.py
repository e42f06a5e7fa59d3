"""hj-score: precision, recall and F1 of each layer, aligned on characters."""
