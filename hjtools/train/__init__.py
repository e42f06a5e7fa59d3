"""Training. Elsewhere, only the CUDA path and models with a transformer import torch."""
