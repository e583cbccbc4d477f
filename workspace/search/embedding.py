"""Turn texts into unit vectors. Importing this loads onnxruntime, which takes longer than a whole lexical query."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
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
# What every token of a query weighs, before its word's own weight is added: in one vector, and word by word.
_POOLED_BASE = 2.0
_MATCHED_BASE = 0.3


class BrokenModel(Exception):
    pass


class Embedder:
    def __init__(self, model: Model) -> None:
        # One search needs its query's tokens several times.
        self._query_tokens = lru_cache(maxsize=4)(self._token_vectors)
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
        vectors = _each(self._vector, texts) if len(texts) != 1 else [_pooled(self._query_tokens(texts[0]))]
        return np.array(vectors, np.float32).reshape(-1, self.dimensions)

    def stressed(self, query: str, word_weights: Mapping[str, float]) -> Vectors:
        """The query's vector, with more weight on these words."""
        tokens = self._query_tokens(query)
        return _pooled(tokens * self._token_weights(query, word_weights, _POOLED_BASE)[:, None])

    def word_by_word(self, query: str, word_weights: Mapping[str, float], texts: Sequence[str]) -> list[float]:
        """For each text, the mean cosine of the query's tokens to their nearest token in it."""
        asked, weights = _unit(self._query_tokens(query)), self._token_weights(query, word_weights, _MATCHED_BASE)
        # `@` would wake the threads of BLAS, which then spin.
        cosines = (np.einsum("ik,jk", asked, _unit(tokens)) for tokens in _each(self._token_vectors, texts))
        return [float(np.average(each.max(axis=1), weights=weights)) for each in cosines]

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

    def _token_weights(self, query: str, word_weights: Mapping[str, float], base: float) -> Vectors:
        ids, marks = self._token_ids(query), self._token_ids("")
        if len(ids) != len(self._query_tokens(query)):
            return np.ones(1, np.float32)  # The model gives one vector for the whole text.
        weights = {
            token: weight
            for word, weight in word_weights.items()
            for token in self._token_ids(word)
            if token not in marks
        }
        return np.array([base + weights.get(token, 0.0) for token in ids], np.float32)

    def _vector(self, text: str) -> Vectors:
        return _pooled(self._token_vectors(text))

    def _token_vectors(self, text: str) -> Vectors:
        ids = np.array([self._token_ids(text)], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (output,) = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return np.atleast_2d(np.asarray(output, np.float32))


def _each(run: Callable[[str], Vectors], texts: Sequence[str]) -> list[Vectors]:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return list(pool.map(run, texts))


def _pooled(tokens: Vectors) -> Vectors:
    return _unit(tokens.mean(axis=0))


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


@lru_cache(maxsize=1)
def embedder(model: Model, identity: str) -> Embedder:
    """Kept for the life of the process, or until the model's files change."""
    return Embedder(model)
