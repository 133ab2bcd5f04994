"""Make a lexicon from a user's table."""

from pathlib import Path

from colwordnet.dictionary.cache import release_dictionary
from colwordnet.files import PathLike, sha256_of
from colwordnet.languages import load_language
from colwordnet.lexicon.file import Written, check_writable, write_lexicon
from colwordnet.lexicon.records import WORDNET, Activity, Source
from colwordnet.lexicon.table import Problem, read_pairs, refuse
from colwordnet.model.linking import Linker
from colwordnet.progress import log
from colwordnet.rdf.iris import slug

WORDS_NAMED = 10


def import_list(
    table: PathLike, out: PathLike, *, strict: bool = False, language: str = "en", licence: str = ""
) -> Written:
    """Turn a table of base, collocate and category into a lexicon. With `strict`, one unusable row stops it.

    `licence` states the table's terms, if they are not those of the release.
    """
    path, language = Path(table), load_language(language).code
    check_writable(Path(out))
    rows, problems = read_pairs(path)
    problems += [
        Problem(row.line, f"its language is not {language}") for row in rows if row.language not in ("", language)
    ]
    source = Source(path.name, licence, sha256_of(path))
    name = f"import-{slug(path.stem)[:60]}-{source.sha256[:8]}"
    linker = Linker(release_dictionary(language))
    edges, unusable = linker.link_all([row for row in rows if row.language in ("", language)], name)
    problems = sorted(problems + unusable)
    if strict or not edges:
        refuse(path, problems)
    activity = Activity(name, "imported", f"Imported from {path.name}", sources=(source, WORDNET))
    lexicon = linker.inventory.lexicon(edges, [activity])
    if new := [each.lemmas[0] for each in lexicon.concepts if not (each.is_synset or linker.known.concept(each.id))]:
        named = ", ".join(new[:WORDS_NAMED]) + (" and others" if len(new) > WORDS_NAMED else "")
        log.info("These words got concepts of their own, as WordNet has none for them; check their spelling: %s", named)
    return write_lexicon(lexicon, Path(out))._replace(problems=tuple(problems))
