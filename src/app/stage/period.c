/* Finds how long a picture takes to repeat. Only its shaders know, so it is drawn and compared. */
#include "app/stage/snapshot.h"

#include "app/support/stack_names.h"

#include <math.h>
#include <stdlib.h>

/* Seconds. With no clip to go by, the lengths that are tried are multiples of the first. */
static const double FINEST = 0.05, LONGEST = 10, WITHOUT_A_LOOP = 4;

enum { PROBES = 8 };

/* One cycle; or all of it, if it `ends`. */
static double clip_seconds(const stage *stage, bool *ends) {
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    sw_sprite_state first;
    if (!sw_sprite_get(stage->scene.sprites, sw_sprites_find(stage->scene.sprites, 0), &first) ||
        first.desc.clip < 0 || first.desc.clip >= info->clip_count || first.desc.speed <= 0)
        return 0;
    const sw_clip *clip = &info->clips[first.desc.clip];
    bool turns = clip->direction != SW_FORWARD && clip->direction != SW_REVERSE;
    double ms = 0;
    for (int i = 0; clip->frame_count > 1 && i < clip->frame_count; i++)
        ms += clip->durations_ms[i] * (turns && i && i + 1 < clip->frame_count ? 2 : 1);
    *ends = clip->repeat > 0;
    return ms / 1e3 / first.desc.speed *
           (turns ? fmax(clip->repeat / 2.0, 1) : fmax(clip->repeat, 1));
}

static double port_seconds(const stage *stage) {
    const char *stack = stage->options.effect ? stage->options.effect : stage->scene.kind->name;
    const sw_uniform *grid = stage_uniform(stage, "sheet_grid"),
                     *rate = stage_uniform(stage, "sheet_speed"),
                     *speed = stage_uniform(stage, "scroll_speed");
    if (stack_find(stack, "sheet") >= 0 && grid && rate && rate->value[0] != 0)
        return grid->value[0] * grid->value[1] > 1
                   ? grid->value[0] * grid->value[1] / fabs(rate->value[0])
                   : 0;
    double fastest = speed ? fmax(fabs(speed->value[0]), fabs(speed->value[1])) : 0;
    return stack_find(stack, "scroll") >= 0 && fastest > 0 ? 20 / fastest : 0;
}

static uint8_t *pixels_at(stage *stage, int width, int height, double seconds) {
    picture picture = {.pixels = NULL};
    sw_error error; /* the recording meets it again */
    stage_set_time(stage, llround(seconds * SW_TICKS_PER_SECOND));
    if (snapshot_take(stage, width, height, &picture, &error))
        return picture.pixels;
    free(picture.pixels);
    return NULL;
}

/* Over many turns, a length that is only nearly right drifts into another picture. The odd start
 * keeps off the moments at which frames change. */
static bool repeats_after(stage *stage, int width, int height, double seconds) {
    const double start = 0.01237, golden = 0.6180339887;
    bool same = true;
    for (int probe = 0; same && probe < PROBES; probe++) {
        double at = start + fmod(probe * golden, 1) * seconds;
        uint8_t *before = pixels_at(stage, width, height, at),
                *after = pixels_at(stage, width, height, at + seconds * (probe * probe + 1));
        same = before && after;
        for (size_t i = 0; same && i < (size_t)width * height * 4; i++)
            same = abs(before[i] - after[i]) <= 1;
        free(before);
        free(after);
    }
    return same;
}

sw_ticks stage_period(stage *stage, int width, int height, bool *repeats) {
    double unit = port_seconds(stage);
    bool ends = false;
    unit = unit > 0 ? unit : clip_seconds(stage, &ends);
    if ((*repeats = ends && unit > 0 && unit <= 6 * LONGEST && stage->scene.kind->one_sprite))
        return llround(unit * SW_TICKS_PER_SECOND);
    unit = unit > 0 && unit <= 6 * LONGEST ? unit * ceil(FINEST / unit) : FINEST;
    double seconds = unit * fmax(floor(WITHOUT_A_LOOP / unit), 1);
    const scene_kind *kind = stage->scene.kind;
    bool wanders =
        stage->scene.map || (kind->move && !kind->is_table); /* and so never comes back */
    sw_ticks now = stage_time(stage);
    if (wanders)
        return llround(seconds * SW_TICKS_PER_SECOND);
    for (int turns = 1; !*repeats && turns * unit < LONGEST + FINEST / 2; turns++)
        if ((*repeats = repeats_after(stage, width, height, turns * unit)))
            seconds = turns * unit;
    stage_set_time(stage, now);
    return llround(seconds * SW_TICKS_PER_SECOND);
}
