"""Starting values for the embeddings, from a pretrained encoder's input table."""

import torch
from torch.nn.functional import normalize

from hjtools.nn.network import Network


def initialise_embeddings(network: Network, tables: dict[str, list[str]], encoder: str) -> None:
    """Each word starts as the mean of its subwords, reduced to our size by principal components."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(encoder)
    pretrained = AutoModel.from_pretrained(encoder).get_input_embeddings().weight.detach()
    for name, embedding in (("words", network.words), ("characters", network.characters)):
        vectors = torch.zeros(len(tables[name]), pretrained.shape[1])
        for i, key in enumerate(tables[name]):
            # SentencePiece puts a lone word-start mark before Japanese, which says nothing.
            if pieces := [piece for piece in tokenizer.tokenize(key) if piece != "▁"]:
                vectors[i] = pretrained[tokenizer.convert_tokens_to_ids(pieces)].mean(0)
        vectors = normalize(vectors)
        vectors -= vectors.mean(0)
        reduced = (vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh.T)[
            :, : embedding.embedding_dim
        ]
        embedding.weight.data[:, : reduced.shape[1]] = 0.5 * reduced / reduced.std()
