"""A table's client, for tests."""

import json

from nathan_rules.table import Table

SHORT_DECK = {
    "name": "short",
    "title": "A short story",
    "jokers": 4,
    "gifts": [2, 4, 6, 8],
    "cards": [
        {"number": n, "text": f"Page {n}.", **({"effect": effect} if effect else {})}
        for n, effect in enumerate(["", "", "forward 2", "", "", "", "back 2", *[""] * 7], 1)
    ],
}


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


class Client:
    def __init__(self, **options):
        self.table = Table(**options)
        self.traffic = []

    def send(self, method, caller="host", **params):
        if method in ("new", "play", "undo", "load", "rename", "hand_over", "stop"):
            params.setdefault("revision", self.table.revision)
        sent = request(method, **params)
        reply = json.loads(self.table.handle(json.dumps(sent), caller=caller))
        self.traffic.append((sent, reply))
        return reply

    def call(self, method, caller="host", **params):
        reply = self.send(method, caller, **params)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def error(self, method, caller="host", **params):
        """The error that a request gets, which must have changed nothing."""
        before = self._everything()
        error = self.send(method, caller, **params)["error"]
        assert self._everything() == before
        return {**error, **error["data"]}

    def start(self, **params):
        usual = {"players": [{"name": "Alice"}, {"name": "Basile"}], "seed": 7}
        self.call("new", **{**usual, **params})
        return self

    def acting(self):
        """The scene of the seat that must act."""
        return self.call("view", seat=self.call("view")["view"]["seat"])

    def step(self, choose=lambda moves: moves[0], **params):
        scene = self.acting()
        seat = scene["view"]["seat"]
        return self.call("play", seat, seat=seat, move=choose(scene["moves"])["notation"], **params)

    def _everything(self):
        return self.table.handle(json.dumps(request("save")), caller="host")
