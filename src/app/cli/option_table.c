#include "app/cli/option_table.h"

#include <string.h>

const char *const command_names[] = {"the window", "render", "bench", "inspect", "init", NULL};
const char *const method_names[] = {"tuned", "gpu",     "textbook", "per-sprite",
                                    "floor", "batched", NULL};
const char *const workload_names[] = {"plain", "varied", "churn", "world", NULL};
const char *const kernel_names[] = {"auto", "portable", "avx2", "neon", "simd128", NULL};
const char *const streaming_names[] = {"auto", "persistent", "ring", "orphan", NULL};
const char *const ordering_names[] = {"auto", "sort", "depth", "none", NULL};
const char *const filter_names[] = {"nearest", "linear", NULL};

enum {
    WINDOW = 1 << COMMAND_WINDOW,
    RENDER = 1 << COMMAND_RENDER,
    BENCH = 1 << COMMAND_BENCH,
    INSPECT = 1 << COMMAND_INSPECT,
    DRAWING = WINDOW | RENDER | BENCH,
    LOADING = DRAWING | INSPECT,
    ALL = (1 << COMMANDS) - 1
};

#define HEADING(text)                                                                              \
    { .help = (text) }
#define FIELD(value_kind, field) .kind = (value_kind), .offset = offsetof(options, field)
#define RANGE(least, most) .low = (least), .high = (most)

