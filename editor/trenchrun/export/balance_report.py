"""The balance report as a PDF, as plain text and as JSON."""

import unicodedata
from dataclasses import replace
from functools import partial
from pathlib import Path

from trenchrun.balance import wording
from trenchrun.balance.documents import report_document, verdict_document
from trenchrun.balance.simulation import Report
from trenchrun.balance.verdict import wording as words
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.cards.catalogue import card_name
from trenchrun.cards.loadout import loadouts, squad_points
from trenchrun.cards.squad import Side
from trenchrun.drawing.balance_figures import WIN_BAR_HEIGHT, maps_page, overview, versions
from trenchrun.drawing.themes import INK
from trenchrun.drawing.verdict_figures import HEIGHT, verdict_figure
from trenchrun.errors import InputError
from trenchrun.export.flow import QUIET, Flow
from trenchrun.export.paper import Paper, local_paper
from trenchrun.export.writers.pdf import pdf_bytes
from trenchrun.files.disk import FilePath, write_bytes
from trenchrun.files.jsontext import format_json
from trenchrun.language import _
from trenchrun.scenario.settings import departures

SUFFIXES = (".pdf", ".txt", ".json")


def report_suffix(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(_("{path}: a report's name must end in .pdf, .txt or .json.").format(path=path))
    return suffix


def save_report(report: Report | Verdict, path: FilePath, paper: Paper | None = None) -> None:
    """In the format that the name ends in. It must hold at least one game."""
    suffix = report_suffix(path)
    if suffix == ".pdf":
        paper = paper or local_paper()
        data = verdict_pdf(report, paper) if isinstance(report, Verdict) else report_pdf(report, paper)
    elif suffix == ".json":
        data = format_json(
            verdict_document(report) if isinstance(report, Verdict) else report_document(report)
        ).encode()
    else:
        data = (verdict_text(report) if isinstance(report, Verdict) else report_text(report)).encode()
    write_bytes(path, data)


def verdict_text(verdict: Verdict) -> str:
    parts = [[words.sentence(verdict)]]
    if fault := wording.diagnosis_text(words.diagnosis(verdict)):
        parts += [[fault]]
    if verdict.games:
        parts += [aligned(words.level_rows(verdict))]
        parts += [[_("Advice for the table"), *(f"- {words.advice(verdict, side)}" for side in Side)]]
        if findings := words.sensitivity(verdict):
            parts += [[_("What could change it"), *(f"- {one.text}" for one in findings)]]
        parts += [aligned(words.plan_rows(verdict))] if verdict.contest.games else []
        dice = _("By the dice alone, the Rebels win {rate}.").format(
            rate=wording.rate_text(verdict.dice_alone)
        )
        parts += [
            [f"{verdict.scenario.title}: {words.progress_text(verdict)}", dice, *words.caveats(verdict)]
        ]
    return "\n\n".join(map("\n".join, parts)) + "\n"


def verdict_pdf(verdict: Verdict, paper: Paper) -> bytes:
    title = _("Balance report: {title}").format(title=verdict.scenario.title)
    flow = Flow(paper, f"{title} · {words.progress_text(verdict)}")
    flow.title(title)
    flow.paragraph(words.sentence(verdict), scale=1.35)
    if fault := wording.diagnosis_text(words.diagnosis(verdict)):
        flow.paragraph(fault)
    flow.figure(HEIGHT + 4, partial(verdict_figure, verdict, INK))
    flow.heading(_("Advice for the table"))
    for side in Side:
        flow.paragraph(words.advice(verdict, side))
    if findings := words.sensitivity(verdict):
        flow.heading(_("What could change it"))
        for finding in findings:
            flow.paragraph(finding.text)
    flow.paragraph(" ".join(words.caveats(verdict)), QUIET, 0.9)
    if verdict.report and verdict.report.tally.games:
        flow.new_page()
        _version(flow, verdict.report, _("The two best plans, game by game"))
    return pdf_bytes(flow.pages(), title, verdict.scenario)


def report_text(report: Report) -> str:
    tally = report.tally
    parts = [[report.match.scenario.title, wording.games_text(report)]]
    if tally.games and report.other:
        parts = [[wording.games_text(report)]]
        parts += [[name, *_rates(one)] for name, one in wording.named_versions(report)]
        parts += [wording.comparison_lines(report), aligned(wording.comparison_rows(report))]
    elif tally.games:
        tables = (wording.round_rows(report), wording.deed_rows(tally), wording.loss_rows(tally))
        parts += [_rates(report), aligned(wording.ending_rows(report))]
        parts += [aligned(table) for table in tables]
        if report.match.scenario.triggers:
            header, *rows = wording.trigger_rows(report)
            parts += [[f"{header[1]}  {header[0]}", *(f"{share:>8}  {text}" for text, share in rows)]]
    return "\n\n".join(map("\n".join, [*parts, wording.report_caveats(report)])) + "\n"


def aligned(rows: wording.Rows) -> list[str]:
    """A table for a fixed-width font: words to the left and figures to the right."""

    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *figures in rows:
        cells = [" " * (room - width(cell)) + cell for cell, room in zip(figures, widths[1:], strict=True)]
        lines.append("  ".join([label + " " * (widths[0] - width(label)), *cells]).rstrip())
    return lines


def report_pdf(report: Report, paper: Paper) -> bytes:
    title = _("Balance report: {title}").format(title=report.match.scenario.title)
    flow = Flow(paper, f"{title} · {wording.games_text(report)}")
    if report.other:
        flow.title(_("Two versions compared"))
        flow.paragraph(wording.games_text(report), QUIET)
        flow.figure(WIN_BAR_HEIGHT + 7, partial(versions, report, INK))
        finding, *figures = wording.comparison_lines(report)
        flow.heading(finding)
        flow.paragraph(" ".join(figures))
        flow.table(wording.comparison_rows(report), (2, 1, 1))
        flow.paragraph(" ".join(wording.report_caveats(report)), QUIET, 0.9)
        for name, one in wording.named_versions(report):
            flow.new_page()
            _version(flow, replace(one, interruption=report.interruption), name)
    else:
        _version(flow, report, title)
    return pdf_bytes(flow.pages(), title, report.match.scenario)


def _rates(report: Report) -> list[str]:
    return [
        *(f"{side.label}: {wording.rate_text(report.win_rate(side))}" for side in Side),
        wording.verdict(report),
        *wording.advice(report),
    ]


def _version(flow: Flow, report: Report, title: str) -> None:
    scenario = report.match.scenario
    flow.title(title)
    flow.paragraph(" ".join([wording.games_text(report), *wording.caveats(report.match)]), QUIET, 0.9)
    flow.figure(175, partial(overview, report, INK))
    for remark in wording.advice(report):
        flow.paragraph(remark)
    flow.table(wording.ending_rows(report), (2, 1, 1, 1, 1))
    if scenario.triggers:
        flow.table(wording.trigger_rows(report), (6, 1))
    flow.new_page()
    flow.title(_("Where ships fly, and where they are lost"))
    flow.figure(flow.room - 1, partial(maps_page, report, INK))
    flow.new_page()
    flow.title(_("What was played"))
    squads = [(side, side.label, scenario.squad(side)) for side in Side]
    for side, name, squad in squads + [(group.side, group.label, group.squad) for group in scenario.groups]:
        free = scenario.squad_rules(side).free
        flow.heading(_("{side}: {points} points").format(side=name, points=squad_points(squad, free)))
        ships = [
            [
                one.pilot.name,
                one.ship.name,
                ", ".join(card_name(c.id) for c in one.upgrades),
                str(one.price(free)),
            ]
            for one in loadouts(squad)
        ]
        flow.table([[_("Pilot"), _("Ship"), _("Upgrades"), _("Points")], *ships], (3, 2.4, 6, 1))
    if changed := departures(scenario.rules):
        flow.heading(_("Settings that differ from the standard mission"))
        rows = [[_(one.group_label), _(one.label), one.show(one.value_in(scenario.rules))] for one in changed]
        flow.table(rows, (2, 4, 2), header=False)
    flow.heading(_("Round by round"))
    rounds = wording.round_rows(report)
    flow.table(rounds, [1] * len(rounds[0]))
