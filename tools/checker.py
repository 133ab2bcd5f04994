"""The steps behind the checker's shipped data: first `usage`, then `weights`."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

import click

from colwordnet.checking.grammar import load_grammar
from colwordnet.checking.judge import Judge
from colwordnet.checking.parsed import read_parse
from colwordnet.checking.unlikely import JUDGED, REPAIR, SLIP, discounted, may_be_slip
from colwordnet.checking.usage import MODIFIED, WordUsage, usage_file
from colwordnet.checking.uses import Reading, shape_of
from colwordnet.dictionary.cache import release_dictionary
from colwordnet.dictionary.dictionary import Dictionary
from colwordnet.learn.parsed_corpora import parsed_corpus
from colwordnet.lexicon.categories import CONSTRUCTIONS, SALIENT
from colwordnet.lexicon.records import lemma_of
from colwordnet.model.calibration import Features, fit_weights, probability, save_weights
from colwordnet.model.pairs import WordPair
from colwordnet.model.shelf import write_shelf
from colwordnet.sources.corpora import CORPORA
from colwordnet.sources.ngrams import NGrams, read_ngrams
from colwordnet.text.parsing import load_parser

CORPUS_WORDS = 10_000_000  # roughly
MIN_TOTAL = 3  # uses of a word, for it to have a row
COMMON_VERBS = 300  # their pairs are kept however rare; others' need MIN_TOTAL uses or an edge
INFINITIVE_FACTOR = 3  # "to" is told from an infinitive's mark by a determiner, which about a third of objects have
SAMPLING = 3  # one passage in so many gives natural pairs
SLIP_RATE = 0.08  # for a word's first confusion, when mistakes are made up
FREEDOM = 0.1  # of the weights
_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@click.group()
def main() -> None:
    pass


@main.command()
def usage() -> None:
    """Count the prepositions, determiners and numbers of the open English corpora and the n-gram model."""
    words, grammar = defaultdict[tuple[str, str], WordUsage](WordUsage), load_grammar("en")
    for name in CORPORA:
        for doc in parsed_corpus(name, load_parser("en")):
            for token in doc:
                if pos := _PARTS.get(token.pos_):
                    words[token.lemma_.lower(), pos].total += 1
                if token.tag_ == "VBN":  # which a link takes for an adjective
                    words[token.lower_, "a"].total += 1
            _count(read_parse(doc, grammar), words)
    kept = {word: usage for word, usage in words.items() if usage.total >= MIN_TOTAL and word[0][0].isalpha()}
    _hear(read_ngrams(), kept)
    _prune(kept)
    write_shelf(usage_file("en"), {f"{lemma}.{pos}": usage for (lemma, pos), usage in kept.items()})


@main.command()
def weights() -> None:
    """Fit the judge of unlisted pairs: known mistakes, each hidden in turn, and made-up ones against real pairs."""
    judge, pairs = Judge(release_dictionary("en")), list(_natural_pairs())
    slips, mistakes = judge.slips, _made_up_mistakes(pairs, judge) | _known_mistakes(judge.dictionary)
    choices = [(pair, slips.options(pair)) for pair in mistakes]
    rows = [(row, lemma_of(edge.collocate) in mistakes[pair]) for pair, rows in choices for edge, row in rows.items()]
    repair = fit_weights(*zip(*rows, strict=True), FREEDOM)

    def weighed(pair: WordPair, held_out: int) -> tuple[Features, float] | None:
        if not (options := slips.options(pair, held_out=held_out)):
            return None
        best = max(options, key=lambda edge: probability(options[edge], repair))
        features = options[best] | slips.own_features(pair) | slips.neighbour_features(pair, best)
        return features, slips.doubt(pair, best, held_out=held_out)

    unlisted = [pair for pair in pairs if not (judge.known_mistakes(pair) or judge.is_vouched(pair))]
    wrong = list(filter(None, (weighed(pair, 0) for pair in mistakes)))
    natural = list(filter(None, (weighed(pair, 1) for pair in unlisted)))
    unseen = [(row, cases is wrong) for cases in (wrong, natural) for row, doubt in cases if doubt == 1]
    slip = fit_weights(*zip(*unseen, strict=True), FREEDOM)
    save_weights("en", {REPAIR: repair, SLIP: slip})
    chances = [[discounted(probability(row, slip), doubt) for row, doubt in cases] for cases in (wrong, natural)]
    for threshold in (0.5, 0.6, 0.7, 0.8, 0.9):
        found, alarms = (sum(chance >= threshold for chance in each) for each in chances)
        rate = 1000 * alarms * SAMPLING / CORPUS_WORDS
        click.echo(f"From {threshold}: {found} of {len(mistakes)} mistakes, {rate:.2f} alarms in 1,000 words")


def _known_mistakes(dictionary: Dictionary) -> dict[WordPair, set[str]]:
    """With their right collocates."""
    found = defaultdict(set)
    for (base, wrong), mistakes in dictionary.mistakes.items():
        for mistake in mistakes:
            if (edge := dictionary.edge(mistake.edge)) and edge.construction in JUDGED and not mistake.preposition:
                found[WordPair(base, edge.construction, wrong)].add(lemma_of(edge.collocate))
    return {pair: rights for pair, rights in found.items() if pair.collocate not in rights}


def _made_up_mistakes(pairs: list[WordPair], judge: Judge) -> dict[WordPair, set[str]]:
    """Salient pairs of real text, with a word that learners confuse in the collocate's place."""
    confused, found, chance = defaultdict(list), defaultdict(set), random.Random(0)
    for (wrong, pos), rights in judge.grammar.confusions.items():
        for place, right in enumerate(rights, 1):
            confused[right, pos].append((wrong, place))
    for pair in pairs:
        if any(edge.salience >= SALIENT for edge in judge.worded_edges(pair)):
            for wrong, place in confused[pair.collocate, CONSTRUCTIONS[pair.construction].collocate]:
                if chance.random() < SLIP_RATE / place and not judge.is_vouched(slip := pair._replace(collocate=wrong)):
                    found[slip].add(pair.collocate)
    return found


