"""Any file that the schema accepts is checked, drawn and, if legal, played, without a traceback."""

import json
import random
from xml.etree import ElementTree

import pytest

from tests.documents import playable_document, wild_document


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("make", [wild_document, playable_document])
def test_it_is_checked_drawn_and_played_if_legal(make, seed, cli, tmp_path):
    path, picture = tmp_path / "mission", tmp_path / "mat.svg"
    path.write_text(json.dumps(make(random.Random(seed))))

    status, printed, _ = cli("validate", path, "--json")
    assert status == (0 if json.loads(printed)["files"][0]["valid"] else 1)

    assert cli("export", path, "-o", picture, "--theme", "ink", "--force")[0] == 0
    assert ElementTree.parse(picture).getroot().tag.endswith("svg")

    played, printed, refusal = cli("simulate", path, "--json")
    assert played == status
    if status == 0:
        assert sum(json.loads(printed)["endings"].values()) == 1
    else:
        assert "is not a legal scenario" in refusal
