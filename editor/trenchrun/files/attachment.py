"""Takes the scenario out of a PDF that carries one."""

ATTACHMENT_NAME = "scenario.trench.json"
