"""Mixed precision, where the device has it."""

import torch


def mixed_precision(device: str) -> torch.autocast:
    """float16 on CUDA, and bfloat16 on a CPU with instructions for it; others would emulate it."""
    if device.startswith("cuda"):
        return torch.autocast("cuda")
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
