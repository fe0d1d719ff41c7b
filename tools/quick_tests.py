"""A pytest plugin that keeps one case of each test, and leaves out the slow and the property tests.

`release_check.py --quick` loads it, to repeat the tests under other versions in half the time.
"""

import pytest

SLOW = (
    *("200_000_moves", "mcrl2", "TestGame", "two_greedy_bots", "checked_games"),
    *("search_finishes", "figures_agree", "ismcts"),
)


@pytest.hookimpl(trylast=True)  # After Hypothesis has marked its tests.
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    kept: dict[str, pytest.Item] = {}
    for item in items:
        if not item.get_closest_marker("hypothesis") and not any(n in item.nodeid for n in SLOW):
            kept.setdefault(item.nodeid.partition("[")[0], item)
    config.hook.pytest_deselected(items=list(set(items) - set(kept.values())))
    items[:] = kept.values()
