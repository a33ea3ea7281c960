import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from time import sleep
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest
from langchain_openai import OpenAIEmbeddings

from tools.context import DATA_DIR, ToolContext
from tools.errors import Denied, NotFound
from tools.search_travel_info import search_travel_info
from tools.travel_index import index_slot, open_travel_index

STAY = {"town": "Namhae", "night": "2026-03-14"}


@pytest.fixture(autouse=True)
def fresh_process():
    index_slot.cache_clear()


def status(**settings):
    return open_travel_index(ToolContext(**settings)).status


@pytest.mark.parametrize(
    "query", ["seaside towns", "Which seaside town has good weather?", "날씨 좋은 바닷가 마을"]
)
def test_the_guide_names_the_three_seaside_towns(query, call):
    towns = {line.split(",")[0] for line in call("search_travel_info", {"query": query}).splitlines()}
    assert towns == {"Namhae", "Wando", "Samcheok"}


def test_the_guide_can_find_nothing(call):
    with pytest.raises(NotFound):
        call("search_travel_info", {"query": "quantum physics"})


def test_the_index_is_built_then_reused_then_loaded_after_a_restart(tmp_path):
    def search():
        request = {"type": "tool_call", "id": "1", "name": "search_travel_info", "args": {"query": "caves"}}
        return search_travel_info.invoke(
            request, {"configurable": {"tool_context": ToolContext(index_dir=tmp_path)}}
        )

    messages = [search(), search()]
    index_slot.cache_clear()
    messages.append(search())
    assert [m.artifact for m in messages] == [
        {"index": s, "embedder": "lexical"} for s in ("built", "reused", "loaded")
    ]
    assert len({message.content for message in messages}) == 1


def test_a_changed_source_rebuilds_the_index(tmp_path, monkeypatch, call):
    guide = shutil.copytree(DATA_DIR / "en" / "travel", tmp_path / "en" / "travel")
    monkeypatch.setattr("tools.travel_index.DATA_DIR", tmp_path)
    assert status(index_dir=tmp_path) == "built"
    (guide / "buan.md").write_text("# Buan\n\nA new planetarium.")
    assert status(index_dir=tmp_path) == "built"
    assert (
        call("search_travel_info", {"query": "planetarium"}, index_dir=tmp_path) == "Buan: A new planetarium."
    )


def test_a_changed_embedder_rebuilds_the_index_and_a_changed_key_does_not(tmp_path):
    keys = []

    def embed(request):
        keys.append(request.headers["authorization"])
        texts = json.loads(request.content)["input"]
        return httpx2.Response(200, json={"data": [{"embedding": [1.0, len(text)]} for text in texts]})

    def open_with(model, key):
        embeddings = OpenAIEmbeddings(
            model=model,
            api_key=key,
            base_url="http://127.0.0.1/v1",
            check_embedding_ctx_length=False,
            http_client=httpx2.Client(transport=httpx2.MockTransport(embed)),
        )
        return open_travel_index(ToolContext(index_dir=tmp_path, embeddings=embeddings))

    assert status(index_dir=tmp_path) == "built"
    indexes = [open_with("small", "first"), open_with("large", "first"), open_with("large", "second")]
    assert [index.status for index in indexes] == ["built", "built", "reused"]
    indexes[-1].store.similarity_search("beach")
    assert keys == ["Bearer first", "Bearer first", "Bearer second"]


def test_a_damaged_index_is_rebuilt(tmp_path):
    status(index_dir=tmp_path)
    next(tmp_path.glob("*.json")).write_text('{"cut')
    index_slot.cache_clear()
    assert status(index_dir=tmp_path) == "built"


def test_a_folder_that_cannot_be_written_falls_back_to_memory(tmp_path):
    (tmp_path / "file").touch()
    assert [status(index_dir=tmp_path / "file" / "index") for _ in range(2)] == ["built", "reused"]


def test_many_callers_build_one_index():
    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(lambda _: status(), range(8))) == ["built"] + ["reused"] * 7


@pytest.mark.parametrize("town", ["Namhae", " namhae ", "남해", "남해군", "Namhae-gun, South Korea"])
def test_sample_weather_says_that_it_is_a_sample(town, call):
    result = call("get_weather", {"town": town})
    assert result == "Namhae: clear sky, 17 °C, wind 8 km/h (sample data, not an observation)."


@pytest.mark.parametrize("town", ["Brighton", "부산", "Nam"])
def test_other_towns_are_not_found(town, call):
    with pytest.raises(NotFound):
        call("get_weather", {"town": town})


def test_the_weather_service_can_be_down_or_slow(call, monkeypatch):
    with pytest.raises(ConnectionError):
        call("get_weather", {"town": "Wando"}, weather="down")
    naps = []
    monkeypatch.setattr("tools.get_weather.time.sleep", naps.append)
    assert "14 °C" in call("get_weather", {"town": "Wando"}, weather="slow")
    assert naps == [3]


def test_live_weather_has_a_time_a_zone_and_units(call, service, monkeypatch):
    monkeypatch.setattr("tools.open_meteo.OPEN_METEO_URL", service.url)
    now = {"time": "2026-03-09T14:15", "weather_code": 61, "temperature_2m": -1.5, "wind_speed_10m": 20.2}
    units = {"temperature_2m": "°C", "wind_speed_10m": "km/h"}
    service.body = json.dumps({"timezone": "Asia/Seoul", "current": now, "current_units": units})
    result = call("get_weather", {"town": "Wando"}, weather="live")
    assert result == "Wando: light rain, -1.5 °C, wind 20.2 km/h (Open-Meteo, 2026-03-09T14:15 Asia/Seoul)."
    sent = parse_qs(urlsplit(service.paths[0]).query)
    assert (sent["latitude"], sent["longitude"], sent["timezone"]) == (["34.31"], ["126.76"], ["auto"])

    service.status = 429
    with pytest.raises(httpx2.HTTPStatusError):
        call("get_weather", {"town": "Wando"}, weather="live")


def test_a_retry_without_a_key_books_twice(call):
    ledger = []
    for _ in range(2):
        call("book_room", STAY, ledger=ledger)
    assert [booking.reference for booking in ledger] == ["BK-001", "BK-002"]


def test_one_key_books_once_even_from_many_threads(call):
    class SlowLedger(list):
        def append(self, booking):
            sleep(0.05)  # Leaves time for another thread to slip between the check and the write.
            super().append(booking)

    ledger = SlowLedger()
    with ThreadPoolExecutor(4) as pool:
        retries = [{**STAY, "town": town, "booking_key": "trip"} for town in ["Namhae", "남해"] * 2]
        results = list(pool.map(lambda arguments: call("book_room", arguments, ledger=ledger), retries))
    assert len(ledger) == 1
    assert sum(result.startswith("Already booked as BK-001") for result in results) == 3


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"night": "2026-03-15"}, Denied),
        ({"town": "Wando"}, Denied),
        ({"night": "2026-03-08", "booking_key": "past"}, Denied),
        ({"town": "Brighton", "booking_key": "abroad"}, NotFound),
        ({"night": "2026-02-30"}, ValueError),
    ],
)
def test_a_refused_booking_writes_nothing(change, error, call):
    ledger = []
    call("book_room", {**STAY, "booking_key": "trip"}, ledger=ledger)
    with pytest.raises(error):
        call("book_room", {**STAY, "booking_key": "trip", **change}, ledger=ledger)
    assert len(ledger) == 1
