"""B5: the steps by which rolled damage is scaled up or down."""

from msgspec import Struct

# One step in the working: its name in the log, what it multiplies by and what it then divides by.
Scaling = tuple[str, int, int]

HALF: Scaling = ("half", 1, 2)
WEAKENED: Scaling = ("weakened: half", 1, 2)
ENFEEBLED: Scaling = ("enfeebled: half", 1, 2)
SHELTERED: Scaling = ("sheltered by its unit: a tenth", 1, 10)  # B4
ENCLOSED: Scaling = ("enclosed: tripled", 3, 1)  # U12
RESISTED: Scaling = ("resisted", 1, 2)
VULNERABLE: Scaling = ("vulnerable: doubled", 2, 1)
IMMUNE: Scaling = ("immune", 0, 1)
# The `titans` option, tuned so that a frost giant is an even match for a unit of knights.
TITAN_BLOW: Scaling = ("titan's blow: fivefold", 5, 1)
TITAN_HIDE: Scaling = ("titan: a quarter", 1, 4)


class Impact(Struct, frozen=True, gc=False):
    """How a blow or area lands on one target, before its save and its wards."""

    scalings: tuple[Scaling, ...] = ()
    magical: bool = False
    titanic: bool = False  # it ignores a unit's resistance to weapons
