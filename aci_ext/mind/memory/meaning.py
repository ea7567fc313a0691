"""Search of memories by the meaning of a question, or by its words when no model is at hand."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from aci_ext.interfaces.geometry import Array

_PACKAGES = ("onnxruntime", "tokenizers", "huggingface_hub")
_FILES = ("tokenizer.json", "onnx/model.onnx")
_LEAST_COSINE = 0.25
_LEAST_OVERLAP = 0.34  # of the question's content words
_MOST_TOKENS = 128
_EMPTY_WORDS = frozenset(
    "a about an and any anyone anything are as at be been by can could did do does ever for from "  # noqa: SIM905
    "had happen happened has have how i if in is it know me my of on or please recall remember "
    "remind something tell that the there this time to was were what when where which who with "
    "you your".split()
)


class NoModel(Exception):
    """The message says why, and how to get one."""


class Encoder:
    """A sentence-transformer exported to ONNX, with mean pooling."""

    def __init__(self, name: str, *, download: bool) -> None:
        if not all(map(find_spec, _PACKAGES)):
            raise NoModel('the extra is not installed: pip install "aci-ext[embeddings]"')
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it must be set before the import
        import onnxruntime
        from tokenizers import Tokenizer

        vocabulary, weights = _model_files(name, download)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower base class
            raise NoModel(f"'{name}' cannot be read ({error!s:.120})") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._inputs = [item.name for item in self._session.get_inputs()]

    def encode(self, text: str) -> Array:
        """A unit vector."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        mean = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(0)
        return np.asarray(mean / np.linalg.norm(mean))


def _model_files(name: str, download: bool) -> list[Path]:
    folder = Path(os.path.expanduser(name))
    if os.path.isdir(folder):
        found = [folder / f if (folder / f).exists() else folder / Path(f).name for f in _FILES]
        if missing := [path.name for path in found if not path.is_file()]:
            raise NoModel(f"the folder {folder} has no {missing[0]}")
        return found
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    try:
        return [Path(hf_hub_download(name, f, local_files_only=not download)) for f in _FILES]
    except (OSError, ValueError) as error:
        if download:
            raise NoModel(f"'{name}' could not be downloaded ({error!s:.120})") from error
        raise NoModel(
            f"'{name}' is not on this machine: `aci ask --download` fetches it"
        ) from error


@dataclass(frozen=True)
class Found:
    indices: tuple[int, ...]  # of the texts that bear on the question, best first
    method: str  # in words, with the model's name or the reason why there is none


class MeaningSearch:
    """The model is loaded by the first question. Vectors are kept for as long as it is."""

    def __init__(self, model: str | None, candidates: int, stem: Callable[[str], str]) -> None:
        self._model, self._candidates, self._stem = model, candidates, stem
        self._encoder: Encoder | None = None
        self._lack = "" if model else "language.embedding_model is null"
        self._vectors: dict[str, Array] = {}

    def search(self, question: str, texts: Sequence[str], limit: int) -> Found:
        """Of equally good texts, the earlier wins."""
        overlap, weight = self._by_words(question, texts)
        order = sorted(range(len(texts)), key=lambda n: -weight[n])
        encoder = self._load()
        if encoder is None:
            found = [n for n in order[:limit] if overlap[n] >= _LEAST_OVERLAP]
            return Found(tuple(found), f"I searched by words, not meaning, because {self._lack}.")
        if len(self._vectors) > 10 * self._candidates:
            self._vectors.clear()
        # Half the candidates share words with the question; the rest are taken as they come.
        worded = [n for n in order[: self._candidates // 2] if weight[n]]
        query, cosines = encoder.encode(question), {}
        for n in list(dict.fromkeys([*worded, *range(len(texts))]))[: self._candidates]:
            if texts[n] not in self._vectors:
                self._vectors[texts[n]] = encoder.encode(texts[n])
            cosines[n] = float(self._vectors[texts[n]] @ query)
        best = sorted(cosines, key=lambda n: -cosines[n])[:limit]
        found = [n for n in best if cosines[n] >= _LEAST_COSINE]
        return Found(tuple(found), f"I searched by meaning, with {self._model}.")

    def _load(self) -> Encoder | None:
        if self._model and not (self._encoder or self._lack):
            try:
                self._encoder = Encoder(self._model, download=False)
            except NoModel as reason:
                self._lack = str(reason)
        return self._encoder

    def _by_words(self, question: str, texts: Sequence[str]) -> tuple[list[float], list[float]]:
        """For each text, the share of the question's words in it, and their summed rarity."""
        wanted = self._terms(question)
        shared = [wanted & self._terms(text) for text in texts]
        counts = Counter(word for words in shared for word in words)
        rarity = {word: math.log(1 + len(texts) / count) for word, count in counts.items()}
        overlap = [len(words) / max(len(wanted), 1) for words in shared]
        return overlap, [sum(rarity[word] for word in sorted(words)) for words in shared]

    def _terms(self, text: str) -> set[str]:
        words = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _EMPTY_WORDS)
        return {re.sub(r"(?<=...)(ed|ing|e)$", "", self._stem(word)) for word in words}