/* clang-format off */
const option option_table[] = {
    HEADING("What to show"),
    {"scene", "NAME", "village, crowd, swarm, scroll, sheet, single, gallery or map", DRAWING, FIELD(VALUE_SCENE, scene)},
    {"count", "N", "sprites, such as 500, 10k (default) or 1m", DRAWING, FIELD(VALUE_LIST, counts), RANGE(0, SW_MAX_SPRITES)},
    {"seed", "N", "another arrangement", DRAWING, FIELD(VALUE_SEED, seed)},
    {"clip", "NAME", "play this clip", DRAWING, FIELD(VALUE_TEXT, clip)},
    {"frame", "INDEX", "hold this frame, counted in file order from 0", DRAWING, FIELD(VALUE_WHOLE, frame), RANGE(0, 1e8)},
    {"workload", "NAME", "swarm: plain (default), varied, churn or world", DRAWING, FIELD(VALUE_LIST, workloads), .choices = workload_names},
    {"sort", NULL, "swarm: draw in y order", DRAWING, FIELD(VALUE_NONE, sort)},
    {"alpha", "A", "the sprites' opacity, 0 to 1", DRAWING, FIELD(VALUE_NUMBER, alpha), RANGE(0, 1)},
    {"sprite-size", "PX", "swarm: a sprite's side (16)", DRAWING, FIELD(VALUE_NUMBER, sprite_size), RANGE(0.01, SW_MAX_IMAGE_SIDE)},
    {"time", "T", "set the clock to T seconds", WINDOW | RENDER, FIELD(VALUE_TIME, time)},
    {"steps", "N", "then simulate N steps of 1/60 s", WINDOW | RENDER, FIELD(VALUE_WHOLE, steps), RANGE(0, 1e7)},

    HEADING("Reading a sheet; one that follows several sheets applies each time to the one before it"),
    {"grid", "COLSxROWS", "cut each plain image into this many cells", LOADING, FIELD(VALUE_PAIR, cut.columns), RANGE(1, SW_MAX_IMAGE_SIDE)},
    {"cell", "WxH", "or into cells of this size", LOADING, FIELD(VALUE_PAIR, cut.cell_width), RANGE(1, SW_MAX_IMAGE_SIDE)},
    {"margin", "N", "pixels before the first cell", LOADING, FIELD(VALUE_WHOLE, cut.margin), RANGE(0, SW_MAX_IMAGE_SIDE)},
    {"spacing", "N", "pixels between cells", LOADING, FIELD(VALUE_WHOLE, cut.spacing), RANGE(0, SW_MAX_IMAGE_SIDE)},
    {"fps", "N", "the rate of frames that state no duration (12)", LOADING, FIELD(VALUE_NUMBER, cut.fps), RANGE(0.001, 1e5)},
    {"clips", "NAME=A-B,...", "clips by frame number, or the grid's \"rows\" or \"columns\"", LOADING, FIELD(VALUE_CLIPS, reading.clips)},
    {"pivot", "X,Y", "every frame's pivot, as fractions from its top left", LOADING, FIELD(VALUE_PIVOT, reading.pivot), RANGE(-60, 60)},
    {"premultiplied", NULL, "the images' colours are multiplied by alpha already", LOADING, FIELD(VALUE_NONE, reading.premultiplied)},
    {"normals", "FILE", "its normal map, in place of NAME_n.png", LOADING, FIELD(VALUE_TEXT, reading.normals)},
    {"slices", NULL, "an Aseprite file's slices are its frames", LOADING, FIELD(VALUE_NONE, reading.slices)},
    {"color-key", "RRGGBB", "this colour is clear", LOADING, FIELD(VALUE_COLOR_KEY, reading.color_key)},

    HEADING("The view"),
    {"size", "WxH", "in pixels (1600x900; bench: 1920x1080)", DRAWING, FIELD(VALUE_PAIR, width), RANGE(1, SW_MAX_IMAGE_SIDE)},
    {"canvas", "WxH", "draw at this size, and enlarge by a whole number", DRAWING, FIELD(VALUE_PAIR, canvas_width), RANGE(1, SW_MAX_IMAGE_SIDE)},
    {"zoom", "Z|fit", "screen pixels to a texel", DRAWING, FIELD(VALUE_ZOOM, zoom), RANGE(1e-4, 1e4)},
    {"magnify", "M", "then enlarge that; a gallery keeps its layout", DRAWING, FIELD(VALUE_NUMBER, magnify), RANGE(1e-8, 1e8)},
    {"center", "X,Y", "the point of the world in the middle", DRAWING, FIELD(VALUE_CENTER, center)},
    {"background", "RRGGBB[AA]", "the colour behind the sprites", DRAWING, FIELD(VALUE_BACKGROUND, background)},
    {"filter", "nearest|linear", "how texels are sampled (nearest)", DRAWING, FIELD(VALUE_CHOICE, filter), .choices = filter_names},
    {"font", "FILE", "show names in this font, before the system's", DRAWING, FIELD(VALUE_TEXT, font)},

    HEADING("Shaders"),
    {"shaders", "DIR", "use and watch the shaders in DIR", DRAWING, FIELD(VALUE_TEXT, shaders)},
    {"effect", "NAME", "give the sprites this effect; a+b stacks b on a", DRAWING, FIELD(VALUE_EFFECT, effect)},
    {"over", "NAME", "stack this effect on every sprite, scenery too", DRAWING, FIELD(VALUE_EFFECT, over)},
    {"pass", "NAME", "work on the finished picture: bloom, crt, grade; a+b runs a first", DRAWING, FIELD(VALUE_EFFECT, pass)},
    {"lit", NULL, "send every sprite through lighting.glsl", DRAWING, FIELD(VALUE_NONE, lit)},
    {"light", "X,Y,RADIUS[,RRGGBB[,HEIGHT]]", "add a light, which implies --lit", DRAWING, FIELD(VALUE_LIGHT, lights)},
    {"params", "X,Y,Z,W", "the s.params of the sprites that get --effect", DRAWING, FIELD(VALUE_PARAMS, params)},
    {"pointer", "X,Y", "its place in the world, where there is no window", DRAWING, FIELD(VALUE_POINTER, pointer)},
    {"set", "NAME=V[,V...]", "set a uniform, or NAME=FILE an image; repeat it for more", DRAWING, FIELD(VALUE_SETTING, settings)},

    HEADING("How the work is done"),
    {"method", "NAME", "tuned (instanced; default), gpu, textbook, batched, per-sprite, floor", DRAWING, FIELD(VALUE_LIST, methods), .choices = method_names},
    {"threads", "N", "default: the cores available", DRAWING, FIELD(VALUE_LIST, thread_counts), RANGE(1, SW_MAX_THREADS)},
    {"kernel", "NAME", "auto, portable, avx2, neon or simd128", DRAWING, FIELD(VALUE_CHOICE, kernel), .choices = kernel_names},
    {"stream", "NAME", "auto, persistent, ring or orphan", DRAWING, FIELD(VALUE_CHOICE, streaming), .choices = streaming_names},
    {"order", "NAME", "auto, sort, depth or none", DRAWING, FIELD(VALUE_CHOICE, ordering), .choices = ordering_names},

    HEADING("The window"),
    {"frames", "N", "exit after N frames (bench: time N frames)", WINDOW | BENCH, FIELD(VALUE_WHOLE, frames), RANGE(1, 1e7)},
    {"no-vsync", NULL, "draw as fast as possible", WINDOW, FIELD(VALUE_NONE, no_vsync)},
    {"panel", NULL, "start with the panel open", WINDOW, FIELD(VALUE_NONE, panel)},
    {"no-panel", NULL, "never open it unasked; F1 shows it", WINDOW, FIELD(VALUE_NONE, no_panel)},
    {"no-caption", NULL, "start with the caption hidden; F2 shows it", WINDOW, FIELD(VALUE_NONE, no_caption)},

    HEADING("render"),
    {"output", "FILE", "or -o: FILE.png, FILE.gif or name%04d.png", RENDER, FIELD(VALUE_TEXT, output)},
    {"duration", "S", "seconds of animation", RENDER, FIELD(VALUE_NUMBER, duration), RANGE(0.001, 86400)},
    {"rate", "N", "its frames a second", RENDER, FIELD(VALUE_NUMBER, rate), RANGE(0.01, 1000)},

    HEADING("bench, where --count, --workload, --effect, --method and --threads take lists: 10k,1m"),
    {"no-draw", NULL, "time the CPU's work alone", BENCH, FIELD(VALUE_NONE, no_draw)},
    {"find-max", NULL, "search for the most sprites that hold the target", BENCH, FIELD(VALUE_NONE, find_max)},
    {"target-hz", "N", "that target (60)", BENCH, FIELD(VALUE_NUMBER, target_hz), RANGE(0.1, 1e4)},
    {"json", NULL, "print JSON (inspect too)", BENCH | INSPECT, FIELD(VALUE_NONE, json)},
    {"csv", NULL, "print CSV", BENCH, FIELD(VALUE_NONE, csv)},
    {"markdown", NULL, "print the table as Markdown", BENCH, FIELD(VALUE_NONE, markdown)},
    {"compare", "OLD.json", "set each run beside an earlier --json result", BENCH, FIELD(VALUE_TEXT, compare)},
    {"plot", "FILE", "also draw the results, as FILE.svg or FILE.png", BENCH, FIELD(VALUE_TEXT, plot)},

    HEADING("Other"),
    {"help", NULL, "or -h: print this", ALL, FIELD(VALUE_NONE, help)},
    {"version", NULL, "print the version", ALL, FIELD(VALUE_NONE, version)},
    {.help = NULL},
};
/* clang-format on */

