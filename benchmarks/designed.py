"""Missions of the kinds that designers write, each on a generated layout."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import dist
from random import Random

from trenchrun.cards.loadout import squad_points
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.design.stations import place_remaining_stations
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import RuleError
from trenchrun.scenario import triggers as t
from trenchrun.scenario.elements import Kind, Piece, StatChanges

REBEL, IMPERIAL = Side
HEROES = {REBEL: "lukeskywalker", IMPERIAL: "darthvader"}
MOST_STEPS = 5
WINGMEN = {REBEL: SquadShip("rookiepilot", "xwing"), IMPERIAL: SquadShip("academypilot", "tiefighter")}


def with_settings(scenario, **settings):
    for key, value in settings.items():
        scenario = scenario.with_setting(key.replace("__", "."), value)
    return scenario


def with_triggers(scenario, *triggers):
    return replace(scenario, triggers=(*scenario.triggers, *triggers))


def wins(side, when, after=""):
    return t.Trigger(f"{side}-wins", when, (t.Win(side),), after=after)


def somewhere(scenario, dice, name, kind, low, high, **more):
    """A piece between those shares of the board's length, and out of the Imperial zone's reach."""
    width, length = scenario.board.width, scenario.board.length
    while True:
        at = round(dice.uniform(150, width - 150)), round(length * dice.uniform(low, high))
        if dist(at, scenario.by_id["imperial-zone"].center) > 350:
            return scenario.with_elements(Piece(name, kind, at, **more))


def without_the_port(scenario, rounds, stayer):
    """`stayer` wins once those rounds have passed."""
    scenario = with_settings(
        scenario, victory__ports="none", victory__needs_torpedoes=False, countdown__drop=0, setup__torpedoes=0
    )
    return with_triggers(scenario, wins(stayer, t.RoundEnds(rounds)))


def generator(scenario, dice):
    """A target shields the port."""
    scenario = somewhere(scenario, dice, "generator", Kind.TARGET, 0.3, 0.55)
    scenario = scenario.with_elements(replace(scenario.by_id["port"], shielded_by=("generator",)))
    scenario = with_settings(scenario, countdown__start=7, countdown__maximum=8, exhaust_port__shields=1)
    return with_triggers(
        scenario, t.Trigger("down", t.ElementsDestroyed(("generator",)), (t.MoveCountdown(1),))
    )


def escape(scenario, dice):
    """After the shot, a Rebel ship must reach an area."""
    scenario = somewhere(scenario, dice, "sky", Kind.AREA, 0.3, 0.9, size=(200, 200))
    shot = t.Trigger("shot", t.ElementsDestroyed(("port",)), (t.MoveCountdown(3),))
    scenario = with_settings(scenario, victory__ports="none", exhaust_port__shields=1)
    return with_triggers(scenario, shot, wins(REBEL, t.Enters("sky", REBEL), "shot"))


def hero(scenario, dice):
    """The Rebels lose with their hero."""
    return with_triggers(scenario, wins(IMPERIAL, t.PilotDestroyed(HEROES[REBEL])))


def villain(scenario, dice):
    """The Rebels may also win by shooting down the Empire's hero."""
    return with_triggers(scenario, wins(REBEL, t.PilotDestroyed(HEROES[IMPERIAL])))


def sudden_death(scenario, dice):
    """From some round on, the next side to lose a ship loses."""
    deaths = (wins(side.opponent, t.ShipsDestroyed(side), "bell") for side in Side)
    return with_triggers(scenario, t.Trigger("bell", t.RoundStarts(dice.randint(4, 6)), ()), *deaths)


def hold_out(scenario, dice):
    """The Rebels must last some rounds, with their hero or with most of their ships."""
    loss = dice.choice([t.PilotDestroyed(HEROES[REBEL]), t.ShipsDestroyed(REBEL, 2)])
    return with_triggers(without_the_port(scenario, dice.randint(6, 8), REBEL), wins(IMPERIAL, loss))


