/* Keeps the summary of what holds for all sprites. A changed sprite only adds to it. It is made
 * afresh for a field that has changed everywhere. To drop what has gone, its successor is made a
 * slice of the rows at a time, so that no one frame pays for it. */
#include "base/memory.h"
#include "sprites/bits.h"
#include "sprites/store.h"

#include <math.h>
#include <string.h>

enum {
    SUMMARISED = SW_SHAPE_FIELDS | SW_FIELD_COLOR | SW_FIELD_CLIP,
    /* A successor takes this many frames that change anything, or fewer in a small store. */
    SLICES = 128,
    LEAST_SLICE = 256
};

static void take_scales(sw_summary *summary, const sw_vec2 *scale, int begin, int end) {
    float least = summary->least_scale, largest = summary->largest_scale;
    for (int row = begin; row < end; row++) {
        float x = fabsf(scale[row].x), y = fabsf(scale[row].y);
        least = SW_MIN(SW_MIN(x, y), least);
        largest = SW_MAX(SW_MAX(x, y), largest);
    }
    summary->least_scale = least;
    summary->largest_scale = largest;
}

static void take_run(sw_summary *summary, const sw_sprites *sprites, unsigned fields, int begin,
                     int end) {
    if (fields & SW_FIELD_SCALE)
        take_scales(summary, sprites->scale, begin, end);
    for (int row = begin; fields & SW_FIELD_ROTATION && row < end && !summary->rotates; row++)
        summary->rotates = sprites->rotation[row] != 0;
    for (int row = begin; fields & SW_FIELD_COLOR && row < end && !summary->translucent_color;
         row++)
        summary->translucent_color = sprites->color[row].a != UINT8_MAX;
    bool checks_clips = fields & SW_FIELD_CLIP && sprites->timeline.translucent;
    for (int row = begin; checks_clips && row < end && !summary->translucent_clip; row++)
        summary->translucent_clip = sw_store_track(sprites, row)->translucent;
    for (int row = begin; fields & (SW_FIELD_TRAITS | SW_FIELD_LOOK) && row < end; row++) {
        sw_traits traits = sprites->traits[row];
        const bool is_light = traits.blend == SW_BLEND_LIGHT;
        (is_light ? summary->light_effects : summary->effects)[traits.effect] = true;
        summary->layers[(uint8_t)traits.layer] = true;
        summary->lights |= is_light;
        summary->additive |= traits.blend == SW_BLEND_ADD;
    }
}

/* A hole keeps the values of the sprite that is gone. */
static void take_rows(sw_summary *summary, const sw_sprites *sprites, unsigned fields, int begin,
                      int end) {
    for (int hole; begin < end; begin = hole + 1) {
        hole = sprites->hole_count ? sw_next_bit(sprites->holes, begin, end) : end;
        take_run(summary, sprites, fields, begin, hole);
    }
}

static void forget(sw_summary *summary, unsigned fields) {
    if (fields & SW_FIELD_SCALE) {
        summary->least_scale = INFINITY;
        summary->largest_scale = 0;
    }
    summary->rotates &= !(fields & SW_FIELD_ROTATION);
    summary->additive &= !(fields & SW_FIELD_TRAITS);
    summary->translucent_color &= !(fields & SW_FIELD_COLOR);
    summary->translucent_clip &= !(fields & SW_FIELD_CLIP);
    if (fields & SW_FIELD_TRAITS) {
        memset(summary->effects, false, sizeof summary->effects);
        memset(summary->light_effects, false, sizeof summary->light_effects);
        memset(summary->layers, false, sizeof summary->layers);
    }
}

static void unite(sw_summary *summary, const sw_summary *other) {
    summary->least_scale = SW_MIN(other->least_scale, summary->least_scale);
    summary->largest_scale = SW_MAX(other->largest_scale, summary->largest_scale);
    summary->rotates |= other->rotates;
    summary->additive |= other->additive;
    summary->translucent_color |= other->translucent_color;
    summary->translucent_clip |= other->translucent_clip;
    summary->lights |= other->lights;
    for (int i = 0; i < SW_COUNT_OF(summary->effects); i++) {
        summary->effects[i] |= other->effects[i];
        summary->light_effects[i] |= other->light_effects[i];
    }
    for (int i = 0; i < SW_COUNT_OF(summary->layers); i++)
        summary->layers[i] |= other->layers[i];
}

typedef struct summary_job {
    const sw_sprites *sprites;
    unsigned fields;
    sw_summary parts[SW_MAX_PARTS];
} summary_job;

static void summarise_part(void *context, sw_part part) {
    summary_job *job = context;
    sw_summary summary = {.least_scale = INFINITY};
    take_rows(&summary, job->sprites, job->fields, part.begin, part.end);
    job->parts[part.index] = summary;
}

static void summarise_afresh(sw_sprites *sprites, unsigned fields) {
    summary_job job = {.sprites = sprites, .fields = fields};
    int parts = sw_workers_run(sprites->workers, sprites->rows, summarise_part, &job);
    forget(&sprites->summary, fields);
    forget(&sprites->successor, fields);
    for (int i = 0; i < parts; i++) {
        unite(&sprites->summary, &job.parts[i]);
        unite(&sprites->successor, &job.parts[i]);
    }
}

/* It works from the last row to the first, since rows only ever move toward the first. */
static void work_on_successor(sw_sprites *sprites) {
    if (!sprites->rows_to_summarise) {
        if (!sprites->summary_is_stale)
            return;
        sprites->summary_is_stale = false;
        sprites->rows_to_summarise = sprites->rows;
        forget(&sprites->successor, SUMMARISED);
    }
    int end = SW_MIN(sprites->rows_to_summarise, sprites->rows);
    sprites->rows_to_summarise = SW_MAX(end - sprites->rows / SLICES - LEAST_SLICE, 0);
    take_rows(&sprites->successor, sprites, SUMMARISED, sprites->rows_to_summarise, end);
    if (!sprites->rows_to_summarise)
        sprites->summary = sprites->successor;
}

/* The search begins at the last one that it found, which most often ends it. */
static bool holds_a_light(sw_sprites *sprites) {
    for (int i = 0; i < sprites->rows; i++) {
        const int row = (sprites->light_row + i) % sprites->rows;
        if (sprites->traits[row].blend == SW_BLEND_LIGHT && !sw_has_bit(sprites->holes, row)) {
            sprites->light_row = row;
            return true;
        }
    }
    return false;
}

void sw_store_summarise(sw_sprites *sprites, const sw_changes *changes) {
    unsigned afresh = changes->all & SUMMARISED, listed = 0;
    afresh |= afresh & (SW_FIELD_TRAITS | SW_FIELD_LOOK) ? SW_FIELD_TRAITS | SW_FIELD_LOOK : 0;
    if (afresh)
        summarise_afresh(sprites, afresh);
    sw_summary changed = {.least_scale = INFINITY};
    for (int i = 0; i < changes->count; i++) {
        int row = (int)changes->journal[i].row;
        unsigned fields = changes->journal[i].fields & SUMMARISED & ~afresh;
        listed |= fields;
        if (fields && !sw_has_bit(sprites->holes, row))
            take_run(&changed, sprites, fields, row, row + 1);
    }
    unite(&sprites->summary, &changed);
    unite(&sprites->successor, &changed);
    sprites->summary_is_stale = (sprites->summary_is_stale || listed) && afresh != SUMMARISED;
    work_on_successor(sprites);
    sprites->summary.lights = sprites->successor.lights =
        sprites->summary.lights && holds_a_light(sprites);
}
