"""Real weather, from https://open-meteo.com (data under CC BY 4.0)."""

from typing import Any

import httpx2

OPEN_METEO_URL = "https://api.open-meteo.com/v1/forecast"


def fetch_weather(latitude: float, longitude: float) -> Any:
    response = httpx2.get(
        OPEN_METEO_URL,
        params={
            "latitude": latitude,
            "longitude": longitude,
            "current": "weather_code,temperature_2m,wind_speed_10m",
            "timezone": "auto",
        },
        timeout=5,
    )
    return response.raise_for_status().json()