def strike(scenario, dice):
    """The Rebels must destroy targets on the surface, in time."""
    names = ("relay-1", "relay-2", "relay-3")[: dice.randint(1, 3)]
    for name in names:
        tough = StatChanges(hull=18 // len(names))
        scenario = somewhere(scenario, dice, name, Kind.TARGET, 0.45, 0.85, stats=tough)
    return with_triggers(without_the_port(scenario, 7, IMPERIAL), wins(REBEL, t.ElementsDestroyed(names)))


def defence(scenario, dice):
    """The Empire must destroy a Rebel base, in time."""
    tough = StatChanges(hull=dice.randint(14, 22))
    scenario = somewhere(scenario, dice, "base", Kind.TARGET, 0.25, 0.7, stats=tough, side=REBEL)
    return with_triggers(without_the_port(scenario, 6, REBEL), wins(IMPERIAL, t.ElementsDestroyed(("base",))))


def breakout(scenario, dice):
    """The Rebels' hero must cross the board."""
    scenario = somewhere(scenario, dice, "sky", Kind.AREA, 0.85, 0.92, size=(250, 200))
    flight = t.Enters("sky", REBEL, HEROES[REBEL])
    return with_triggers(without_the_port(scenario, 8, IMPERIAL), wins(REBEL, flight))


def courier(scenario, dice):
    """The Empire's hero must get past the Rebels, to their edge."""
    scenario = somewhere(scenario, dice, "sky", Kind.AREA, 0.06, 0.1, size=(250, 150))
    zone = scenario.by_id["imperial-zone"]
    far = replace(zone, center=(scenario.board.width / 2, scenario.board.length - 50), size=(500, 100))
    flight = t.Enters("sky", IMPERIAL, HEROES[IMPERIAL])
    return with_triggers(without_the_port(scenario.with_elements(far), 8, REBEL), wins(IMPERIAL, flight))


def evacuation(scenario, dice):
    """Three Rebel ships must leave by the far edge."""
    scenario = somewhere(scenario, dice, "sky", Kind.AREA, 0.85, 0.92, size=(300, 200))
    away = t.Enters("sky", REBEL)
    first, second = t.Trigger("one", away, (t.Escape(),)), t.Trigger("two", away, (t.Escape(),), after="one")
    return with_triggers(without_the_port(scenario, 8, IMPERIAL), wins(REBEL, away, "two"), second, first)


def rescue(scenario, dice):
    """The Rebels' hero must fly to a wreck, and then on to safety."""
    scenario = somewhere(scenario, dice, "wreck", Kind.AREA, 0.35, 0.5, size=(150, 150))
    scenario = somewhere(scenario, dice, "sky", Kind.AREA, 0.75, 0.9, size=(250, 200))
    found = t.Trigger("found", t.Enters("wreck", REBEL, HEROES[REBEL]), ())
    flight = wins(REBEL, t.Enters("sky", REBEL, HEROES[REBEL]), "found")
    return with_triggers(without_the_port(scenario, 10, IMPERIAL), found, flight)


def dogfight(scenario, dice):
    """Each side must shoot down some of the other, the Rebels in time. No ship is replaced."""
    scenario = with_settings(without_the_port(scenario, 10, IMPERIAL), reinforcements__imperial=False)
    return with_triggers(
        scenario, wins(REBEL, t.ShipsDestroyed(IMPERIAL, 3)), wins(IMPERIAL, t.ShipsDestroyed(REBEL, 2))
    )


KINDS = (generator, escape, hero, villain, sudden_death)
KINDS += (hold_out, dogfight, strike, defence, breakout, courier, evacuation, rescue)


def without_stations(layout):
    stations = [one.id for one in layout.pieces(Kind.POWER_STATION)]
    return layout.without(stations).with_setting("setup.stations", 0)


def designed_mission(seed):
    """The kinds take turns, with power stations and without. The same seed gives the same mission."""
    kind, dice = KINDS[seed % len(KINDS)], Random(f"mission {seed}")
    for attempt in count():  # Some layouts have no room for some kinds.
        scenario = kind(without_stations(random_scenario(seed + 1_000_000 * (attempt // 20))), dice)
        if is_legal(quick_problems(scenario)):
            break
    scenario = replace(scenario, title=f"{kind.__name__} {seed}")
    if seed % 2:
        with suppress(RuleError):
            return place_remaining_stations(scenario.with_setting("setup.stations", 4))
    return scenario


def with_odds(scenario, steps):
    """So many ships in the Rebels' favour, or against them: two left out for each one added."""
    favoured = REBEL if steps > 0 else IMPERIAL
    for step in range(abs(steps)):
        side = favoured if step % 3 == 2 else favoured.opponent
        squad = scenario.squad(side)
        ships = (*squad.ships, WINGMEN[side]) if side is favoured else squad.ships[:-1] or squad.ships
        scenario = scenario.with_squad(side, squad := replace(squad, ships=ships))
        scenario = scenario.with_setting(f"setup.{side}_points", squad_points(squad))
    return scenario


def evened(scenario, rebel_rate, spread):
    """With ships left out or added, to bring the Rebels' rate within `spread` of a half if they can."""
    steps, rates = 0, {}
    while steps not in rates and abs(steps) <= MOST_STEPS:
        rate = rates[steps] = rebel_rate(with_odds(scenario, steps))
        if abs(rate - 0.5) > spread:
            steps += (1 if rate < 0.5 else -1) * (
                2 if abs(rate - 0.5) > 0.4 and abs(steps) < MOST_STEPS - 1 else 1
            )
    return with_odds(scenario, min(rates, key=lambda one: abs(rates[one] - 0.5)))
