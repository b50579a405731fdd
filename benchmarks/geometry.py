"""Times the game's geometry against the plain shapely version, on the same positions in the same run."""

import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.geometry.tables import DOGLEG, X_WING, cluttered, random_case, ship
from trenchrun.geometry import baseline
from trenchrun.geometry.movement import resolve_move
from trenchrun.geometry.ranges import Arc, attack_range


def microseconds(work, jobs):
    """CPU time for one job: the best of three passes."""
    best = float("inf")
    for _ in range(3):
        start = time.process_time()
        for job in jobs:
            work(*job)
        best = min(best, time.process_time() - start)
    return best / len(jobs) * 1e6


def show(name, plain, own):
    print(f"{name:<34}{plain:>12.1f}{own:>10.1f}{plain / own:>9.1f}x")


def moves():
    terrain, rng = cluttered(DOGLEG), random.Random(0)
    table = baseline.Table(terrain)

    def fly(base, maneuver, in_trench, others, angle, shift):
        return resolve_move(terrain, base, maneuver, in_trench, others, angle=angle, shift=shift)

    groups = {"move, clear, surface": [], "move, clear, trench": [], "move, bump": [], "move, wall": []}
    for number in range(1600):
        case = random_case(terrain, rng, in_trench=number % 2 == 0)
        move = fly(*case)
        clear = "clear, trench" if case.in_trench else "clear, surface"
        groups["move, " + ("bump" if move.bumped else "wall" if move.wall else clear)].append(case)
    for name, cases in groups.items():
        cases = cases[:200]
        plain = [
            (table, c.base.pose, c.base.size[0], *c[1:3], [baseline.shape(o) for o in c.others], *c[4:])
            for c in cases
        ]
        show(name, microseconds(baseline.resolve_move, plain), microseconds(fly, cases * 5))


def ranges():
    """Both versions are given bases that are already built. The targets stand within 500 mm."""
    rng = random.Random(0)
    pairs = [
        (
            ship(0, 0, rng.uniform(0, 360)),
            ship(rng.uniform(-350, 350), rng.uniform(-350, 350), rng.uniform(0, 360)),
        )
        for _ in range(4000)
    ]
    for arc in (Arc.FRONT, Arc.ALL):
        plain = [(baseline.shape(a), a.pose, baseline.shape(b), arc) for a, b in pairs]
        own = [(a, b, arc) for a, b in pairs] * 5
        show(
            f"range, arc: {arc}", microseconds(baseline.attack_range, plain), microseconds(attack_range, own)
        )


def one_round():
    """What a round of eleven ships asks for: each flies a maneuver, then measures to every other."""
    terrain, rng = cluttered(DOGLEG), random.Random(0)
    table = baseline.Table(terrain)

    def formation():
        ships = []
        while len(ships) < 11:
            base = ship(rng.uniform(300, 900), rng.uniform(600, 1200), rng.uniform(0, 360))
            if terrain.fits(base, False, ships):
                ships.append(base)
        return ships, [rng.choice(X_WING) for _ in ships]

    def own(ships, maneuvers):
        ships = list(ships)
        for n, maneuver in enumerate(maneuvers):
            ships[n] = resolve_move(terrain, ships[n], maneuver, False, ships[:n] + ships[n + 1 :]).base
        return [attack_range(a, b, Arc.FRONT) for a in ships for b in ships if a is not b]

    def plain(ships, maneuvers):
        poses, shapes = [s.pose for s in ships], [baseline.shape(s) for s in ships]
        for n, maneuver in enumerate(maneuvers):
            poses[n] = baseline.resolve_move(
                table, poses[n], 40, maneuver, False, shapes[:n] + shapes[n + 1 :]
            ).pose
            shapes[n] = baseline.shape(ship(*poses[n]))
        pairs = zip(shapes, poses, strict=True)
        return [
            baseline.attack_range(a, pose, b, Arc.FRONT) for a, pose in pairs for b in shapes if a is not b
        ]

    rounds = [formation() for _ in range(40)]
    show("a round of 11 ships", microseconds(plain, rounds), microseconds(own, rounds * 5))


if __name__ == "__main__":
    print(f"{'microseconds of CPU each':<34}{'shapely':>12}{'game':>10}{'ratio':>10}")
    moves()
    ranges()
    one_round()
