"""What a deck or a house rule does to the game: by simulation, or exactly."""

from ._counting import MoveUse, RuleUse
from ._odds import Analysis, analyse
from ._report import report
from ._results import Estimate
from ._simulation import Figures, Simulation, simulate

__all__ = [
    "Analysis",
    "Estimate",
    "Figures",
    "MoveUse",
    "RuleUse",
    "Simulation",
    "analyse",
    "report",
    "simulate",
]
