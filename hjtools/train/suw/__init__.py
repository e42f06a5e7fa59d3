"""Training a MeCab dictionary: a lexicon, and a CRF that sets its costs."""
