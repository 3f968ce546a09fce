"""What a newcomer sees: the opening view, the caption and the list of keys."""

import unittest

import numpy as np

from support import noise
from window_support import BACKDROP, HAS_PANEL, WindowTest

ACCENT, FILE_NAME = (254, 201, 92), (159, 194, 255)


def box_of(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


class OpeningView(WindowTest):
    def ground_matches(self, *view):
        """People walk and trees sway, but most of the picture is ground."""
        wanted = self.render(*view, "--size", "%dx%d" % self.size)
        return (self.screenshot() == wanted).all(axis=2).mean() > 0.5

    def test_a_small_window_opens_on_the_square_and_home_shows_all(self):
        self.open("--no-panel", size=(800, 450))
        self.assertTrue(self.ground_matches("--zoom", 1, "--center=-60,-26"))
        self.assertFalse(self.ground_matches())
        self.xdotool("key", "Home")
        self.assertTrue(self.ground_matches())
        self.xdotool("key", 2, "key", 1)
        self.assertTrue(self.ground_matches("--zoom", 1, "--center=-60,-26"))
        self.quit()

    def test_a_village_that_fits_is_shown_whole(self):
        self.open("--no-panel", "--count", 100, size=(640, 360))
        self.assertTrue(self.ground_matches("--count", 100))
        self.quit()

    def test_a_cell_keeps_its_shape_in_a_wide_window(self):
        self.save_image("cells.png", noise(32, 32))
        self.open("cells.png", "--scene", "sheet", "--grid", "4x2", "--no-panel", size=(900, 320))
        self.assertEqual(box_of(self.screenshot()[..., 3]), (410, 80, 490, 240))
        self.quit()

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_all_of_an_outline_shows_beside_the_panel(self):
        self.save_image("tile.png", noise(16, 16))
        self.open("tile.png", "--scene", "single", "--effect", "outline", "--set=outline_width=3",
                  "--set=outline_color=1,0,1", size=(650, 480))

        def outline():
            mask = (self.pixels()[:, :320] == (255, 0, 255)).all(axis=2)
            return mask.any() and box_of(mask)
        self.wait_until(lambda: outline() == (50, 130, 270, 350), "22 texels at zoom 10")
        self.assertEqual(tuple(self.pixels()[5, 5]), BACKDROP)
        self.quit()


@unittest.skipUnless(HAS_PANEL, "this build has no panel")
class Caption(WindowTest):
    """The scene is out of sight, so all that is not backdrop is the window's own."""

    def wait_for(self, caption, keys, panel):
        def shown():
            pixels = self.pixels()
            return ((pixels[:, :450] == FILE_NAME).all(axis=2).any(),
                    (pixels[150:, :450] == ACCENT).all(axis=2).any(),
                    (pixels[:, 570:] != BACKDROP).any())
        self.wait_until(lambda: shown() == (caption, keys, panel), f"{caption, keys, panel}")

    def test_the_picture_comes_first_and_each_part_when_it_is_asked_for(self):
        self.open("--scene", "single", "--center", "9000,0", "--zoom", 1, size=(900, 500),
                  caption=True, panel=False)
        self.wait_for(True, False, False)
        self.assertGreater((self.pixels() == BACKDROP).all(axis=2).mean(), 0.85)
        for key, *shown in [("h", True, True, False), ("F1", True, True, True),
                            ("Escape", True, False, True), ("F2", False, False, True),
                            ("question", False, True, True), ("F1", False, True, False),
                            ("H", False, False, False)]:
            self.xdotool("key", key)
            self.wait_for(*shown)
        self.quit()

    def test_a_new_slider_opens_the_panel_that_was_closed(self):
        body = "vec4 effect(Sprite s) { return vec4(a_level); }\n"
        self.write("shaders/effects/a.glsl", "const float a_level = 1.0;\n" + body)
        self.open("--scene", "single", "--center", "9000,0", "--zoom", 1, "--shaders", "shaders",
                  "--effect", "a", size=(900, 500))
        self.wait_for(False, False, True)
        self.xdotool("key", "F1")
        self.wait_for(False, False, False)
        self.write("shaders/effects/a.glsl", "uniform float a_level = 1.0;\n" + body)
        self.wait_until(lambda: (self.pixels()[:, 570:] == FILE_NAME).all(axis=2).any(), "its file")
        self.quit()

    def test_the_gallery_keeps_clear_of_the_panel(self):
        self.save_image("bars.png", np.full((64, 64, 4), (255, 0, 255, 255)))
        self.open("bars.png", "--grid", "1x8", "--clips", "rows", size=(900, 500), caption=True)
        self.screenshot()  # the first frames find the panel's size
        whole = box_of((self.screenshot() == (255, 0, 255, 255)).all(axis=2))
        self.assertTrue(whole[1] > 80 and whole[2] <= 570, whole)
        self.quit()
