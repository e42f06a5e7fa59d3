"""hj-eval: the experiments of Ozaki et al., for any corpus."""
