"""What the core is told and what it works out. Each class is the layout of one row of an array."""

from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row", covariant=True)

NONE = -1
"""In place of a row's number."""
FAR = 80.0
"""Rounds that stand for no way at all, so that other things still count."""
KEPT = 6
"""The most outcomes that are kept for a ship, the most guesses at it, and the rounds of its course."""

DEPTHS = 3
"""The most depths of thought that are allowed for in an enemy."""
ROLLS = 6
"""Barrel rolls that are tried: left and right, when fully back, level and fully forward."""

FREE, RUN, STRIKE, REACH, WAIT = range(5)
"""A ship's duty: none; a run by chart; an attack on the surface; an area to reach; a post to keep."""
OBSTACLE, ENTRY, FIRING, LURE, MINE = range(5)
"""Kinds of mark."""


class Rows(Protocol[Row]):
    def __getitem__(self, number: int, /) -> Row: ...
    def __len__(self) -> int: ...


class Place(NamedTuple):
    x: float
    y: float
    heading: float
    cos: float
    sin: float


class Piece:
    """A ship or a stationary one. Sides are 0 and 1. The fields up to `focus` change within a round."""

    x: float
    y: float
    heading: float
    cos: float
    sin: float
    in_trench: bool
    moved: bool
    health: int
    stress: int
    lock: int
    focus: int

    worth: float
    appeal: float
    """What an enemy would go out of its way for."""
    open: bool
    """It may be attacked."""
    agility: int
    order: float
    first_way: int
    ways: int
    first_lead: int
    leads: int
    """The ways of which a card may make it fly one before its next dial."""
    duty: int
    aim: int
    """The piece to strike or the mark to reach; NONE for a port; itself if it need only dive."""
    chart: int
    """Of its own run, or else of the run that it would chase."""
    against: int
    """The chart for meeting that run head-on."""
    price: float
    """What it loses by firing a proton torpedo at anything but a port."""
    green: float
    """What its cards give it for a green maneuver."""
    shelters: bool
    """It can draw the fire that is meant for a friend at Range 1."""
    drive: float
    """Points for a round of progress toward a target, an area or a post."""
    draw: float
    """And an enemy's points for a round of progress toward it."""
    post_x: float
    post_y: float
    standoff: float
    flees: bool

    side: int
    flies: bool
    solid: bool
    port: bool
    half: float
    pace: float
    arc_sin: float
    arc_cos: float
    first_gun: int
    guns: int
    ion_damage: int
    """What an ion weapon does to it."""
    locks: bool
    rolls: bool
    boosts: bool


class Gun:
    dice: int
    nearest: int
    farthest: int
    rear: bool
    all_round: bool
    primary: bool
    ion: bool
    needs_lock: bool
    needs_focus: bool
    one_shot: bool
    for_port: bool


class Way:
    """One way to fly a maneuver, and where it ends on an empty table, measured from the ship."""

    right: float
    ahead: float
    turn: float
    cos: float
    sin: float
    stress: int
    reverses: bool
    backward: bool
    sideslip: bool
    steered: bool
    """Angled or slid, which only the trench allows."""
    bend: float
    radius: float
    length: float
    angle: float
    shift: float


class Mark:
    """A rectangle on the table. A wall has no width."""

    x: float
    y: float
    heading: float
    cos: float
    sin: float
    across: float
    along: float
    kind: int
    in_trench: bool
    side: int
    piece: int
    """The only one that a lure is for."""
    points: float
    """For a mine, the damage to be expected."""


class Grid:
    """A lattice of poses. A chart holds the surface's figures, and then the trench's."""

    x: float
    y: float
    scale: float
    columns: int
    rows: int
    headings: int
    first_cell: int
    first_figure: int


class Layout:
    width: float
    length: float
    wall_dice: int
    walls_destroy: bool
    enter_by_touch: bool
    arc_and_range: bool
    boost_in_trench: bool
    pieces: int
    seed: int


class Spot:
    """Where a ship may end a move: an outcome of its dial, a guess at it, or a point of its course."""

    x: float
    y: float
    heading: float
    cos: float
    sin: float
    in_trench: bool
    """After any action to enter or leave."""
    entering: bool
    needs_action: bool
    way: int
    score: float
    chance: float
    blur: float


class Mind:
    """What one ship is trying to do this round, as a cost for every place that it might be."""

    chart: int
    station: float
    """With a chart, the rounds from its goal at which the ship wants to be."""
    aim_x: float
    aim_y: float
    standoff: float
    """Without one, how near it wants to be to that point."""
    drive: float
    """Points for a round of progress."""
    urgency: float
    aloft: float
    below: float
    """Points lost by being on the surface, and in the trench."""
    wants_trench: bool
    may_enter: bool
    eta: float
    claim: float
    guesses: int
    outcomes: int
    planned: bool
    stands: int
    """While dials are set: 0 where it is, 1 at its best outcome, or NONE if that is not known."""


class Contact:
    """A guess about another ship, as the one that is thinking sees it."""

    x: float
    y: float
    heading: float
    cos: float
    sin: float
    half: float
    blur: float
    arc_sin: float
    arc_cos: float
    chance: float
    reach: int
    """Its row in the table of reaches, or NONE if no fire passes."""
    block: float
    """Points for standing there before it comes."""
    bump: float
    """The chance that it is there first."""
    ward: float
    """For a runner to be sheltered: the points saved at Range 1 of it, for each point of fire drawn."""


class Thought:
    """How one side thinks: its level, its plan and its weights. `ai.weights` explains the last."""

    room: int
    """The most ships that it may have in the trench."""

    guesses: int
    depths: int
    candidates: int
    repositions: bool
    short_sighted: bool
    whim: float

    convoy: bool
    heads_off: bool
    for_hunting: float
    for_guarding: float
    for_chasing: float
    for_meeting: float
    for_covering: float
    runners_fight: float
    tail: float

    run: float
    swerve: float
    chase: float
    hunt: float
    hopeless: float
    gun_range: float
    turn_round: float
    overrun: float
    lead: float
    toughness: float
    token: float
    stress: float
    stress_on_run: float
    stress_in_trench: float
    slipped: float
    shot: float
    bump: float
    knock: float
    wall: float
    dive: float
    next_round: float
    enemy_doubt: float
    shut_out: float
    block_runner: float
    hold_up: float
    block: float
    bulk: float
    shun: float
    aimed_at_me: float
    second_target: float
    friend_bumps: float
    shelter: float
    missile: float
    ion: float
    ion_on_runner: float


class Scene(NamedTuple):
    layout: Rows[Layout]
    thoughts: Rows[Thought]
    pieces: Rows[Piece]
    guns: Rows[Gun]
    ways: Rows[Way]
    walls: Rows[Mark]
    marks: Rows[Mark]
    grids: Rows[Grid]
    cells: NDArray[np.int32]
    figures: NDArray[np.float32]
    kills: NDArray[np.float64]
    """The share of a kill by focus, red dice, green dice and health. At health 0, the chance of a hit."""
    minds: Rows[Mind]
    spots: Rows[Spot]
    hunches: Rows[Spot]
    """For each piece and each depth of thought, `KEPT` guesses. Those that are not needed have no chance."""
    trust: NDArray[np.float64]
    """For each depth, the chance that it is the enemy's."""
    contacts: Rows[Contact]
    reaches: NDArray[np.float64]
    """For each piece: the points given and taken, ahead, behind and elsewhere, at each range."""
    hopes: NDArray[np.float64]


COURSE, GUESS, OUTCOME = range(3)
"""The three runs of `KEPT` spots that each piece has."""
