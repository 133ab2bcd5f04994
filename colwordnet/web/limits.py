"""What a SPARQL query may use."""

from typing import NamedTuple


class Limits(NamedTuple):
    seconds: float = 10
    megabytes: int = 1024
    workers: int = 16  # queries that may run at once

    @property
    def result_megabytes(self) -> int:
        return self.megabytes // 4
