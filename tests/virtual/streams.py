"""The page's stream of news, for a client that can't keep one open."""

import json


def state_of(client):
    """From routes that are `stopping`, which send the state once."""
    (data,) = (line for line in client.get("/table/events").text.splitlines() if line.startswith("data: "))
    return json.loads(data.removeprefix("data: "))
