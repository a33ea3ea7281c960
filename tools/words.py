"""The terms that a search compares, in English and Korean, with no model."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from tools.context import DATA_DIR

STOP_WORDS = frozenset(
    (DATA_DIR / "stop-words.txt").read_text(encoding="utf-8").split()
)
KOREAN_ENDING = re.compile(
    r"(?<=.)(하려면|하나요|되나요|인가요|합니다|됩니다|입니다|습니다|하세요|했어요"
    r"|에서는|에서도|이에요|할까요|했는데|해요|어요|나요|려면|하는|하고|하면|는데"
    r"|에서|으로|까지|부터|예요|이랑|에는|[은는이가을를에의도와과로랑요])$"
)


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"[a-z0-9]+|[가-힣]+", text)


@lru_cache(maxsize=8192)
def terms_of_word(word: str) -> frozenset[str]:
    if word in STOP_WORDS:
        return frozenset()
    if word.isascii():
        stem = snowballstemmer.stemmer("english").stemWord(word)
        return frozenset([stem] if word[1:] else [])
    stem = KOREAN_ENDING.sub("", word)
    if len(word) == 2:
        return frozenset([word, stem]) - STOP_WORDS  # 휴가 has no particle.
    # Pairs of syllables survive compounds.
    pairs = [stem[i : i + 2] for i in range(len(stem) - 1)]
    return frozenset(pairs or [stem]) - STOP_WORDS


def terms_of(text: str) -> set[str]:
    return {term for word in words_of(text) for term in terms_of_word(word)}
