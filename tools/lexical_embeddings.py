from collections.abc import Iterable

from langchain_core.embeddings import Embeddings

from tools.words import terms_of


class LexicalEmbeddings(Embeddings):
    """One dimension per known word. It matches spelling, not meaning."""

    model = "lexical"

    def __init__(self, texts: Iterable[str]) -> None:
        self.vocabulary = sorted(set().union(*map(terms_of, texts)))

    def embed_query(self, text: str) -> list[float]:
        terms = terms_of(text)
        vector = [float(term in terms) for term in self.vocabulary]
        # Cosine similarity has no value for a vector that is all zeros.
        return [*vector, float(not any(vector))]

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]
