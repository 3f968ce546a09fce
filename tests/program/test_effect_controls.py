"""What the window gives effects: night, the pointer, stacks, params, background and images."""

import unittest

import numpy as np

from test_workbench import BLUE, GREEN, RED, YELLOW, WorkbenchTest, painting
from window_support import BACKDROP, HAS_PANEL

IMAGE = ("uniform sampler2D paint_ink; //! image ink.png nearest\n"
         "vec4 effect(Sprite s) { return texture(paint_ink, s.uv); }\n")


class Inputs(WorkbenchTest):
    def test_n_brings_night_and_day(self):
        shown = "--count", 1, "--alpha", 0, "--zoom", 1, "--center=-284,140", "--set=sway_texels=0"
        still = "--set=night_flicker=0", "--pointer=-284,140"

        def share_like(*more):
            wanted = self.render(*shown, *still, *more, "--size", "%dx%d" % self.size)
            return (abs(self.screenshot().astype(int) - wanted) <= 1).all(axis=2).mean()
        self.open(*shown, *still, "--no-panel", size=(160, 100))
        self.xdotool("mousemove", 80, 50, "key", "n")
        self.assertGreater(share_like("--over", "night"), 0.9)
        self.xdotool("key", "N")
        self.assertGreater(share_like(), 0.9)
        self.quit()

    def test_only_the_village_has_lamps(self):
        dark = "--over", "night", "--set=night_flicker=0"
        self.open("white.png", "--scene", "single", *dark, "--no-panel", "--count", 1)
        moonlit = self.screenshot()
        self.xdotool("key", 1)
        self.wait_for_title("village")
        self.assertGreater(self.screenshot()[..., 0].max(), 250)
        self.xdotool("key", 6)
        self.assert_same(self.screenshot(), moonlit)
        self.quit()

    def test_night_takes_over_from_a_baseline(self):
        self.open("--scene", "swarm", "--count", 5, "--method", "per-sprite", "--no-panel")
        self.xdotool("key", "n")
        self.wait_for_title("6 sprites | 2 draw calls")
        self.wait_for_log("back to tuned")
        self.quit()

    def test_the_pointer_and_its_button_reach_an_effect(self):
        self.open_painted(
            "uniform vec3 paint_at; //! pointer\nvec4 effect(Sprite s) {\n"
            "    return vec4(step(distance(paint_at.xy, s.world), 0.5), 1.0, 0.0, 1.0) *\n"
            "           vec4(1.0, 1.0 - paint_at.z, 1.0, 1.0);\n}\n",
            "--no-panel", "--zoom", 30, "--center", "1,1")
        self.xdotool("mousemove", 100, 100)
        self.wait_until(lambda: tuple(self.pixels()[100, 100]) == YELLOW, "a spot at the pointer")
        self.assertEqual(self.color(), GREEN)
        self.xdotool("mousemove", 160, 150, "mousedown", 1)
        self.wait_for_color(RED)
        self.xdotool("mouseup", 1)
        self.wait_for_color(YELLOW)
        self.quit()


@unittest.skipUnless(HAS_PANEL, "this build has no panel")
class Controls(WorkbenchTest):
    """The rows under the Effects button are 23 apart, and those of an open list 17."""

    SIZE = (640, 600)

    def row(self, number):
        return 132 + 23 * number

    def pick(self, y, name):
        """The lists hold `none`, and then the effects in order of name."""
        self.click(619, y)
        self.click(545, y + 24 + 17 * ["none", "a_swap"].index(name))

    def test_layers_are_added_and_taken_out(self):
        self.write("shaders/effects/a_swap.glsl",
                   "vec4 effect(Sprite s) { return sprite_texel(s, s.uv).brga; }\n")
        self.open_painted(painting(RED), size=self.SIZE)
        self.pick(self.row(0), "a_swap")
        self.wait_for_color(GREEN)
        self.pick(self.row(3), "a_swap")  # over everything
        self.wait_for_color(BLUE)
        self.pick(self.row(0), "none")
        self.wait_for_color(GREEN)
        self.click(575, 68)  # night goes on top, and leaves the rest when it goes
        self.wait_until(lambda: self.color() != GREEN and self.color()[1] > 20, "night")
        self.xdotool("key", "n")
        self.wait_for_color(GREEN)
        self.quit()

    def test_params_are_dragged(self):
        self.open_painted("vec4 effect(Sprite s) { return vec4(s.params.xyz, 1.0); }\n",
                          "--params", "0,1", size=self.SIZE)
        self.wait_for_color(GREEN)
        self.drag((453, self.row(1)), 620, lambda: self.color() == YELLOW)
        self.quit()

    def drag(self, start, to_x, done):
        """The field lights up further while it is held."""
        x, y = start
        self.xdotool("mousemove", x, y)
        self.wait_until(lambda: tuple(self.pixels()[y, x]) == (0x3a, 0x44, 0x66), "the field")
        self.xdotool("mousedown", 1)
        self.wait_until(lambda: tuple(self.pixels()[y, x]) == (0x4c, 0x5a, 0x88), "a held field")
        self.xdotool("mousemove", to_x, y)
        self.wait_until(done, "the dragged value")
        self.xdotool("mouseup", 1)

    def test_the_background_is_picked_and_reset(self):
        self.open_painted(painting(RED), "--background", "0000ff", size=self.SIZE)
        self.wait_until(lambda: tuple(self.pixels()[5, 5]) == BLUE, "the option's background")
        self.click(575, self.row(3))
        self.wait_until(lambda: tuple(self.pixels()[5, 5]) == BACKDROP, "the scene's background")
        self.xdotool("mousemove", 612, self.row(3), "click", 1)
        self.wait_until(lambda: (self.pixels()[230:, 330:].min(axis=2) > 250).any(), "a picker")
        self.xdotool("mousemove", 450, 300, "click", 1)
        self.wait_until(lambda: tuple(self.pixels()[5, 5]) != BACKDROP, "the picked background")
        self.assertEqual(self.screenshot()[5, 5, 3], 255)
        self.xdotool("key", "Escape")  # the picker
        self.quit()

    def test_a_thumbnail_is_upright_and_follows_its_file(self):
        def wait_for(top, bottom):
            self.wait_until(lambda: [tuple(self.pixels()[y, x]) for x, y in [
                (160, 270), (160, 330), (470, 276), (470, 306)]] == [top, bottom] * 2, "the image")
        (self.folder / "shaders/effects").mkdir(parents=True)
        self.save_image("shaders/effects/ink.png", np.repeat([[RED], [BLUE]], 2, 1))
        self.open_painted(IMAGE, size=self.SIZE)
        wait_for(RED, BLUE)
        self.save_image("shaders/effects/ink.png", np.repeat([[GREEN], [YELLOW]], 2, 1))
        wait_for(GREEN, YELLOW)
        self.write("shaders/effects/ink.png", "not an image")
        self.wait_for_log("paint.glsl:1: error:")
        wait_for(GREEN, YELLOW)
        self.quit()
