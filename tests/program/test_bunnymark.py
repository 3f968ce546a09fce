"""Sprites are added and removed under a running window, and the others stay where they are."""

import re
import unittest

import numpy as np

from support import noise
from window_support import HAS_PANEL, WindowTest


class Bunnymark(WindowTest):
    def sprites(self):
        return int(re.search(r"([\d,]+) sprite", self.title())[1].replace(",", ""))

    def open_paused(self, *arguments, **options):
        self.open(*arguments, **options)
        self.xdotool("key", "space")
        self.wait_for_title("paused")
        return self.sprites(), self.screenshot()

    def check_adding_and_removing(self, *arguments):
        count, before = self.open_paused(*arguments, "--count", 40, "--zoom", 1, "--no-panel")
        self.xdotool("key", "plus", "key", "plus")
        self.wait_until(lambda: self.sprites() == count + 120, "120 more")
        self.assertFalse(np.array_equal(self.screenshot(), before))
        self.xdotool("key", "minus", "key", "minus")
        self.assert_same(self.screenshot(), before)
        self.xdotool("key", "minus", "key", "plus", "key", "plus", "key", "period")
        self.wait_until(lambda: self.sprites() == count + 40, "40 more")
        self.quit()

    def test_the_village(self):
        self.check_adding_and_removing()

    def test_the_village_with_clips_played_by_the_shader(self):
        self.check_adding_and_removing("--method", "gpu")

    def test_the_crowd(self):
        self.check_adding_and_removing("--scene", "crowd")

    def test_the_swarm(self):
        self.check_adding_and_removing("--scene", "swarm")

    def test_a_baseline(self):
        self.save_image("tile.png", noise(16, 16))
        self.check_adding_and_removing("tile.png", "--scene", "swarm", "--method", "textbook")

    def test_newcomers_to_the_village_walk_and_its_scenery_does_not(self):
        self.write("shaders/effects/mark.glsl",
                   "vec4 effect(Sprite s) { return vec4(1, 0, 1, sprite_texel(s, s.uv).a); }")
        shown = ["--shaders", "shaders", "--effect", "mark", "--zoom", 1, "--count", 1]
        self.open_paused(*shown, "--no-panel")
        self.xdotool(*["key", "plus"] * 6)
        before = self.screenshot()
        self.xdotool(*["key", "period"] * 40)
        after = self.screenshot()
        people = [(picture == (255, 0, 255, 255)).all(axis=2) for picture in (before, after)]
        self.assertGreater((people[0] & ~people[1]).sum(), people[0].sum() / 3)
        still = self.render(*shown, "--size", "400x300")
        self.assertGreater((after == still).all(axis=2).mean(), 0.8)
        self.quit()

    def test_the_right_button_pours_at_the_pointer(self):
        for scene, reach in [("swarm", 12), ("crowd", 90), ("village", 60)]:
            with self.subTest(scene):
                count, before = self.open_paused("--scene", scene, "--count", 400, "--zoom", 1,
                                                 "--no-panel")
                self.xdotool("mousemove", 110, 100, "mousedown", 3)
                self.wait_until(lambda: self.sprites() > count + 50, "50 more")
                self.xdotool("mouseup", 3)
                poured = self.screenshot()
                rows, columns = np.nonzero((poured != before).any(axis=2))
                self.assertLess(np.hypot(columns - 110, rows - 100).max(), reach)
                self.xdotool("sleep", 0.2)
                self.assert_same(self.screenshot(), poured)
                self.quit()

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_the_slider_adds_and_removes_while_it_is_dragged(self):
        _, before = self.open_paused("--scene", "swarm", "--count", 1, size=(640, 300))
        self.xdotool("mousemove", 450, 51, "mousedown", 1)
        self.wait_until(lambda: self.sprites() > 100, "more, with the button still down")
        self.xdotool("mousemove", 340, 51)
        self.wait_until(lambda: self.sprites() == 1, "one again")
        self.xdotool("mouseup", 1)
        self.assert_same(self.screenshot(), before)
        self.quit()

    @unittest.skipUnless(HAS_PANEL, "this build has no panel")
    def test_the_ramp_ends_on_the_count_that_it_states(self):
        self.open("--count", 2000, "--zoom", 0.2, size=(640, 300))
        self.click(574, 51)
        self.wait_for_log("sprites held")
        held = re.search(r"([\d,]+) sprites held [\d.]+ fps in the village", self.log())[1]
        self.wait_for_title(f"| {held} sprites")
        self.quit()
