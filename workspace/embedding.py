"""Turn texts into unit vectors. Importing this loads onnxruntime, which takes longer than a whole lexical query."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from myc.workspace.models import TOKENIZER, Model

Vectors = NDArray[np.float32]

# The rest of a longer text counts for lexical search only.
MOST_TOKENS = 256
_MOST_CHARACTERS = 4_000
_BATCH = 16


class BrokenModel(Exception):
    pass


class Embedder:
    def __init__(self, model: Model) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # Idle threads would otherwise spin, and take the cores from whatever else is running.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(model.weights, options, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(f"{model.folder}/{TOKENIZER}")
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._inputs = [found.name for found in self._session.get_inputs()]
            self.dimensions: int = self._embed_batch([self._token_ids("")]).shape[1]
        except Exception as error:  # Both libraries raise plain exceptions.
            raise BrokenModel(str(error).strip().split("\n")[0][:200]) from error

    def embed(self, texts: Sequence[str]) -> Vectors:
        tokens = list(map(self._token_ids, texts))
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        # Texts of like length go together, so that little is padding.
        order = sorted(range(len(texts)), key=lambda index: len(tokens[index]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            vectors[batch] = self._embed_batch([tokens[index] for index in batch])
        return vectors

    def _token_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="replace").decode()).ids)

    def _embed_batch(self, tokens: list[list[int]]) -> Vectors:
        ids = np.zeros((len(tokens), max(map(len, tokens))), np.int64)
        mask = np.zeros_like(ids)
        for row, own in enumerate(tokens):
            ids[row, : len(own)], mask[row, : len(own)] = own, 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        pooled = (output * mask[:, :, None]).sum(axis=1) if output.ndim == 3 else output
        return np.asarray(pooled / np.maximum(np.linalg.norm(pooled, axis=1, keepdims=True), 1e-9), np.float32)


@lru_cache(maxsize=1)
def embedder(model: Model, identity: str) -> Embedder:
    """Kept for the life of the process, or until the model's files change."""
    return Embedder(model)
