#include "app/commands/output.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

/* A GIF counts in hundredths of a second, and viewers slow down any delay below two. */
enum { GIF_RATE = 25, MOST_GIF_RATE = 50, SEQUENCE_RATE = 30, LONGEST_NUMBER = 16 };

/* Finds the last "%d" or "%0Nd" in the file's name. Any other % is just a character. */
static void find_number(output *output) {
    for (const char *c = sw_path_name(output->path); (c = strchr(c, '%')); c++) {
        bool padded = c[1] == '0' && c[2] >= '1' && c[2] <= '9' && c[3] == 'd';
        if (!padded && c[1] != 'd')
            continue;
        output->number = c;
        output->after_number = c + (padded ? 4 : 2);
        output->digits = padded ? c[2] - '0' : 1;
    }
}

static const char *misuse_of(const output *output, const options *options) {
    if (!output->is_gif && !sw_path_ends_with(output->path, ".png"))
        return "the name must end in .png or .gif";
    if (strlen(output->path) >= SW_LONGEST_PATH - LONGEST_NUMBER)
        return "the path is too long";
    if (options->duration > 0 && !output->is_gif && !output->number)
        return "one PNG cannot hold a --duration; write FILE.gif or name%04d.png";
    if (options->duration == 0 &&
        (output->number || (options->rate > 0 && !(output->is_gif && options->scene->one_sprite))))
        return "an animation needs its length: add --duration SECONDS";
    if (output->is_gif && options->rate > MOST_GIF_RATE)
        return "a GIF plays at a --rate of at most 50; for more, write name%04d.png";
    return NULL;
}

bool output_plan(output *output, const options *options, sw_error *error) {
    const char *path = options->output;
    *output = (struct output){path, sw_path_ends_with(path, ".gif"), .duration = options->duration};
    if (!output->is_gif)
        find_number(output);
    const char *misuse = misuse_of(output, options);
    if (misuse)
        return sw_fail(error, SW_ERROR_ARGUMENT, "-o %.1000s: %s", path, misuse);
    output->rate = options->rate > 0 ? options->rate : (output->is_gif ? GIF_RATE : SEQUENCE_RATE);
    double frames = round(output->duration * output->rate);
    if (output->is_gif) /* players stretch a delay under 20 ms to 100 */
        frames = fmin(frames, floor(round(output->duration * 100) / 2));
    output->frames = (int)fmax(frames, 1);
    return true;
}

const char *output_name(const output *output, int frame, char name[SW_LONGEST_PATH]) {
    if (!output->number)
        return output->path;
    snprintf(name, SW_LONGEST_PATH, "%.*s%0*d%s", (int)(output->number - output->path),
             output->path, output->digits, frame, output->after_number);
    return name;
}

sw_ticks output_time(const output *output, int frame) {
    return llround((double)frame * SW_TICKS_PER_SECOND / output->rate);
}

int output_delay(const output *output, int frame) {
    int64_t total = llround(fmax(output->duration * 100, 2));
    return (int)(total * (frame + 1) / output->frames - total * frame / output->frames);
}
