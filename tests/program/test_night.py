"""The night, on the village and on sheets that have no lamps."""

import numpy as np

from support import ProgramTest, noise

MONTH = 30 * 24 * 3600
FAR_POINTER = "--pointer=90000,0"
STILL = "--set", "night_flicker=0", FAR_POINTER
BONFIRE, CHURCH, WHEAT = (596, 110), (-284, 140), (-660, -110)


def lit(picture):
    return picture[..., :3].mean()


class NightTest(ProgramTest):
    def view(self, center, *more, size="160x100"):
        return self.render("--zoom", 1, "--size", size, "--center=%d,%d" % center, *more)

    def night(self, center, *more, **options):
        return self.view(center, "--over", "night", *more, **options)

    def test_fields_darken_and_the_bonfire_lights_its_ground(self):
        self.assertLess(lit(self.night(WHEAT, *STILL)), 0.45 * lit(self.view(WHEAT)))
        fire = self.night(BONFIRE, *STILL)
        self.assertGreater(fire[..., 0].mean(), 0.7 * self.view(BONFIRE)[..., 0].mean())
        self.assertLess(lit(self.night(BONFIRE, *STILL, "--set", "night_lamps=0")), 0.7 * lit(fire))

    def test_windows_shine_in_every_district(self):
        x, y = CHURCH
        first, other, far = (
            self.night(center, "--count", count, "--alpha", 0, *STILL)
            for count, center in [(1500, CHURCH), (2500, CHURCH), (60000, (x + 1600, y + 900))])
        panes = (first[..., 0] > 240) & (first == other).all(axis=2)  # wherever the torches are
        self.assertGreater(panes.sum(), 100)
        self.assertGreater((far[panes, 0] > 240).mean(), 0.9)

    def test_the_lantern_is_at_the_pointer_and_grows_with_its_button(self):
        dark, held, pressed = (self.night(WHEAT, *STILL, *pointer, size="400x300") for pointer in [
            (), ("--pointer=-760,-60",), ("--pointer=-760,-60,1",)])
        self.assertGreater(lit(held[90:110, 90:110]), 2 * lit(dark[90:110, 90:110]))
        self.assert_same(held[:, 250:], dark[:, 250:])
        self.assertGreater(lit(pressed[90:110, 125:145]), 1.2 * lit(held[90:110, 125:145]))

    def test_a_sheet_has_even_moonlight_and_keeps_its_alpha(self):
        sheet = np.full((300, 400, 4), 200)
        sheet[..., 3] = 255
        sheet[:10] = 0
        got = self.render(self.save_image("sheet.png", sheet), "--scene", "single",
                          "--over", "night", FAR_POINTER)
        self.assert_same(got[..., 3:], sheet[..., 3:])
        (red, green, blue, _), = np.unique(got[10:].reshape(-1, 4), axis=0)
        self.assertTrue(0 < red < green < blue < 128)
        day = self.render("sheet.png", "--scene", "single", "--over=night", "--set=night_dusk=0")
        self.assert_same(day, sheet)

    def test_the_lantern_has_one_size_whatever_the_world_unit(self):
        crowd = self.save_image("tile.png", noise(8, 8)), "--count", 2500, "--size", "400x400"
        dark, held = (self.render(*crowd, "--over", "night", *STILL, *pointer)
                      for pointer in [(), ("--pointer=25,25",)])
        self.assertTrue(0.03 < (dark != held).any(axis=2).mean() < 0.2)

    def test_a_scenes_own_background_darkens_and_a_chosen_one_does_not(self):
        empty = "--scene", "swarm", "--count", 0, "--size", "4x4", "--over", "night"
        self.assertEqual(tuple(self.render(*empty, "--set=night_moon=.5")[0, 0]), (19, 22, 34, 255))
        self.assertEqual(tuple(self.render(*empty, "--set=night_dusk=0")[0, 0]), (38, 43, 68, 255))
        self.assertEqual(tuple(self.render(*empty, "--background=ff8000")[0, 0, :3]), (255, 128, 0))

    def test_it_flickers_and_is_exact_after_a_month(self):
        self.save_image("tile.png", noise(200, 200))
        start, first, later = (
            self.render("tile.png", "--scene", "single", "--over", "night", "--time", time)
            for time in ("0", "0.4", f"{MONTH}.4"))
        self.assertTrue((start != first).any())
        self.assert_same(first, later)

    def test_light_color_points_to_what_lights_the_scene(self):
        dim = "render", "--count", 1, "--size", "8x8", "--set", "light_color=0.2", "-o", "out.png"
        self.assertIn("--lit", self.run_program(*dim).stderr)
        self.assertEqual(self.run_program(*dim, "--lit").stderr, "")
        self.assertNotIn("--lit", self.run_program(*dim, "--scene", "scroll").stderr)
