"""French."""

import re
from collections.abc import Iterator
from functools import cached_property

from colwordnet.languages.romance import Romance, by_ending, tense
from colwordnet.lexicon.records import Form, Word, Wording

_CONTRACTIONS = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}
_MUTE_E = re.compile(r"[eé](?=(?:[^aeiouyéèx]|[bcdfgptv][rl]|ch|gn|gu|qu)$)")


class French(Romance):
    def plural(self, word: str) -> str:
        return "".join(by_ending(self.settings["plurals"], word))

    def feminine(self, adjective: str) -> str:
        return "".join(by_ending(self.settings["feminines"], adjective))

    def plain_verb(self, lemma: str) -> str:
        return re.sub(r"^(se |s')", "", lemma)

    def reflexive(self, verb: str) -> str:
        return self.smoothed(f"se {verb}")

    def determiner(self, noun: Word, wording: Wording) -> str:
        word = super().determiner(noun, wording)
        return "son" if word == "sa" and self._vowel.match(noun.lemma) else word

    def adjective(self, adjective: Word, noun: Word, wording: Wording) -> str:
        form = super().adjective(adjective, noun, wording)
        liaison = wording.position == "before" and not wording.plural and self._vowel.match(noun.lemma)
        return self.settings["before_vowels"].get(form, form) if liaison else form

    def smoothed(self, phrase: str) -> str:
        phrase = re.sub(rf"\b([dlmts])[ea] (?={self._vowel.pattern})", r"\1'", phrase.replace("' ", "'"))
        return re.sub(r"\b(de|à) les?\b", lambda words: _CONTRACTIONS[words[0]], phrase)

    def conjugate(self, infinitive: str) -> Iterator[Form]:
        start, parts = by_ending(self.settings["verbs"], infinitive)
        if parts:
            first, second, third, we, you, they, participle, future = (start + part for part in parts.split())
        elif infinitive.endswith("er"):
            stem, stressed = infinitive[:-2], self._stressed(infinitive[:-2])
            first, second, third, they = (stressed + ending for ending in ("e", "es", "e", "ent"))
            we, you, participle = re.sub("g$", "ge", re.sub("c$", "ç", stem)) + "ons", stem + "ez", stem + "é"
            future = infinitive if _MUTE_E.findall(stem) == ["é"] else stressed + "er"
        else:
            return
        imperfect = "ét" if infinitive == "être" else we.removesuffix("ons")
        yield from tense("present indicative", (first, second, third, we, you, they))
        yield from tense("imperfect indicative", (imperfect + end for end in ("ais", "ait", "aient")), (0, 2, 5))
        yield from tense("future indicative", (future + "a", future + "ont"), (2, 5))
        yield from tense("conditional", [future + "ait"], [2])
        yield {"avoir": "ay", "savoir": "sach"}.get(infinitive, imperfect) + "ant", "present participle"
        yield from self.agreeing(participle, "past participle")

    def _stressed(self, stem: str) -> str:
        """The stem before a silent ending: lèv-, appell-, essui-."""
        start, ending = by_ending(self.settings["stressed_stems"], stem)
        return start + ending if ending else _MUTE_E.sub("è", stem)

    @cached_property
    def _vowel(self) -> re.Pattern[str]:
        """The start of a word that begins with a vowel's sound."""
        return re.compile(rf"(?!{'|'.join(self.settings['aspirated'].split())})[aeiouhàâéèêîôœ]")
