"""The installed distributions that Hexboard needs when it runs, as against those that test or build it."""

import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def needed() -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting: list[str] = list(PROJECT["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in found:
                found[distribution.name] = distribution
                waiting += distribution.requires or []
    return list(found.values())


def needless_modules() -> list[str]:
    """Some libraries import these if they can, and a build should not depend on what else is installed."""
    names = {PROJECT["name"], *(distribution.name for distribution in needed())}
    return [module for module, owners in metadata.packages_distributions().items() if names.isdisjoint(owners)]
