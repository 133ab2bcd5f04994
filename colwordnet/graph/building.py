"""Build a graph folder, or rebuild one from its recipe."""

import gzip
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.dictionary.index import make_index, write_index
from colwordnet.errors import ColWordNetError
from colwordnet.files import FolderLock, PathLike, Paths, as_paths, sync, uncollected
from colwordnet.graph.examples import with_examples
from colwordnet.graph.folder import DUMPS, EXTRAS, LINK, RECIPE, new_build
from colwordnet.graph.origins import FormatOne, Origin, find_origin, incomplete
from colwordnet.graph.publishing import publish
from colwordnet.graph.recipe import (
    RECIPE_FORMAT,
    RELEASE,
    Input,
    Recipe,
    read_lexicons,
    standing_corrections,
    without_private_sentences,
)
from colwordnet.languages import language_codes
from colwordnet.lexicon.file import read_stored, stored, write_lexicon, write_stored
from colwordnet.lexicon.records import Extras, Lexicon
from colwordnet.model.corrections import correct_and_report, read_corrections
from colwordnet.model.inventory import wordnet
from colwordnet.progress import log
from colwordnet.rdf.dumps import dump_names, is_ours
from colwordnet.rdf.iris import checked_base, checked_iri
from colwordnet.rdf.void import VOID_NAME
from colwordnet.sources.babelnet import read_mapping
from colwordnet.store.loading import read_manifest

Copies = list[tuple[Path, Input]]  # each input, with the file that it is read from now


class Built(NamedTuple):
    folder: Path
    edges: int
    senses: int
    private_sentences: int = 0  # of the user's corpora, which the dumps and the store leave out
    idle_corrections: int = 0  # rows of the newly given corrections that match no edge


def build(
    lexicons: Paths = (),
    out: PathLike = "output",
    *,
    definitions: bool | None = None,
    base_iri: str | None = None,
    corrections: Paths | None = None,
    babelnet: PathLike | None = None,
    licence: str | None = None,
    examples: bool | None = None,
    sentences: bool | None = None,
    drop_corrections: Paths | None = None,
) -> Built:
    """Write the dumps, the dictionaries and the store of the lexicons into `out`. "release" is the shipped ones.

    What you leave out stays as the folder has it, so with no arguments a folder is rebuilt as what it is. A new
    folder gets the release. `corrections` add to the folder's. `babelnet` is your own mapping from BabelNet ids to
    WordNet 3.0 synsets. `licence` is the IRI that void.ttl states. `sentences` publishes those of your corpora.
    """
    folder, named, given = Path(out), as_paths(lexicons), as_paths(corrections)
    stated = {
        "base_iri": None if base_iri is None else checked_base(base_iri),
        "licence": None if licence is None else checked_iri(licence, "licence"),
        "definitions": definitions,
        "examples": examples,
        "sentences": bool(sentences) if named else sentences,  # other lexicons need a new permission
    }
    for path in given:
        read_corrections(path)  # a mistake there should show before anything is written
    folder.mkdir(parents=True, exist_ok=True)
    every_dump = [VOID_NAME, *(name for code in language_codes() for name in dump_names(code))]
    with FolderLock(folder), uncollected():
        old = find_origin(folder)
        if not (old or named) and is_ours(folder / VOID_NAME):
            raise incomplete(folder)
        recipe = replace(old.recipe if old else Recipe(), **{k: v for k, v in stated.items() if v is not None})
        if isinstance(old, FormatOne) and definitions is None:
            recipe = replace(recipe, definitions=bool(old.extras().definitions))
        tables = _corrections(old, folder, given, as_paths(drop_corrections))
        with new_build(folder, every_dump) as build:
            inputs = _lexicons(old, named, build)
            merged, idle = _corrected(
                read_lexicons([build / each.copy if each else None for each in inputs]), tables, given
            )
            if recipe.examples and "en" in merged:
                merged["en"] = with_examples(merged["en"])
            recipe = replace(
                recipe,
                format=RECIPE_FORMAT,
                place=str(folder.resolve()),
                languages=list(merged),
                lexicons=inputs,
                corrections=[_copied(path, each, build) for path, each in tables],
            )
            extras = _extras(list(merged.values()), recipe, old.extras() if old else Extras(), babelnet)
            private = 0 if recipe.sentences else sum(without_private_sentences(each)[1] for each in merged.values())
            senses = sum(len(each.senses) for each in merged.values())
            dictionaries = [_kept(merged.pop(code), recipe, extras, build) for code in recipe.languages]
            publish(dictionaries, recipe, build, build / DUMPS)
            (build / EXTRAS).write_bytes(gzip.compress(msgspec.json.encode(extras), mtime=0))
            (build / RECIPE).write_bytes(msgspec.json.format(msgspec.json.encode(recipe)))
            sync(build / EXTRAS)
            sync(build / RECIPE)
            old = None  # releases the last build, so that it can be removed
    return Built(folder, sum(map(len, dictionaries)), senses, private, idle)


