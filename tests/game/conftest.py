"""A position to set up, in the straight trench and under the standard rules unless a test says otherwise."""

import pytest

from tests.game.position import STRAIGHT, Position


@pytest.fixture
def course():
    return STRAIGHT


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def at(course, settings):
    return Position(course, settings)
