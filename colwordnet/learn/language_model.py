"""A masked language model whose answers are cached frame by frame, so that a stopped run resumes."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging as transformers_logging

from colwordnet.errors import ColWordNetError
from colwordnet.files import cache_folder
from colwordnet.progress import progress

BATCH = 96


class LanguageModel:
    """A model of RoBERTa's family, at a fixed revision."""

    def __init__(self, name: str, revision: str) -> None:
        self._cache = cache_folder() / f"{name.rpartition('/')[2]}-{revision[:8]}-frames.sqlite"
        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
            model = AutoModelForMaskedLM.from_pretrained(name, revision=revision, use_safetensors=True)
        except OSError as error:
            raise ColWordNetError(f"Cannot fetch {name} from Hugging Face: {error}") from error
        self._model = model.eval().to("cuda" if torch.cuda.is_available() else "cpu")
        self.token_vectors = model.lm_head.decoder.weight.detach().cpu().numpy()
        self.token_biases = model.lm_head.bias.detach().cpu().numpy()

    def tokens(self, words: Sequence[str]) -> list[list[int]]:
        """The token ids of each word as it stands in mid-sentence."""
        return self._tokenizer([" " + word for word in words], add_special_tokens=False)["input_ids"]

    def states(self, frames: Sequence[str]) -> np.ndarray:
        """A row for each frame: the vector at its `<mask>`, then the log of the softmax's denominator."""
        with closing(sqlite3.connect(self._cache, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS states (frame TEXT PRIMARY KEY, state BLOB)")

            def cached(frame: str) -> tuple[bytes] | None:
                return cache.execute("SELECT state FROM states WHERE frame = ?", (frame,)).fetchone()

            missing = [frame for frame in dict.fromkeys(frames) if not cached(frame)]
            for batch in progress(self._batches(missing), "Language model"):
                with cache:
                    rows = zip(batch, (state.tobytes() for state in self._run(batch)), strict=True)
                    cache.executemany("INSERT OR IGNORE INTO states VALUES (?, ?)", rows)
            joined = b"".join(row[0] for frame in frames if (row := cached(frame)))
        return np.frombuffer(joined, np.float32).reshape(len(frames), self.token_vectors.shape[1] + 1)

    def _batches(self, frames: list[str]) -> list[list[str]]:
        """Frames of one length go together, so that no time is spent on padding."""
        length = {frame: len(self._tokenizer(frame)["input_ids"]) for frame in frames}
        groups = [list(group) for _, group in groupby(sorted(frames, key=length.__getitem__), length.__getitem__)]
        return [group[start : start + BATCH] for group in groups for start in range(0, len(group), BATCH)]

    @torch.inference_mode()
    def _run(self, frames: list[str]) -> np.ndarray:
        ids = self._tokenizer(frames, return_tensors="pt")["input_ids"].to(self._model.device)
        masked = self._model.roberta(ids).last_hidden_state[ids == self._tokenizer.mask_token_id]
        head = self._model.lm_head
        state = head.layer_norm(torch.nn.functional.gelu(head.dense(masked)))
        return torch.cat([state, head.decoder(state).logsumexp(1, keepdim=True)], 1).cpu().numpy()
