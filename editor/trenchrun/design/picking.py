"""Which elements a click or a rubber band means."""

import shapely

from trenchrun.geometry.pose import Point
from trenchrun.scenario.elements import Element
from trenchrun.scenario.model import Scenario


def elements_at(scenario: Scenario, point: Point, reach: float) -> list[Element]:
    """The smallest first, so that nothing hides under something larger. Only the smallest get `reach`."""
    if not scenario.elements:
        return []
    distances = shapely.distance(shapely.Point(point), [element.footprint for element in scenario.elements])
    found = [
        (element.footprint.area, distance, -number, element)
        for number, (element, distance) in enumerate(zip(scenario.elements, distances, strict=True))
        if distance <= (reach / 2 if element.kind.traits.solid else 0)
    ]
    return [entry[-1] for entry in sorted(found, key=lambda entry: (round(entry[0]), *entry[1:3]))]


def elements_within(scenario: Scenario, corner: Point, opposite: Point) -> list[Element]:
    """The unlocked ones that lie wholly inside, so that a band across a trench takes its turrets alone."""
    band = shapely.MultiPoint([corner, opposite]).envelope
    return [e for e in scenario.elements if not e.locked and band.covers(e.footprint)]