def _lexicons(old: Origin | None, named: list[Path], build: Path) -> list[Input | None]:
    """The recipe's lexicons, copied into the build."""
    if isinstance(old, FormatOne) and not named:
        write_lexicon(old.lexicon("en"), build / "lexicon-1.cwn")
        return [Input("lexicon-1.cwn", "")]
    if old and old.build and not named:
        return [each and _copied(old.build / each.copy, each, build) for each in old.recipe.lexicons]
    inputs: list[Input | None] = []
    for number, path in enumerate(named or [Path(RELEASE)], 1):
        if str(path) != RELEASE:
            read_stored(path)  # so that an error names the user's file, not the copy
        each = Input(f"lexicon-{number}.cwn", str(path.absolute()))
        inputs.append(None if str(path) == RELEASE else _copied(path, each, build))
    return inputs


def _corrections(old: Origin | None, folder: Path, given: list[Path], dropped: list[Path]) -> Copies:
    """The standing corrections, the folder's own and the new ones, in the order in which they apply."""
    tables: dict[str, tuple[Path, bool]] = {}  # by origin
    for path in standing_corrections():
        tables[str(path)] = path, True
    if isinstance(old, FormatOne) and (remembered := read_manifest(folder / LINK).get("corrections")):
        tables |= {remembered: (Path(remembered), False)} if Path(remembered).is_file() else {}
    if old and old.build:
        at_home = old.recipe.place == str(folder.resolve())
        for each in old.recipe.corrections:
            readable = at_home and os.access(each.origin, os.R_OK)
            deleted = at_home and not readable and os.access(Path(each.origin).parent, os.X_OK)
            if not (each.standing and deleted):
                key = each.origin if at_home else str(Path("/copied", each.copy, Path(each.origin).name))
                tables.setdefault(key, (Path(each.origin) if readable else old.build / each.copy, each.standing))
    for path in dropped:
        origins = [origin for origin in tables if origin == str(path.absolute()) or Path(origin).name == str(path)]
        if not origins:
            names = ", ".join(Path(origin).name for origin in tables) or "none"
            raise ColWordNetError(f"{folder} has no corrections from {path}. Its corrections: {names}.")
        tables = {origin: table for origin, table in tables.items() if origin not in origins}
    for path in given:
        tables.pop(str(path.absolute()), None)
        tables[str(path.absolute())] = path, False
    return [
        (path, Input(f"corrections-{number}{path.suffix}", origin, standing))
        for number, (origin, (path, standing)) in enumerate(tables.items(), 1)
    ]


def _corrected(lexicons: dict[str, Lexicon], copies: Copies, given: list[Path]) -> tuple[dict[str, Lexicon], int]:
    tables = [read_corrections(path, Path(each.origin).name) for path, each in copies]
    results = {code: correct_and_report(lexicon, tables) for code, lexicon in lexicons.items()}
    idle = sum(len(rows.get(path, ())) for _, rows in results.values() for path in given)
    return {code: lexicon for code, (lexicon, _) in results.items()}, idle


def _copied(path: Path, each: Input, build: Path) -> Input:
    shutil.copyfile(path, build / each.copy)
    sync(build / each.copy)
    return each


def _kept(lexicon: Lexicon, recipe: Recipe, extras: Extras, build: Path) -> Dictionary:
    """Write the lexicon and its index into the build."""
    columns = stored(lexicon)
    write_stored(columns, build / f"{lexicon.language}.cwn", effort=1)
    index = make_index(columns, recipe.base_iri, extras)
    write_index(index, build / f"{lexicon.language}.index")
    return Dictionary(index)


def _extras(lexicons: list[Lexicon], recipe: Recipe, old: Extras, mapping: PathLike | None) -> Extras:
    synsets = sorted({concept.id for lexicon in lexicons for concept in lexicon.concepts if concept.is_synset})
    extras = Extras(babelnet={id: old.babelnet[id] for id in synsets if id in old.babelnet and mapping is None})
    for id in synsets if recipe.definitions else ():
        if id in old.definitions:
            extras.definitions[id] = old.definitions[id]
        elif synset := wordnet().synsets.get(id):
            extras.definitions[id] = synset.definition, synset.examples
    if mapping:
        wanted = set(synsets)
        for babelnet_id, synset_id in sorted(pair for pair in read_mapping(Path(mapping)) if pair[1] in wanted):
            extras.babelnet.setdefault(synset_id, []).append(babelnet_id)
        if not extras.babelnet:
            raise ColWordNetError(f"{mapping} names no synset of this graph. Its ids must be those of WordNet 3.0.")
        log.info("Linking %s of %s synsets to BabelNet", f"{len(extras.babelnet):,}", f"{len(synsets):,}")
    return extras
