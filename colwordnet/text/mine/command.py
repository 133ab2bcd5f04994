"""Turn a corpus into a lexicon."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from colwordnet.api.annotating import THRESHOLD, as_paths
from colwordnet.api.lexicons import PathLike, corrected
from colwordnet.errors import ColWordNetError, needs_extra

MIN_FREQUENCY = 2


class Mined(NamedTuple):
    words: int
    pairs: int  # distinct syntactic pairs, of any frequency
    collocations: int  # those that are frequent enough and are not free combinations
    edges: int
    resumed_chunks: int


def mine(
    corpus: Sequence[PathLike] | PathLike,
    out: PathLike | None = None,
    *,
    pairs: PathLike | None = None,
    name: str | None = None,
    licence: str = "",
    min_frequency: int = MIN_FREQUENCY,
    workers: int | None = None,
    scheduler: str | None = None,
    corrections: PathLike | None = None,
    input_format: str | None = None,
    field: str = "text",
    language: str = "en",
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> Mined:
    """Count the pairs of files and folders. Write the collocations to the lexicon `out`, and all to the CSV `pairs`.

    Workers are new processes, so a script must call this under `if __name__ == "__main__":`.
    """
    outputs = [Path(path) for path in (out, pairs) if path]
    _check_choices(outputs, bool(out) and language != "en", workers, scheduler)
    with needs_extra("text"):
        from colwordnet.lexicon.file import check_writable, write_lexicon
        from colwordnet.lexicon.records import Activity, Lexicon, Source
        from colwordnet.rdf.iris import slug
        from colwordnet.sources.wordnet import WORDNET
        from colwordnet.text.checkpoint import checkpoint
        from colwordnet.text.corpus import corpus_files, read_passages
        from colwordnet.text.counts import Settings
        from colwordnet.text.finder import checked_threshold
        from colwordnet.text.mined import check_pairs_writable, mined_lexicon, write_pairs
        from colwordnet.text.mining import count_corpus
        from colwordnet.text.parsing import check_language

        check_language(language)
        settings = Settings(
            language, checked_threshold(threshold), str(Path(classifier).absolute()) if classifier else None
        )
        if out:
            check_writable(Path(out))
            corrected(Lexicon([], [], [], []), corrections)  # a faulty table stops the run now, not at its end
        if pairs:
            check_pairs_writable(Path(pairs))
        progress = outputs[0].with_name(outputs[0].name + ".progress")
        ours, paths = {path.resolve() for path in (*outputs, progress)}, as_paths(corpus)
        files = [file for file in corpus_files(paths, bool(input_format)) if file.resolve() not in ours]
        passages = (passage for file in files for passage in read_passages(file, input_format, field))
        with checkpoint(progress) as saved:
            counts, sha256, resumed = count_corpus(passages, settings, saved, workers, scheduler)
            if not counts.words:
                raise ColWordNetError("The corpus has no words.")
            scores, edges = list(counts.scores(min_frequency)), 0
            if pairs:
                write_pairs(scores, Path(pairs))
            if out:
                name = name or " and ".join(path.resolve().name.partition(".")[0] for path in paths[:3]).strip("-")
                name = name.encode(errors="replace").decode() or "corpus"
                activity = Activity(
                    f"mine-{slug(name)[:60]}-{sha256[:8]}",
                    "mined",
                    f"Mined from {name}",
                    {"words": str(counts.words), "min_frequency": str(min_frequency), "threshold": threshold},
                    (Source(name, licence, sha256), WORDNET),
                )
                lexicon = corrected(mined_lexicon(scores, activity), corrections)
                write_lexicon(lexicon, Path(out))
                edges = len(lexicon.edges)
    return Mined(counts.words, len(counts.pairs), sum(bool(pair.use) for pair in scores), edges, resumed)


def _check_choices(outputs: list[Path], foreign_lexicon: bool, workers: int | None, scheduler: str | None) -> None:
    if not outputs:
        raise ColWordNetError("Name a lexicon to write (--out), a table of pairs (--pairs), or both.")
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ColWordNetError("The lexicon and the table of pairs need different names.")
    if foreign_lexicon:
        raise ColWordNetError("A lexicon needs WordNet's senses, which are English. Use --pairs instead of --out.")
    if workers is not None and (workers < 1 or scheduler):
        raise ColWordNetError("Give either a number of local workers, from 1, or a scheduler.")
