"""The squads that fly when a scenario names none."""

from trenchrun.cards.squad import Side, Squad, SquadShip

# A stored scenario with no squads of its own relies on these, so they never change.
_TORPEDO = ("torpedo", "protontorpedoes")
_R2 = ("amd", "r2astromech")
_STOCK = {
    Side.REBEL: Squad(
        "rebel",
        (
            SquadShip("lukeskywalker", "xwing", (_TORPEDO, ("amd", "r2d2"))),
            SquadShip("wedgeantilles", "xwing", (_TORPEDO, _R2)),
            SquadShip("redsquadronpilot", "xwing", (_TORPEDO,)),
            SquadShip("rookiepilot", "xwing"),
            SquadShip("goldsquadronpilot", "ywing", (("turret", "ioncannonturret"), _TORPEDO, _TORPEDO, _R2)),
        ),
    ),
    Side.IMPERIAL: Squad(
        "imperial",
        (
            SquadShip("darthvader", "tieadvanced", (("ept", "swarmtactics"),)),
            SquadShip("maulermithel", "tiefighter"),
            SquadShip("backstabber", "tiefighter"),
            *[SquadShip("academypilot", "tiefighter")] * 3,
        ),
    ),
}


def stock_squad(side: Side) -> Squad:
    return _STOCK[side]
