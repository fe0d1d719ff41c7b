"""What a deck or a house rule does to the game: by simulation, or exactly."""

from .estimates import Estimate
from .odds import Analysis, analyse
from .page import report
from .simulation import Figures, Simulation, simulate
from .uses import MoveUse, RuleUse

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
