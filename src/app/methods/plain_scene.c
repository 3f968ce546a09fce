#include "app/methods/plain_scene.h"

#include "app/scenes/swarm.h"
#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 1 << 22, GAP = 2 };

static const float FOR_EVER = 1e30F;

static bool bounces(const sw_clip *clip) {
    return clip->direction >= SW_PINGPONG && clip->frame_count > 1;
}

/* A clip that ends is written out in full; an endless one, once round. */
static double showings(const sw_clip *clip) {
    double last = clip->frame_count - 1;
    if (bounces(clip))
        return clip->repeat ? clip->repeat * last + 1 : 2 * last;
    return (last + 1) * (clip->repeat ? clip->repeat : 1);
}

static int entry_shown(const sw_clip *clip, int showing) {
    int last = clip->frame_count - 1;
    int entry = bounces(clip) ? last - abs(showing % (2 * last) - last) : showing % (last + 1);
    return clip->direction == SW_REVERSE || clip->direction == SW_PINGPONG_REVERSE ? last - entry
                                                                                   : entry;
}

/* Repeats a frame's outermost texels around it, for a turned quad's edge may reach a little past.
 */
static void extrude(uint8_t *first, int width, int height, ptrdiff_t row) {
    if (!width || !height)
        return;
    size_t size = (size_t)width * 4;
    for (uint8_t *line = first; line < first + height * row; line += row) {
        memcpy(line - 4, line, 4);
        memcpy(line + size, line + size - 4, 4);
    }
    memcpy(first - 4 - row, first - 4, size + 8);
    memcpy(first - 4 + height * row, first - 4 + (height - 1) * row, size + 8);
}

/* Lays the frames' visible parts out in rows. The first plain frames are the atlas's own. */
static bool make_image(plain_scene *plain, const sw_atlas *atlas, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    double area = 0, widest = 0, x = GAP, y = GAP, top = 0;
    for (int i = 0; i < info->frame_count; i++) {
        area += (info->frames[i].ink.width + GAP) * (double)(info->frames[i].ink.height + GAP);
        widest = fmax(widest, info->frames[i].ink.width + 2 * GAP);
    }
    double width = fmax(ceil(sqrt(area)), widest);
    for (int i = 0; i < info->frame_count; i++) {
        const sw_frame *frame = &info->frames[i];
        sw_rect ink = frame->ink;
        if (x + ink.width + GAP > width) {
            x = GAP;
            y = top;
        }
        plain->frames[i] = (plain_frame){.uv_rect = {ink.width, ink.height, (float)x, (float)y},
                                         .x = ink.x - frame->pivot_x,
                                         .y = frame->pivot_y - ink.y - ink.height,
                                         .width = ink.width,
                                         .height = ink.height,
                                         .seconds = FOR_EVER,
                                         .next = i};
        plain_frame *made = &plain->frames[i];
        made->reach =
            hypotf(fmaxf(-made->x, made->x + made->width), fmaxf(-made->y, made->y + made->height));
        x += ink.width + GAP;
        top = fmax(top, y + ink.height + GAP);
    }
    if (fmax(width, top) > SW_MAX_IMAGE_SIDE)
        return sw_fail(error, SW_ERROR_LIMIT, "this sheet is too large for a baseline's one image");
    plain->image_width = (int)width;
    plain->image_height = (int)top;
    plain->pixels = sw_allocate((size_t)(width * top), 4, error);
    for (int i = 0; plain->pixels && i < info->frame_count; i++) {
        float *rect = plain->frames[i].uv_rect;
        ptrdiff_t row = (ptrdiff_t)plain->image_width * 4;
        sw_atlas_read(atlas, i, info->frames[i].ink,
                      plain->pixels + (int)(rect[3] + rect[1] - 1) * row + (int)rect[2] * 4, -row);
        extrude(plain->pixels + (int)rect[3] * row + (int)rect[2] * 4, (int)rect[0], (int)rect[1],
                row);
        for (int n = 0; n < 4; n++)
            rect[n] /= (float)(n % 2 ? top : width);
    }
    return plain->pixels != NULL;
}

static void list_clips(plain_scene *plain, const sw_atlas_info *info) {
    for (int i = 0, at = info->frame_count; i < info->clip_count; i++) {
        const sw_clip *clip = &info->clips[i];
        plain->clip_starts[i] = at;
        for (int showing = 0; showing < showings(clip); showing++, at++) {
            int entry = entry_shown(clip, showing);
            plain->frames[at] = plain->frames[clip->frames[entry]];
            plain->frames[at].seconds = (float)(clip->durations_ms[entry] / 1000);
            plain->frames[at].next = at + 1;
        }
        plain->frames[at - 1].next = clip->repeat ? at - 1 : plain->clip_starts[i];
    }
}

