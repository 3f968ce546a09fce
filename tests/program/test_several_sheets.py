"""Several sheets in one draw, the options that say how to read them, and the gallery."""

import json
import subprocess
import sys

import numpy as np
from PIL import Image

from support import ROOT, ProgramTest, read_png
from window_support import WindowTest

RED, GREEN, BLUE, YELLOW, CYAN = [
    (*rgb, 255) for rgb in [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255)]]
GALLERY = ("--scene", "gallery", "--size", "400x300")


def strip(*colors):
    return np.concatenate([np.full((8, 8, 4), color) for color in colors], axis=1)


def where(picture, color):
    return (picture[..., :3] == color[:3]).all(axis=2)


def descriptor(image, cells, **meta):
    frames = {name: {"frame": {"x": 8 * cell, "y": 0, "w": 8, "h": 8}}
              for name, cell in cells.items()}
    return json.dumps({"frames": frames, "meta": {"image": image, **meta}})


def make_art(test):
    test.save_image("hero.png", strip(RED, GREEN))
    test.save_image("page.png", strip(BLUE, YELLOW, CYAN))
    (test.folder / "orc.json").write_text(
        descriptor("page.png", {"bite1": 0, "bite2": 1, "idle": 2}))
    return ("hero.png", "orc.json", "--cell", "8x8")


class Several(ProgramTest):
    def setUp(self):
        super().setUp()
        self.art = make_art(self)

    def inspect(self, *arguments):
        return json.loads(self.run_program("inspect", *arguments, "--json").stdout)

    def clips(self, *arguments):
        return {clip["name"]: clip["frames"] for clip in self.inspect(*arguments)["clips"]}

    def shown(self, *arguments):
        return tuple(self.render(*arguments, "--scene", "single")[0, 0])

    def test_clips_and_frames_keep_the_order_of_the_sheets(self):
        self.assertEqual(self.clips(*self.art),
                         {"hero/default": [0, 1], "orc/bite": [2, 3], "orc/idle": [4]})
        self.assertEqual(self.inspect(*self.art)["sheets"][1], {
            "name": "orc", "path": "orc.json", "format": "texturepacker", "first_frame": 2,
            "frame_count": 3})
        self.assertEqual(self.shown(*self.art, "--frame", 3), YELLOW)
        self.assertEqual(self.shown(*self.art, "--clip", "idle"), CYAN)
        self.assertEqual(self.shown(*self.art, "--clip", "orc/bite"), BLUE)

    def test_clips_are_for_the_plain_images_if_there_are_any(self):
        self.assertEqual(self.clips(*self.art, "--clips", "go=1"),
                         {"hero/go": [1], "orc/bite": [2, 3], "orc/idle": [4]})
        (self.folder / "elf.json").write_text(descriptor("page.png", {"a": 0, "b": 1}))
        self.assertEqual(self.clips("orc.json", "elf.json", "--clips", "go=1"),
                         {"orc/go": [1], "elf/go": [4]})
        refused = self.run_program("inspect", "orc.json", "elf.json", "--grid", "2x1", status=2)
        self.assertIn("only for a plain image", refused.stderr)

    def test_lists_of_clips_add_up(self):
        page = ("page.png", "--cell", "8x8")
        self.assertEqual(self.clips(*page, "--clips", "a=0-1", "--clips", "b=2", "--clips=c=1,d=0"),
                         {"a": [0, 1], "b": [2], "c": [1], "d": [0]})
        self.assertEqual(self.clips(*page, "--clips", "columns"),
                         {"column0": [0], "column1": [1], "column2": [2]})
        refused = self.run_program("inspect", *page, "--clips", "rows", "--clips", "a=0", status=2)
        self.assertIn("rows or columns alone", refused.stderr)

    def test_a_crowd_of_several_sheets_is_one_draw(self):
        crowd = self.render(*self.art, "--count", 100, "--size", "200x200")
        self.assertTrue(all(where(crowd, color).any() for color in (RED, BLUE, CYAN)))
        bench = json.loads(self.run_program(
            "bench", *self.art, "--count", 50, "--frames", 1, "--size", "64x64", "--json").stdout)
        self.assertEqual(bench["runs"][0]["draw_calls"], 1)

    def test_no_sheets_file_is_written_over(self):
        for output in ("hero.png", "page.png"):
            refused = self.run_program("render", *self.art, "-o", output, status=1)
            self.assertIn("would replace the input", refused.stderr)

    def test_no_picture_is_written_among_a_folders_frames(self):
        (self.folder / "fr/run").mkdir(parents=True)
        self.save_image("fr/run/0.png", strip(RED))
        small = ("render", "fr", "--scene", "single", "-o")
        for output in ("fr/out.png", "./fr/run/../a.GIF", "fr/run/1.png"):
            refused = self.run_program(*small, output, status=1)
            self.assertIn("would become a frame of the folder fr", refused.stderr)
        for output in ("fr/../out.png", "fr/.out.png", "fr.png"):
            self.run_program(*small, output)
        self.assertEqual(len(self.inspect("fr")["frames"]), 1)

    def test_the_sheet_scene_cuts_the_image_on_show(self):
        picture = self.render("hero.png", "page.png", "--cell", "8x8", "--scene", "sheet",
                              "--clip", "page/default", "--time", "0.2", "--size", "6x6")
        self.assertTrue(where(picture, CYAN).all())

    def test_pivot_premultiplied_and_color_key(self):
        frames = self.inspect(*self.art, "--pivot", "0.25,1")["frames"]
        self.assertEqual([frame["pivot"] for frame in frames], [{"x": 2, "y": 8}] * 5)
        self.assertEqual(self.shown(*self.art, "--frame", 2, "--color-key", "#0000FF"), (0,) * 4)
        self.assertEqual(self.shown(*self.art, "--frame", 4, "--color-key", "0000ff"), CYAN)
        self.save_image("glow.png", np.full((64, 64, 4), 128))
        self.assertEqual(self.shown("glow.png", "--premultiplied"), (255, 255, 255, 128))
        self.assertIsNone(self.inspect("glow.png", "--premultiplied")["hint"])
        self.assertRegex(self.inspect(*self.art, "glow.png")["hint"], "^glow.png.*--premultiplied")

    def test_a_folder_that_holds_a_descriptor_is_told_of_it(self):
        (self.folder / "art").mkdir()
        self.save_image("art/player.png", strip(RED, GREEN))
        (self.folder / "art/notes.json").write_text('{"speed": 2}')
        self.assertIsNone(self.inspect("art")["hint"])
        (self.folder / "art/player.json").write_text(descriptor("player.png", {"a": 0, "b": 1}))
        self.assertRegex(self.inspect("art")["hint"], "^art .*descriptor: try art/player.json$")

    def test_loose_frames_are_told_of_their_folder(self):
        names = [self.save_image(f"run{i}.png", strip(RED)) for i in range(3)]
        self.assertIn("give their folder", self.inspect(*names)["hint"])


