"""Ships schema/ and templates/ inside the package, which pyproject.toml's discovery cannot express."""

from setuptools import find_packages, setup

OUTSIDE = {"trenchrun.schema": "schema", "trenchrun.templates": "templates"}

setup(
    packages=[*find_packages("editor"), *OUTSIDE],
    package_dir={"trenchrun": "editor/trenchrun", **OUTSIDE},
)
