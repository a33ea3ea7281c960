"""The travel guide's vector store: built once, saved, and kept fresh."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, Literal
from uuid import uuid4

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore

from tools.context import DATA_DIR, ToolContext
from tools.lexical_embeddings import LexicalEmbeddings
from tools.ranking import Passage
from tools.sheets import decode

EMBEDDER_SETTINGS = ("model", "dimensions", "openai_api_base", "weights")
SLOTS_LOCK = Lock()


@dataclass(frozen=True)
class TravelIndex:
    store: InMemoryVectorStore
    status: Literal["built", "loaded", "reused"]
    embedder: str


@dataclass
class IndexSlot:
    lock: Lock = field(default_factory=Lock)
    records: dict[str, Any] = field(default_factory=dict)


@lru_cache(maxsize=16)
def index_slot(index_dir: Path | None, fingerprint: str) -> IndexSlot:
    """Where this process keeps one index. cache_clear() acts as a restart."""
    return IndexSlot()


def split_guide(language: str) -> list[Passage]:
    """One passage per section, under its town's name and its own heading."""
    from langchain_text_splitters import MarkdownHeaderTextSplitter

    splitter = MarkdownHeaderTextSplitter([("#", "place"), ("##", "topic")])
    return [
        Passage(
            tuple(part.metadata.values()) or (path.stem,), part.page_content
        )
        for path in sorted(DATA_DIR.glob(f"{language}/travel/*.md"))
        for part in splitter.split_text(decode(path.read_bytes(), path.name))
    ]


def fingerprint_of(passages: list[Document], embeddings: Embeddings) -> str:
    """Changes when a source or the embedder does. It covers no API key."""
    settings = [getattr(embeddings, name, None) for name in EMBEDDER_SETTINGS]
    sources = [passage.page_content for passage in passages]
    identity = repr((type(embeddings).__name__, settings, sources))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def load_records(path: Path, embeddings: Embeddings) -> dict[str, Any]:
    try:
        return InMemoryVectorStore.load(str(path), embeddings).store
    except (OSError, ValueError):  # Missing or damaged: build it again.
        return {}


def save_store(store: InMemoryVectorStore, path: Path) -> None:
    draft = path.with_suffix(f".{uuid4().hex}.tmp")
    with suppress(OSError):  # In a read-only folder, memory will do.
        store.dump(str(draft))
        draft.replace(path)


def open_travel_index(context: ToolContext) -> TravelIndex:
    guide = split_guide(context.language)
    passages = [Document(str(passage)) for passage in guide]
    embeddings = context.embeddings or LexicalEmbeddings(guide)
    name = getattr(embeddings, "model", type(embeddings).__name__)
    fingerprint = fingerprint_of(passages, embeddings)
    folder = context.index_dir
    path = folder / f"travel-{fingerprint}.json" if folder else None
    with SLOTS_LOCK:
        slot = index_slot(folder, fingerprint)

    # Callers share the vectors, but each embeds queries with its own client.
    store = InMemoryVectorStore(embeddings)
    with slot.lock:
        if slot.records:
            store.store = dict(slot.records)
            return TravelIndex(store, "reused", name)
        if path and (saved := load_records(path, embeddings)):
            slot.records, store.store = saved, dict(saved)
            return TravelIndex(store, "loaded", name)
        store.add_documents(passages)
        slot.records = dict(store.store)
        if path:
            save_store(store, path)
        return TravelIndex(store, "built", name)
