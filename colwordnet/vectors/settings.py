"""The defaults of the vector commands. The command line shows them on the base install too."""

from colwordnet.errors import ColWordNetError

# Each format with the endings that choose it. Any other ending means word2vec's text.
VECTOR_FORMATS = {"word2vec": (), "word2vec-binary": ("bin",), "glove": ("glove",), "gensim": ("kv", "model", "gensim")}
TOP, ITERATIONS = 3, 10
TABLE_3 = ("intense", "weak", "perform", "create")


def check_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise ColWordNetError(f"{name.replace('_', '-')} must be 1 or more, not {number}.")
