"""Ranking passages by the words that they share with a query, with BM25."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from tools.context import ToolContext
from tools.errors import NotFound
from tools.tables import read_table
from tools.words import terms_of, terms_of_word, words_of

KEYWORD_WEIGHT = 2
NEARLY_AS_GOOD = 0.6

Everyday = tuple[str, ...]  # An English heading, the Korean one, more words.


@dataclass(frozen=True)
class Passage:
    headings: tuple[str, ...]  # From the widest to the passage's own.
    body: str
    keywords: str = ""

    def __str__(self) -> str:
        return f"{', '.join(self.headings)}: {self.body}"


class WordIndex:
    def __init__(
        self, passages: tuple[Passage, ...], everyday: tuple[Everyday, ...]
    ) -> None:
        from bm25s import BM25

        # A heading in either language is the key to both, and to the words.
        by_heading = {
            name.casefold(): " ".join(row)
            for row in everyday
            for name in row[:2]
        }
        corpus: list[list[str]] = []
        self.spread = Counter[str]()  # How many passages have each keyword.
        for each in passages:
            names = dict.fromkeys([*each.headings, ", ".join(each.headings)])
            about = [by_heading.get(name.casefold(), "") for name in names]
            texts = [*each.headings, each.keywords, *about]
            keywords = [term for text in texts for term in terms_of(text)]
            self.spread.update(set(keywords))
            corpus.append([*keywords * KEYWORD_WEIGHT, *terms_of(each.body)])
        self.terms = frozenset(term for terms in corpus for term in terms)
        # A long list of keywords makes a passage no less relevant: b is low.
        self.bm25 = BM25(b=0.2)
        if self.terms:
            self.bm25.index(corpus, show_progress=False)

    @cached_property
    def weights(self) -> list[tuple[float, ...]]:
        """For each passage, what each term adds to its score."""
        by_term = [self.scores([term]) for term in sorted(self.terms)]
        return list(zip(*by_term, strict=True))

    def scores(self, terms: list[str]) -> list[float]:
        return self.bm25.get_scores(terms).tolist() if terms else []

    def query_terms(self, query: str) -> list[str]:
        """None for "bereavement leave": only its general word is known."""
        words = words_of(query)
        joined = " ".join(  # "white board"
            a + b for a, b in pairwise(words) if (a + b).isascii()
        )
        known = terms_of(f"{query} {joined}") & self.terms
        asked = {terms_of_word(word) for word in words} - {frozenset()}
        is_mostly_known = sum(bool(t & known) for t in asked) > len(asked) / 2
        is_specific = any(0 < self.spread[term] <= 2 for term in known)
        return sorted(known) if is_specific or is_mostly_known else []

    def best(self, query: str) -> list[int]:
        """Positions of the passages that match, best first."""
        scores = self.scores(self.query_terms(query))
        cutoff = max(scores, default=0) * NEARLY_AS_GOOD
        matches = [at for at, score in enumerate(scores) if score > cutoff]
        return sorted(matches, key=lambda at: -scores[at])


cached_index = lru_cache(maxsize=16)(WordIndex)


def word_index(passages: Iterable[Passage]) -> WordIndex:
    everyday = (tuple(row.values()) for row in read_table("search-words.csv"))
    return cached_index(tuple(passages), tuple(everyday))


def search(
    query: str, passages: Iterable[Passage], context: ToolContext
) -> list[int]:
    if found := word_index(passages).best(query):
        return found
    raise no_match(query, context)


def no_match(query: str, context: ToolContext) -> NotFound:
    """A search by words cannot know that a thing does not exist."""
    return NotFound(
        context.pick(
            en=f'No entry matches the words "{query}". Other words may.',
            ko=f'검색어 "{query}"에 맞는 항목이 없습니다. '
            "다른 낱말로는 찾을 수도 있습니다.",
        )
    )