bool plain_scene_create(plain_scene *plain, scene *scene, const sw_atlas *atlas, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    sw_sprites_info store = sw_sprites_describe(scene->sprites);
    *plain = (plain_scene){.count = store.count,
                           .atlas = info,
                           .moves = scene->kind == &swarm_scene,
                           .sorts = store.order == SW_ORDER_Y};
    double frames = info->frame_count;
    for (int i = 0; i < info->clip_count; i++)
        frames += showings(&info->clips[i]);
    if (frames > MOST_FRAMES)
        return sw_fail(error, SW_ERROR_LIMIT, "this sheet's clips are too long for a baseline");
    plain->frame_count = (int)frames;
    plain->sprites = sw_allocate((size_t)store.count, sizeof(plain_sprite), error);
    plain->newcomers = sw_allocate((size_t)most_victims(store.count), sizeof(plain_sprite), error);
    plain->doomed = sw_allocate((size_t)store.count, sizeof(bool), error);
    plain->frames = sw_allocate((size_t)frames, sizeof(plain_frame), error);
    plain->clip_starts = sw_allocate((size_t)info->clip_count, sizeof(int), error);
    if (!plain->sprites || !plain->newcomers || !plain->doomed || !plain->frames ||
        !plain->clip_starts || !make_image(plain, atlas, error))
        return false;
    list_clips(plain, info);
    return true;
}

/* Makes the newest sprite, from a descriptor whose seek lies within one round of its clip. */
static plain_sprite make_sprite(plain_scene *plain, const sw_sprite_desc *from, sw_vec2 velocity,
                                int id) {
    int frame = from->clip - SW_STILL(0);
    double elapsed = 0;
    if (from->clip < SW_STILL(0)) {
        const sw_clip *clip = &plain->atlas->clips[from->clip];
        int showing = 0;
        for (elapsed = from->seek * 1000;
             showing + 1 < showings(clip) &&
             elapsed + 1e-7 >= clip->durations_ms[entry_shown(clip, showing)];)
            elapsed -= clip->durations_ms[entry_shown(clip, showing++)];
        frame = plain->clip_starts[from->clip] + showing;
    }
    return (plain_sprite){.x = from->x,
                          .y = from->y,
                          .velocity_x = velocity.x,
                          .velocity_y = velocity.y,
                          .cosine = cosf(from->rotation) * from->scale_x,
                          .sine = sinf(from->rotation) * from->scale_x,
                          .color = from->color,
                          .frame = frame,
                          .elapsed = (float)(elapsed / 1000),
                          .id = id,
                          .created = plain->created++,
                          .layer = (int8_t)from->layer,
                          .facing = (int8_t)(from->flip_x ? -1 : 1)};
}

void plain_scene_copy_sprites(plain_scene *plain, scene *scene) {
    if (plain->moves)
        plain->script = swarm_script(scene);
    const uint32_t *ids = sw_sprites_borrow(scene->sprites, 0).id;
    for (int i = 0; i < plain->count; i++) {
        sw_sprite sprite = sw_sprites_find(scene->sprites, ids[i]);
        sw_sprite_state state;
        sw_sprite_get(scene->sprites, sprite, &state);
        if (state.finished)
            state.desc.clip = SW_STILL(state.frame);
        const sw_vec2 *velocity = plain->moves ? swarm_velocity(scene, sprite) : NULL;
        plain->sprites[i] =
            make_sprite(plain, &state.desc, velocity ? *velocity : (sw_vec2){0, 0}, (int)ids[i]);
    }
}

int plain_scene_deal(plain_scene *plain, double seconds) {
    int victims = script_step(&plain->script, seconds);
    for (int i = 0; i < victims; i++) {
        int id = script_victim(&plain->script, i, victims);
        dealt_sprite dealt;
        script_deal(&plain->script, id, &dealt);
        plain->newcomers[i] = make_sprite(plain, &dealt.desc, dealt.velocity, id);
    }
    return victims;
}

void plain_scene_replace(plain_scene *plain, int newcomers) {
    if (!newcomers)
        return;
    for (int i = 0; i < newcomers; i++)
        plain->doomed[plain->newcomers[i].id] = true;
    plain_sprite *kept = plain->sprites, *end = kept + plain->count;
    const bool *doomed = plain->doomed;
    for (const plain_sprite *sprite = kept; sprite < end; sprite++)
        if (!doomed[sprite->id])
            *kept++ = *sprite;
    for (int i = 0; i < newcomers; i++) {
        plain->doomed[plain->newcomers[i].id] = false;
        *kept++ = plain->newcomers[i];
    }
}

void plain_scene_free(plain_scene *plain) {
    free(plain->sprites);
    free(plain->newcomers);
    free(plain->doomed);
    free(plain->frames);
    free(plain->clip_starts);
    free(plain->pixels);
}
