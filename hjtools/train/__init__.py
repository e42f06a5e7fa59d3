"""Training. Only this package and the CUDA path import torch."""
