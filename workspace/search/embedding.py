"""Turn texts into unit vectors. Importing this loads onnxruntime, which takes longer than a whole lexical query."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from myc.workspace.search.models import TOKENIZER, Model
from myc.workspace.search.terms import words_as_written

Vectors = NDArray[np.float32]

# The rest of a longer text counts for lexical search only.
MOST_TOKENS = 256
_MOST_CHARACTERS = 4_000
# Tokenizers give up on a longer one.
_LONGEST_WORD = 100
_MOST_THREADS = 8


class BrokenModel(Exception):
    pass


class Embedder:
    def __init__(self, model: Model) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # A text is too short to share among threads: waking them costs more than they save.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(model.weights, options, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(f"{model.folder}/{TOKENIZER}")
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._inputs = [found.name for found in self._session.get_inputs()]
            self.dimensions = len(self._vector(""))
        except Exception as error:  # Both libraries raise plain exceptions.
            raise BrokenModel(str(error).strip().split("\n")[0][:200]) from error

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Never in a batch. A quantised model scales by the whole batch, so a vector would depend on its company."""
        if len(texts) > 1:
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
                vectors = list(pool.map(self._vector, texts))
        else:
            vectors = list(map(self._vector, texts))
        return np.array(vectors, np.float32).reshape(-1, self.dimensions)

    def can_read(self, text: str) -> bool:
        """To an English model all texts in another script look alike, so any of them would match any other."""
        found = words_as_written(text[:_MOST_CHARACTERS])
        legible = [word for word in found if len(word) <= _LONGEST_WORD and (word.isascii() or not self._is_english)]
        return 2 * len(legible) >= max(len(found), 1)

    @cached_property
    def _is_english(self) -> bool:
        """Its vocabulary lacks everyday Chinese characters, and spells Russian letter by letter."""
        return self._token_ids("缓") == self._token_ids("库") and len(self._token_ids("время")) >= len("время")

    def _token_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="replace").decode()).ids)

    def _vector(self, text: str) -> Vectors:
        ids = np.array([self._token_ids(text)], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (output,) = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        pooled = output.mean(axis=0) if output.ndim == 2 else output
        return np.asarray(pooled / max(np.linalg.norm(pooled), 1e-9), np.float32)


@lru_cache(maxsize=1)
def embedder(model: Model, identity: str) -> Embedder:
    """Kept for the life of the process, or until the model's files change."""
    return Embedder(model)
