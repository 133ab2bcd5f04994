"""Turn a corpus into a lexicon."""

from pathlib import Path
from typing import NamedTuple

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.errors import ColWordNetError
from colwordnet.files import PathLike, Paths, as_paths
from colwordnet.languages import load_language
from colwordnet.lexicon.file import check_writable, write_lexicon
from colwordnet.lexicon.records import WORDNET, Activity, Source
from colwordnet.model.corrections import correct_and_report, read_corrections
from colwordnet.outputs import check_replaceable
from colwordnet.rdf.iris import slug
from colwordnet.text.annotation import MIN_FREQUENCY, SHIPPED, THRESHOLD
from colwordnet.text.annotator import deciders, open_classifier
from colwordnet.text.corpus import corpus_files, read_corpus
from colwordnet.text.mine.checkpoint import checkpoint
from colwordnet.text.mine.chunks import count_corpus
from colwordnet.text.mine.counts import Settings
from colwordnet.text.mine.selection import Selector
from colwordnet.text.mine.writing import LexiconMaker, write_pairs


class Mined(NamedTuple):
    words: int
    pairs: int  # distinct syntactic pairs, of any frequency
    collocations: int  # those that are frequent enough and are not free combinations
    edges: int
    resumed_chunks: int


def mine(
    corpus: Paths,
    out: PathLike | None = None,
    *,
    pairs: PathLike | None = None,
    name: str | None = None,
    licence: str = "",
    min_frequency: int = MIN_FREQUENCY,
    workers: int | None = None,
    scheduler: str | None = None,
    corrections: Paths | None = None,
    input_format: str | None = None,
    field: str = "text",
    language: str = "en",
    threshold: float = THRESHOLD,
    classifier: PathLike | None = None,
) -> Mined:
    """Count the pairs of files and folders. Write the collocations to the lexicon `out`, and all to the CSV `pairs`.

    Only the `corrections` that are named apply to the lexicon; the standing ones apply when a graph is read.
    Workers are new processes, so a script must call this under `if __name__ == "__main__":`.
    """
    outputs, paths, language = as_paths([*filter(None, (out, pairs))]), as_paths(corpus), load_language(language).code
    _check_choices(outputs, workers, scheduler)
    if out:
        check_writable(Path(out))
    if pairs:
        check_replaceable(Path(pairs), *paths)
    tables = [read_corrections(path) for path in as_paths(corrections)]  # a faulty one stops the run now
    dictionary = release_dictionary(language)
    decider, senses = deciders(dictionary, threshold)
    open_classifier(language, classifier)
    model = None if not classifier else SHIPPED if classifier == SHIPPED else str(Path(classifier).absolute())
    progress = outputs[0].with_name(outputs[0].name + ".progress")
    ours = {path.resolve() for path in (*outputs, progress)}
    files = [file for file in corpus_files(paths, bool(input_format)) if file.resolve() not in ours]
    passages = read_corpus(files, input_format, field)
    with checkpoint(progress) as saved:
        counts, sha256, resumed = count_corpus(passages, Settings(language, model), saved, workers, scheduler)
        if not counts.words:
            raise ColWordNetError("The corpus has no words.")
        judged, edges = Selector(decider).judge(list(counts.scores(min_frequency))), 0
        if pairs:
            write_pairs(judged, Path(pairs))
        if out:
            settings = {"words": str(counts.words), "min_frequency": str(min_frequency), "threshold": threshold}
            activity = _activity(Source(_corpus_name(name, paths), licence, sha256), settings)
            lexicon = correct_and_report(LexiconMaker(dictionary, senses, activity).lexicon(judged), tables)[0]
            write_lexicon(lexicon, Path(out))
            edges = len(lexicon.edges)
    return Mined(counts.words, len(counts.tallies), sum(bool(each.decision) for each in judged), edges, resumed)


def _corpus_name(given: str | None, paths: list[Path]) -> str:
    name = given or " and ".join(path.resolve().name.partition(".")[0] for path in paths[:3]).strip("-")
    return name.encode(errors="replace").decode() or "corpus"


def _activity(corpus: Source, settings: dict) -> Activity:
    name = f"mine-{slug(corpus.name)[:60]}-{corpus.sha256[:8]}"
    return Activity(name, "mined", f"Mined from {corpus.name}", settings, (corpus, WORDNET))


def _check_choices(outputs: list[Path], workers: int | None, scheduler: str | None) -> None:
    if not outputs:
        raise ColWordNetError("Name a lexicon to write (--out), a table of pairs (--pairs), or both.")
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ColWordNetError("The lexicon and the table of pairs need different names.")
    if workers is not None and (workers < 1 or scheduler):
        raise ColWordNetError("Give either a number of local workers, from 1, or a scheduler.")
