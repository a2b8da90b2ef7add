"""A build hook that compiles a clone's modules as it is installed. That would otherwise double its first start."""

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BytecodeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            for folder in filter(Path.is_dir, map(Path, self.build_config.only_include)):
                compileall.compile_dir(folder, quiet=2)
