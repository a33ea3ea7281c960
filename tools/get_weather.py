import time
from typing import Annotated

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from pydantic import Field

from tools.context import context_of
from tools.open_meteo import fetch_weather
from tools.strict import strict
from tools.tables import read_table
from tools.towns import find_town

SLOW_SECONDS = 3


@strict
@tool
def get_weather(
    town: Annotated[
        str,
        Field(description="The town's name", min_length=1, max_length=60),
    ],
    config: RunnableConfig,
) -> str:
    """Get the current weather in one town that the travel desk covers."""
    context = context_of(config)
    if context.weather == "down":
        raise ConnectionError("The weather service did not answer.")
    if context.weather == "slow":
        time.sleep(SLOW_SECONDS)

    place = find_town(town, context)
    if context.weather == "live":
        report = fetch_weather(place["latitude"], place["longitude"])
        now, units = report["current"], report["current_units"]
        source = f"Open-Meteo, {now['time']} {report['timezone']}"
    else:
        now, units = place, {"temperature_2m": "°C", "wind_speed_10m": "km/h"}
        source = context.pick(
            en="sample data, not an observation",
            ko="실제 관측이 아닌 예시 데이터",
        )

    skies = {row["code"]: row for row in read_table("weather-codes.csv")}
    sky = skies[now["weather_code"]][context.language]
    warmth = f"{now['temperature_2m']:g} {units['temperature_2m']}"
    wind = f"{now['wind_speed_10m']:g} {units['wind_speed_10m']}"
    return context.pick(
        en=f"{place['en']}: {sky}, {warmth}, wind {wind} ({source}).",
        ko=f"{place['ko']}: {sky}, {warmth}, 풍속 {wind} ({source}).",
    )


get_weather.metadata = {"needs_approval": False}
