"""A side's plan for the whole game, and which plans a mission gives it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trenchrun.language import N_, _

RANK = 3
"""Ships side by side in a column."""


class GamePlan(StrEnum):
    RUSH = "rush"
    ESCORT = "escort"
    STATIONS = "stations"
    FIGHT = "fight"
    OTHER_WAY = "other-way"
    GUARD = "guard"
    CHASE = "chase"
    HUNT = "hunt"
    EVADE = "evade"
    RUSH_ABREAST = "rush-abreast"
    HUNT_ABREAST = "hunt-abreast"
    AMBUSH = "ambush"
    RUSH_COLUMN = "rush-column"
    CHARGE = "charge"
    FLANK = "flank"
    DEFEND = "defend"
    STALL = "stall"
    ADVANCE = "advance"
    PINCER = "pincer"
    INTERCEPT = "intercept"
    SCATTER = "scatter"
    SWEEP = "sweep"

    @property
    def stance(self) -> "Stance":
        return _STANCES[self]

    @property
    def label(self) -> str:
        return _(self.stance.label)

    @property
    def advice(self) -> str:
        return _(self.stance.advice)


@dataclass(frozen=True, slots=True)
class Stance:
    """A plan in figures. Those for errands multiply what the errand would otherwise promise."""

    label: str
    advice: str
    runs: bool = True
    """Some ships fly for the side's own aims."""
    all_out: bool = False
    """Every ship that can help with an aim does, not only as many as it needs."""
    patient: bool = False
    """The run waits while there is time to spare."""
    convoy: bool = False
    """The other ships fly with the runners, and follow them down the trench if it has room."""
    hides: bool = False
    scatters: bool = False
    """Those that hide set out in two directions, and care little for a refuge."""
    waits: bool = False
    """Its fighters hold their ground until an enemy is near."""
    defends: bool = False
    """They do so by the target or the area that the enemy is after, if there is one."""
    keeps_wide: bool = False
    """Its runners, or the fighters that wait, deploy far from the enemy."""
    splits: bool = False
    """On open ground, its fighters deploy at the two ends of their zone by turns."""
    heads_off: bool = False
    """They make for the first place on a runner's way that they can reach in time, however far ahead."""
    runners_abreast: bool = False
    fighters_abreast: bool = False
    """These ships deploy in one line, square to their zone, at the point nearest to the way in."""
    in_column: bool = False
    """Runners and escorts deploy there together, in ranks. Those that deploy first stand in front."""
    ambushes: bool = False
    """The fighters' line is wing to wing instead, and stands nearest to where the runners will next land."""
    charges: bool = False
    """Their line stands nearer to the runners, and their first move is straight ahead at full speed."""
    sweeps: bool = False
    """Their line faces the middle of the board, from where either way of escape can be cut off."""
    way: int = 0
    """Which way to win it takes, the easiest being 0."""
    runners_fight: float = 1.0
    """What a shot on the way counts for."""
    stations: float = 1.0
    carriers: float = 1.0
    hunting: float = 1.0
    guarding: float = 0.5
    chasing: float = 1.0
    meeting: float = 1.0
    covering: float = 0.0
    """More for an enemy that threatens a runner."""
    tail: float = 0.1
    """Rounds that a chaser keeps behind."""


