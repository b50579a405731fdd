"""The mission's rules in our own words, as sentences that follow a scenario's settings.

A field in braces is a setting of the clause's group. Every setting is in some clause: a test holds that.
"""

from dataclasses import dataclass
from string import Formatter

from trenchrun.language import N_


@dataclass(frozen=True)
class Clause:
    group: str
    text: str
    switch: str = ""
    """A setting: `text` applies when it is on or, if it is a number, exactly 1. Else `otherwise` does."""
    otherwise: str = ""
    fine_print: bool = False
    """Left out unless it departs from the standard, as it would not matter at the table."""

    @property
    def keys(self) -> list[str]:
        """The settings that it states."""
        fields = (name for _text, name, _spec, _conversion in Formatter().parse(self.text + self.otherwise))
        return [f"{self.group}.{name}" for name in dict.fromkeys([self.switch, *fields]) if name]


@dataclass(frozen=True)
class Section:
    rule: str
    heading: str
    clauses: tuple[Clause, ...]
    optional: bool
    """Whether switching its first clause from the standard makes the others idle."""


def _section(rule: str, heading: str, *clauses: Clause, optional: bool = False) -> Section:
    return Section(rule, heading, clauses, optional)


def _plain(text: str) -> Clause:
    return Clause("", text)


def _either(key: str, on: str, off: str) -> Clause:
    group, switch = key.split(".")
    return Clause(group, on, switch, off)


