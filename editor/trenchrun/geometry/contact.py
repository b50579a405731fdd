"""Where a base that slides along some way first meets other blocks, or first comes free of them."""

from collections.abc import Callable, Sequence

from trenchrun.geometry.blocks import Block, depth, overlap, way_out
from trenchrun.geometry.measures import TOLERANCE

Way = Callable[[float], Block]
"""The base after so many millimetres of travel."""

LEAST_STEP = 1.0
"""A graze or a gap that lasts for less travel than this may be passed over."""
_EXACT = TOLERANCE / 100


def first_contact(way: Way, travel: float, blocks: Sequence[Block], pace: float) -> tuple[float, list[Block]]:
    """The travel at which the base is stopped, and by what; all of it and nothing if it is not."""
    before = at = 0.0
    while True:
        base = way(at)
        depths = [depth(base, block) for block in blocks]
        deepest = max(depths)
        if deepest > TOLERANCE:
            met = [block for block, deep in zip(blocks, depths, strict=True) if deep > TOLERANCE]
            return _touching(way, before, at, met), met
        if at >= travel:
            return travel, []
        before, at = at, min(travel, at + max(LEAST_STEP, -deepest / pace))


def backed_off(way: Way, travel: float, blocks: Sequence[Block], pace: float) -> float:
    """The most travel, up to `travel`, that leaves the base clear of the blocks; 0 if none does."""
    after = at = travel
    met: list[Block] = []
    while True:
        base = way(at)
        deepest, overlapped = 0.0, []
        for block in blocks:
            close = abs(block.place - base.place) < base.radius + block.radius
            if close and (deep := depth(base, block)) > TOLERANCE:
                overlapped.append(block)
                deepest = deep if deep > deepest else deepest
        if not overlapped:
            return _touching(way, at, after, met) if met else at
        if at <= 0:
            return 0.0
        met, after, at = overlapped, at, max(0.0, at - max(LEAST_STEP, deepest / pace))


def backed_straight(base: Block, travel: float, blocks: Sequence[Block]) -> float:
    """The same for a base that has come straight ahead to where it is, which needs no search."""
    while travel > 0 and (met := [block for block in blocks if overlap(base, block)]):
        back = max([way_out(base, block, base.sin, -base.cos) for block in met])
        base, travel = base.moved(0.0, -back), travel - back
    return max(0.0, travel)


def _touching(way: Way, free: float, blocked: float, blocks: Sequence[Block]) -> float:
    """Closes in on the point of contact by false position, halving instead on every third step."""

    def deepest(at: float) -> float:
        base = way(at)
        return depth(base, blocks[0]) if len(blocks) == 1 else max([depth(base, one) for one in blocks])

    low, high = deepest(free), deepest(blocked)
    for step in range(1, 60):
        if low >= -_EXACT:
            break
        at = free + (blocked - free) * (low / (low - high) if step % 3 else 0.5)
        deep = deepest(at)
        if deep > _EXACT:
            blocked, high = at, deep
        else:
            free, low = at, deep
    return free
