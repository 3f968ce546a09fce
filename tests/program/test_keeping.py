"""What a person did in the window can be taken away: as a command, a picture or a GIF."""

import itertools
import os
import re
import shlex
import subprocess
import unittest

import numpy as np
from PIL import Image, ImageSequence

from support import PROGRAM, noise, read_png
from test_workbench import BLUE, GREEN, RED, TUNABLE, YELLOW, WorkbenchTest
from window_support import HAS_PANEL

WIDE = (640, 420)


class Commands(WorkbenchTest):
    def command(self, times=1):
        self.xdotool("key", "c")
        self.wait_for_log("copied the command", times)
        return re.findall("^spriteswarm render.*", self.log(), re.M)[-1]

    def draw(self, line):
        path = f"{PROGRAM.parent}{os.pathsep}{self.environment['PATH']}"
        subprocess.run(["sh", "-c", line], cwd=self.folder, env={**self.environment, "PATH": path},
                       check=True, capture_output=True)
        return read_png((self.folder / shlex.split(line)[-1]).replace(self.folder / "drawn.png"))

    def test_the_command_draws_what_is_on_screen(self):
        name = self.save_image("-it's $(touch x) \"猫\".png", noise(32, 16))
        self.write("shaders/effects/tint.glsl",
                   "uniform float tint[2] = float[2](1.0, 1.0);\nvec4 effect(Sprite s) {\n"
                   "return sprite_texel(s, s.uv) * vec4(tint[0], tint[1], cycle(0.3), 1.0); }")
        self.open("./" + name, "--grid=4x2", "--clips=rows", "--scene=single", "--shaders=shaders",
                  "--set=tint[1]=0.3", "--effect=tint", "--count=20", "--background=203040",
                  size=WIDE)
        self.xdotool("key", "space")
        scenes = [("6", "Left", "Prior"), ("7",), ("Next", "Up"), ("2",), ("4",), ("5",)]
        for number, keys in enumerate(scenes, 1):
            with self.subTest(keys):
                self.xdotool("key", *keys)
                self.screenshot()  # a frame lays the scene out
                drawn = self.draw(self.command(number))
                self.assertEqual(drawn.shape[1], 310 if HAS_PANEL and keys != ("4",) else 640)
                self.assert_same(self.screenshot()[:, :drawn.shape[1]], drawn)
        self.assertFalse((self.folder / "x").exists())
        self.quit()

    def test_arrows_pan_and_page_keys_zoom(self):
        shown = [self.save_image("tile.png", noise(16, 16)), "--scene", "single"]
        self.open(*shown, "--no-panel", "--zoom", 2, "--center", "0,0")
        self.xdotool("key", "Right", "Up", "Up", "Prior", "shift+Up", "Next")
        self.wait_for_picture(self.picture_of(*shown, "--zoom", 3, "--center", "15,30"), np.s_[:])
        self.quit()

    def test_a_screenshot_stays_out_of_the_frames_that_are_open(self):
        top, self.folder = self.folder, self.folder / "art"
        self.folder.mkdir()
        self.save_image("walk1.png", noise(8, 8))
        self.open(".", "--no-panel", "--count", 5)
        self.xdotool("key", "F12", "key", "1", "key", "F12")
        self.wait_for_log("saved ../spriteswarm-0002.png")
        self.assertEqual([path.name for path in self.folder.glob("*.png")], ["walk1.png"])
        self.assertEqual(len(list(top.glob("spriteswarm-*.png"))), 2)
        self.quit()


class Gifs(WorkbenchTest):
    def record(self, *arguments):
        self.open(*arguments, "--no-panel", size=(64, 48))
        self.xdotool("key", "g")
        self.wait_for_log("saved spriteswarm-0001.gif")
        self.quit()
        with Image.open(self.folder / "spriteswarm-0001.gif") as gif:
            frames = [(frame.convert("RGB").getpixel((32, 24)), frame.info["duration"])
                      for frame in ImageSequence.Iterator(gif)]
        (self.folder / "spriteswarm-0001.gif").unlink()
        colors = [color for color, _ in itertools.groupby(color for color, _ in frames)]
        return colors, sum(duration for _, duration in frames)

    def test_one_loop_of_a_clip_and_of_the_sheet_port(self):
        strip = self.save_image("strip.png", np.repeat([[RED, GREEN, BLUE]], 8, 0).repeat(8, 1))
        self.assertEqual(self.record(strip, "--grid=3x1", "--fps=7", "--scene=single"),
                         ([RED, GREEN, BLUE], 430))
        self.assertEqual(self.record(strip, "--grid=3x1", "--scene=sheet", "--set=sheet_speed=5"),
                         ([RED, GREEN, BLUE], 600))

    def test_an_effects_own_loop_is_found(self):
        self.write("shaders/effects/blink.glsl", "vec4 effect(Sprite s) {\n"
                   "    return vec4(1.0, step(0.5, cycle(0.8)), 0.0, 1.0);\n}\n")
        self.assertEqual(self.record("white.png", "--scene=single", "--shaders=shaders",
                                     "--effect=blink"), ([RED, YELLOW], 1250))


@unittest.skipUnless(HAS_PANEL, "this build has no panel")
class Panel(WorkbenchTest):
    def test_escape_closes_a_list_and_quitting_prints_what_was_set(self):
        self.open_painted(TUNABLE % "1.0", size=WIDE)
        self.click(619, 276)
        self.wait_for_color(YELLOW)
        self.click(619, 28)
        self.wait_until(lambda: tuple(self.pixels()[150, 600]) == (0x1d, 0x21, 0x30), "the list")
        self.xdotool("key", "Escape")
        self.wait_until(lambda: tuple(self.pixels()[150, 600]) != (0x1d, 0x21, 0x30), "no list")
        self.screenshot()
        self.quit()
        line = shlex.split(self.log().splitlines()[-1])
        self.assertIn("--set=paint_red=1", line)
        self.open(*line[1:], size=WIDE)
        self.wait_for_color(YELLOW)
        self.quit()

    def test_the_keyboard_works_lists_buttons_and_sliders(self):
        self.open_painted(TUNABLE % "1.0", size=WIDE, panel=False)
        self.wait_for_color(GREEN)
        self.xdotool("key", "Tab", *["Down"] * 10, "Return", "1", "Return")
        self.wait_for_color(YELLOW)
        self.xdotool("key", "Down", "Return")  # reset
        self.wait_for_color(GREEN)
        self.xdotool("key", "Escape", "Tab", "space", "Down", "Return")
        self.wait_for_title("gallery")
        self.xdotool("key", "Escape", "space")
        self.wait_for_title("paused")
        self.quit()

    def test_a_plain_image_opens_with_its_cut_on_offer(self):
        self.save_image("strip.png", np.repeat([[RED, BLUE]], 8, 0).repeat(8, 1))
        self.open("strip.png", "--fps", 0.001, size=WIDE, panel=False)
        alarm = (255, 138, 128)

        def type_columns(count):
            self.click(445, 149)
            self.xdotool("key", *str(count), "Return")
        type_columns(99)
        self.wait_until(lambda: (self.pixels() == alarm).all(2).any(), "an error")
        type_columns(4)
        self.wait_until(lambda: not (self.screenshot()[..., :3] == BLUE).all(2).any(), "one cell")
        self.assertFalse((self.pixels() == alarm).all(2).any(), "the old error stays")
        self.quit()