_STANCES = {
    GamePlan.RUSH: Stance(
        N_("Rush"),
        N_("Race for the objective at full speed, and turn aside for no fight."),
        all_out=True,
        runners_fight=0.1,
    ),
    GamePlan.STATIONS: Stance(
        N_("Stations first"),
        N_("Destroy the nearest power stations for their rewards, and then make the run."),
        patient=True,
        stations=3.0,
    ),
    GamePlan.FIGHT: Stance(
        N_("Fight first"),
        N_("Shoot down enemy ships for as long as time allows, and only then go for any objective."),
        patient=True,
        stations=0.3,
        covering=1.0,
    ),
    GamePlan.OTHER_WAY: Stance(
        N_("The other way"),
        N_("Race for the mission's second way to win, not for the one that looks easiest."),
        all_out=True,
        way=1,
        runners_fight=0.1,
    ),
    GamePlan.GUARD: Stance(
        N_("Guard the entry"),
        N_("Get to the way in first, stand where the runners must land, and meet them head-on."),
        runs=False,
        guarding=3.0,
        chasing=0.5,
        meeting=2.0,
        tail=-0.05,
    ),
    GamePlan.CHASE: Stance(
        N_("Chase down the trench"),
        N_("Come in behind the runners, follow them down the trench, and fire every round."),
        guarding=0.0,
        chasing=2.0,
        tail=0.3,
    ),
    GamePlan.HUNT: Stance(
        N_("Hunt the carriers"),
        N_("Ignore the escorts, and bring every gun to bear on the ships that the enemy cannot do without."),
        carriers=3.0,
        hunting=1.5,
    ),
    GamePlan.ADVANCE: Stance(
        N_("Advance under cover"),
        N_("Send only the ships that the objective needs, firing as they go. The others attack enemy ships."),
        hunting=1.5,
    ),
    GamePlan.EVADE: Stance(
        N_("Keep away"),
        N_("Stay out of range, and let time win the game."),
        runs=False,
        hides=True,
    ),
}
_STANCES[GamePlan.RUSH_ABREAST] = replace(
    _STANCES[GamePlan.RUSH],
    label=N_("Rush abreast"),
    advice=N_(
        "Deploy the runners wing to wing, as near to the way in as they can be, and race for the objective."
    ),
    runners_abreast=True,
)
_STANCES[GamePlan.ESCORT] = replace(
    _STANCES[GamePlan.RUSH_ABREAST],
    label=N_("Escorted run"),
    advice=N_(
        "Race for the objective wing to wing. The other ships fly with the runners, "
        "and follow them down the trench if it has room."
    ),
    all_out=False,
    convoy=True,
)
_STANCES[GamePlan.RUSH_COLUMN] = replace(
    _STANCES[GamePlan.RUSH],
    label=N_("Rush in column"),
    advice=N_(
        "Deploy the whole squad three abreast before the way in, with the best pilots behind the others, "
        "and race for the objective."
    ),
    in_column=True,
    convoy=True,
)
_STANCES[GamePlan.HUNT_ABREAST] = replace(
    _STANCES[GamePlan.HUNT],
    label=N_("Hunt abreast"),
    advice=N_("Deploy in one line that faces the way in, and bring every gun to bear on the runners."),
    fighters_abreast=True,
)
_STANCES[GamePlan.AMBUSH] = replace(
    _STANCES[GamePlan.HUNT_ABREAST],
    label=N_("Ambush"),
    advice=N_("Deploy wing to wing, opposite where the runners will next land, and all close to Range 1."),
    ambushes=True,
)
_STANCES[GamePlan.CHARGE] = replace(
    _STANCES[GamePlan.AMBUSH],
    label=N_("Charge"),
    advice=N_(
        "Deploy wing to wing, with the weakest pilots nearest to the runners. "
        "First fly straight at full speed, to block their path."
    ),
    charges=True,
)
_STANCES[GamePlan.FLANK] = replace(
    _STANCES[GamePlan.RUSH],
    label=N_("Round the flank"),
    advice=N_("Deploy the runners far from the enemy, and race for the objective along that side."),
    keeps_wide=True,
)
_STANCES[GamePlan.PINCER] = replace(
    _STANCES[GamePlan.HUNT],
    label=N_("Pincer"),
    advice=N_("Deploy half the squad at the back of each end of the zone, and close in from both sides."),
    splits=True,
)
_STANCES[GamePlan.INTERCEPT] = replace(
    _STANCES[GamePlan.HUNT],
    label=N_("Head them off"),
    advice=N_("Do not fly at the runners. Fly to the first place on their way that you can reach in time."),
    heads_off=True,
)
_STANCES[GamePlan.SWEEP] = replace(
    _STANCES[GamePlan.HUNT_ABREAST],
    label=N_("Sweep"),
    advice=N_(
        "Deploy in one line that faces the middle of the board, not the enemy. "
        "Then turn whichever way the enemy flees."
    ),
    sweeps=True,
)
_STANCES[GamePlan.SCATTER] = replace(
    _STANCES[GamePlan.EVADE],
    label=N_("Scatter"),
    advice=N_(
        "Split the squad, and set out in two directions. "
        "Each round, fly every ship away from its nearest enemy."
    ),
    scatters=True,
)
_STANCES[GamePlan.DEFEND] = replace(
    _STANCES[GamePlan.HUNT],
    label=N_("Hold your ground"),
    advice=N_("Stay by what the enemy is after, and attack only once it comes near."),
    runs=False,
    waits=True,
    defends=True,
)
_STANCES[GamePlan.STALL] = replace(
    _STANCES[GamePlan.DEFEND],
    label=N_("Play for time"),
    advice=N_("Deploy far from the enemy, creep forward, and attack only once it comes near."),
    defends=False,
    keeps_wide=True,
)
