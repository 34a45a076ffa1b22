"""Hatch runs this as it builds a wheel. Without Node the wheel is still made, and has no page."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters vary with the version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A checkout's page is seen to by scripts/run and scripts/test, each time that it changes.
        if version != "editable":
            build_data["force_include"]["locales"] = "fivehundred_words/locales"
            sys.path.insert(0, str(Path(self.root, "scripts")))
            import page

            page.build(dev=False)
