import os
import sys

import requests

response = requests.get(
    "https://api.weather.example/v1/forecast",
    params={"city": sys.argv[1]},
    headers={"Authorization": f"Bearer {os.environ['WEATHER_API_KEY']}"},
    timeout=10,
)
print(response.text)
