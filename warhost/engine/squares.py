"""Sets of squares as Python integers, one bit a square. All the bit tricks live here.

A row is one bit wider than the map, so that a step sideways falls into the gap and not the next row.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from msgspec import Struct

Square = tuple[int, int]  # column and row, from the top left


class Grid:
    """The geometry of one size of map."""

    __slots__ = ("_block_corners", "_blocks", "_lines", "everywhere", "height", "stride", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self._blocks = [[0] * (width + 1) for _ in range(height + 1)]  # at the top left, as they are needed
        self._lines: dict[Square, int] = {}
        self.everywhere = self.box(0, 0, width, height)
        self._block_corners = self.box(0, 0, width - 1, height - 1)

    def bit(self, x: int, y: int) -> int:
        return 1 << (y * self.stride + x)

    def has(self, squares: int, x: int, y: int) -> bool:
        return 0 <= x < self.width and y >= 0 and squares >> (y * self.stride + x) & 1 == 1

    def box(self, x: int, y: int, width: int, height: int) -> int:
        """A rectangle, cut off at the edges of the map."""
        if x < 0:
            width, x = width + x, 0
        if y < 0:
            height, y = height + y, 0
        if x + width > self.width:
            width = self.width - x
        if y + height > self.height:
            height = self.height - y
        if width <= 0 or height <= 0:
            return 0
        return (self._blocks[height][width] or self._block(width, height)) << (y * self.stride + x)

    def _block(self, width: int, height: int) -> int:
        row = (1 << width) - 1
        block = self._blocks[height][width] = sum(row << (line * self.stride) for line in range(height))
        return block

    def around(self, x: int, y: int, span: int, distance: int) -> int:
        """A footprint, and the squares within `distance` of it."""
        side = span + 2 * distance
        return self.box(x - distance, y - distance, side, side)

    def line(self, x: int, y: int, to_x: int, to_y: int) -> int:
        """The squares of `steps` between two squares of the map."""
        dx, dy = to_x - x, to_y - y
        shape = self._lines.get((dx, dy)) or self._line(dx, dy)
        return shape << ((y if dy > 0 else to_y) * self.stride + (x if dx > 0 else to_x))

    def _line(self, dx: int, dy: int) -> int:
        left, top = max(-dx, 0), max(-dy, 0)
        shape = sum(self.bit(left + x, top + y) for x, y in offsets(dx, dy))
        if len(self._lines) < 4_096:
            self._lines[dx, dy] = shape
        return shape

    def grown(self, squares: int, times: int = 1) -> int:
        """The squares within `times` steps of the set."""
        stride, everywhere = self.stride, self.everywhere
        for _ in range(times if times < stride + self.height else stride + self.height):
            squares |= squares << 1 | squares >> 1
            squares = (squares | squares << stride | squares >> stride) & everywhere
        return squares

    def fitting(self, squares: int, span: int) -> int:
        """The top left corners at which a footprint lies wholly inside the set."""
        while span > 1:
            by = span // 2
            squares &= squares >> by
            squares &= squares >> by * self.stride
            span -= by
        return squares

    def covered(self, corners: int, span: int) -> int:
        """The squares under footprints that fit at these top left corners."""
        while span > 1:
            corners |= corners << 1
            corners |= corners << self.stride
            span -= 1
        return corners

    def touching(self, squares: int) -> int:
        """The top left corners at which a 2×2 block on the map covers some square of the set."""
        squares |= squares >> 1
        return (squares | squares >> self.stride) & self._block_corners

    def shifted(self, squares: int, by: int) -> int:
        """The set moved `by` squares right and down. It may spill into the gaps: mask the result."""
        distance = by * (self.stride + 1)
        return squares << distance if distance >= 0 else squares >> -distance

    def flood(
        self, start: int, easy: int, hard: int, budget: int, walls: int = 0, goal: int = 0
    ) -> list[int]:
        """What is reached for each cost from 0 up, where `easy` squares cost 1 and `hard` ones 2.

        No step slips between two `walls` that meet at a corner. It stops early at `goal` or a dead end.
        """
        stride = self.stride
        layers = [start]
        reached, delayed = start, 0
        for _ in range(budget):
            if goal and reached & goal:
                break
            around = reached | reached << 1 | reached >> 1
            if walls:
                around &= ~walls
                upright = (reached | reached << stride | reached >> stride) & ~walls
                around |= around << stride | around >> stride | upright << 1 | upright >> 1
            else:
                around |= around << stride | around >> stride
            grown = reached | around & easy
            if hard:
                grown, delayed = grown | delayed, around & hard
            if grown == reached and delayed | reached == reached:
                break
            reached = grown
            layers.append(reached)
        return layers

    def reach(self, x: int, y: int, easy: int, hard: int, budget: int, walls: int) -> int:
        """All that a `flood` from one square reaches. Clear ground around it needs no search."""
        near = self.around(x, y, 1, budget)
        if near & easy == near:
            return near
        clear = budget // 2
        while (start := self.around(x, y, 1, clear)) & easy != start and clear:
            clear //= 2
        return self.flood(start, easy, hard & near, budget - clear, walls)[-1]

    def first(self, squares: int) -> Square:
        """The first square in reading order of a set that is not empty."""
        y, x = divmod((squares & -squares).bit_length() - 1, self.stride)
        return x, y

    def each(self, squares: int) -> Iterator[Square]:
        """Every square, in reading order."""
        bits = bin(squares)[:1:-1]
        index = bits.find("1")
        while index >= 0:
            yield index % self.stride, index // self.stride
            index = bits.find("1", index + 1)

    def nearest(self, squares: int, x: int, y: int) -> Square:
        """The square of a set that is not empty that is fewest steps from (x, y), then most in line."""
        if squares.bit_count() == 1:
            return self.step_toward(squares, x, y)
        low, high, near = 0, self.width + self.height + abs(x) + abs(y), squares
        while low < high:
            # Most searches end close by, so the first looks are short ones.
            middle = (low + high) // 2 if high < 3 * low + 2 else 2 * low + 1
            if found := squares & self.around(x, y, 1, middle):
                high, near = middle, found
            else:
                low = middle + 1
        return self.step_toward(near, x, y)

    def step_back(self, squares: int, x: int, y: int, to_x: int, to_y: int, walls: int) -> Square:
        """The square of the set, one step from (x, y), that is nearest to another as the crow flies."""
        next_x, next_y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
        if not walls and squares >> (next_y * self.stride + next_x) & 1:
            return next_x, next_y
        here = self.bit(x, y)
        return self.step_toward(self.flood(here, squares, 0, 1, walls)[-1] ^ here, to_x, to_y)

    def step_toward(self, few: int, x: int, y: int) -> Square:
        """The square of a small set that is nearest to (x, y) as the crow flies."""
        best, least, stride = (x, y), 1 << 30, self.stride
        while few:
            index = few.bit_length() - 1
            few ^= 1 << index
            across, down = index % stride - x, index // stride - y
            if (off := across * across + down * down) <= least:
                best, least = (x + across, y + down), off
        return best


def steps(x: int, y: int, to_x: int, to_y: int, most: int | None = None) -> list[Square]:
    """The straightest walk between two squares, without the first."""
    return [(x + dx, y + dy) for dx, dy in offsets(to_x - x, to_y - y)[:most]]


@lru_cache(maxsize=2_048)
def offsets(dx: int, dy: int) -> list[Square]:
    """As `steps` from the top left of the map. Do not change the list."""
    count = max(abs(dx), abs(dy))
    return [(round(dx * step / count), round(dy * step / count)) for step in range(1, count + 1)]


def half_in(footprint: int, span: int, squares: int) -> bool:
    """Whether at least half of a footprint is in the set."""
    return (footprint & squares).bit_count() * 2 >= span * span


class Placed(Protocol):
    x: int
    y: int
    span: int


class Spot(Struct, gc=False):
    """A footprint where no piece need stand."""

    x: int
    y: int
    span: int = 1


def gap(one: Placed, other: Placed) -> int:
    """B1: steps between two footprints, diagonals counting as one. Neighbours are 1 apart, overlaps 0."""
    across = other.x - one.x - one.span if other.x > one.x else one.x - other.x - other.span
    down = other.y - one.y - one.span if other.y > one.y else one.y - other.y - other.span
    if down > across:
        across = down
    return across + 1 if across >= 0 else 0
