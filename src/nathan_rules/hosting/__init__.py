"""What every host does around a match: the terminal, the table and the simulation all call this.

Where they differ on purpose, the difference is an argument.
"""
