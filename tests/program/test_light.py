"""Lights and normal maps, against the formula."""

import json

import numpy as np
from PIL import Image

from support import ProgramTest, noise

SIDE = 32
DARK = "--set", "light_color=0"
LIGHT = 6, -4, 30, 10  # x, y, radius, height


def option(light, color="ffffff"):
    return "--light=%g,%g,%g,%s,%g" % (*light[:3], color, light[3])


def bumps(seed=2):
    """A normal map that leans every way, but never away from a light overhead."""
    pixels = noise(SIDE, SIDE, seed)
    pixels[..., :2] = 98 + pixels[..., :2] % 60
    pixels[..., 2] = 250
    return pixels


def formula(albedo, lights, normals=None):
    """For a picture that is centred on the origin, at zoom 1."""
    normal = np.array([0, 0, 1.0]) if normals is None else normals[..., :3] / 127.5 - 1
    normal = normal / np.linalg.norm(normal, axis=-1, keepdims=True)
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2
    total = 0
    for (at_x, at_y, radius, height), color in lights:
        to_light = np.dstack([at_x - x, at_y + y, np.full_like(x, height)])
        left = np.maximum(1 - (to_light[..., :2] ** 2).sum(axis=2) / radius ** 2, 0)
        facing = (to_light * normal).sum(axis=2) / np.linalg.norm(to_light, axis=2)
        total = total + (left ** 2 * np.maximum(facing, 0))[..., None] * color
    return np.dstack([np.minimum(albedo[..., :3] * total, 255).round(), albedo[..., 3]])


class LightTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.art = noise(SIDE, SIDE)
        self.save_image("art.png", self.art)

    def single(self, sheet, *more):
        return self.render(sheet, "--scene", "single", *more)

    def expect(self, got, normals, art=None):
        art = self.art if art is None else art
        self.assert_same(got, formula(art, [(LIGHT, 1)], normals), tolerance=3)

    def test_lights_add_up(self):
        other = -9, 5, 14, 7
        got = self.single("art.png", *DARK, option(LIGHT), "--light=-9,5,14,ff8000")
        self.assert_same(got, formula(self.art, [(LIGHT, 1), (other, [1, 128 / 255, 0])]), 2)

    def test_the_ports_are_lit_once(self):
        half = "--set", "light_color=0.5", "--lit"
        wanted = np.dstack([(self.art[..., :3] / 2).round(), self.art[..., 3]])
        for effect in "none", "scroll", "sheet", "scroll+sheet":
            self.assert_same(self.single("art.png", *half, "--effect", effect), wanted, 1, effect)

    def test_a_normal_map_is_found_in_each_of_its_ways(self):
        for name, more in ("art_n.png", ()), ("art_normal.png", ()), ("x.png", ["--normals=x.png"]):
            self.save_image(name, bumps())
            self.expect(self.single("art.png", *DARK, option(LIGHT), *more), bumps())
            self.assert_same(self.single("art.png"), self.art)
            (self.folder / name).unlink()

    def test_a_picture_that_faces_north_is_no_normal_map(self):
        for name in "art_n.png", "art_w.png":
            self.save_image(name, noise(8, 8))
        self.expect(self.single("art.png", *DARK, option(LIGHT)), None)

    def test_normals_follow_a_frame_that_is_trimmed_and_turned(self):
        art = self.art.copy()
        art[:4] = art[:, 20:] = 0
        self.save_image("page.png", np.rot90(art[4:, :20], -1))
        self.save_image("bumps.png", np.rot90(bumps()[4:, :20], -1))
        size = {"w": 20, "h": 28}
        (self.folder / "sheet.json").write_text(json.dumps({
            "frames": {"a": {"frame": {"x": 0, "y": 0, **size}, "rotated": True, "trimmed": True,
                             "spriteSourceSize": {"x": 0, "y": 4, **size},
                             "sourceSize": {"w": SIDE, "h": SIDE}}},
            "meta": {"image": "page.png", "normalMap": "bumps.png"}}))
        self.expect(self.single("sheet.json", *DARK, option(LIGHT)), bumps(), art)

    def test_each_frame_of_an_animation_or_a_folder_has_its_own(self):
        (self.folder / "walk").mkdir()
        for suffix, frames in ("", [noise(SIDE, SIDE, 5), self.art]), ("_n", [bumps(7), bumps()]):
            first, second = map(Image.fromarray, frames)
            first.save(self.folder / f"run{suffix}.png", save_all=True, append_images=[second],
                       duration=100)
            for number, frame in enumerate(frames):
                self.save_image(f"walk/{number}{suffix}.png", frame)
        for sheet in "run.png", "walk":
            self.expect(self.single(sheet, *DARK, option(LIGHT), "--time", 0.12), bumps())

    def test_an_effect_reads_normals(self):
        self.save_image("art_n.png", bumps())
        (self.folder / "mine/effects").mkdir(parents=True)
        (self.folder / "mine/effects/show.glsl").write_text(
            "vec4 effect(Sprite s) { return vec4(0.5 + 0.5 * sprite_normal(s, s.uv), 1.0); }")
        got = self.single("art.png", "--shaders", "mine", "--effect", "show")
        self.assert_same(got[..., :2], bumps()[..., :2], tolerance=3)

    def test_a_normal_map_of_another_size_names_both_files(self):
        self.save_image("art_n.png", noise(8, 8))
        said = self.run_program("render", "art.png", "-o", "out.png", status=1).stderr
        self.assertRegex(said, r"art_n.png: is 8x8.* art.png, which is 32x32")

    def test_a_wrong_light_is_refused(self):
        for light in "1,2", "1,2,0", "1,2,3,red", "1,2,3,ffffff,-1", "nan,2,3":
            self.assertIn("--light", self.run_program("render", "--light", light, status=2).stderr)
