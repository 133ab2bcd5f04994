"""Spanish."""

import re
from collections.abc import Iterator

from colwordnet.languages.romance import Romance, by_ending, tense
from colwordnet.lexicon.records import Form, Word, Wording

_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_STEM_CHANGES = {"ie": ("e", "i"), "ue": ("o", "u"), "i": ("e", "i"), "í": ("i", "i"), "ú": ("u", "u")}
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c", "gu": "gü"}
_BEFORE_O = {"c": "z", "g": "j", "gu": "g"} | {vowel + "c": vowel + "zc" for vowel in "aeou"}


class Spanish(Romance):
    def plural(self, word: str) -> str:
        start, ending = by_ending(self.settings["plurals"], word)
        if ending:
            return start + ending
        if re.search(r"[áéíóú][ns]$", word):
            return word[:-2] + word[-2:].translate(_UNSTRESSED) + "es"
        if word.endswith(("s", "x")):
            return word
        return word + ("es" if word[-1] in "dlnrjyíú" else "s")

    def feminine(self, adjective: str) -> str:
        start, ending = by_ending(self.settings["feminines"], adjective)
        return start + ending

    def plain_verb(self, lemma: str) -> str:
        return re.sub(r"^(\S+[aeií]r)se\b", r"\1", lemma)

    def reflexive(self, verb: str) -> str:
        return re.sub(r"^(\S+[aeií]r)\b", r"\1se", verb)

    def determiner(self, noun: Word, wording: Wording) -> str:
        word = super().determiner(noun, wording)
        stressed = noun.lemma.partition(" ")[0] in self.settings["stressed_a"].split()
        return {"la": "el", "una": "un"}.get(word, word) if stressed else word

    def adjective(self, adjective: Word, noun: Word, wording: Wording) -> str:
        form = super().adjective(adjective, noun, wording)
        return self.settings["short_adjectives"].get(form, form) if wording.position == "before" else form

    def forms(self, lemma: str, pos: str) -> Iterator[Form]:
        yield from super().forms(lemma, pos)
        if pos == "a" and lemma in self.settings["short_adjectives"]:
            yield self.settings["short_adjectives"][lemma], "singular"

    def smoothed(self, phrase: str) -> str:
        return re.sub(r"\b(a|de) el\b", r"\1l", phrase)

    def conjugate(self, infinitive: str) -> Iterator[Form]:
        if not re.fullmatch(r"\w*[aeií]r", infinitive):
            return
        irregular = self._irregular(infinitive)
        stem, vowel = infinitive[:-2], infinitive[-2].translate(_UNSTRESSED)
        stressed, weak = self._stems(infinitive)
        theme, opposite = ("a", "e") if vowel == "a" else ("e", "a")
        first = irregular.get("first", [_joined(stressed, "o", vowel)[:-1]])[0]
        present = [first + "o", *(_joined(stressed, theme + end, vowel) for end in ("s", "")), f"{stem}{vowel}mos"]
        present = irregular.get("present", [*present, present[2] + "n"])
        subjunctive = irregular.get("subjunctive", [_joined(first, opposite, "a") if vowel == "a" else first + "a"])[0]
        if "strong" in irregular:
            strong = irregular["strong"][0]
            past = [strong + "e", re.sub("c$", "z", strong) + "o", strong + ("eron" if strong[-1] == "j" else "ieron")]
        elif vowel == "a":
            past = [_joined(stem, "é", vowel), stem + "ó", stem + "aron"]
        else:
            past = [stem + "í", _joined(weak, "ió", vowel), _joined(weak, "ieron", vowel)]
        imperfect = irregular.get("imperfect", [stem + ("aba" if vowel == "a" else "ía")])[0]
        future = irregular.get("future", [infinitive.translate(_UNSTRESSED)])[0]
        participle = stem + ("ado" if vowel == "a" else "ído" if stem[-1:] in ("a", "e", "o") else "ido")
        yield from tense("present indicative", present, (0, 1, 2, 3, 5))
        yield from tense("past indicative", irregular.get("past", past), (0, 2, 5))
        yield from tense("imperfect indicative", (imperfect, imperfect + "n"), (2, 5))
        yield from tense("future indicative", (future + "á", future + "án"), (2, 5))
        yield from tense("conditional", [future + "ía"], [2])
        yield from tense("present subjunctive", (subjunctive, subjunctive.replace("dé", "de") + "n"), (2, 5))
        gerund = stem + "ando" if vowel == "a" else _joined(weak, "iendo", vowel)
        yield irregular.get("gerund", [gerund])[0], "gerundive"
        yield from self.agreeing(irregular.get("participle", [participle])[0], "past participle")

    def _irregular(self, infinitive: str) -> dict[str, list[str]]:
        """A verb's own parts. One whose name starts with a hyphen also stands for its compounds."""
        verbs = self.settings["verbs"]
        compounds = ((infinitive[:cut], "-" + infinitive[cut:]) for cut in range(len(infinitive)))
        for start, name in (("", infinitive), *compounds):
            if name in verbs:
                return {part: [start + word for word in words.split()] for part, words in verbs[name].items()}
        return {}

    def _stems(self, infinitive: str) -> tuple[str, str]:
        """The stem under stress (sient-), and before an ending such as -ió (sint-)."""
        stem = infinitive[:-2]
        for changed, (plain, weak) in _STEM_CHANGES.items():
            if infinitive in self.settings["stem_changes"][changed].split():
                left, _, right = stem.rpartition(plain if plain in stem else "u" if plain == "o" else "i")
                return left + changed + right, left + weak + right if infinitive.endswith("ir") else stem
        return stem, stem


def _joined(stem: str, ending: str, vowel: str) -> str:
    """The stem with an ending, spelled so that its last sound stays. `vowel` is the conjugation's."""
    if vowel == "a":
        return ("".join(by_ending(_BEFORE_E, stem)) if ending[0] in "eé" else stem) + ending
    sounded_u = stem.endswith("u") and not stem.endswith(("gu", "qu"))
    if ending[0] == "i":
        if sounded_u or stem.endswith(("a", "e", "o")):
            return stem + "y" + ending[1:]
        return stem + ending[stem.endswith(("ñ", "ll")) :]
    if ending == "o":
        stem = "".join(by_ending(_BEFORE_O, stem))
    return stem + "y" * sounded_u + ending
