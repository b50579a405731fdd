"""Real processes: the same games on any number of them, and none left behind."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from tests.layouts import straight
from trenchrun.ai.levels import Level
from trenchrun.balance.games import Match, tally_game
from trenchrun.balance.seeds import game_seed
from trenchrun.balance.simulation import simulate
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.scenario.writing import save_scenario

MATCH = Match(straight())
RANDOM = Match(MATCH.scenario, Level.RANDOM, Level.RANDOM)


def test_the_report_is_the_same_on_two_workers_as_on_none_and_each_game_stands_alone():
    with Workers(2) as workers:
        report = simulate(MATCH, 12, 5, workers)
    assert report == simulate(MATCH, 12, 5)
    assert not multiprocessing.active_children()
    assert tally_game(MATCH, game_seed(5, 7)).outcome(0) == report.tally.outcome(7)


def test_a_killed_worker_leaves_the_games_that_were_finished():
    def kill_one(so_far):
        if so_far.tally.games == 5:
            multiprocessing.active_children()[0].kill()

    with Workers(2) as workers:
        report = simulate(RANDOM, 100_000, 1, workers, progress=kill_one)
    assert isinstance(report.interruption, WorkerLost)
    assert report.tally.games >= 5 and report.tally == simulate(RANDOM, report.tally.games, 1).tally
    assert not multiprocessing.active_children()


def test_every_worker_is_started_before_any_is_given_work():
    def tasks():
        yield -len(multiprocessing.active_children())

    with Workers(2) as workers:
        assert list(workers.results(abs, tasks())) == [2]


def die_while_answering(task):
    """Announces a message of 1,000 bytes to the parent, and sends none of them."""

    def send(connection, message):
        os.write(connection.fileno(), (1000).to_bytes(4))
        os._exit(1)

    Connection._send_bytes = send


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes carry whole messages")
def test_a_worker_that_dies_halfway_through_an_answer_is_not_waited_for():
    with pytest.raises(WorkerLost), Workers(2) as workers:
        list(workers.results(die_while_answering, range(4)))
    assert not multiprocessing.active_children()


def running_in(group):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _parent, their_group = stat.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(their_group) == group and state != "Z":
            found.append(stat.parent.name)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("send", "name", "status"),
    [
        ("killpg", "SIGINT", 130),
        ("kill", "SIGTERM", 143),
        ("killpg", "SIGTERM", 143),
        ("kill", "SIGKILL", -9),
    ],
)
def test_a_signal_leaves_no_process_and_a_report_if_it_can_be_caught(tmp_path, send, name, status):
    save_scenario(MATCH.scenario, path := tmp_path / "mission.trench.json")
    flags = ("--games", "100000", "--jobs", "2", "--json")
    words = [sys.executable, "-m", "trenchrun", "simulate", path, *flags]
    # A shell's background job ignores Ctrl-C, and the command would inherit that.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    command = subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    signal.signal(signal.SIGINT, usual)
    try:
        wait_until(lambda: len(running_in(command.pid)) >= 4)  # With Python's resource tracker.
        getattr(os, send)(command.pid, getattr(signal, name))
        out, err = command.communicate(timeout=120)
    finally:
        command.kill()
    wait_until(lambda: not running_in(command.pid))
    assert command.returncode == status
    if name != "SIGKILL":
        assert err == "Stopped.\n"
        assert json.loads(out)["games"] < json.loads(out)["games_planned"] == 100_000


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_waits_until_the_workers_are_started_whichever_thread_takes_it(number):
    """The system hands a signal to any thread that does not mask it, such as one of numpy's."""
    order = []

    with ThreadPoolExecutor(1) as bystander:
        bystander.submit(int).result()

        def tasks():
            bystander.submit(signal.raise_signal, number).result()
            yield -1
            order.append("handed out")

        usual = signal.signal(number, lambda *_: order.append("handled"))
        try:
            with Workers(1) as workers:
                assert list(workers.results(abs, tasks())) == [1]
        finally:
            signal.signal(number, usual)
    assert order == ["handed out", "handled"]


CTRL_C_AS_WORKERS_START = """
import ctypes, time
from trenchrun.balance.workers import Workers

def tasks():
    for _ in range(100):  # From the moment that the workers exist, until they have had time to start.
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
        time.sleep(0.03)
    yield -1

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
with Workers(2) as workers:
    try:
        list(workers.results(abs, tasks()))
    except KeyboardInterrupt:
        print("stopped", *workers.results(abs, [-2]))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="it needs a Windows console")
def test_on_windows_ctrl_c_reaches_the_parent_and_spares_a_worker_that_is_starting():
    done = subprocess.run(
        [sys.executable, "-c", CTRL_C_AS_WORKERS_START],
        creationflags=subprocess.CREATE_NO_WINDOW,  # A console of its own, so that nothing else is stopped.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("stopped 2\n", "")
