"""Text that is safe to keep: it can be encoded, and it does not hold the key."""

from collections.abc import Iterable, Iterator


def well_formed(text: str) -> str:
    """Join the halves of surrogate pairs, and replace a lone half, which UTF-8 cannot encode."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def cleaned(text: str, secret: str) -> str:
    text = well_formed(text)
    for spelling in _spellings(secret):
        text = text.replace(spelling, "[key]")
    return text


class StreamCleaner:
    """Cleans text that comes in pieces, holding back an end that the next piece may complete."""

    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._held = ""

    def feed(self, piece: str) -> str:
        text = self._held + piece
        half = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        text = cleaned(text.removesuffix(half), self._secret)
        cut = min((_start_of_overlap(text, key) for key in _spellings(self._secret)), default=len(text))
        self._held = text[cut:] + half
        return text[:cut]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return well_formed(held)

    def through(self, pieces: Iterable[str]) -> Iterator[str]:
        yield from map(self.feed, pieces)
        yield self.flush()


def _spellings(secret: str) -> set[str]:
    # Some JSON encoders escape the slash.
    return {secret, secret.replace("/", "\\/")} if secret else set()


def _start_of_overlap(text: str, key: str) -> int:
    starts = range(max(0, len(text) - len(key)), len(text))
    return next((at for at in starts if text[at] == key[0] and key.startswith(text[at:])), len(text))
