"""The window under weston, which itself runs on Xvfb. .ci/wayland.sh runs these."""

import os
import subprocess
import unittest

import numpy as np
from PIL import ImageGrab

import window_support
from support import ProgramTest, noise
from window_support import BACKDROP, WindowTest

SCREEN = window_support.SCREEN = (1600, 1000)
BUTTON, LIT_BUTTON, PRESSED_BUTTON = (0x3a, 0x44, 0x66), (0x4c, 0x5a, 0x88), (0xff, 0xdc, 0x8f)
CONFIGURATION = """[shell]
panel-position=none
background-color=0xff000000
startup-animation=none
close-animation=none
[core]
idle-time=0
"""


class WaylandTest(WindowTest):
    SCALE, MONITORS = 1, 1

    def start(self, *command, **variables):
        with open(self.folder / "log", "a") as log:
            self.process = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, stdout=log, stderr=log,
                env={**self.environment, "XDG_RUNTIME_DIR": str(self.folder), **variables})
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.terminate)

    def setUp(self):
        super().setUp()
        self.still = [self.save_image("tile.png", noise(16, 16)), "--scene=single", "--grid=1x1",
                      "--zoom=2"]
        self.monitor = (SCREEN[0] // self.MONITORS, SCREEN[1])
        self.write("weston.ini", CONFIGURATION)
        self.start("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=wayland-test",
                   f"--config={self.folder}/weston.ini", "--log=weston.log",
                   f"--scale={self.SCALE}", f"--width={self.monitor[0] // self.SCALE}",
                   f"--height={self.monitor[1] // self.SCALE}", f"--output-count={self.MONITORS}",
                   DISPLAY=self.display)
        self.wait_until((self.folder / "wayland-test").exists, "weston")
        self.wait_until(lambda: len(self.outputs()) == self.MONITORS, "its monitors")
        for number, output in enumerate(self.outputs()):
            self.xdotool("windowmove", output, number * self.monitor[0], 0)

    def outputs(self):
        """The X windows that are weston's monitors, from left to right."""
        found = self.xdotool("search", "--onlyvisible", "--class", "Weston Compositor")
        return sorted(map(int, found.split()))

    def pixels(self):
        return np.array(ImageGrab.grab(xdisplay=self.display))[..., :3]

    def box_of(self, color):
        """The left, top, width and height of all that has this colour."""
        ys, xs = np.nonzero((self.pixels() == color).all(axis=2))
        return (xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1) if xs.size else (0, 0, 0, 0)

    def wait_for_size(self, width, height):
        self.wait_until(lambda: self.box_of(BACKDROP)[2:] == (width, height), f"{width}x{height}")
        return self.box_of(BACKDROP)

    def open_on(self, monitor, *arguments):
        """weston puts a new window where the pointer is."""
        self.xdotool("mousemove", self.monitor[0] * monitor + 5, 5,
                     "windowfocus", "--sync", self.outputs()[monitor])
        self.start(window_support.PROGRAM, *self.still, "--no-caption", *arguments,
                   WAYLAND_DISPLAY="wayland-test", XDG_SESSION_TYPE="wayland")


class ScaleOne(WaylandTest):
    FITTED = (1520, 855)  # pixels: 95% of the width

    def test_it_fits_and_keys_and_screenshots_work(self):
        self.open_on(0, "--no-panel")
        left, top, width, height = self.wait_for_size(*self.FITTED)
        shot = self.screenshot()
        self.assert_same(shot, self.render(*self.still, "--size", f"{width}x{height}"))
        self.size = self.FITTED
        self.wait_until(lambda: np.array_equal(
            self.pixels()[top:top + height, left:left + width][:-120],
            self.picture_of(*self.still)[:-120]), "the picture, pixel for pixel")
        self.xdotool("key", "F11")
        self.wait_for_size(*SCREEN)
        self.xdotool("key", "F11")
        self.wait_for_size(*self.FITTED)
        self.quit()

    def test_the_panel_is_where_the_pointer_finds_it(self):
        self.open_on(0, "--size", "640x400", "--panel")
        left, top, _, _ = self.wait_for_size(640 * self.SCALE, 400 * self.SCALE)
        x, y = left + 426 * self.SCALE, top + 96 * self.SCALE  # the Timing button
        beside = (x + 8 * self.SCALE, y + 4 * self.SCALE)  # as weston paints the pointer
        for action, color in [(("mousemove", x - 300, y), BUTTON),
                              (("mousemove", *beside), LIT_BUTTON),
                              (("click", 1), PRESSED_BUTTON)]:
            self.xdotool(*action)
            self.wait_until(lambda: tuple(self.pixels()[y, x]) == color, f"{color} after {action}")
        self.screenshot()
        self.xdotool("key", "F1")
        self.wait_until(lambda: tuple(self.pixels()[y, x]) == BACKDROP, "the panel to go")
        self.quit()


class GlfwForX11(ProgramTest):
    @unittest.skipUnless("LD_LIBRARY_PATH" in os.environ, "the system's own GLFW has Wayland")
    def test_it_says_what_to_install(self):
        done = self.run_program("--size=64x64", env={"WAYLAND_DISPLAY": "x", "LD_LIBRARY_PATH": ""})
        self.assertRegex(done.stderr, "this GLFW lacks Wayland.*libglfw3-wayland")


class ScaleTwo(ScaleOne):
    SCALE, FITTED = 2, (1520, 856)


class TwoMonitors(WaylandTest):
    MONITORS = 2

    def test_f11_fills_the_windows_own(self):
        self.open_on(1, "--no-panel", "--size", "400x300")
        self.assertGreaterEqual(self.wait_for_size(400, 300)[0], self.monitor[0])
        self.xdotool("key", "F11")
        self.assertEqual(self.wait_for_size(*self.monitor)[:2], (self.monitor[0], 0))
        self.xdotool("key", "F11")
        self.wait_for_size(400, 300)
        self.quit()


if __name__ == "__main__":
    unittest.main()
