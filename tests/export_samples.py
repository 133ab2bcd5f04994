"""Fixtures that the tests of export, validate and the vector commands share."""

import pytest
from msgspec.structs import replace

from colwordnet.lexicon.file import read_lexicon, write_lexicon
from colwordnet.lexicon.merging import with_edges
from colwordnet.lexicon.records import Activity, Evidence, Source


@pytest.fixture(scope="session")
def mined_path(lexicon_path, tmp_path_factory):
    """A few edges of rain, one with an awkward pattern and with corpus evidence."""
    lexicon = read_lexicon(lexicon_path)
    first, *others = [edge for edge in lexicon.edges if edge.base.startswith("rain%")][:8]
    first = replace(
        first,
        construction="adjective-noun",
        category="intense",
        collocate="heavy%3:00:03::",
        confidence=1,
        pattern='=1+1 <b> & "é" .\n\\',
    )
    sources = Source("notes", "", "cd" * 32), Source("a parser", "MIT")
    mining = Activity("mining", "mined", "Mined from notes", {"minimum": 2.0, "rule": "a=b"}, sources)
    seen = Evidence(first.key, "mining", 12, 9.5, -0.25, 31.125, tuple(f"Sentence {n}." for n in range(11)))
    lexicon = replace(lexicon, activities=[*lexicon.activities, mining], evidence=[seen])
    path = tmp_path_factory.mktemp("mined") / "mined.cwn"
    write_lexicon(with_edges(lexicon, [first, *(edge for edge in others if edge.key != first.key)]), path)
    return path
