"""What a deck or a house rule does to the game: by simulation, or exactly."""

from ._estimates import Estimate
from ._odds import Analysis, analyse
from ._page import report
from ._simulation import Figures, Simulation, simulate
from ._uses import MoveUse, RuleUse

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
