"""Shaders and sheets are saved under a running window, and the panel is used with a pointer."""

import json
import shutil
import signal
import time
import unittest

import numpy as np

from support import PROGRAM, noise
from window_support import HAS_PANEL, WindowTest

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
EFFECT = "shaders/effects/paint.glsl"
BROKEN = "vec4 effect(Sprite s) {\n    // a comment\n    return no_such_name;\n}\n"
TUNABLE = ("uniform float paint_red = 0.0; //! slider 0 1\n"
           "vec4 effect(Sprite s) { return vec4(paint_red, %s, 0.0, 1.0); }\n")


def painting(color):
    return "vec4 effect(Sprite s) {\n    return vec4(vec3(%d, %d, %d) / 255.0, 1.0);\n}\n" % color


class WorkbenchTest(WindowTest):
    """One white sprite, with an effect that paints it."""

    def setUp(self):
        super().setUp()
        self.save_image("white.png", np.full((8, 8, 4), 255))

    def open_painted(self, source, *arguments, **options):
        self.write(EFFECT, source)
        self.open("white.png", "--scene", "single", "--shaders", "shaders", "--effect", "paint",
                  *arguments, **options)

    def color(self):
        return tuple(self.pixels()[self.size[1] // 2, 160])

    def wait_for_color(self, color):
        self.wait_until(lambda: self.color() == color, f"the colour {color}")


class Shaders(WorkbenchTest):
    def test_edit_break_and_mend_three_times_by_rename(self):
        self.open_painted(painting(RED), "--no-panel")
        for turn, (edited, mended) in enumerate([(GREEN, BLUE), (YELLOW, RED), (BLUE, GREEN)]):
            self.write(EFFECT, painting(edited))
            self.wait_for_color(edited)
            before = self.pixels()

            self.write(EFFECT, "\n" * turn + BROKEN)
            where = f"{EFFECT}:{3 + turn}: error:"
            self.wait_for_log(where)
            self.wait_for_log("return no_such_name;", turn + 1)
            self.wait_for_title(where)
            if HAS_PANEL:  # the error shows although the panel is hidden
                self.wait_until(lambda: (self.pixels() == (255, 138, 128)).all(2).any(), "red text")
            self.assert_same(self.pixels()[:180], before[:180])

            self.write(EFFECT, painting(mended))
            self.wait_for_color(mended)
            self.wait_for_title("error", present=False)
        self.assertEqual(self.log().count("reloaded"), 6)
        self.quit()

    def test_every_way_of_saving(self):
        self.open_painted(painting(RED), "--no-panel")
        path = self.folder / EFFECT
        for color, content in [
                (GREEN, painting(GREEN).encode()),  # in place, and of the same size
                (BLUE, b"\xef\xbb\xbf" + painting(BLUE).encode()),
                (YELLOW, painting(YELLOW).replace("\n", "\r\n").encode()),
                (RED, painting(RED).rstrip().encode())]:
            path.write_bytes(content)
            self.wait_for_color(color)
        self.assertNotIn("error", self.log())

        with open(path, "w") as file:
            file.write(painting(GREEN)[:40])
            file.flush()
            self.wait_for_log("error")
            self.assertEqual(self.color(), RED)
            file.write(painting(GREEN)[40:])
        self.wait_for_color(GREEN)
        self.quit()

    def test_values_outlive_a_moment_without_their_file(self):
        self.open_painted(TUNABLE % "0.0", "--no-panel", "--set", "paint_red=1")
        self.wait_for_color(RED)
        (self.folder / EFFECT).unlink()
        time.sleep(0.3)
        (self.folder / EFFECT).write_text(TUNABLE % "1.0")
        self.wait_for_color(YELLOW)
        self.assertEqual(self.log().count("reloaded"), 1)

        self.write(EFFECT, (TUNABLE % "1.0").replace("= 0.0", "= 0.2"))  # a new default wins
        self.wait_for_color((51, 255, 0))
        self.quit()

    def test_files_that_come_and_go(self):
        self.open_painted(painting(RED), "--no-panel")
        self.write(EFFECT, '#include "parts/ink.inc"\nvec4 effect(Sprite s) { return INK; }\n')
        self.wait_for_log(f"{EFFECT}:1: error:")
        self.write("shaders/parts/ink.inc", "const vec4 INK = vec4(0, 1, 0, 1);\n")
        self.wait_for_color(GREEN)
        self.write("shaders/parts/ink.inc", "\nconst vec4 INK = oops;\n")
        self.wait_for_log("shaders/parts/ink.inc:2: error:")

        (self.folder / EFFECT).unlink()
        self.wait_for_color((255, 255, 255))
        self.write(EFFECT, painting(BLUE))
        self.wait_for_color(BLUE)

        self.write("shaders/sprite.frag", "#version 330 core\n"
                   "out vec4 pixel;\nvoid main() { pixel = vec4(1, 1, 0, 1); }\n")
        self.wait_for_color(YELLOW)
        self.quit()

    def test_starting_broken(self):
        self.open_painted(BROKEN, "--no-panel", "--set", "paint_red=1")
        self.wait_for_title(f"{EFFECT}:3: error:")
        self.wait_for_log(f"{EFFECT}:3: error:")
        self.wait_for_color((255, 255, 255))
        self.write(EFFECT, TUNABLE % "1.0")
        self.wait_for_color(YELLOW)
        self.quit()

    def test_a_checkout_watches_its_own_shaders(self):
        program = self.folder / "checkout/build/spriteswarm"
        self.write("checkout/" + EFFECT, painting(RED))
        self.run_program("init", "checkout/shaders")
        program.parent.mkdir()
        shutil.copy(PROGRAM, program)
        render = ["render", "white.png", "--scene", "single", "--effect", "paint", "-o", "a.png"]
        self.assertIn('no "paint"', self.run_program(*render, executable=program, status=2).stderr)

        self.write("checkout/CMakeLists.txt", "")
        self.run_program(*render, executable=program)
        self.open(*render[1:6], "--no-panel", program=program)
        self.wait_for_color(RED)
        self.write("checkout/" + EFFECT, painting(GREEN))
        self.wait_for_color(GREEN)
        self.quit()


class Sheets(WorkbenchTest):
    def describe(self, image, x):
        frame = {"filename": "a", "frame": {"x": x, "y": 0, "w": 8, "h": 8}}
        self.write("sheet.json", json.dumps({"frames": [frame], "meta": {"image": image}}))

    def test_the_image_and_its_descriptor_reload_under_the_same_camera(self):
        shown = ["sheet.json", "--scene", "single", "--zoom", 5, "--center", "3,-2"]
        self.save_image("first.png", noise(16, 8))
        self.describe("first.png", 0)
        self.open(*shown, "--no-panel")
        self.save_image("first.png", noise(16, 8, seed=2))
        self.wait_for_picture(self.picture_of(*shown))
        self.wait_for_log("reloaded sheet.json")
        self.describe("first.png", 8)
        last_good = self.picture_of(*shown)
        self.wait_for_picture(last_good)

        self.describe("second.png", 0)
        self.wait_for_title("second.png")
        self.wait_for_picture(last_good)
        self.save_image("second.png", noise(16, 8, seed=3))
        self.wait_for_picture(self.picture_of(*shown))
        self.wait_for_title("second.png", present=False)
        self.quit()


@unittest.skipUnless(HAS_PANEL, "this build has no panel")
class Panel(WorkbenchTest):
    """In a window 640 wide, the panel's controls lie between x = 380 and 622."""

    SIZE = (640, 600)
    BUTTON = (0x3a, 0x44, 0x66)
    EFFECTS, TIMING, ATLAS = (322, 96), (426, 96), (530, 96)

    def test_a_pass_reloads_and_a_broken_one_leaves_the_last_good_picture(self):
        swap = "vec4 pass(vec2 uv) { return picture(uv).%s; }\n"
        self.write("shaders/passes/swap.glsl", swap % "brga")
        self.open_painted(painting(RED), "--pass", "swap", size=self.SIZE)
        self.wait_for_color(GREEN)
        self.wait_for_title("2 draw calls")
        self.write("shaders/passes/swap.glsl", swap % "typo")
        self.wait_for_log("swap.glsl:1: error")
        self.assertEqual(self.color(), GREEN)
        self.write("shaders/passes/swap.glsl", swap % "gbra")
        self.wait_for_color(BLUE)
        self.quit()

    def test_a_slider_is_set_reset_and_written_back(self):
        self.open_painted(TUNABLE % "1.0", size=self.SIZE)
        self.wait_for_color(GREEN)
        self.click(619, 276)
        self.wait_for_color(YELLOW)
        self.click(455, 306)
        self.wait_for_color(GREEN)
        self.click(619, 276)
        self.wait_for_color(YELLOW)
        self.click(520, 306)
        self.wait_for_log("reloaded")
        self.assertEqual((self.folder / EFFECT).read_text(),
                         (TUNABLE % "1.0").replace("= 0.0", "= 1.0"))
        self.quit()

    def test_a_click_between_two_frames_lands_where_it_was_made(self):
        self.open("white.png", size=self.SIZE)
        self.click(*self.TIMING)
        self.wait_until(lambda: tuple(self.pixels()[132, 384]) == self.BUTTON, "the pause button")
        self.process.send_signal(signal.SIGSTOP)
        self.xdotool("mousemove", 384, 132, "click", 1, "mousemove", 20, 20)
        self.process.send_signal(signal.SIGCONT)
        self.wait_for_title("paused")
        self.quit()

    def test_a_baseline_takes_the_village_to_the_swarm_and_back(self):
        self.open("--count", 30, "--zoom", 0.1, size=self.SIZE)
        self.click(*self.TIMING)
        self.click(560, 178)
        self.click(560, 253)
        self.wait_for_title("swarm | 30 sprites | 30 draw calls")
        self.wait_for_log("per-sprite draws only plain sprites, so this is swarm")
        self.xdotool("key", 4)
        self.wait_for_title("scroll | 1 sprite | 1 draw call")
        self.wait_for_log("back to tuned")
        self.quit()

    def test_the_atlas_view_follows_a_sheet_that_shrinks(self):
        self.save_image("sheet.png", np.full((64, 64, 4), (*RED, 255)))
        self.open("sheet.png", "--cell", "8x8", "--count", 4, size=self.SIZE)
        self.click(*self.ATLAS)
        self.wait_until(lambda: tuple(self.pixels()[223, 350]) == RED, "the clip's preview")
        self.save_image("sheet.png", np.full((8, 16, 4), (*BLUE, 255)))
        self.wait_until(lambda: tuple(self.pixels()[223, 350]) == BLUE, "the new preview")
        self.quit()

    def test_a_grid_gets_a_clip_for_each_row_and_keeps_them_when_dropped_again(self):
        def save(*rows):
            self.save_image("grid.png", np.array([[(*color, 255)] for color in rows]).repeat(8, 0)
                            .repeat(16, 1))
        save(RED, BLUE)
        self.open("grid.png", "--grid", "2x2", "--scene", "single", size=self.SIZE, shim=True)
        self.click(*self.ATLAS)
        for list_y, item in [(155, 1), (178, 2)]:  # "rows", and then "row1"
            self.click(600, list_y)
            self.click(600, list_y + 24 + 17 * item)
        self.wait_for_color(BLUE)
        save(RED, GREEN)
        self.write("shim-drop", "grid.png\n")
        self.wait_for_log("opened grid.png")
        self.assertEqual(set(map(tuple, self.screenshot()[[280, 320], 160, :3])), {GREEN})
        self.quit()

    def test_the_scene_plays_the_clip_that_is_picked(self):
        self.save_image("two.png", np.repeat([[(*RED, 255), (*BLUE, 255)]], 8, 1).repeat(8, 0))
        frames = [{"filename": name, "frame": {"x": x, "y": 0, "w": 8, "h": 8}}
                  for name, x in [("a", 0), ("b", 8)]]
        self.write("two.json", json.dumps({"frames": frames, "meta": {"image": "two.png"}}))
        self.open("two.json", "--scene", "single", size=self.SIZE)
        self.wait_for_color(RED)
        self.click(*self.ATLAS)
        for y, color in [(190, BLUE), (156, RED)]:  # "b", and then the scene's own choice
            self.click(600, 132)
            self.click(600, y)
            self.wait_for_color(color)
        self.quit()

    def test_reset_returns_to_the_grid_of_the_sheet_scene(self):
        self.save_image("cells.png", noise(32, 16))
        self.open("cells.png", "--scene", "sheet", "--grid", "4x2", "--set", "sheet_speed=0",
                  size=self.SIZE)
        cell = self.screenshot()
        self.click(530, 253)
        self.wait_until(lambda: not np.array_equal(self.screenshot(), cell), "another grid")
        self.click(455, 283)
        self.wait_until(lambda: np.array_equal(self.screenshot(), cell), "the scene's grid")
        self.quit()
