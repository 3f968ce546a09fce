"""Images as other programs save them, and options that are for one sheet alone."""

import json

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from support import ProgramTest, noise

EXIF_ORIENTATION = 0x112


def milliseconds_in(path):
    with Image.open(path) as gif:
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))


class Saved(ProgramTest):
    def show(self, name, *more):
        return self.render(name, "--scene", "single", *more)

    def inspect(self, *arguments):
        return json.loads(self.run_program("inspect", "--json", *arguments).stdout)

    def test_a_jpeg_stands_upright_in_every_orientation(self):
        blocks = np.kron(noise(3, 2)[..., 0], np.ones((8, 8), np.uint8))
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[EXIF_ORIENTATION] = orientation
            Image.fromarray(blocks).save(self.folder / "a.jpg", exif=exif, quality=100)
            with Image.open(self.folder / "a.jpg") as saved:
                wanted = np.array(ImageOps.exif_transpose(saved).convert("RGBA"))
            self.assert_same(self.show("a.jpg"), wanted, 2, str(orientation))

    def test_a_tga_that_declares_no_alpha_and_shows_none_is_opaque(self):
        for run_length in (False, True):
            unset = noise(5, 3) * np.uint8([1, 1, 1, 0])
            Image.fromarray(unset).save(self.folder / "a.tga", rle=run_length)
            data = bytearray((self.folder / "a.tga").read_bytes())
            data[17] &= 0xF0
            (self.folder / "a.tga").write_bytes(data)
            self.assert_same(self.show("a.tga"), noise(5, 3))

    def test_webp_is_an_image_a_page_and_an_animation(self):
        first, second = Image.fromarray(noise(6, 4)), Image.fromarray(noise(6, 4, 2))
        first.save(self.folder / "a.webp", lossless=True)
        self.assert_same(self.show("a.webp"), noise(6, 4))
        (self.folder / "a.atlas").write_text("a.webp\nr\nbounds:1,1,2,3\n")
        self.assert_same(self.show("a.atlas"), noise(6, 4)[1:, 1:3])
        first.save(self.folder / "b.webp", lossless=True, save_all=True, append_images=[second],
                   duration=[40, 70], loop=2)
        clip, = self.inspect("b.webp")["clips"]
        self.assertEqual((clip["durations_ms"], clip["repeat"]), ([40, 70], 2))
        self.assert_same(self.show("b.webp", "--time", 0.05), noise(6, 4, 2))
        (self.folder / "c.webp").write_bytes((self.folder / "a.webp").read_bytes()[:-20])
        self.assertIn("cut short", self.run_program("inspect", "c.webp", status=1).stderr)

    def test_faint_pixels_keep_their_colours_on_a_clear_background(self):
        faint = noise(16, 16)
        faint[..., 3] = np.arange(256).reshape(16, 16).clip(1)
        self.assert_same(self.show(self.save_image("a.png", faint)), faint)

    def test_each_sheet_has_the_options_that_follow_it(self):
        self.save_image("a.png", noise(8, 4))
        self.save_image("b.png", noise(8, 4))
        own = self.inspect("a.png", "--grid", "1x1", "--pivot", "0,0", "--clips", "x=0", "b.png",
                           "--cell", "2x2", "--pivot", "1,1", "--clips", "y=1", "--clips", "z=2")
        self.assertEqual([sheet["frame_count"] for sheet in own["sheets"]], [1, 8])
        self.assertEqual([frame["pivot"]["x"] for frame in own["frames"][:2]], [0, 2])
        self.assertEqual([clip["name"] for clip in own["clips"]], ["a/x", "b/y", "b/z"])
        early = "inspect", "--grid", "1x1", "a.png", "--grid", "4x2", "b.png"
        self.assertIn("after the sheet", self.run_program(*early, status=2).stderr)
        once = self.inspect("a.png", "--grid", "2x1", "b.png")
        self.assertEqual([sheet["frame_count"] for sheet in once["sheets"]], [2, 2])

    def test_the_sheet_scene_records_one_loop_in_the_shape_of_a_cell(self):
        self.save_image("a.png", noise(24, 10))
        self.run_program("render", "a.png", "--grid", "4x2", "--scene", "sheet", "--set",
                         "sheet_speed=5", "-o", "a.gif")
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(gif.size, (6, 5))
        self.assertEqual(milliseconds_in(self.folder / "a.gif"), 1600)

    def test_a_gif_of_a_clip_is_as_long_as_the_clip(self):
        first, second = Image.fromarray(noise(6, 4)), Image.fromarray(noise(6, 4, 2))
        for plays, length in (0, 280), (2, 560):
            first.save(self.folder / "a.png", save_all=True, append_images=[second],
                       duration=[120, 160], loop=plays)
            self.run_program("render", "a.png", "--scene", "sheet", "-o", "a.gif")
            self.assertEqual(milliseconds_in(self.folder / "a.gif"), length)
