"""siltworks.mjs in node, against the answers of the Python interface."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import siltworks

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="node is not on the PATH"),
    pytest.mark.filterwarnings("ignore:the runtime leaves behind"),
]

WIDTH, HEIGHT, FLOOR = 100, 80, 50
ARROW = [[0, 255, 0, 0], [255, 255, 255, 90], [0, 200, 0, 0]]
PRELUDE = """
import { readFileSync } from "node:fs";
import { compile, load, loadSync } from "./siltworks.mjs";
const level = readFileSync("level.silt");
const world = await load(level);
const named = ({ material, names }) => Array.from(material, (id) => names[id]);
const names = (of = world) => named(of.cells());
const refusal = async (call) => { try { await call(); } catch (error) { return `${error.name}: ${error.message}`; } };
const mask = (rows) => ({ width: rows[0].length, height: rows.length, data: Uint8Array.from(rows.flat()) });
"""


@pytest.fixture
def run(tmp_path):
    def run(level, script, **values):
        """Runs the body of a function beside the exported level, and gives what it returns."""
        level.export("runtime", tmp_path)
        constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
        source = f"{PRELUDE}{constants}console.log(JSON.stringify(await (async () => {{ {script} }})()));"
        (tmp_path / "run.mjs").write_text(source, "utf-8")
        command = ["node", "--expose-gc", "run.mjs"]
        done = subprocess.run(command, cwd=tmp_path, timeout=120, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def hillside(debris="off", width=WIDTH, **keys):
    level = siltworks.new(width, HEIGHT, versions={"debris": debris}, **keys)
    level.edit("rect", material="stone", at=(0, FLOOR), size=(width, HEIGHT - FLOOR))
    level.deposit("earth", points=[(0, 20), (30, FLOOR), (0, FLOOR)])
    return level


def names(level):
    arrays = level.arrays()
    return np.array(arrays["names"])[arrays["material"]].ravel().tolist()


def area(points):
    x, y = np.array(points).T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


@pytest.mark.parametrize(
    ("op", "shape"),
    [
        ("circle", {"at": [40.5, 48], "radius": 7.5}),
        ("rect", {"at": [-5, 44], "size": [40, 11]}),
        ("polygon", {"points": [[10, 10], [70.5, 45], [20, 70]]}),
        ("stroke", {"points": [[5, 30], [50, 55], [120, 40]], "radius": 2.5}),
    ],
)
def test_each_shape_carves_and_deposits_the_cells_that_python_does(run, op, shape):
    level = hillside()
    script = """
        const edits = [
            () => world.deposit("brick", shape),
            () => world.deposit("ice", { ...shape, over: "stone" }),
            () => world.carve({ ...shape, over: "brick" }),
            () => world.deposit("wood", { ...shape, over: "all" }),
            () => world.carve(shape),
        ];
        return edits.map((edit) => (edit(), names()));
        """
    seen = run(level, script, shape=shape)
    paintings = [("brick", "air"), ("ice", "stone"), ("air", "brick"), ("wood", "all"), ("air", "all")]
    for cells, (material, over) in zip(seen, paintings, strict=True):
        level.edit(op, material=material, over=over, **shape)
        assert cells == names(level)


def test_a_sprite_covers_the_cells_that_it_does_in_python(run):
    poses = [
        {},
        {"at": [60, 44], "scale": 5},
        {"at": [60, 42.5], "scale": 5, "angle": 0.7},
        {"at": [40, 47], "scale": 4, "angle": 2, "flipX": True, "threshold": 50},
        {"at": [80, 30], "scale": 3, "flipY": True},
        {"at": [21, 30], "scale": 6},
    ]
    level = hillside()
    script = """
        const data = Uint8ClampedArray.from(rows.flat().flatMap((alpha) => [255, 0, 255, alpha]));
        const masks = [mask(rows), { width: 4, height: 3, data }];
        const contacts = masks.map((each) => poses.map((pose) => world.overlap({ mask: each, ...pose })));
        poses.forEach((pose, index) => world.deposit("gold", { mask: masks[index % 2], over: "all", ...pose }));
        return [...contacts, names()];
        """
    from_alpha, from_rgba, cells = run(level, script, poses=poses, rows=ARROW)
    snake = {"flipX": "flip_x", "flipY": "flip_y"}
    sprites = [siltworks.sprite(ARROW, **{snake.get(key, key): pose[key] for key in pose}) for pose in poses]
    assert from_alpha == from_rgba == [level.overlap(sprite) for sprite in sprites]
    assert set(from_alpha) == {"clear", "boxes", "pixels"}
    for sprite in sprites:
        level.deposit("gold", sprite, over="all")
    assert cells == names(level)


def test_queries_give_pythons_answers_after_a_run_with_a_blast(run):
    points = [(x, y) for x in (-0.5, 0, 10.9, 62, WIDTH - 0.1, WIDTH) for y in (-0.5, 25, 49.9, 50, HEIGHT)]
    rays = [[(12.5, 0), (12.5, 79)], [(90, 10), (0, 40)], [(90, 5), (40, 5)], [(90, 70), (90, 0)]]
    script = """
        world.deposit("water", { at: [80, 30], radius: 6 });
        world.blast({ at: [60, 50], radius: 8 });
        world.step(39);
        world.step();
        return {
            tick: world.tick,
            cells: names(),
            points: points.map((at) => [world.materialAt(...at), world.isSolid(...at), world.surface(...at)]),
            hits: rays.map((ray) => world.raycast(...ray)),
            volumes: [world.volume("water"), world.volume("all", [-10, 40, 80, 15]), world.volume("gold")],
        };
        """
    level = hillside()
    seen = run(level, script, points=points, rays=rays)
    level.deposit("water", at=(80, 30), radius=6)
    level.edit("blast", at=(60, 50), radius=8)
    level.step(40)

    assert (seen["tick"], seen["cells"]) == (40, names(level))
    assert seen["points"] == [[level.material_at(*at), level.is_solid(*at), level.surface(*at)] for at in points]
    volumes = [level.measure("volume", "water"), level.measure("volume", region=(0, 40, 70, 15)), 0]
    assert seen["volumes"] == pytest.approx(volumes)
    assert [hit is None for hit in seen["hits"]] == [False, False, True, False]
    for hit, ray in zip(seen["hits"], rays, strict=True):
        if expected := level.raycast(*ray):
            assert (hit["material"], tuple(hit["cell"])) == (expected.material, expected.cell)
            numbers = [*expected.point, *expected.normal, expected.distance]
            assert [*hit["point"], *hit["normal"], hit["distance"]] == pytest.approx(numbers)


def test_a_world_describes_its_level(run):
    clay = {"like": "stone", "color": "#a1b2c3", "density": 1.5, "friction": 0.25, "restitution": 0.75}
    level = hillside(gravity=200, edges={"top": "open", "right": "open"}, materials={"clay": clay})
    properties = {"team": 'r"é\\d', "lives": 3, "safe": True}
    level.edit("marker", name="départ", type="spawn", at=(10, 12), properties=properties)
    level.edit("marker", name="goal", at=(60, 20), size=(8, 6))
    seen = run(level, "return { ...world, gravity: world.gravity, edges: world.closedEdges };")

    assert (seen["size"], seen["width"], seen["height"], seen["gravity"]) == ([WIDTH, HEIGHT], WIDTH, HEIGHT, 200)
    assert seen["edges"] == {"left": True, "right": False, "top": False, "bottom": True}
    assert seen["markers"] == [
        {"name": "départ", "type": "spawn", "at": [10, 12], "size": None, "properties": properties},
        {"name": "goal", "type": "", "at": [60, 20], "size": [8, 6], "properties": {}},
    ]
    materials = {material.pop("name"): material for material in seen["materials"]}
    numbers = {key: clay[key] for key in ("density", "friction", "restitution")}
    assert materials["clay"] == {"kind": "static", "color": 0xA1B2C3, **numbers}
    kinds = [materials[name]["kind"] for name in ("air", "steam", "fire", "water", "sand")]
    assert kinds == ["air", "gas", "fire", "liquid", "powder"]


def test_the_picture_is_the_editors_and_changes_only_in_its_dirty_rectangles(run):
    script = """
        const take = (options) => { const { rgba, dirty } = world.draw(options); return { rgba: [...rgba], dirty }; };
        const [first, again] = [take({ sky: true }), take({ sky: true })];
        world.carve({ at: [30, 54], radius: 3 });
        return [first, again, take({ sky: true }), take()];
        """
    level = hillside(width=3 * WIDTH)
    first, again, carved, clear = run(level, script)
    assert first["rgba"] == level.picture().ravel().tolist()
    assert sum(width * height for _, _, width, height in first["dirty"]) == 3 * WIDTH * HEIGHT
    assert again["dirty"] == []

    level.carve(at=(30, 54), radius=3)
    assert carved["rgba"] == level.picture().ravel().tolist()
    assert 0 < sum(width * height for _, _, width, height in carved["dirty"]) < 2 * WIDTH * HEIGHT
    assert [alpha == 0 for alpha in clear["rgba"][3::4]] == [name == "air" for name in names(level)]


def test_what_changes_outside_the_view_is_drawn_when_the_view_reaches_it(run):
    script = """
        world.draw();
        world.view([-1e12, 0, 1e12 + 60, 80]);
        world.carve({ at: [280, 70], radius: 3 });
        const alpha = () => world.draw().rgba[4 * (70 * world.width + 280) + 3];
        const unseen = alpha();
        world.view([250, 0, 1e12, 80]);
        return [unseen, alpha()];
        """
    assert run(hillside(width=3 * WIDTH), script) == [255, 0]


def test_chunks_come_once_and_again_when_they_change(run):
    script = """
        const [first, again] = [[...world.changedChunks()], world.nextChunk()];
        world.carve({ at: [75, 68], size: [10, 6] });
        return [first, again, [...world.changedChunks()]];
        """
    level = hillside()
    first, again, carved = run(level, script)
    assert sorted((chunk["column"], chunk["row"]) for chunk in first) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    for material in ("stone", "earth"):
        parts = [part for chunk in first for part in chunk["parts"] if part["material"] == material]
        assert sum(area(part["points"]) for part in parts) == pytest.approx(level.volume[material], rel=0.05)
    assert again is None

    (chunk,) = (chunk for chunk in carved if (chunk["column"], chunk["row"]) == (1, 1))
    assert [(outline["isHole"], area(outline["points"])) for outline in chunk["outlines"]] == [
        (False, (WIDTH - 64) * (HEIGHT - 64)),
        (True, -60),
    ]


def test_bodies_pieces_triggers_and_blasts_arrive_as_events(run):
    level = hillside("rigid")
    level.edit("rect", material="wood", at=(60, 20), size=(20, 4))
    level.edit("rect", material="wood", at=(68, 24), size=(4, FLOOR - 24))
    level.edit("body", shape="ball", name="shot", material="iron", at=(40, 10), radius=3, velocity=(12, -5), spin=2)
    cut = {"measure": "volume", "material": "wood", "max": 10}
    level.edit("trigger", name="felled", when=cut, do=[{"op": "blast", "at": (20, 70), "radius": 4}])
    script = """
        world.step();
        world.carve({ at: [60, 24], size: [20, 26] });
        world.step(10);
        const events = [...world.events()];
        for (const { art } of events) if (art) art.data = [...art.data];
        return [events, world.nextEvent()];
        """
    events, left = run(level, script)
    assert (sorted(event["type"] for event in events), left) == (["blast", "body", "piece", "trigger"], None)
    blast, body, piece, trigger = sorted(events, key=lambda event: event["type"])

    assert (trigger["name"], blast["at"], blast["radius"]) == ("felled", [20, 70], 4)
    assert 0 <= trigger["tick"] <= blast["tick"] <= 11
    keys = ("name", "material", "at", "velocity", "spin", "angle", "radius", "parts")
    assert [body[key] for key in keys] == ["shot", "iron", [40, 10], [12, -5], 2, 0, 3, []]
    assert body["moment"] == pytest.approx(body["mass"] * 3**2 / 2)

    assert (piece["material"], piece["at"], piece["centre"]) == (
        "wood",
        pytest.approx([70, 22]),
        pytest.approx([10, 2]),
    )
    assert sum(area(part["points"]) for part in piece["parts"]) == pytest.approx(80)
    assert piece["moment"] == pytest.approx(piece["mass"] * (20**2 + 4**2) / 12, rel=0.02)
    assert (piece["art"]["width"], piece["art"]["height"], set(piece["art"]["data"][3::4])) == (20, 4, {255})


def test_a_switch_runs_an_emitter_as_in_python(run):
    level = hillside()
    level.edit("emitter", name="tap", material="water", at=(60, 5), size=(2, 1), until=0)
    script = """
        return [[true, 5], [true], [false]].map((setting) => {
            world.switch("tap", ...setting);
            world.step(20);
            return world.volume("water");
        });
        """
    seen = run(level, script)
    for volume, setting in zip(seen, [{"on": True, "ticks": 5}, {"on": True}, {"on": False}], strict=True):
        level.edit("switch", source="tap", **setting)
        level.step(20)
        assert volume == pytest.approx(level.volume["water"])
    assert 0 < seen[0] < seen[1] == pytest.approx(seen[2])


def test_a_saved_world_runs_on_identically_and_worlds_share_nothing(run):
    script = """
        world.deposit("sand", { at: [20, 10], radius: 6 });
        world.deposit("water", { at: [60, 10], radius: 6 });
        world.step(15);
        const [saved, cells] = [world.save(), world.cells().material];
        const kept = [[...saved], [...cells]];
        world.step(30);
        world.save();
        world.cells();
        const [copy, fresh] = [await load(saved), await load(level)];
        copy.step(30);
        return {
            checksums: [world, copy, fresh].map((each) => String(each.checksum())),
            ticks: [world, copy, fresh].map((each) => each.tick),
            cells: [names(), names(copy)],
            copies: [kept, [[...saved], [...cells]]],
        };
        """
    seen = run(hillside(), script)
    original, copy, fresh = map(int, seen["checksums"])
    assert original == copy != fresh and min(original, fresh) >= 0
    assert seen["ticks"] == [45, 45, 0]
    assert seen["cells"][0] == seen["cells"][1]
    assert seen["copies"][0] == seen["copies"][1]


def test_a_level_and_the_wasm_load_from_any_kind_of_bytes(run):
    script = """
        const padded = new Uint8Array([1, 2, 3, ...level, 4]);
        const wasm = readFileSync("siltworks.wasm");
        const reused = new Uint8Array(level);
        const pending = load(reused);
        reused.fill(0);
        const worlds = await Promise.all([
            pending,
            load(new Uint8Array(level).buffer),
            load(padded.subarray(3, -1)),
            load(new DataView(padded.buffer, 3, level.length)),
            load(level, wasm),
            load(level, new URL("siltworks.wasm", import.meta.url)),
            load(level, `data:application/wasm;base64,${wasm.toString("base64")}`),
            load(level, new WebAssembly.Module(wasm)),
            loadSync(level, await compile()),
        ]);
        return worlds.map((each) => each.checksum() === world.checksum());
        """
    assert run(hillside(), script) == [True] * 9


def test_coordinates_far_outside_do_not_wrap_into_the_world(run):
    script = """
        const before = world.checksum();
        const answers = [2 ** 32 + 60, -(2 ** 32) + 60, 1e300, Infinity, -Infinity, NaN].flatMap((far) => {
            for (const at of [[far, 60], [60, far]]) {
                world.carve({ at, radius: 5 });
                world.carve({ at, size: [5, 5] });
                world.carve({ at, mask: mask([[255]]) });
                world.carve({ points: [at], radius: 3 });
            }
            const points = [[far, 60], [60, far]].flatMap((at) => [world.materialAt(...at), world.isSolid(...at)]);
            return [...points, world.surface(far), world.volume("all", [far, 60, 5, 5])];
        });
        const unchanged = world.checksum() === before;
        const fromAbove = world.surface(60, -1e12);
        world.carve({ at: [-1e12, -1e12], size: [3e12, 3e12] });
        return [answers, unchanged, fromAbove, world.volume("all")];
        """
    assert run(hillside(), script) == [[None, False, None, False, None, 0] * 6, True, FLOOR, 0]


def test_bad_input_is_refused_by_name_and_changes_nothing(run):
    circle = "{ at: [50, 50], radius: 5 }"
    refusals = {
        f'world.deposit("cheese", {circle})': 'Error: the level has no material called "cheese"',
        f'world.carve({{ ...{circle}, over: "cheese" }})': 'Error: the level has no material called "cheese"',
        'world.volume("cheese")': 'Error: the level has no material called "cheese"',
        'world.switch("tap", true)': 'Error: the level has no emitter or drain called "tap"',
        'world.switch("tap", 5)': "TypeError: on must be true or false",
        "world.carve({ at: [50, 50] })": "TypeError: a shape needs at and radius, at and size, points, or a mask",
        "world.carve({ at: { x: 50, y: 50 }, radius: 5 })": "TypeError: at must be [x, y]",
        "world.carve({ points: [0, 0, 90, 0, 90, 70] })": "TypeError: each point must be [x, y]",
        "world.blast({ at: [50, 50] })": "TypeError: radius must be a number",
        "world.materialAt([50, 50])": "TypeError: x must be a number",
        "world.step(-1)": "RangeError: ticks must be a whole number, from 0 up",
        "world.step(0.5)": "RangeError: ticks must be a whole number, from 0 up",
        "world.carve({ mask: mask([[255]]), scale: 0 })": "RangeError: scale must be from 1/64 to 64",
        "world.carve({ mask: { ...mask([[255]]), width: 900 } })": (
            "TypeError: a mask needs a width, a height, and data of one or four bytes a pixel"
        ),
        'load("level.silt")': "TypeError: a level must be an ArrayBuffer, or a view of one",
    }
    script = f"""
        const before = world.checksum();
        const said = await Promise.all([{", ".join(f"() => {call}" for call in refusals)}].map(refusal));
        return [said, world.checksum() === before];
        """
    assert run(hillside(), script) == [list(refusals.values()), True]


def test_a_damaged_level_is_rejected_with_the_runtimes_reason(run):
    script = "return Promise.all([0, 3, level.length - 1].map((end) => refusal(() => load(level.subarray(0, end)))));"
    for said in run(hillside(), script):
        assert said.startswith("Error: ") and "level" in said


def test_a_freed_world_says_so(run):
    script = """
        world.free();
        world.free();
        const calls = [() => world.step(), () => world.tick, () => world.cells(), () => world.draw()];
        return Promise.all(calls.map(refusal));
        """
    assert run(hillside(), script) == ["Error: the world has been freed"] * 4


def test_the_memory_of_a_world_is_collected_whether_it_is_freed_or_dropped(run):
    script = """
        const memories = [];
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (module) => {
            const instance = await instantiate(module);
            memories.push(new WeakRef(instance.exports.memory));
            return instance;
        };
        const worlds = [await load(level), await load(level), await load(level)];
        worlds[1].free();
        worlds.pop();
        await new Promise((resolve) => setTimeout(resolve));
        gc();
        return [memories.map((memory) => memory.deref() !== undefined), worlds[0].tick];
        """
    assert run(hillside(), script) == [[True, False, False], 0]


def test_typescript_finds_the_modules_types(tmp_path):
    compiler = Path(__file__).parents[2] / "node_modules/.bin/tsc"
    if not compiler.exists():
        pytest.skip("`npm ci` has not been run")
    hillside().export("runtime", tmp_path)
    program = """
        import { load } from "./siltworks.mjs";
        const world = await load(new Uint8Array());
        world.deposit("water", { at: [60, 10], radius: 5 });
        for (const event of world.events()) if (event.type === "piece") new ImageData(event.art.data, event.art.width);
        world.carve({ at: [40, 30] });
        """
    (tmp_path / "game.mts").write_text(program.strip())
    command = [compiler, "--strict", "--noEmit", "--module", "nodenext", "game.mts"]
    said = subprocess.run(command, cwd=tmp_path, timeout=120, capture_output=True, text=True).stdout
    assert [line.split(",")[0] for line in said.splitlines() if "error TS" in line] == ["game.mts(5"]