class Gallery(ProgramTest):
    def setUp(self):
        super().setUp()
        self.art = make_art(self)

    def square_of(self, picture, color):
        """The side of the one square of that colour, which must have letters just below it."""
        rows, columns = np.nonzero(where(picture, color))
        side = np.ptp(rows) + 1
        self.assertEqual((np.ptp(columns) + 1, len(rows)), (side, side * side))
        below = picture[rows.max():rows.max() + 30, columns.min():columns.max()]
        self.assertTrue((below.min(axis=2) > 150).any())
        return side

    def test_every_clip_plays_once_at_a_whole_zoom_above_its_name(self):
        for time, colors in (("0", (RED, BLUE, CYAN)), ("0.1", (GREEN, YELLOW, CYAN))):
            picture = self.render(*self.art, *GALLERY, "--time", time)
            self.assertEqual([self.square_of(picture, color) for color in colors], [96] * 3)
        self.assertEqual(self.square_of(self.render(*self.art, *GALLERY, "--zoom", 3), RED), 24)

    def letters(self, name, *more, env=None):
        """The name's ink, cut out."""
        picture = self.render("hero.png", "--clips", name + "=0", *GALLERY, *more, env=env)
        ink = picture.min(axis=2) > 150
        rows, columns = np.nonzero(ink)
        return ink[rows.min():rows.max() + 1, columns.min():columns.max() + 1]

    def with_fonts(self, *folders):
        folders = "".join(f"<dir>{folder}</dir>" for folder in folders)
        (self.folder / "fonts.conf").write_text(
            f"<fontconfig>{folders}<cachedir>{self.folder}/cache</cachedir></fontconfig>")
        return {"FONTCONFIG_FILE": str(self.folder / "fonts.conf")}

    def test_the_letters_are_the_names(self):
        self.assertEqual(self.letters("llll").sum(), 4 * self.letters("l").sum())
        for one, other in ("b", "d"), ("待机", "攻击"):
            self.assertFalse(np.array_equal(self.letters(one), self.letters(other)))
        self.assertTrue(np.array_equal(self.letters("he\u0301\x1b"), self.letters("hé?")))
        self.assertTrue(np.array_equal(self.letters("待" * 15 + "b" * 99 + "c" * 15),
                                       self.letters("待" * 15 + ".." + "c" * 15)))

    def test_a_font_is_found_on_the_system_or_given(self):
        make_fonts = ROOT / "tests/fuzz/make_fonts.py"
        subprocess.run([sys.executable, make_fonts, self.folder / "fonts"], check=True)
        found = self.letters("待", env=self.with_fonts(self.folder / "fonts"))
        given = self.letters("待", "--font", "fonts/text.fnt", env=self.with_fonts())
        self.assertTrue(found.all() and given.all())
        self.assertEqual(given.shape, (7, 4))
        (self.folder / "cut.ttf").write_bytes((self.folder / "fonts/kern.ttf").read_bytes()[:300])
        refused = self.run_program("render", "--font", "cut.ttf", "-o", "a.png", status=1)
        self.assertIn("cut.ttf: is a font that is damaged", refused.stderr)

    def test_with_no_font_ascii_still_shows_and_one_notice_says_what_to_install(self):
        self.assertEqual(self.letters("l", env=self.with_fonts()).shape[0], 7)
        said = self.run_program("render", "hero.png", "--clips", "待机=0,攻击=0", *GALLERY, "-o",
                                "a.png", env=self.with_fonts()).stderr
        self.assertEqual(said.count("no font has"), 1)
        self.assertRegex(said, r"no font has 待 \(U\+5F85\).*fonts-noto-cjk.*--font FILE")

    def test_a_clip_that_ends_plays_again(self):
        tag = {"name": "once", "from": 0, "to": 1, "repeat": "1"}
        (self.folder / "a.json").write_text(descriptor("hero.png", {"a": 0, "b": 1},
                                                       frameTags=[tag]))
        self.square_of(self.render("a.json", *GALLERY, "--steps", 60), GREEN)
        self.square_of(self.render("a.json", *GALLERY, "--steps", 72), RED)

    def test_a_picture_grows_to_hold_many_clips_and_large_art_shrinks(self):
        clips = ",".join(f"a_rather_long_name_{i}=0" for i in range(600))
        picture = self.render("hero.png", "--cell", "8x8", "--clips", clips, "--scene", "gallery")
        self.assertGreater(picture.shape[1], 1600)
        self.assertEqual(where(picture, RED).sum(), 600 * 32 * 32)
        Image.new("RGBA", (1000, 1000), RED).save(self.folder / "large.png")
        self.assertEqual(self.square_of(self.render("large.png", *GALLERY), RED), 250)

    def test_a_sheet_of_small_art_is_enlarged_beside_one_of_large(self):
        Image.new("RGBA", (200, 200), BLUE).save(self.folder / "large.png")
        self.save_image("small.png", strip(RED))
        picture = self.render("large.png", "small.png", *GALLERY)
        self.assertEqual((self.square_of(picture, BLUE), self.square_of(picture, RED)), (200, 32))

    def test_it_is_the_first_look_unless_a_crowd_is_asked_for(self):
        for more, scene in (((), "gallery"), (("--count", 5), "crowd"),
                            (("--clip", "idle"), "crowd"), (("--method", "textbook"), "crowd")):
            done = self.run_program(*self.art, *more, "--size", "400x300")
            self.assertRegex(done.stdout, f"{scene}, \\d+ sprites, 1 draw call")
            if not more:
                self.assert_same(read_png(self.folder / "spriteswarm.png"),
                                 self.render(*self.art, *GALLERY))


class InTheWindow(WindowTest):
    def wait_for_gallery(self, *sheets):
        self.wait_for_picture(self.picture_of(*sheets, "--scene", "gallery"), np.s_[:180])

    def test_dropped_sheets_are_laid_out_again_when_any_is_saved(self):
        make_art(self)
        self.write("orc.json", descriptor("page.png", {"idle": 2}))
        self.save_image("coin.png", strip(YELLOW))
        self.open("--no-panel", "--scene", "single", shim=True)
        self.xdotool("key", "7")
        self.wait_for_title("gallery")
        self.write("shim-drop", "page.png\norc.json\ncoin.png\n")
        self.wait_for_log("opened orc.json and 1 more")
        self.wait_for_gallery("orc.json", "coin.png")
        self.wait_for_title("1 draw call")

        self.write("orc.json", descriptor("page.png", {"idle": 2, "dead": 0}))
        self.wait_for_gallery("orc.json", "coin.png")
        self.save_image("coin.png", strip(RED)[:4])
        self.wait_for_gallery("orc.json", "coin.png")

        self.size = (640, 300)
        self.xdotool("windowsize", self.window, *self.size)
        self.wait_for_gallery("orc.json", "coin.png")
        self.quit()
