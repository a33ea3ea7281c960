"""Matching by shared words, in English and Korean, with no model."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tools.context import DATA_DIR

STOP_WORDS = frozenset(
    (DATA_DIR / "stop-words.txt").read_text(encoding="utf-8").split()
)
ENGLISH_ENDING = re.compile(r"(?<=...)(ies|ing|ed|es|(?<!s)s|e|y)$")
KOREAN_ENDING = re.compile(
    r"(?<=.)(하려면|하나요|되나요|인가요|합니다|됩니다|입니다|습니다|하세요"
    r"|해요|어요|나요|려면|하는|하고|하면|에서|으로|까지|부터"
    r"|[은는이가을를에의도와과로])$"
)


def terms_of_word(word: str) -> list[str]:
    if word in STOP_WORDS or len(word) < 2:
        return []
    if word.isascii():
        return [ENGLISH_ENDING.sub("", word)]
    stem = KOREAN_ENDING.sub("", word)
    if len(stem) < 2 and len(word) == 2:
        return [word]  # The 가 of 휴가 only looks like a particle.
    # Pairs of syllables survive compounds, and one syllable never matches.
    pairs = [stem[i : i + 2] for i in range(len(stem) - 1)]
    return [pair for pair in pairs if pair not in STOP_WORDS]


@lru_cache(maxsize=1024)
def terms_of(text: str) -> frozenset[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    words = re.findall(r"[a-z0-9]+|[가-힣]+", text)
    return frozenset(term for word in words for term in terms_of_word(word))


def best_matches(query: str, texts: Sequence[str]) -> list[int]:
    """Positions of the texts that match, best first. Rare words count most."""
    shared = [terms_of(query) & terms_of(text) for text in texts]
    spread = Counter(term for terms in shared for term in terms)
    scores = [sum(1 / spread[t] for t in sorted(terms)) for terms in shared]
    cutoff = max(scores) / 2
    matches = [i for i, score in enumerate(scores) if score > cutoff]
    return sorted(matches, key=lambda i: -scores[i])
