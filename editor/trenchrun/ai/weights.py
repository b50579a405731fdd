"""The computer players' tuned numbers. `scripts/fit_weights.py` fits them by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """Points, unless a figure says otherwise. A player can be given any record of them."""

    # What things are worth
    runner: float = 8.95
    """A ship that is flying for one of its side's aims."""
    run_shared: float = 8.52
    """Shared out among the runners."""
    leader: float = 6.61
    """More for the runner that will be there first, which leaves the least time to stop it."""
    striker: float = 0.461
    """The share of those that counts for a ship which attacks a target on the surface."""
    spare_carrier: float = 4.87
    """A carrier that could still make a run in time."""
    escort: float = 3.16
    """Any other Rebel ship."""
    fighter: float = 0.75
    """An Imperial ship that will be replaced."""
    fighter_skill: float = 0.0951
    """More for each point of its skill."""
    fighter_in_trench: float = 2.94
    """More if it is in the trench."""
    irreplaceable: float = 3.0
    """More if it will not be replaced."""
    victory: float = 56.1
    """A trigger that wins the game."""
    objective: float = 4.08
    """Each point of health of a stationary ship that has to fall."""
    station: float = 1.81
    """A power station, as a multiple of the time that it gives."""
    trench_turret: float = 1.48
    surface_turret: float = 0.648
    tick_late: float = 4.34
    """One more on the countdown, when the run is late."""
    tick_tight: float = 2.99
    """The same, with no round to spare."""
    tick_easy: float = 1.89
    """The same, with one round to spare."""
    tick_idle: float = 0.176
    """The same, with more."""

    # Choosing an errand
    toughness: float = 1.95
    """Added to a quarry's health when its worth is shared out over it."""
    guarding: float = 0.876
    """How waiting at the way in compares with an attack on the surface."""
    chasing: float = 2.23
    """The same for following down the trench."""
    meeting: float = 0.982
    """The same for coming up it head-on."""
    opening_lead: float = 92.0
    """How far ahead of its quarry a ship aims as it deploys, in millimetres."""
    hopeless: float = 1.6
    """Rounds behind a runner, beyond which it cannot be caught."""

    # Flying
    run: float = 6.0
    """A round of progress on a run."""
    swerve: float = 0.15
    """A runner's bank or turn on the surface, as a share of a round. A smaller gain may be only rounding."""
    strike: float = 2.65
    """A round of progress toward a stationary ship that has to fall."""
    strike_late: float = 2.97
    """More, when there is no time to spare."""
    reach: float = 6.08
    """A round of progress toward an area that has to be reached."""
    reach_late: float = 46.7
    """More, when there is no time to spare."""
    leisure: float = 2.58
    """Rounds to spare at which those two add nothing."""
    intercept: float = 2.78
    """A round of progress toward a ship that is attacking such a target."""
    pursue: float = 5.73
    """The same toward one that is making for such an area."""
    corner: float = 3.29
    """The same toward any other whose loss would decide the game."""
    flee: float = 3.0
    """A round of progress toward a refuge."""
    shun: float = 4.0
    """More, for a round's flight between itself and the nearest enemy."""
    stand: float = 3.7
    """A round of progress toward a post, for a ship that lets the enemy come."""
    chase: float = 1.72
    """A round of progress in a chase."""
    hunt: float = 0.89
    """A round of progress toward any other target."""
    gun_range: float = 118.0
    """How near to its target a hunter wants to be, in millimetres."""
    turn_round: float = 1.63
    """Rounds to face about."""
    overrun: float = 0.271
    """Being too near to a target, as a share of being as much too far."""
    lead: float = 1.01
    """How many of a quarry's fastest moves ahead of it a hunter aims."""
    token: float = 0.294
    """The share of the fire given and taken that an action changes."""
    stress: float = 0.623
    """A stress token."""
    stress_on_run: float = 0.619
    """More, as a share of a round of the run."""
    stress_in_trench: float = 1.79
    """More in the trench."""
    slipped: float = 0.585
    """The share of the fire taken that is left with the extra agility of a sideslip (M11.4)."""
    shot: float = 5.89
    """Ending a move with a shot on the run's target."""
    dive: float = 1.08
    """Planning to enter the trench now, as a share of a round of the run."""
    bump: float = 0.355
    """Bumping, beyond the action that is lost."""
    knock: float = 0.447
    """Each die of collision damage, beyond the damage."""
    wall: float = 1.17
    """Hitting a wall."""
    next_round: float = 0.25
    """What next round's fire counts for. The second forecast is rough."""
    enemy_doubt: float = 0.12
    """A maneuver that looks this much worse to the enemy is thought about a third as likely."""

    # Standing in the way
    shut_out: float = 10.9
    """Costing a runner the action that it needs, to enter the trench or to lock the port."""
    block_runner: float = 0.704
    """Standing where a runner is expected to land."""
    block: float = 0.5
    """The same for any other ship."""
    bulk: float = 4.0
    """More for either, to a large ship: its base stops most of what the other could have flown instead."""
    hold_up: float = 1.5
    """More for a runner that is making for an area, in rounds of its progress."""
    friend_bumps: float = 1.51
    """Making a friend bump; twice that for a runner."""
    shelter: float = 0.6
    """The share of the fire that could reach a sheltering ship, and would have been at one runner."""
    aimed_at_me: float = 0.447
    """The chance that an enemy with this ship in its sights fires on it and not on another."""
    second_target: float = 0.0921
    """What a second target adds, by making a shot surer."""

    # Actions
    focus: float = 0.492
    """The share of the fire, given or taken, that a focus token changes."""
    focus_both: float = 0.1
    """More if it could serve either way."""
    focus_for_port: float = 2.59
    """A focus token with a shot on the port."""
    evade: float = 0.538
    """The share of the fire taken that an evade token stops."""
    lock: float = 0.368
    """The share of the fire given that a lock adds."""
    early_lock: float = 3.07
    """A lock on the port before there is a shot."""
    reposition_doubt: float = 0.291
    """What a roll or boost must gain, as a small gain may be only the coarseness of the chart."""
    roll_on_run: float = 0.3
    """More for a runner's roll, as a share of a round of the run. A chart makes too light of a step aside."""
    keen_to_enter: float = 0.779
    """Entering now and not gambling on another chance, as a share of a round of the run."""

    # Shooting and rewards
    missile: float = 0.342
    """Keeping a missile, or a torpedo that no port needs, for a better shot."""
    spare_torpedo: float = 0.763
    """Keeping a torpedo that a port is unlikely to need."""
    ion_on_runner: float = 4.93
    """An ion token on a runner."""
    ion: float = 0.14
    """An ion token on any other ship."""
    ion_in_trench: float = 1.29
    """More in the trench."""
    focus_saves: float = 0.139
    """The damage that a focus token stops, for each green die."""
    port_shield: float = 1.53
    """A shield off the port."""
    stress_reward: float = 0.118
    """A stress token on each Imperial ship."""


FITTED = Weights()
