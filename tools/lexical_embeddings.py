from collections.abc import Sequence
from math import hypot, sqrt

from langchain_core.embeddings import Embeddings

from tools.ranking import Passage, word_index


class LexicalEmbeddings(Embeddings):
    """One dimension per known word. It matches spelling, not meaning."""

    model = "lexical"

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.index = word_index(passages)
        self.weights = dict(
            zip(map(str, passages), self.index.weights, strict=True)
        )

    def embed_query(self, text: str) -> list[float]:
        asked = self.index.query_terms(text)
        vector = [float(term in asked) for term in sorted(self.index.terms)]
        # Cosine similarity has no value for a vector that is all zeros.
        return [*vector, float(not asked), 0]

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        # Padded to one length, so that cosine similarity ranks as BM25 does.
        length = 1 + max(hypot(*each) for each in self.weights.values())
        return [
            [*each, 0, sqrt(length**2 - hypot(*each) ** 2)]
            for each in map(self.weights.__getitem__, texts)
        ]
