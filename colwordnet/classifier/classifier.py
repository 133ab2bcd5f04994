"""Label a base and a collocate with a lexical function; train, store and load the models that do it."""

import zipfile
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Token

from colwordnet.classifier.examples import Example
from colwordnet.classifier.functions import CATEGORY_OF, class_of
from colwordnet.classifier.network import Network
from colwordnet.classifier.svm import Svms
from colwordnet.classifier.training_data import shipped_examples
from colwordnet.errors import ColWordNetError
from colwordnet.files import DATA, cache_folder, release_file, sha256_of
from colwordnet.languages import load_language
from colwordnet.outputs import check_replaceable, output
from colwordnet.progress import log

FORMAT_VERSION = 1
MAX_BYTES = 2 << 30  # unpacked
METHODS: dict[str, Any] = {"network": Network, "paper": Svms}
_VERSION = "colwordnet_classifier"  # the array that marks a file as ours


class Prediction(NamedTuple):
    function: str
    category: str | None  # None if the function belongs to no category
    confidence: float  # in the function, given that the pair is a collocation


class Classifier(NamedTuple):
    language: str
    model: Network | Svms

    def predict(self, pairs: Sequence[tuple[Token, Token]]) -> list[Prediction]:
        """One prediction for each (base, collocate) of parsed docs."""
        return self._predictions([self.model.describe_tokens(*pair) for pair in pairs])

    def predict_examples(self, examples: Sequence[Example]) -> list[Prediction]:
        return self._predictions(self.model.describe(examples, self.language))

    def save(self, path: Path) -> None:
        header = {_VERSION: FORMAT_VERSION, "language": self.language, "method": self.model.method}
        arrays: dict[str, Any] = {**header, **self.model.arrays}
        with output(path, _is_classifier) as draft, draft.open("wb") as stream:
            np.savez_compressed(stream, **arrays)

    def _predictions(self, described: Sequence[Any]) -> list[Prediction]:
        if not described:
            return []
        probabilities = self.model.probabilities(described)
        functions = [self.model.classes[number] for number in probabilities.argmax(1)]
        confidences = probabilities.max(1).tolist()
        return [Prediction(f, CATEGORY_OF.get(f), c) for f, c in zip(functions, confidences, strict=True)]


def method_named(name: str) -> Any:
    if name not in METHODS:
        raise ColWordNetError(f"There is no method {name!r}. The methods: {', '.join(METHODS)}.")
    return METHODS[name]


def in_typology(examples: Sequence[Example], typology: str) -> list[Example]:
    """The examples, labelled with their classes in the typology. There must be two classes or more."""
    kept = [each._replace(function=name) for each in examples if (name := class_of(each.function, typology))]
    if len(kept) < len(examples):
        unlisted = sorted({each.function for each in examples if not class_of(each.function, typology)})
        log.info("Leaving out %d rows, since the typology lacks %s", len(examples) - len(kept), ", ".join(unlisted))
    if len({example.function for example in kept}) < 2:
        raise ColWordNetError("The labelled rows need at least two different classes.")
    return kept


def train(examples: Sequence[Example], language: str, method: str = "network") -> Classifier:
    load_language(language)
    kind = method_named(method)
    return Classifier(language, kind.fit(language, kind.describe(examples, language), [e.function for e in examples]))


def load_classifier(language: str, path: Path | None = None) -> Classifier:
    """The shipped classifier for the language, or the one that `train` wrote to `path`."""
    load_language(language)
    classifier = read_classifier(path) if path else _shipped(language)
    if classifier.language != language:
        raise ColWordNetError(f"{path} is a classifier for {classifier.language!r}. Give that as the language.")
    return classifier


def read_classifier(path: Path) -> Classifier:
    if not _is_classifier(path):
        raise ColWordNetError(f"{path} is not a ColWordNet classifier, or is truncated. `colwordnet train` makes one.")
    try:
        with np.load(path, allow_pickle=False) as stored:
            if sum(member.file_size for member in stored.zip.infolist()) > MAX_BYTES:
                raise ColWordNetError(f"{path} unpacks to more than the limit of {MAX_BYTES >> 30} GiB.")
            arrays = dict(stored)
        if (version := int(arrays.pop(_VERSION))) != FORMAT_VERSION:
            raise ColWordNetError(f"{path} has classifier format {version}, not {FORMAT_VERSION}. Train it again.")
        language, method = str(arrays.pop("language")), str(arrays.pop("method"))
        return Classifier(language, method_named(method)(language, arrays))
    except (KeyError, ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ColWordNetError(f"The classifier {path} is damaged: {error}") from error


def check_writable(path: Path) -> None:
    """Refuse to replace anything but a classifier. Training calls this before it starts."""
    check_replaceable(path, is_ours=_is_classifier)


@cache
def _shipped(language: str) -> Classifier:
    """Where the licence of a language's word vectors keeps us from shipping weights, they are trained on first use."""
    if (path := DATA / "classifier" / f"{language}.npz").exists():
        return read_classifier(path)
    path = cache_folder() / f"classifier-{language}-{sha256_of(release_file(language))[:12]}.npz"
    if not path.exists():
        log.info("Training the %s classifier, once", load_language(language).name)
        train(shipped_examples(language), language).save(path)
    return read_classifier(path)


def _is_classifier(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{_VERSION}.npy" in archive.namelist()
    except zipfile.BadZipFile:
        return False
