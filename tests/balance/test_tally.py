"""The counts of a game that is written out event by event."""

from tests.layouts import straight
from trenchrun.balance.tally import Deed, tally_of
from trenchrun.cards.squad import Side
from trenchrun.game.rulebook import table_after
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.terms import Ending, Harm, Phase, Tick
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.elements import Stats

LUKE, TIE = Pose(100, 50, 0), Pose(1215, 1700, 0)
STORY = [
    e.CountdownSet(6, Tick.START),
    e.Joined("luke", Side.REBEL, "Luke", "lukeskywalker", "xwing", (), 40, Stats(2, 3, 2)),
    e.Joined("tie", Side.IMPERIAL, "TIE", "academypilot", "tiefighter", (), 40, Stats(3, 3, 0)),
    e.Deployed("luke", LUKE),
    e.Deployed("tie", TIE),
    e.PhaseBegan(1, Phase.ACTIVATION),
    e.Moved("luke", Maneuver.from_code("1FG"), LUKE, Pose(100, 130, 0), 80),
    e.Repositioned("luke", Act.ENTER, Pose(100, 130, 0), True),
    e.PhaseBegan(2, Phase.COMBAT),
    e.AttackDeclared("luke", "station-1", 2, "protontorpedoes"),
    e.Destroyed("station-1", Harm.SHIP, "luke"),
    e.AttackDeclared("luke", "turret-1", 2),
    e.Destroyed("tie", Harm.MAP_EDGE),
    e.CountdownSet(5, Tick.ROUND),
    e.PhaseBegan(3, Phase.COMBAT),
    e.AttackDeclared("luke", "port", 2, "protontorpedoes"),
    e.GameEnded(Ending.PORT_DESTROYED, 3),
]


def test_one_game():
    tally = tally_of(table_after(straight(), STORY), STORY)
    assert (tally.games, tally.wins(Side.REBEL), tally.outcome(0)) == (1, 1, (Ending.PORT_DESTROYED, 3))
    assert tally.countdown_after() == {0: {6: 1}, 1: {6: 1}, 2: {5: 1}, 3: {5: 1}}
    assert tally.deeds == {
        Deed.TORPEDOES_FIRED: 2,
        Deed.TORPEDOES_AT_PORT: 1,
        Deed.REBEL_TRENCH_ENTRIES: 1,
        Deed.STATIONS_DESTROYED: 1,
    }
    assert tally.withstood == {"turret-1": 1, "port": 1}
    assert tally.losses == {(Side.IMPERIAL, Harm.MAP_EDGE): 1}
    # A cell is 1828.8 / 60 = 30.48 mm.
    assert tally.wrecks == {(Side.IMPERIAL, (39, 55)): 1}
    assert tally.routes == {(Side.REBEL, (3, row)): 1 for row in (1, 2, 3, 4)}
    timed_out = [*STORY[:-1], e.GameEnded(Ending.COUNTDOWN, 3)]
    three = tally + tally + tally_of(table_after(straight(), timed_out), timed_out)
    assert [three.first(ending) for ending in Ending] == [0, 2, None, None, None]
    assert (tally + tally).routes[Side.REBEL, (3, 2)] == 2
