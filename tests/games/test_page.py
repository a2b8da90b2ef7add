"""`--to html`, opened from disk and played in Chromium. Every visit fails on a request or a console error."""

import json
import math
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import siltworks
from scenes.export.web_page import page
from scenes.runtime.game import WASM, Game

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="node is not on the PATH")

FLOOR, BOTTOM, BALL = 60, 120, 3
DESKTOP = {"viewport": {"width": 900, "height": 560}}
PHONE = {"viewport": {"width": 390, "height": 760}, "hasTouch": True, "isMobile": True, "deviceScaleFactor": 2}
AWKWARD = """</script></title><!-- $& ${title} {0} "a" 'b' \\ <img src=x> &amp; é"""


def node(script):
    command = ["node", "--input-type=module", "--eval", script]
    done = subprocess.run(command, cwd=Path(__file__).parent, timeout=120, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def visit(path, script, device=DESKTOP):
    """Runs the body of a function that has `visitor` and `page`, and returns what it has added to `seen`."""
    return node(f"""
        import {{ visit }} from "./page_visitor.mjs";
        await visit({json.dumps(path.as_uri())}, {json.dumps(device)}, async (visitor, seen) => {{
            const {{ page }} = visitor;
            {script}
        }});
        """)


@pytest.fixture
def play(tmp_path):
    def play(level, script, device=DESKTOP):
        level.export("html", tmp_path / "level.html")
        return visit(tmp_path / "level.html", script, device)

    return play


def floored(**keys):
    level = siltworks.new(160, BOTTOM, **keys)
    level.edit("rect", material="stone", at=(0, FLOOR), size=(160, 4))
    return level


def at_rest(x, y, within=0.5):
    return {
        "x": pytest.approx(x, abs=within),
        "y": pytest.approx(y, abs=0.6),
        "angle": pytest.approx(0, abs=0.05),
        "asleep": True,
    }


def test_a_ball_rests_on_the_floor_and_falls_through_the_hole_that_a_click_blasts(play):
    seen = play(
        floored(),
        """
        await visitor.rewind();
        seen.sky = await visitor.color([80, 58]);
        await visitor.choose("Ball");
        await visitor.click([80, 20]);
        await visitor.ticks(240);
        seen.resting = await visitor.bodies();
        seen.ball = await visitor.color([80, 58]);
        await visitor.choose("Blast");
        await page.getByLabel("Radius").fill("14");
        await visitor.click([80, 62]);
        await visitor.ticks(300);
        seen.hole = await visitor.materials([80, 62], [20, 62]);
        seen.fallen = await visitor.bodies();
        """,
    )
    assert seen["resting"] == [at_rest(80.5, FLOOR - BALL)]
    assert seen["ball"][0] > seen["sky"][0] + 80
    assert seen["hole"] == ["air", "stone"]
    assert FLOOR + 30 < seen["fallen"][0]["y"] < BOTTOM


def test_the_mouse_paints_without_gaps_pours_while_held_erases_zooms_and_pans(play):
    seen = play(
        floored(versions={"debris": "off"}),
        """
        await visitor.rewind();
        seen.sky = await visitor.color([80, 30]);
        await visitor.choose("wood");
        await visitor.drag([20, 30], [140, 30]);
        seen.stroke = await visitor.materials(...Array.from({ length: 31 }, (_, nth) => [20 + 4 * nth, 30]));
        seen.painted = await visitor.color([80, 30]);
        await visitor.choose("Erase");
        await visitor.drag([80, 10], [80, 50]);
        await page.mouse.move(0, 0);
        seen.erased = await visitor.color([80, 30]);

        await visitor.choose("sand");
        await page.mouse.move(...(await visitor.place([80, 10])));
        await page.mouse.down();
        seen.sand = [await visitor.volume("sand")];
        await visitor.ticks(40);
        await page.mouse.up();
        seen.sand.push(await visitor.volume("sand"));

        const span = async () => [await visitor.place([80, 10]), await visitor.place([90, 10])];
        seen.fitted = await span();
        await page.mouse.wheel(0, -500);
        await visitor.frames(3);
        seen.zoomed = await span();
        await visitor.drag([90, 10], [80, 10], "right");
        seen.panned = await span();
        await page.getByLabel("Fit").click();
        seen.refitted = await span();
        await visitor.ticks(40);
        seen.sand.push(await visitor.volume("sand"));
        """,
    )
    assert seen["stroke"] == ["wood"] * 31
    assert seen["painted"] != seen["sky"] == seen["erased"]
    dab, poured, afterwards = seen["sand"]
    assert 0 < 3 * dab < poured == afterwards
    assert seen["zoomed"][0] == pytest.approx(seen["fitted"][0], abs=2)
    assert math.dist(*seen["zoomed"]) > 1.5 * math.dist(*seen["fitted"])
    assert seen["panned"][1] == pytest.approx(seen["zoomed"][0], abs=1)
    assert seen["refitted"] == seen["fitted"]


def test_on_a_phone_a_finger_paints_a_tap_blasts_and_a_pinch_only_zooms(play):
    seen = play(
        floored(versions={"debris": "off"}),
        """
        await visitor.rewind();
        await page.getByText("wood", { exact: true }).tap();
        await visitor.touch([[20, 30]], [[140, 30]]);
        seen.stroke = await visitor.materials([20, 30], [80, 30], [140, 30]);
        const measure = async () => [await visitor.volume("wood"), await visitor.ask(({ view }) => view.camera.zoom)];
        seen.before = await measure();
        await visitor.touch([[60, 80], [100, 80]], [[40, 80], [120, 80]]);
        seen.after = await measure();
        await page.getByText("Blast").tap();
        await page.touchscreen.tap(...(await visitor.place([80, 62])));
        await visitor.ticks(20);
        seen.hole = await visitor.materials([80, 62]);

        seen.hidden = [];
        for (const [width, height] of [[320, 568], [568, 320]]) {
            await page.setViewportSize({ width, height });
            for (const part of await page.locator("#pause, #reset, summary, #tools label, #radius, #view").all()) {
                const box = await part.boundingBox();
                if (box.width < 28 || box.x + box.width > width || box.y + box.height > height) seen.hidden.push(box);
            }
        }
        """,
        PHONE,
    )
    assert seen["stroke"] == ["wood"] * 3
    wood, zoom = seen["before"]
    assert seen["after"] == [wood, pytest.approx(2 * zoom, rel=0.05)]
    assert seen["hole"] == ["air"]
    assert seen["hidden"] == []


def test_it_plays_by_itself_pauses_steps_takes_the_keyboard_and_resets(play):
    seen = play(
        floored(),
        """
        const tick = () => visitor.ask(({ playback }) => playback.world.tick);
        await page.waitForFunction(() => player.playback.world.tick > 5);
        await page.getByLabel("Pause").click();
        const paused = await tick();
        await visitor.frames(10);
        await page.keyboard.press(".");
        seen.stepped = (await tick()) - paused;

        const state = async () => [await visitor.volume("water"), (await visitor.bodies()).length];
        for (const key of [...Array(6).fill("ArrowUp"), "2", "Enter", "o", "Enter"]) await page.keyboard.press(key);
        seen.used = await state();
        await page.getByLabel("Reset").click();
        await page.getByText("tick 0").waitFor();
        seen.reset = await state();
        await page.keyboard.press("Space");
        await page.waitForFunction(() => player.playback.world.tick > 5);
        """,
    )
    assert seen["stepped"] == 1
    assert seen["used"] == [pytest.approx(math.pi * 3**2, rel=0.4), 1]
    assert seen["reset"] == [0, 0]


def test_a_piece_cut_loose_lands_falls_again_when_the_floor_goes_and_is_thrown_by_a_blast(play):
    level = floored(versions={"debris": "rigid"})
    level.edit("rect", material="wood", at=(78, 0), size=(4, 30))
    level.edit("rect", material="wood", at=(70, 30), size=(20, 6))
    seen = play(
        level,
        """
        await visitor.rewind();
        await visitor.ticks(2);
        await visitor.ask(({ playback }) => playback.world.carve({ at: [70, 20], size: [20, 10] }));
        await visitor.ticks(150);
        seen.landed = await visitor.bodies();
        await visitor.choose("Erase");
        await visitor.drag([60, 64], [100, 64]);
        await visitor.ticks(180);
        seen.fallen = await visitor.bodies();

        await visitor.ask((player) => player.reset());
        await visitor.ticks(2);
        await visitor.ask(({ playback }) => playback.world.blast({ at: [77, 25], radius: 6 }));
        await visitor.ticks(150);
        seen.thrown = await visitor.bodies();
        """,
    )
    assert seen["landed"] == [at_rest(80, FLOOR - 3)]
    assert seen["fallen"] == [at_rest(80, BOTTOM - 3, within=2)]
    assert max(piece["x"] for piece in seen["thrown"]) > 83


@pytest.mark.filterwarnings("ignore:the runtime leaves behind")
def test_bodies_stack_float_sink_and_are_kept_only_by_closed_edges(play):
    level = siltworks.new(240, BOTTOM, edges={"left": "closed", "right": "open", "top": "open", "bottom": "closed"})
    for x in (100, 180):
        level.edit("rect", material="stone", at=(x, 80), size=(4, 40))
    level.edit("rect", material="water", at=(104, 90), size=(76, 30))
    level.edit("rect", material="stone", at=(0, 60), size=(100, 1))
    for y in (50, 36, 22):
        level.edit("body", shape="box", size=(10, 10), material="wood", at=(70, y))
    level.edit("body", shape="box", size=(30, 10), material="wood", at=(130, 70))
    level.edit("body", shape="box", size=(6, 6), material="iron", at=(165, 70))
    level.edit("body", shape="ball", radius=BALL, material="iron", at=(20, 100), velocity=(-500, 0))
    level.edit("body", shape="ball", radius=BALL, material="iron", at=(220, 20), velocity=(200, 0))
    seen = play(level, "await visitor.rewind(); await visitor.ticks(600); seen.bodies = await visitor.bodies();")
    *stack, raft, sinker, kept = seen["bodies"]
    assert [box["y"] for box in stack] == pytest.approx([55, 45, 35], abs=1)
    assert all(box["asleep"] for box in stack)
    assert raft["y"] == pytest.approx(90 + 0.6 * 10 - 5, abs=1.5)
    assert sinker == at_rest(165, BOTTOM - 3, within=3)
    assert BALL - 0.5 < kept["x"] < 100


def test_the_title_and_a_materials_name_stay_text(play):
    name = "<!--<script>$&"
    level = floored(name=AWKWARD, materials={name: {"like": "sand"}})
    level.edit("rect", material=name, at=(0, 50), size=(9, 9))
    seen = play(
        level,
        """
        seen.titles = [await page.title(), await page.locator("h1").textContent()];
        seen.materials = await page.locator("#materials label").allTextContents();
        """,
    )
    assert seen["titles"] == [AWKWARD] * 2
    assert name in seen["materials"][:12]


def test_a_page_that_cannot_start_says_why_and_still_lists_what_was_left_behind(tmp_path):
    floored().export("runtime", tmp_path)
    text = page(Game("Cut short", (160, BOTTOM), b"SILT", {WASM: (tmp_path / WASM).read_bytes()}, [AWKWARD])).decode()
    (tmp_path / "refused.html").write_text(text, "utf-8")
    (tmp_path / "torn.html").write_text(re.sub(r'(id="wasm".*).{400}<', r"\1<", text), "utf-8")
    script = """
        seen.notice = await page.getByRole("alert").innerText();
        await page.getByLabel("About").click();
        seen.left = await page.getByRole("listitem").allInnerTexts();
        """
    refused, torn = (visit(tmp_path / name, script) for name in ("refused.html", "torn.html"))
    assert re.fullmatch(r"This level cannot be played: .*level.*", refused["notice"])
    assert torn == {"notice": "This level cannot be played: the wasm in this file is damaged", "left": [AWKWARD]}


def test_the_clock_gives_60_ticks_a_second_on_any_display_and_forgives_a_stall():
    counts = node("""
        import { Clock } from "../../resources/runtime/page/clock.mjs";
        performance.now = () => 0;
        const count = (times) => {
            const clock = new Clock();
            let ticks = 0;
            for (const time of times) clock.advance(time, () => ticks++);
            return ticks;
        };
        const second = (rate) => Array.from({ length: rate + 1 }, (_, frame) => (1000 * frame) / rate);
        console.log(JSON.stringify([...[30, 60, 144].map(second), [0, 9000, 9001]].map(count)));
        """)
    assert counts == [60, 60, 60, 4]