void options_print_help(FILE *stream) {
    fputs(
        "Animates very many sprites and draws them in one OpenGL call.\n\n"
        "  spriteswarm [SHEET...] [options]                 show them in a window\n"
        "  spriteswarm render [SHEET...] [options] -o FILE  draw them to a file, with no display\n"
        "  spriteswarm bench [SHEET...] [options]           time them, with no display\n"
        "  spriteswarm inspect SHEET... [--json]            say what the sheets hold\n"
        "  spriteswarm init DIR                             copy the shaders to DIR for editing\n\n"
        "A SHEET is an image, an animation, an .aseprite file, a folder of frames, a JSON, XML,\n"
        ".atlas or .plist descriptor, Unity's .meta, or Godot's .tres or .tscn. Several make\n"
        "one atlas, whose clips are named SHEET/CLIP. A Tiled map opens as a scene.\n",
        stream);
    for (const option *row = option_table; row->help; row++) {
        if (row->name)
            fprintf(stream, "  --%s %-*s%s\n", row->name, 23 - (int)strlen(row->name),
                    row->shape ? row->shape : "", row->help);
        else
            fprintf(stream, "\n%s\n", row->help);
    }
    fputs("\nIn the window, H lists the keys and F1 opens the panel. Drop sheets on it to load "
          "them.\n",
          stream);
}
