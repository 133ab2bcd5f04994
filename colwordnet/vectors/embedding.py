"""Train sense vectors on a corpus."""

from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from joblib import cpu_count

from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths
from colwordnet.outputs import check_replaceable, output
from colwordnet.sources.download import nltk_resource
from colwordnet.text.corpus import batches, read_corpus
from colwordnet.vectors.semcor import semcor_files
from colwordnet.vectors.settings import check_positive
from colwordnet.vectors.training import Training, tag_corpus, train
from colwordnet.vectors.writing import write_vectors


class Embedded(NamedTuple):
    sense_vectors: Path
    shared_vectors: Path
    words: int
    tagged: int
    senses: int
    shared: int


def embed(
    corpus: Paths,
    out: PathLike = "vectors",
    *,
    dimensions: int = 300,
    window: int = 8,
    epochs: int | None = None,
    min_count: int = 5,
    workers: int | None = None,
    seed: int = 1,
    input_format: str | None = None,
    field: str = "text",
) -> Embedded:
    """Train senses.bin and shared.bin in the folder `out`. "semcor" names SemCor, whose own tags are used.

    By default every core works, and the epochs are 5 for a large corpus and up to 20 for a small one.
    """
    check_positive(dimensions=dimensions, window=window, epochs=epochs, min_count=min_count, workers=workers)
    paths = [nltk_resource("corpora/semcor") if str(p) == "semcor" and not p.exists() else p for p in as_paths(corpus)]
    tagged = {path: semcor_files(path) for path in paths}
    passages = read_corpus([path for path in paths if not tagged[path]], input_format, field)
    texts = ([passage.text for passage in batch] for batch in batches(passages, 500_000))
    folder, workers = Path(out), workers or cpu_count()
    sense_path, shared_path = folder / "senses.bin", folder / "shared.bin"
    check_replaceable(sense_path)
    check_replaceable(shared_path)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as scratch:  # as large as the corpus, so not in /tmp
        sense_lines, shared_lines = Path(scratch, "senses.txt"), Path(scratch, "shared.txt")
        words, tags = tag_corpus(chain(*tagged.values(), texts), sense_lines, shared_lines, workers)
        if not tags:
            raise ColWordNetError("The corpus has no word that WordNet knows. It must be English text.")
        settings = Training(dimensions, window, epochs or min(20, max(5, 10**8 // words)), min_count, workers, seed)
        senses = train(sense_lines, "sense", settings).only(lambda name: "%" in name[1:-1])
        if not senses.words:
            raise ColWordNetError(f"The corpus is too small: no sense occurs {min_count} times or more.")
        # The shared space reads every sentence twice in an epoch.
        shared = train(shared_lines, "shared", settings._replace(epochs=(settings.epochs + 1) // 2))
    with output(sense_path) as sense_draft, output(shared_path) as shared_draft:
        write_vectors(senses, sense_draft, "word2vec-binary")
        write_vectors(shared, shared_draft, "word2vec-binary")
    return Embedded(sense_path, shared_path, words, tags, len(senses.words), len(shared.words))
