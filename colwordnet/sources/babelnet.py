"""Read a user's own mapping from BabelNet ids to WordNet 3.0 synsets."""

import re
from pathlib import Path

from colwordnet.errors import ColWordNetError
from colwordnet.files import decoded

_BABELNET_ID = re.compile(r"(?:bn:|babelnet\.org/rdf/s)(\d{8}[nvar])", re.IGNORECASE)
_SYNSET_ID = re.compile(r"(?<!\d)(\d{8})-?([nvasr])\b", re.IGNORECASE)


def read_mapping(path: Path) -> list[tuple[str, str]]:
    """Pairs such as ("bn:00097467a", "01726235-s"). Lines with neither id, such as a header, are passed over.

    Mappings differ on whether a satellite is `a` or `s`, so an adjective comes back in both spellings.
    """
    lines = decoded(path.read_bytes(), str(path)).splitlines()
    pairs = []
    for number, line in enumerate(lines, 1):
        ids, synsets = _BABELNET_ID.findall(line), _SYNSET_ID.findall(_BABELNET_ID.sub("", line).lower())
        if len(ids) != bool(synsets) and not line.startswith("#"):
            raise ColWordNetError(f"{path}, line {number}: expected ids such as bn:00097467a and wn:01726235s")
        for offset, kind in synsets if len(ids) == 1 and not line.startswith("#") else ():
            pairs += [(f"bn:{ids[0].lower()}", f"{offset}-{each}") for each in ("as" if kind in "as" else kind)]
    if not pairs:
        raise ColWordNetError(f"{path} has no row with ids such as bn:00097467a and wn:01726235s.")
    return list(dict.fromkeys(pairs))
