"""The window, worked with real keys and a real pointer, against what `render` draws."""

import shutil
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np

from support import ProgramTest, noise, read_png
from window_support import HAS_PANEL, SCREEN, WindowTest

ALL = np.s_[:]


class NoDisplay(ProgramTest):
    def test_the_bare_command_draws_to_a_file(self):
        done = self.run_program("--size", "320x180")
        self.assertIn("no display", done.stderr)
        self.assertRegex(done.stdout, r"village, 1\d{4} sprites, 1 draw call")
        self.assert_same(read_png(self.folder / "spriteswarm.png"), self.render("--size=320x180"))


class TileTest(WindowTest):
    """One sprite that stands still, and has no two texels alike."""

    def setUp(self):
        super().setUp()
        self.still = [self.save_image("tile.png", noise(16, 16)), "--scene", "single", "--grid=1x1"]

    def view(self, *arguments):
        """Left to itself, the window keeps 8 texels free on each side of a lone sprite."""
        return self.picture_of(*self.still, *(arguments or ("--zoom", min(self.size) // 32)))

    def geometry(self):
        return self.xdotool("getwindowgeometry", self.window).split()[-1]

    def wait_for_sleep(self):
        def activity():
            stat = Path(f"/proc/{self.process.pid}/stat").read_text().split()
            return stat[2], stat[13:15]

        def asleep():
            before = activity()
            time.sleep(0.3)
            return before[0] == "S" and activity() == before
        self.wait_until(asleep, "it to stop using the processor")


class Window(TileTest):
    def test_it_ends_after_the_frames_asked_for(self):
        done = self.run_program("--frames", 3, "--no-vsync", "--size", "160x90", "--count", 50,
                                env={"DISPLAY": self.display})
        self.assertEqual((done.stdout, list(self.folder.glob("spriteswarm*"))), ("", []))

    def test_it_fits_a_small_screen(self):
        self.open(*self.still, size=None)
        self.assertEqual(self.geometry(), "973x548")
        self.quit()

    def test_keys_choose_the_scene_and_the_count(self):
        self.open("--count", 200, "--no-panel", size=(240, 160))
        self.wait_for_title("village")
        for key, title in [
                (2, "crowd | 200 sprites | 1 draw call"), ("plus", "crowd | 400 "),
                (3, "swarm | 400 "), ("minus", "swarm | 200 "), (4, "scroll | 1 sprite |"),
                (5, "sheet | 1 sprite |"), (6, "single | 1 sprite |"), (1, "village")]:
            self.xdotool("key", key)
            self.wait_for_title(title)
        self.quit()

    def test_the_village_leaves_a_sheet_and_its_frame_aside(self):
        self.open("tile.png", "--grid", "2x2", "--frame", 3, "--count", 20, "--no-panel")
        crowd = self.picture_of("tile.png", "--grid", "2x2", "--frame", 3, "--count", 20)
        for key, title in [(1, "village"), (5, "sheet"), (2, "crowd")]:
            self.xdotool("key", key)
            self.wait_for_title(title)
        self.wait_for_picture(crowd, ALL)
        self.assertEqual(self.log(), "")
        self.quit()

    def test_pause_holds_and_a_step_is_a_sixtieth(self):
        strip = ["tile.png", "--scene", "single", "--grid", "4x1", "--fps", 60, "--zoom", 4]
        self.open(*strip, "--no-panel")
        frames = [self.picture_of(*strip, "--frame", frame) for frame in range(4)]
        self.xdotool("key", "space")
        self.wait_for_title("paused")
        self.xdotool("key", "F12")
        self.wait_for_log("saved")
        held = read_png(self.folder / "spriteswarm-0001.png")
        first = [np.array_equal(held, self.render(*strip, "--frame", frame, "--size=400x300"))
                 for frame in range(4)].index(True)
        for step in range(1, 5):
            self.xdotool("key", "period")
            self.wait_for_picture(frames[(first + step) % 4])
        self.xdotool("key", "space")
        self.wait_for_title("paused", present=False)
        self.wait_for_picture(frames[(first + 2) % 4])
        self.quit()

    def check_pan_zoom_and_home(self):
        self.wait_for_picture(self.view("--zoom", 2, "--center", "0,0"), ALL)
        self.xdotool("mousemove", 100, 100, "mousedown", 1, "mousemove", 140, 80, "mouseup", 1)
        self.wait_for_picture(self.view("--zoom", 2, "--center=-20,-10"), ALL)
        self.xdotool("mousemove", 248, 126, "click", 4, "click", 4)  # about the point (4, 2)
        self.wait_for_picture(self.view("--zoom", 4, "--center=-8,-4"), ALL)
        self.xdotool("click", 5)
        self.wait_for_picture(self.view("--zoom", 3, "--center=-12,-6"), ALL)
        self.xdotool("key", "Home")
        self.wait_for_picture(self.view(), ALL)
        self.quit()

    def test_pan_zoom_and_home(self):
        self.open(*self.still, "--no-panel", "--zoom", 2, "--center", "0,0")
        self.check_pan_zoom_and_home()

    def test_a_framebuffer_twice_the_size_of_the_window(self):
        self.write("shim-dense", "")
        self.open(*self.still, "--no-panel", "--zoom", 2, "--center", "0,0", shim=True)
        self.check_pan_zoom_and_home()

    def test_the_wheel_lands_on_whole_zooms(self):
        self.open(*self.still, "--no-panel", "--zoom", 1.3)
        self.xdotool("mousemove", 200, 150, "click", 4)
        self.wait_for_picture(self.view("--zoom", 2), ALL)
        self.quit()

    def test_resizing(self):
        self.open(*self.still)
        for self.size in [(1, 1), (30, 700), (520, 200)]:
            self.xdotool("windowsize", "--sync", self.window, *self.size)
        self.xdotool("key", "F1")
        self.wait_for_picture(self.view(), ALL)
        self.quit()

    def check_panel_and_screenshot(self):
        """Each screenshot is taken in a later frame than the last, and fails on any GL error."""
        for _ in range(3):
            taken = self.log().count("spriteswarm: ")
            self.xdotool("key", "F12")
            self.wait_for_log("spriteswarm: ", taken + 1)
        self.assertNotIn("error", self.log())
        button = (0x3a, 0x44, 0x66)
        self.wait_until(lambda: (self.pixels() == button).all(axis=2).any(), "the panel's buttons")

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_the_panel_survives_a_change_of_scale(self):
        self.open(*self.still, shim=True)
        self.write("shim-dense", "")
        self.check_panel_and_screenshot()
        (self.folder / "shim-dense").unlink()
        self.check_panel_and_screenshot()
        self.quit()

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_the_panel_survives_dragging_the_edge_down_to_one_pixel(self):
        self.open(*self.still, "--no-vsync", shim=True)
        sizes = [(width, 300) for width in range(300, 600, 10)] + [(1, 300), (400, 1)] * 10
        self.xdotool(*(word for size in [*sizes, self.size]
                       for word in ("windowsize", self.window, *size, "sleep", 0.01)))
        self.write("shim-stale", "")
        self.xdotool("key", "F12")
        self.wait_for_log("saved")
        self.xdotool("key", "F12")
        self.wait_for_log("saved", 2)
        (self.folder / "shim-stale").unlink()
        self.check_panel_and_screenshot()
        self.quit()

    def test_a_framebuffer_of_no_size(self):
        self.open(*self.still, "--no-panel", "--no-vsync", shim=True)
        self.write("shim-no-size", "")
        self.wait_for_sleep()
        (self.folder / "shim-no-size").unlink()
        self.xdotool("mousemove", 200, 150, "click", 5)
        self.wait_for_picture(self.view("--zoom", 8), ALL)
        self.quit()

    def test_screenshots_leave_out_panel_and_caption_and_overwrite_nothing(self):
        self.write("spriteswarm-0001.png", "mine")
        self.open(*self.still, "--zoom", 9, caption=True, panel=False)
        self.xdotool("key", "F12", "key", "F1", "key", "F12")
        self.wait_for_log("saved spriteswarm-0003.png")
        self.assertEqual((self.folder / "spriteswarm-0001.png").read_text(), "mine")
        self.assert_same(read_png(self.folder / "spriteswarm-0002.png"),
                         self.render(*self.still, "--size", "400x300", "--zoom", 9))
        self.quit()

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_the_panel_keeps_its_clicks_from_the_scene(self):
        self.open(*self.still)
        scene = self.view()
        self.wait_until(lambda: not np.array_equal(self.pixels(), scene), "the panel")
        self.xdotool("mousemove", 370, 24, "click", 4, "mousedown", 1, "mousemove", 20, 200,
                     "mouseup", 1, "key", "F1")
        self.wait_for_picture(scene, ALL)
        self.quit()

    def test_dropping_sheets(self):
        self.open("--count", 9, "--no-panel", shim=True)
        self.save_image("100%s ##.png", noise(12, 20, seed=2))
        self.write("shim-drop", "100%s ##.png\n")
        self.wait_for_log("opened 100%s ##.png")
        dropped = self.picture_of("100%s ##.png", "--count", 9)
        self.wait_for_picture(dropped)

        self.write("broken.json", "{")
        self.write("shim-drop", "tile.png\nbroken.json\n")
        self.wait_for_log("broken.json")
        self.wait_for_picture(dropped)

        self.save_image("100%s ##.png", noise(12, 20, seed=3))
        self.wait_for_picture(self.picture_of("100%s ##.png", "--count", 9))
        self.quit()


class Managed(TileTest):
    """It has a display to itself: GLFW 3.3 cannot start where a window manager has ended."""

    @unittest.skipUnless(shutil.which("openbox"), "needs the window manager openbox")
    def test_minimising_and_fullscreen(self):
        ready = self.folder / "ready"
        manager = subprocess.Popen(
            ["openbox", "--sm-disable", "--startup", "touch ready"], cwd=self.folder,
            env={**self.on_display(), "HOME": str(self.folder)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        self.addCleanup(manager.wait)
        self.addCleanup(manager.terminate)
        self.process = manager
        self.write("log", "")
        self.wait_until(ready.exists, "the window manager")
        self.open(*self.still, "--no-panel", "--no-vsync")
        self.xdotool("windowminimize", "--sync", self.window)
        self.wait_for_sleep()
        self.xdotool("windowactivate", "--sync", self.window)
        self.wait_until(lambda: self.xdotool("getwindowfocus") == self.window, "the focus")
        self.xdotool("key", "F11")
        self.size = SCREEN
        self.wait_for_picture(self.view(), ALL)
        self.xdotool("key", "F11")
        self.wait_until(lambda: self.geometry() == "400x300", "the old size")
        self.quit()
