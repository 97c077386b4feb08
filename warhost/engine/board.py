"""B11: the ground, and what it does to movement and sight."""

from functools import lru_cache
from itertools import accumulate
from typing import Literal

from warhost.engine.opening import MapEdge
from warhost.engine.squares import Grid, half_in, steps
from warhost.rules.errors import BadInput, LimitExceeded
from warhost.rules.limits import MAX_MAP_SIDE

Terrain = Literal["open", "road", "forest", "rough", "shallow water", "deep water", "wall"]
TERRAIN: dict[str, Terrain] = {
    ".": "open",
    "=": "road",
    "T": "forest",
    "^": "rough",
    "~": "shallow water",
    "W": "deep water",
    "#": "wall",
}
FOREST_COVER = 2  # half cover
_REMEMBERED_BITS = 16_000_000  # of the footprints that a board keeps

# How a piece gets about: on foot, untroubled by difficult ground, swimming too, only swimming, or flying.
Gait = Literal["walk", "stride", "swim", "aquatic", "fly"]

# Its squares, those within 5 feet of it, the lanes of its top left, and the bonus from its cover.
Footprint = tuple[int, int, int, int]


class Board:
    """A map as sets of squares. It never changes, so battles share it."""

    __slots__ = (
        "_column_lanes", "_regions", "_row_lanes", "_whole", "corners", "edges", "footprint", "forest",
        "going", "grid", "ground", "height", "in_sight", "reach", "rows", "walls", "water", "width",
    )  # fmt: skip

    def __init__(self, rows: tuple[str, ...]) -> None:
        _check(rows)
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self.grid = grid = Grid(self.width, self.height)
        self.walls, self.forest = self._squares_of("#"), self._squares_of("T")
        self.water = self._squares_of("~W")
        clear, difficult = self._squares_of(".="), self._squares_of("T^~")
        # For each gait, the squares that cost one step and those that cost two.
        self.going: dict[Gait, tuple[int, int]] = {
            "walk": (clear, difficult),
            "stride": (clear | difficult, 0),
            "swim": (clear | self.water, difficult & ~self.water),
            "aquatic": (self.water, 0),
            "fly": (grid.everywhere, 0),
        }
        self.ground = {gait: (easy | hard) & ~self.walls for gait, (easy, hard) in self.going.items()}
        self.edges: dict[MapEdge, int] = {
            "west": grid.box(0, 0, 1, self.height),
            "east": grid.box(self.width - 1, 0, 1, self.height),
            "north": grid.box(0, 0, self.width, 1),
            "south": grid.box(0, self.height - 1, self.width, 1),
        }
        # Minding corners doubles the cost of a search, so only walls that meet at one take part.
        walls, stride = self.walls, grid.stride
        falling = walls & walls >> (stride + 1) & ~(walls >> 1) & ~(walls >> stride)
        rising = walls >> 1 & walls >> stride & ~walls & ~(walls >> (stride + 1))
        self.corners = falling | falling << (stride + 1) | rising << 1 | rising << stride
        self._row_lanes = _lanes(["#" in row for row in rows], 0)
        self._column_lanes = _lanes(["#" in column for column in zip(*rows, strict=True)], 1)
        self._regions: dict[Gait, list[int]] = {}
        self.in_sight = lru_cache(maxsize=32_768)(self._in_sight)
        self._whole: dict[Gait, bool] = {}
        most = _REMEMBERED_BITS // (2 * grid.stride * self.height)
        self.footprint = lru_cache(maxsize=most)(self._footprint)
        self.reach = lru_cache(maxsize=most)(self._reach)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.rows,)

    def _squares_of(self, characters: str) -> int:
        digits = {ord(each): "1" if each in characters else "0" for each in TERRAIN}
        return int("0".join(row.translate(digits) for row in self.rows)[::-1], 2)

    def terrain_at(self, x: int, y: int) -> Terrain:
        return TERRAIN[self.rows[y][x]]

    def _footprint(self, x: int, y: int, span: int) -> Footprint:
        mask = self.grid.around(x, y, span, 0)
        cover = FOREST_COVER if half_in(mask, span, self.forest) else 0
        return mask, self.grid.around(x, y, span, 1), self._lanes_at(x, y), cover

    def _reach(self, gait: Gait, x: int, y: int, squares: int) -> int:
        """How far one square's width can go with nobody in the way."""
        return self.grid.reach(x, y, *self.going[gait], squares, self.seams(gait))

    def seams(self, gait: Gait) -> int:
        """The walls between whose corners it cannot slip."""
        return 0 if gait == "fly" else self.corners

    def _lanes_at(self, x: int, y: int) -> int:
        return self._row_lanes.get(y, 0) | self._column_lanes.get(x, 0)

    def regions(self, gait: Gait) -> list[int]:
        """The parts of the map between which this gait finds no way."""
        if gait not in self._regions:
            easy, hard = self.going[gait]
            left, regions = easy | hard, []
            while left:
                regions.append(self.grid.flood(left & -left, left, 0, left.bit_count(), self.corners)[-1])
                left &= ~regions[-1]
            self._regions[gait] = regions
        return self._regions[gait]

    def is_whole(self, gait: Gait) -> bool:
        """Whether this gait finds a way to every enemy. One who only swims never can."""
        if gait not in self._whole:
            self._whole[gait] = (
                len(self.regions(gait)) == 1 and gait != "aquatic" and self.going[gait][0] != 0
            )
        return self._whole[gait]

    def _in_sight(self, x: int, y: int, span: int, other_x: int, other_y: int, other_span: int) -> bool:
        """Whether a line free of walls joins a corner or the middle of one footprint to one of the other."""
        if self._lanes_at(x, y) & self._lanes_at(other_x, other_y):
            return True
        # Sorted, so that sight is the same both ways.
        one, other = sorted(((x, y, span), (other_x, other_y, other_span)))
        return any(self.clear_line(*eye, *mark) for eye in _lookouts(*one) for mark in _lookouts(*other))

    def clear_line(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        """Whether the straight line between two squares crosses no wall and no seam between two walls."""
        grid = self.grid
        if not (grid.has(grid.everywhere, x, y) and grid.has(grid.everywhere, to_x, to_y)):
            return False
        if grid.line(x, y, to_x, to_y) & self.walls:
            return False
        if self.corners:
            for next_x, next_y in steps(x, y, to_x, to_y):
                if self.rows[y][next_x] == "#" == self.rows[next_y][x]:
                    return False
                x, y = next_x, next_y
        return True


def _lanes(walled: list[bool], first: int) -> dict[int, int]:
    """A lane is a run of rows, or of columns, without a wall, so two squares in one lane see each other.

    Each has a bit: rows the even ones, and columns the odd.
    """
    return {at: 1 << (2 * run + first) for at, run in enumerate(accumulate(walled)) if not walled[at]}


def _lookouts(x: int, y: int, span: int) -> list[tuple[int, int]]:
    far = span - 1
    points = [(x + span // 2, y + span // 2), (x, y), (x + far, y), (x, y + far), (x + far, y + far)]
    return list(dict.fromkeys(points))


def _check(rows: tuple[str, ...]) -> None:
    if not rows or not rows[0]:
        raise BadInput("The map has no squares.")
    if max(len(rows), len(rows[0])) > MAX_MAP_SIDE:
        raise LimitExceeded(
            f"The map is {len(rows[0])}×{len(rows)}, past the limit of {MAX_MAP_SIDE}×{MAX_MAP_SIDE}."
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput(
                f"Map row {number} has {len(row)} squares and row 1 has {len(rows[0])}. Even them."
            )
        if strange := [each for each in row if each not in TERRAIN]:
            raise BadInput(
                f"Map row {number}, column {row.index(strange[0]) + 1}: {strange[0]!r} is no terrain. "
                f"Use {', '.join(f'{key} {name}' for key, name in TERRAIN.items())}."
            )


@lru_cache(maxsize=4)
def board_of(rows: tuple[str, ...]) -> Board:
    return Board(rows)
