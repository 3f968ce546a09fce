#include "sprites/cull.h"

#include "base/memory.h"
#include "sprites/playhead.h"

#include <cglm/cglm.h>

#include <math.h>
#include <string.h>

enum { SAMPLES = 256 };

/* Snapping to pixels and rounding can move a sprite a little. */
static const float SLACK_PIXELS = 2;
static const float DIAGONAL = 1.42F;

bool sw_view_is_flat(const sw_view *view) {
    const float *m = view->matrix;
    return m[2] == 0 && m[6] == 0 && fabsf(m[14]) <= 1 && m[3] == 0 && m[7] == 0 && m[15] == 1 &&
           isnormal(m[0] * m[5] - m[1] * m[4]);
}

static sw_box box_in_view(const sw_view *view) {
    const float *m = view->matrix;
    mat2 to_clip = {{m[0], m[1]}, {m[4], m[5]}}, to_world;
    glm_mat2_inv(to_clip, to_world);
    vec2 center;
    glm_mat2_mulv(to_world, (vec2){-m[12], -m[13]}, center);
    float across = 1 + 2 * SLACK_PIXELS / (float)view->width;
    float up = 1 + 2 * SLACK_PIXELS / (float)view->height;
    float x = fabsf(to_world[0][0]) * across + fabsf(to_world[1][0]) * up;
    float y = fabsf(to_world[0][1]) * across + fabsf(to_world[1][1]) * up;
    sw_box box = {{center[0] - x, center[1] - y}, {center[0] + x, center[1] + y}};
    return sw_box_widened(box, (fabsf(center[0]) + fabsf(center[1])) * 0x1p-20F);
}

sw_cull sw_cull_for(const sw_sprites *sprites, const sw_view *view, const float *margins) {
    if (!sw_view_is_flat(view))
        return (sw_cull){{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, NULL, INFINITY};
    if (!margins)
        return (sw_cull){box_in_view(view), NULL, INFINITY};
    float margin = 0;
    for (int effect = 0; effect < SW_MAX_EFFECTS; effect++)
        if (sprites->survey.effects[effect])
            margin = SW_MAX(margin, margins[effect]);
    float reach = (sprites->timeline.radius + margin * DIAGONAL) * sprites->survey.largest_scale;
    return (sw_cull){box_in_view(view), margins, isnan(reach) ? INFINITY : reach};
}

static bool may_show(const sw_sprites *sprites, const sw_cull *cull, int row) {
    sw_traits traits = sprites->traits[row];
    if (traits.hidden || !cull->margins || isinf(cull->margins[traits.effect]))
        return !traits.hidden;
    sw_vec2 scale = sprites->scale[row];
    float radius = sw_playhead_reel(sprites, row)->radius + cull->margins[traits.effect] * DIAGONAL;
    float reach = radius * SW_MAX(fabsf(scale.x), fabsf(scale.y));
    return sw_box_holds(sw_box_widened(cull->view, reach), sprites->position[row]);
}

bool sw_cull_pays(const sw_sprites *sprites, const sw_cull *cull) {
    int samples = SW_MIN(sprites->rows, SAMPLES), unseen = 0;
    for (int i = 0; i < samples; i++)
        unseen += !may_show(sprites, cull, (int)((int64_t)i * sprites->rows / samples));
    return unseen > samples / 16;
}

float sw_cull_overdraw(const sw_sprites *sprites, const sw_view *view) {
    sw_box box = box_in_view(view);
    int samples = SW_MIN(sprites->rows, SAMPLES);
    float area = 0;
    for (int i = 0; i < samples; i++) {
        int row = (int)((int64_t)i * sprites->rows / samples);
        float radius = sw_playhead_reel(sprites, row)->radius;
        if (sw_box_holds(box, sprites->position[row]))
            area += 2 * radius * radius * fabsf(sprites->scale[row].x * sprites->scale[row].y);
    }
    return area * sprites->rows / samples / (box.high.x - box.low.x) / (box.high.y - box.low.y);
}

typedef struct cull_job {
    const sw_sprites *sprites;
    const sw_cull *cull;
    uint32_t *rows;
    sw_part kept[SW_MAX_PARTS];
} cull_job;

static void cull_part(void *context, sw_part part) {
    cull_job *job = context;
    const sw_sprites *sprites = job->sprites;
    sw_box near = sw_box_widened(job->cull->view, job->cull->reach);
    int end = part.begin;
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        uint16_t inside[SW_BLOCK];
        int found = sprites->kernels->find_inside(sprites->position + first,
                                                  SW_MIN(SW_BLOCK, part.end - first), near, inside);
        for (int i = 0; i < found; i++) {
            int row = first + inside[i];
            bool plainly_in = !sprites->survey.any_hidden &&
                              sw_box_holds(job->cull->view, sprites->position[row]);
            job->rows[end] = (uint32_t)row;
            end += plainly_in || may_show(sprites, job->cull, row);
        }
    }
    job->kept[part.index] = (sw_part){part.index, part.begin, end};
}

int sw_cull_rows(const sw_sprites *sprites, const sw_cull *cull, uint32_t *rows) {
    cull_job job = {.sprites = sprites, .cull = cull, .rows = rows};
    int parts = sw_workers_run(sprites->workers, sprites->rows, cull_part, &job), count = 0;
    for (int i = 0; i < parts; i++) {
        int kept = job.kept[i].end - job.kept[i].begin;
        memmove(rows + count, rows + job.kept[i].begin, (size_t)kept * sizeof *rows);
        count += kept;
    }
    return count;
}
