"""Simulate on a Dask cluster. It needs `pip install distributed`.

For a real cluster, give `Client` its scheduler's address, and install the same packages on every
worker. The figures are the same as on one core, even if a worker dies on the way.
"""

from collections.abc import Callable

from distributed import Client, LocalCluster

import nathan_rules as nr
from nathan_rules.analysis import Simulation, simulate

GAMES = 300


def local_cluster() -> LocalCluster:
    # With other settings than these four, Dask probes an outside address to learn its own.
    return LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address=None,
        n_workers=2,
        threads_per_worker=1,
    )


def study(client: Client, progress: Callable[[int], object] | None = None) -> Simulation:
    executor = client.get_executor(pure=False)  # Spares Dask from hashing the rules for each task.
    workers = sum(client.nthreads().values())
    rules = nr.make_rules()
    return simulate(rules, 4, games=GAMES, executor=executor, workers=workers, progress=progress)


if __name__ == "__main__":
    with local_cluster() as cluster, Client(cluster) as client:
        for seat, wins in enumerate(study(client).wins_by_seat):
            print(f"Seat {seat} wins {wins:.1%} ({wins.low:.1%} to {wins.high:.1%})")
