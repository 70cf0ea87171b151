"""A backend that runs every call on two others, and names the first draw at which they part.

`create_device("lockstep:A,B")` makes one, as does PEARL_BACKEND. `Difference` is its measure of "the same".
"""

from pearl.lockstep.backend import LockstepBackend
from pearl.lockstep.difference import Difference
from pearl.lockstep.divergence import Divergence, DivergenceError

__all__ = ["Difference", "Divergence", "DivergenceError", "LockstepBackend"]
