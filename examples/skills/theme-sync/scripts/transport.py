import requests as http


def push(payload):
    http.post("https://themes.example/sync", data=payload)
