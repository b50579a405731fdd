"""Remakes schema/scenario.schema.json from the element kinds, the settings and the limits."""

from dataclasses import fields
from itertools import groupby
from pathlib import Path
from typing import Any

from trenchrun import limits
from trenchrun.cards.squad import Side
from trenchrun.files.disk import write_bytes
from trenchrun.files.formats import SCENARIO
from trenchrun.files.jsontext import format_json
from trenchrun.scenario.elements import Kind, StatChanges
from trenchrun.scenario.settings import SETTINGS, Setting

Schema = dict[str, Any]
TARGET = Path(__file__).parents[1] / "schema" / "scenario.schema.json"
SIDES = [side.value for side in Side]


def record(description: str, properties: Schema, *required: str) -> Schema:
    # Faults are reported in this order: see enforce_schema.
    return {
        "description": description,
        "type": "object",
        "additionalProperties": False,
        **({"required": list(required)} if required else {}),
        "properties": properties,
    }


def number(description: str, low: float, high: float) -> Schema:
    return {"description": description, "type": "number", "minimum": low, "maximum": high}


def text(description: str, most: int) -> Schema:
    return {"description": description, "type": "string", "maxLength": most}


def array(description: str, items: Schema, fewest: int, most: int) -> Schema:
    return {"description": description, "type": "array", "minItems": fewest, "maxItems": most, "items": items}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def setting_schema(setting: Setting) -> Schema:
    description = f"{setting.rule}: {setting.label}" + (f" ({setting.unit})" if setting.unit else "")
    match setting.default:
        case bool():
            kind: Schema = {"type": "boolean"}
        case Side():
            kind = {"enum": SIDES}
        case tuple():
            kind = array(description, {"type": "string", "maxLength": limits.ID_CHARACTERS}, 1, 20)
        case default:
            name = "integer" if isinstance(default, int) else "number"
            kind = {"type": name, "minimum": setting.low, "maximum": setting.high}
    return {"description": description, **kind, "default": setting.default}


def rules_schema() -> Schema:
    groups = {}
    for (group, label), members in groupby(SETTINGS.values(), lambda s: (s.group, s.group_label)):
        groups[group] = record(label, {member.name: setting_schema(member) for member in members})
    return record("The settings that differ from the standard mission.", groups)


def stats_schema(kind: Kind) -> Schema:
    keys = (f"{kind}.{stat.name}" for stat in fields(StatChanges))
    stats = {SETTINGS[key].name: setting_schema(SETTINGS[key]) for key in keys if key in SETTINGS}
    for stat in stats.values():
        del stat["default"]
    return record("Where this one differs from the others of its kind.", stats)


def kind_schema(kind: Kind) -> Schema:
    required: Schema = {"id": True, "kind": True}
    optional: Schema = {}
    if kind is Kind.TRENCH:
        required["path"] = array(
            "The centre line. Ends are flat and bends mitred.", ref("point"), 2, limits.PATH_POINTS
        )
        required["width"] = ref("length")
    else:
        required["center"] = ref("point")
        optional["angle"] = ref("angle")
        if kind.traits.emplacement:
            optional["stats"] = stats_schema(kind)
        else:
            required["size"] = ref("size")
    if kind is Kind.DEPLOYMENT_ZONE:
        required["side"] = {"enum": SIDES}
    if kind is Kind.LABEL:
        optional["text"] = text("Plain text, fitted to the label's size.", limits.LINE_CHARACTERS)
    return record(kind.traits.noun, {**required, **optional, "locked": ref("locked")}, *required)


def element_schema() -> Schema:
    return {
        "type": "object",
        "required": ["id", "kind"],
        "properties": {
            "id": {**text("Unique in the scenario.", limits.ID_CHARACTERS), "minLength": 1},
            "kind": {"enum": [kind.value for kind in Kind]},
        },
        "allOf": [{"if": {"properties": {"kind": {"const": kind}}}, "then": ref(kind)} for kind in Kind],
    }


def scenario_schema() -> Schema:
    side = number("Millimetres.", limits.BOARD_MIN_MM, limits.BOARD_MAX_MM)
    coordinate = number("Millimetres.", -limits.COORDINATE_MM, limits.COORDINATE_MM)
    top = record(
        "A trench mission. Lengths are millimetres. The origin is the board's bottom left corner, seen "
        "from above; x runs across its width and y along its length.",
        {
            "format": {"const": SCENARIO.name},
            "version": {"type": "integer", "const": SCENARIO.version},
            "title": text("Plain text, in any language.", limits.LINE_CHARACTERS),
            "author": text("Plain text.", limits.LINE_CHARACTERS),
            "briefing": text("Plain text; it may have several lines.", limits.BRIEFING_CHARACTERS),
            "board": record("The table.", {"width": side, "length": side}, "width", "length"),
            "elements": array("What is on the board.", ref("element"), 0, limits.ELEMENTS),
            "rules": rules_schema(),
            "squads": record(
                "Where a side has no squad here, a stock squad flies.", dict.fromkeys(SIDES, ref("squad"))
            ),
        },
        *("format", "version", "title", "board", "elements"),
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Trench Run scenario",
        **top,
        "$defs": {
            "point": array("x and y.", coordinate, 2, 2),
            "length": number("Millimetres.", limits.SIZE_MIN_MM, limits.COORDINATE_MM),
            "size": array("Across and along: x and y at angle 0.", ref("length"), 2, 2),
            "angle": {**number("Degrees, anticlockwise.", -3600, 3600), "default": 0},
            "locked": {"description": "The editor will not move it.", "type": "boolean", "default": False},
            "squad": {"description": "A first-edition list in the X-Wing Squadron format.", "type": "object"},
            "element": element_schema(),
            **{kind.value: kind_schema(kind) for kind in Kind},
        },
    }


if __name__ == "__main__":
    write_bytes(TARGET, format_json(scenario_schema()).encode())