def _natural_pairs() -> Iterator[WordPair]:
    """One for each use that the judge would weigh, in a sample of the corpora."""
    docs = (doc for name in CORPORA for doc in parsed_corpus(name, load_parser("en")))
    for doc in islice(docs, 0, None, SAMPLING):
        yield from (use.pair for use in read_parse(doc, load_grammar("en")).uses if may_be_slip(use))


def _add(tally: dict[str, float], key: str, count: float = 1) -> None:
    tally[key] = round(tally.get(key, 0) + count, 2)


def _count(reading: Reading, words: dict[tuple[str, str], WordUsage]) -> None:
    for link in reading.links:
        if link.place != "object":
            _add(getattr(words[link.head.lemma, link.head.pos], link.place), link.word)
    for use in reading.uses:
        if use.pair.construction == "verb-noun" and use.phrase and use.direct and not use.loose:
            usage, phrase, preposition = words[use.pair.base, "n"], use.phrase, use.pair.preposition
            tally = usage.verbs.setdefault(use.pair.collocate, {})
            _add(tally, f"{preposition}|{MODIFIED if phrase.modified else phrase.shape}")
            if not preposition:
                _add(usage.shapes, phrase.shape)
            if use.complement:
                _add(tally, f">{use.complement.lemma}")


def _hear(ngrams: NGrams, words: dict[tuple[str, str], WordUsage]) -> None:
    dictionary, grammar = release_dictionary("en"), load_grammar("en")
    prepositions, determiners = grammar.language.prepositions, grammar.determiners

    @cache
    def lemmas(form: str, pos: str) -> list[str]:
        found = {word.lemma.lower() for word in dictionary.words(form) if word.pos == pos} | {form}
        return [] if form in determiners or form in prepositions else sorted(w for w in found if (w, pos) in words)

    def verb_and_noun(verb: str, preposition: str, determiner: str, noun: str, count: float) -> None:
        for base in lemmas(noun, "n"):
            for collocate in lemmas(verb, "v"):
                tally = words[base, "n"].heard_verbs.setdefault(collocate, {})
                _add(tally, f"{preposition}|{shape_of(determiner, noun != base)}", count)

    def followed(head: str, preposition: str, count: float) -> None:
        for pos in "nva":
            for lemma in lemmas(head, pos):
                _add(words[lemma, pos].heard_after, preposition, count)

    for (first, last), count in _uses(ngrams.bigrams):
        if last in prepositions and last != "to":
            followed(first, last, count)
        elif last in determiners:
            followed(first, "", count)
        elif first not in grammar.modals | grammar.auxiliaries:
            verb_and_noun(first, "", "", last, count)
    for (first, middle, last), count in _uses(ngrams.trigrams):
        if middle == "to" and last in determiners:
            followed(first, middle, INFINITIVE_FACTOR * count)
        elif middle in determiners:
            verb_and_noun(first, "", determiners[middle], last, count)
        elif middle in prepositions:
            verb_and_noun(first, middle, "", last, count)


def _uses(logs: dict) -> Iterator[tuple[tuple[str, ...], float]]:
    return ((words, max(10**log * CORPUS_WORDS, 0.01)) for words, log in logs.items())


def _prune(words: dict[tuple[str, str], WordUsage]) -> None:
    dictionary = release_dictionary("en")
    totals = Counter({lemma: usage.total for (lemma, pos), usage in words.items() if pos == "v"})
    common = {verb for verb, _ in totals.most_common(COMMON_VERBS)} - {"be"}
    common |= {verb for verb, pos in load_grammar("en").confusions if pos == "v"}
    common |= {verb for _, verb in dictionary.mistakes}
    for (lemma, _), usage in words.items():
        if usage.verbs or usage.heard_verbs:
            listed = common | {edge.collocate for edge in dictionary.collocations(dictionary.sense_ids(lemma, "n"))}
            listed |= {verb for verb, tally in usage.verbs.items() if sum(tally.values()) >= MIN_TOTAL}
            usage.verbs = {verb: tally for verb, tally in usage.verbs.items() if verb in listed}
            usage.heard_verbs = {verb: tally for verb, tally in usage.heard_verbs.items() if verb in listed}


if __name__ == "__main__":
    main()