# fmt: off
SECTIONS = (
    _section(
        "M1", N_("Winning"),
        _either("victory.needs_critical",
            N_("The Rebels win only when a torpedo scores an uncancelled critical result on the port."),
            N_("The Rebels win at once when a torpedo destroys the exhaust port.")),
        _either("victory.shields_stay_lost",
            N_("Shields that the port loses stay lost."),
            N_("The port recovers its shields.")),
        Clause("countdown", N_("The Empire wins when the countdown falls below {lowest}.")),
        _either("victory.needs_torpedoes",
            N_("It also wins if a round ends with no Rebel torpedo left."),
            N_("Running out of torpedoes does not end the game.")),
        Clause("victory", N_("The Empire wins a game still undecided after round {round_limit}."),
            fine_print=True),
    ),
    _section(
        "M2", N_("Setting up"),
        Clause("setup", N_("Squad points: Rebels {rebel_points}, Empire {imperial_points}.")),
        _either("setup.torpedoes",
            N_("The Rebels bring at least one proton torpedo."),
            N_("The Rebels bring at least {torpedoes} proton torpedoes.")),
        _plain(N_("The Rebels deploy in their zone.")),
        Clause("setup", N_("Place stations in turn, {first_to_place} first, until {stations} stand.")),
        _either("setup.lone_rounds",
            N_("The Rebels fly round 1 against the turrets alone; as it ends, the Empire deploys."),
            N_("The Rebels fly {lone_rounds} rounds against the turrets alone; then the Empire deploys.")),
    ),
    _section(
        "M3", N_("Placing power stations"),
        Clause("station_clearance", N_(
            "Between nearest points, a station keeps {edge} from the table's edge, {power_station} from "
            "stations, {deployment_zone} from zones, {trench} from trenches, {surface_turret} from surface "
            "turrets, {trench_turret} from trench turrets, {exhaust_port} from the port, {entry_area} from "
            "entry areas, {firing_position} from firing positions and {obstacle} from obstacles."
        )),
        Clause("station_clearance", N_("It may fall short by {tolerance}."), fine_print=True),
    ),
    _section(
        "M4", N_("The countdown"),
        Clause("countdown", N_("It starts at {start} and never passes {maximum}.")),
        Clause("countdown", N_("From round {first_drop_round} on, it drops by {drop} as each round ends.")),
        _either("countdown.any_cause",
            N_("It rises by {per_kill} for each Imperial ship lost, whatever the cause."),
            N_("It rises by {per_kill} for each Imperial ship that the Rebels destroy.")),
        _either("countdown.counts_emplacements",
            N_("Turrets and stations count too."),
            N_("Turrets and stations do not count.")),
    ),
    _section(
        "M5", N_("Stations, turrets and the port"),
        Clause("emplacements", N_(
            "Each is a stationary ship, {size} square, that is nobody's friend and holds no focus token."
        )),
        _either("emplacements.only_rebels_attack",
            N_("Only the Rebels attack them."),
            N_("Either side may attack them.")),
        _either("emplacements.damage_card_text",
            N_("Face-up damage cards affect them."),
            N_("Ignore the text of their damage cards.")),
        _either("emplacements.block_movement",
            N_("Ships bump into stations, surface turrets and the port."),
            N_("Ships fly through stations, surface turrets and the port.")),
    ),
    _section(
        "M6", N_("Ion cannon turret"),
        _either("ion.must_hit",
            N_("If it hits, it deals {station_damage} damage to a station."),
            N_("Hit or miss, it deals {station_damage} damage to a station.")),
        _either("ion.offline_attacks",
            N_("A turret takes {turret_damage} damage and goes offline: it skips its next attack."),
            N_("A turret takes {turret_damage} damage and goes offline for {offline_attacks} attacks.")),
        _plain(N_("The target may be outside the firing arc.")),
    ),
    _section(
        "M7", N_("Reinforcements"),
        _either("reinforcements.imperial",
            N_("As each round ends, every lost Imperial ship returns in its zone."),
            N_("Lost Imperial ships do not return.")),
        _either("reinforcements.rebel",
            N_("Lost Rebel ships return in their zone as each round ends."),
            N_("Lost Rebel ships do not return.")),
        _either("reinforcements.keep_upgrades",
            N_("A replacement keeps the upgrades."),
            N_("A replacement has no upgrades.")),
        Clause("reinforcements", N_("TIE Fighter: {tie_fighter_pilots}.")),
        Clause("reinforcements", N_("TIE Advanced: {tie_advanced_pilots}.")),
        _either("reinforcements.cheapest_pilot",
            N_("Other ships: the cheapest non-unique pilot."),
            N_("Other ships: any non-unique pilot.")),
    ),
    _section(
        "M8", N_("The trench is a zone of its own"),
        _plain(N_(
            "No attack, ability or action reaches between trench and surface, and ships in different "
            "zones neither collide nor obstruct."
        )),
        _either("trench.locks_stay",
            N_("Target locks stay when a ship changes zone."),
            N_("Target locks are lost when a ship changes zone.")),
        Clause("trench", N_("It holds at most {rebel_limit} Rebel and {imperial_limit} Imperial ships.")),
        _either("trench.enter_by_touch",
            N_("Entering is an action, with the base between the walls and touching an entry area."),
            N_("Entering is an action, with the base between the walls and wholly in an entry area.")),
        _plain(N_("Leaving is an action, anywhere.")),
    ),
    _section(
        "M9", N_("Overlap on changing zone"),
        _plain(N_(
            "Back up until the bases touch. If that lands on a second ship, go to the left or right of the "
            "first, else of the second, and so on. With no place at all, the action cannot be taken."
        )),
        _either("trench.displacement_ends_actions",
            N_("The ship takes no damage, and no further action of any kind that round."),
            N_("The ship takes no damage, and skips its action step.")),
    ),
    _section(
        "M10", N_("Hitting a wall"),
        _either("walls.always_destroy",
            N_("Hitting any wall destroys the ship."),
            N_("The ship stops, skips its action, and pivots on a corner towards its earlier course until "
               "its front is clear.")),
        _either("walls.damage_dice",
            N_("Roll a red die for damage, as for an obstacle."),
            N_("Roll {damage_dice} red dice for damage, as for an obstacle.")),
        Clause("walls", N_("An end wall, or a hit within {head_on_angle} of square, destroys it.")),
        optional=True,
    ),
    _section(
        "M11", N_("Flying in the trench"),
        Clause("trench", N_("A straight may be angled by up to {straight_angle}.")),
        _plain(N_("After a Koiogran turn and its collisions, the ship surfaces and skips its action.")),
        _either("trench.all_reversals_exit",
            N_("Other reversing maneuvers do the same."),
            N_("Other reversing maneuvers stay in the trench.")),
        _either("trench.boost", N_("Boost and SLAM are allowed."), N_("There is no boost or SLAM.")),
    ),
    _section(
        "M11.4", N_("Sideslip"),
        _either("sideslip.allowed",
            N_("In the trench, choose it in secret with a straight of speed {minimum_speed} or more."),
            N_("Ships may not sideslip.")),
        Clause("sideslip", N_(
            "Fly {speed_loss} slower, with the template anywhere along the front of the base, and land "
            "centred on its end. Gain {agility} agility for the round."
        )),
        _either("sideslip.keeps_colour", N_("It has the straight's colour."), N_("It is a white maneuver.")),
        _either("sideslip.keeps_action", N_("The ship keeps its action."), N_("The ship skips its action.")),
        _either("sideslip.with_barrel_roll",
            N_("It may barrel roll in the same round."),
            N_("It may not barrel roll in the same round.")),
        optional=True,
    ),
    _section(
        "M12", N_("Power station"),
        Clause("power_station", N_("Agility {agility}, hull {hull}, shields {shields}.")),
        Clause("power_station", N_(
            "When one is destroyed, roll a red die. {chooser} to choose: countdown +{countdown_gain}, or "
            "the reward that the die shows."
        )),
        _plain(N_("Blank: remove a turret.")),
        _plain(N_("Focus: every Imperial ship takes a stress token.")),
        _plain(N_("Hit: the exhaust port loses a shield.")),
        Clause("power_station", N_(
            "Critical: roll {critical_dice} more and resolve each, counting criticals as hits."
        )),
    ),
    _section(
        "M13", N_("Exhaust port"),
        Clause("exhaust_port", N_("Agility {agility}, hull {hull}, shields {shields}.")),
        _plain(N_(
            "Damage beyond its shields and hull destroys it. Only a proton torpedo can attack it, from a "
            "ship in the trench that has it locked and overlaps a firing position."
        )),
        _either("exhaust_port.arc_and_range",
            N_("The torpedo's arc and range apply."),
            N_("The torpedo's arc and range do not apply.")),
    ),
    _section(
        "M14", N_("All turrets"),
        _plain(N_("Only their hits and criticals count.")),
        _either("turrets.fire_all_round", N_("They fire all round."), N_("They fire only to the front.")),
        _either("turrets.plain_criticals",
            N_("Criticals against them are plain damage."),
            N_("Criticals against them are dealt face up.")),
    ),
    _section(
        "M14.1", N_("Surface turret"),
        Clause("surface_turret", N_("Agility {agility}, hull {hull}, shields {shields}.")),
        Clause("surface_turret", N_("Skill {skill}, attack dice {attack}, out to Range {range}.")),
        _either("surface_turret.attacks",
            N_("It makes one primary attack a round, with the usual range bonuses."),
            N_("It makes {attacks} primary attacks a round, with the usual range bonuses.")),
    ),
    _section(
        "M14.2", N_("Trench turret"),
        Clause("trench_turret", N_("Agility {agility}, hull {hull}, shields {shields}.")),
        Clause("trench_turret", N_("Skill {skill}, attack dice {attack}, out to Range {range}.")),
        _either("trench_turret.obstacle", N_("They are obstacles."), N_("They are not obstacles.")),
        _either("trench_turret.all_or_none",
            N_("They fire last, as secondary weapons, and either all fire or none does."),
            N_("They fire last, as secondary weapons, and each may hold its fire.")),
        _either("trench_turret.hits_imperials",
            N_("Each attacks every ship in range once, Imperial ships too."),
            N_("Each attacks every Rebel ship in range once.")),
    ),
    _section(
        "", N_("The End phase, in order"),
        _plain(N_(
            "The Empire deploys, if it is due. Check for torpedoes. Drop the countdown and check it. "
            "Bring on reinforcements. Clean up."
        )),
    ),
)
# fmt: on
