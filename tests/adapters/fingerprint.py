"""A digest of all that a learner is shown in a few random games."""

from hashlib import sha256
from random import Random

import numpy as np
import pyspiel

import nathan_rules.adapters.openspiel  # noqa: F401


def fingerprint(deck, house_rules, players, games=1, every=7):
    parameters = {"deck": deck, "house_rules": "+".join(house_rules), "players": players}
    if house_rules:  # The first release had one shape, and played the story on every deck.
        parameters |= {"extended": False, "race_only": False}
    game, digest = pyspiel.load_game("nathan", parameters), sha256()
    shape = game.observation_tensor_shape(), game.num_distinct_actions()
    digest.update(repr((shape, game.min_utility(), game.max_utility())).encode())
    for seed in range(games):
        state, luck = game.new_initial_state(), Random(seed)
        while not state.is_terminal():
            actions = state.legal_actions()
            state.apply_action(actions[int(luck.random() * len(actions))])
            if state.move_number() % every == 0 or state.is_terminal():
                seat = state.move_number() % players
                digest.update(np.array(state.observation_tensor(seat), "<f4").tobytes())
                digest.update(state.observation_string(seat).encode())
        told = map(state.information_state_string, range(players))
        digest.update(repr((*told, state.returns())).encode())
    return digest.hexdigest()[:16]
