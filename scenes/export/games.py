"""The exports that play a level: the runtime alone, a web page, and projects for Phaser and Godot."""

from collections.abc import Collection, Sequence
from pathlib import Path

import resources
from scenes.export import godot_live, phaser, web_page
from scenes.export.job import Contents, ExportJob
from scenes.runtime import binaries, build
from scenes.runtime.game import LEVEL, WASM, Files, Game
from scenes.runtime.level import level_of

_BINDINGS = {
    "siltworks.h": "c/siltworks.h",
    "siltworks.mjs": "web/siltworks.mjs",
    "siltworks.d.ts": "web/siltworks.d.ts",
    "siltworks.d.mts": "web/siltworks.d.ts",  # where TypeScript looks for the types of a .mjs
}


def runtime(job: ExportJob) -> Contents:
    game = _game(job, build.FILES)
    bindings = {name: resources.read(f"runtime/{source}") for name, source in _BINDINGS.items()}
    return _placed(job.path, {LEVEL: game.level, **bindings, **game.binaries})


def html(job: ExportJob) -> Contents:
    return {job.path: web_page.page(_game(job, [WASM]))}


def phaser_game(job: ExportJob) -> Contents:
    return _placed(job.path, phaser.files(_game(job, [WASM])), phaser.ONLY_IF_ABSENT)


def godot_project(job: ExportJob) -> Contents:
    game = _game(job, [name for name in build.PLATFORMS if name != WASM])
    return _placed(job.path, godot_live.files(game), godot_live.ONLY_IF_ABSENT)


def _game(job: ExportJob, libraries: Sequence[str]) -> Game:
    level = level_of(job.world, job.later, job.tolerance, job.include)
    for phrase in level.left_behind:
        job.warn(f"the runtime leaves behind {phrase}")
    return Game(job.title, job.world.size, level.data, binaries.fresh(libraries), level.left_behind)


def _placed(folder: Path, files: Files, only_if_absent: Collection[str] = ()) -> Contents:
    return {
        folder / name: data
        for name, data in files.items()
        if name not in only_if_absent or not (folder / name).exists()
    }
