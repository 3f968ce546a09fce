/* Random changes, each made both through the library and to the model. */
#include "gpu/model_rig.h"
#include "support/folder.h"

#include <math.h>

#ifndef __clang_analyzer__ /* stb's own code is not ours to lint */
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

/* One frame lies far from its pivot, and one is translucent. */
enum { FAR_FRAME = FRAMES - 2, SOFT_FRAME = FRAMES - 1 };
enum { HARD_CLIPS = 4, MILLISECOND = SW_TICKS_PER_SECOND / 1000 };

const char *const effect_names[EFFECTS] = {"none",  "scroll",    "sheet",
                                           "added", "in_folder", "sheet+added"};

/* Between them they show all that an effect is told of a sprite, and change how far it reaches. */
static const char *const effect_sources[] = {
    "vec4 effect(Sprite s) {\n"
    "    vec3 told = vec3(s.random, dot(s.params, vec4(0.11, 0.07, 0.05, 0.03)),\n"
    "                     (s.position.x + s.position.y) / 16.0);\n"
    "#ifdef HAS_INPUTS\n"
    "    told += texture(added_image, s.uv).rgb + added_pointer / 64.0;\n"
    "#endif\n"
    "    return vec4(fract(told), sprite_texel(s, s.uv).a * s.color.a);\n"
    "}\n",
    "//! margin 9\n//! blend add\n"
    "vec4 effect(Sprite s) { return vec4(s.random, s.params.w / 4.0, s.color.b, 0.25); }\n",
    "vec2 displace(Sprite s) { return vec2(-30.0, 8.0 * s.params.x); }\n"
    "vec4 effect(Sprite s) { return sprite_texel(s, s.uv).gbra * s.color; }\n",
};
enum { SOURCES = sizeof effect_sources / sizeof *effect_sources };

sw_atlas *make_atlas(int cell, bool second) {
    sw_color *pixels = test_calloc((size_t)FRAMES * cell * cell, sizeof *pixels);
    for (int frame = 0; frame < FRAMES; frame++)
        for (int y = 0; y < cell; y++)
            for (int x = (frame + second) % (cell / 2); x < cell; x++) /* trimmed unevenly */
                if ((x + 2 * y + frame) % 5)
                    pixels[(y * FRAMES + frame) * cell + x] =
                        (sw_color){(uint8_t)(40 + frame * 30), (uint8_t)(255 - x * 25),
                                   (uint8_t)(second ? 90 + y * 20 : 250 - y * 20),
                                   frame == SOFT_FRAME ? 150 : 255};
    assert_true(stbi_write_png("sheet.png", FRAMES * cell, cell, 4, pixels, 0));
    test_free(pixels);
    FILE *file = fopen("sheet.json", "w");
    assert_non_null(file);
    for (int frame = 0; frame < FRAMES; frame++)
        fprintf(file,
                "%s{\"filename\": \"all_%d\", \"pivot\": {\"x\": %s, \"y\": 0.5},"
                " \"frame\": {\"x\": %d, \"y\": 0, \"w\": %d, \"h\": %d}}",
                frame ? ", " : "{\"frames\": [", frame, frame == FAR_FRAME ? "4" : "0.5",
                frame * cell, cell, cell);
    fputs("], \"meta\": {\"image\": \"sheet.png\"}}", file);
    assert_int_equal(fclose(file), 0);
    sw_atlas *atlas = sw_atlas_load("sheet.json", &(sw_atlas_desc){.fps = 10}, NULL);
    assert_non_null(atlas);

    static const int frames[] = {3, 0, 4, 1, 5, 2, FAR_FRAME};
    static const double ms[] = {50, 20, 100, 35, 250, 10, 70};
    const sw_clip clips[2][HARD_CLIPS] = {{{"walk", 4, frames, ms, SW_FORWARD, 0},
                                           {"wave", 3, frames + 2, ms + 1, SW_PINGPONG, 0},
                                           {"burst", 4, frames + 3, ms, SW_REVERSE, 2},
                                           {"nod", 3, frames + 1, ms + 2, SW_PINGPONG_REVERSE, 3}},
                                          {{"burst", 3, frames, ms + 3, SW_FORWARD, 1},
                                           {"walk", 5, frames + 1, ms + 2, SW_REVERSE, 0},
                                           {"spin", 2, frames + 5, ms, SW_FORWARD, 0},
                                           {"wave", 4, frames, ms, SW_PINGPONG, 4}}};
    for (int i = 0; i < HARD_CLIPS; i++)
        assert_int_equal(sw_atlas_add_clip(atlas, &clips[second][i], NULL), 1 + i);
    return atlas;
}

/* ---- Sprites ---- */

/* Half units: often level with another sprite, and otherwise too far apart to be sorted as level.
 */
static float coordinate(rig *rig, float around, int span) {
    return floorf(around) + (float)(below(rig, 2 * span + 1) - span) / 2;
}

static void move_somewhere(rig *rig, sw_sprite_desc *desc) {
    const camera *camera = rig->camera;
    int way = below(rig, 4);
    if (way == 0) {
        desc->x = coordinate(rig, 0, rig->world.side);
        desc->y = coordinate(rig, 0, rig->world.side);
    } else if (way == 1) {
        desc->x = coordinate(rig, camera->x, SIDE);
        desc->y = coordinate(rig, camera->y, SIDE);
    } else {
        desc->x = coordinate(rig, desc->x, 6);
        desc->y = way == 2 ? coordinate(rig, desc->y, 6) : desc->y;
    }
}

static int random_clip(rig *rig) {
    /* Clip 0 is the whole sheet, the translucent frame included. */
    if (!(rig->world.banned >> ALPHA & 1) && one_in(rig, 8))
        return one_in(rig, 2) ? 0 : SW_STILL(SOFT_FRAME);
    int clip = 1 + below(rig, sw_atlas_describe(rig->atlas)->clip_count - 1);
    return one_in(rig, 3)   ? SW_STILL(below(rig, SOFT_FRAME))
           : one_in(rig, 5) ? SW_ONCE(clip)
                            : clip;
}

static void vary(rig *rig, sw_sprite_desc *desc, property property) {
    static const float scales[] = {1, 1, 2, 0.5F, 1.25F, -1};
    static const double speeds[] = {0, 1, 1, 0.5, 2, 0.333, 7.001};
    switch (property) {
    case POSITION:
        move_somewhere(rig, desc);
        break;
    case SCALE: /* now and then a giant, which reaches into view from far outside it */
        desc->scale_x = one_in(rig, 60) ? 12 : scales[below(rig, 6)];
        desc->scale_y = scales[below(rig, 6)];
        break;
    case ROTATION:
        desc->rotation = one_in(rig, 3) ? 0 : (float)below(rig, 628) / 100;
        break;
    case TINT:
        desc->color.r = (uint8_t)(64 + below(rig, 192));
        desc->color.g = (uint8_t)(64 + below(rig, 192));
        desc->color.b = (uint8_t)(64 + below(rig, 192));
        break;
    case ALPHA:
        desc->color.a = (uint8_t)(one_in(rig, 3) ? 255 : below(rig, 255));
        break;
    case FLIP:
        desc->flip_x = one_in(rig, 2);
        desc->flip_y = one_in(rig, 2);
        break;
    case HIDDEN:
        desc->hidden = !desc->hidden && one_in(rig, 2);
        break;
    case LAYER:
        desc->layer = one_in(rig, 40) ? below(rig, 256) - 128 : below(rig, 3) - 1;
        break;
    case EFFECT:
        desc->effect = rig->effects[below(rig, EFFECTS)];
        break;
    case PARAMS:
        desc->params.x = desc->params.y = (float)below(rig, 3);
        desc->params.z = (float)below(rig, 3);
        desc->params.w = (float)below(rig, 4);
        break;
    case CLIP:
    case CLIP_IN_PHASE:
        desc->clip = random_clip(rig);
        break;
    case SPEED:
        desc->speed = speeds[below(rig, 7)];
        break;
    default: /* often on a boundary between frames */
        desc->seek = (below(rig, 300) - 60) * 0.005;
    }
}

static sw_sprite_desc plain_sprite(void) {
    return (sw_sprite_desc){
        .clip = 1, .scale_x = 1, .scale_y = 1, .color = {255, 255, 255, 255}, .speed = 1};
}

void add_one(rig *rig) {
    subject *subject = rig->subject;
    sw_sprite_desc desc = plain_sprite();
    desc.x = coordinate(rig, 0, rig->world.side);
    desc.y = coordinate(rig, 0, rig->world.side);
    if (subject->model.count >= rig->world.count * 9 / 10)
        move_somewhere(rig, &desc);
    for (property property = SCALE; property < PROPERTIES; property++)
        if (rig->world.varied >> property & 1)
            vary(rig, &desc, property);
    /* Most of a large world is scenery. */
    if (rig->world.side > 2 * SIDE && subject->model.additions / 1000 % 4)
        desc.clip = SW_STILL(below(rig, SOFT_FRAME));
    desc.paused = desc.speed == 0;
    sw_sprite handle = sw_sprite_add(subject->store, &desc, NULL);
    model_add(&subject->model, handle, desc);
    expect(rig, handle.generation && handle.id < (uint32_t)subject->model.most_held);
}

/* Mostly one in view or just outside it, where a change that is lost will show. */
static model_sprite *pick(rig *rig) {
    model *model = &rig->subject->model;
    if (!model->count)
        add_one(rig);
    float reach = SIDE / rig->camera->zoom / 2 + (one_in(rig, 3) ? 30.0F : 0);
    for (int tries = one_in(rig, 4) ? 0 : 200;; tries--) {
        model_sprite *sprite = &model->sprites[below(rig, model->count)];
        if (!tries || (fabsf(sprite->desc.x - rig->camera->x) < reach &&
                       fabsf(sprite->desc.y - rig->camera->y) < reach))
            return sprite;
    }
}

void remove_one(rig *rig) {
    sw_sprites *store = rig->subject->store;
    model_sprite *sprite = pick(rig);
    sw_sprite gone = sprite->handle;
    expect(rig, sw_sprite_remove(store, gone));
    model_remove(&rig->subject->model, sprite);
    if (one_in(rig, 4))
        add_one(rig); /* which may take its id */
    expect(rig, !sw_sprite_exists(store, gone) && !sw_sprite_remove(store, gone));
    expect(rig, !sw_sprite_set_position(store, gone, 0, 0));
}

void remove_all(rig *rig) {
    sw_sprites_clear(rig->subject->store);
    rig->subject->model.count = 0;
}

static bool call_setter(sw_sprites *store, sw_sprite sprite, const sw_sprite_desc *to,
                        property property) {
    switch (property) {
    case POSITION:
        return sw_sprite_set_position(store, sprite, to->x, to->y);
    case SCALE:
        return sw_sprite_set_scale(store, sprite, to->scale_x, to->scale_y);
    case ROTATION:
        return sw_sprite_set_rotation(store, sprite, to->rotation);
    case TINT:
    case ALPHA:
        return sw_sprite_set_color(store, sprite, to->color);
    case FLIP:
        return sw_sprite_set_flip(store, sprite, to->flip_x, to->flip_y);
    case HIDDEN:
        return sw_sprite_set_hidden(store, sprite, to->hidden);
    case LAYER:
        return sw_sprite_set_layer(store, sprite, to->layer);
    case EFFECT:
        return sw_sprite_set_effect(store, sprite, to->effect);
    case PARAMS:
        return sw_sprite_set_params(store, sprite, to->params);
    case CLIP:
        return sw_sprite_set_clip(store, sprite, to->clip);
    case CLIP_IN_PHASE:
        return sw_sprite_set_clip_in_phase(store, sprite, to->clip);
    case SPEED:
        return sw_sprite_set_speed(store, sprite, to->speed);
    default:
        return sw_sprite_seek(store, sprite, to->seek);
    }
}

static void set_to(rig *rig, model_sprite *sprite, sw_sprite_desc desc, property property) {
    if (property == CLIP_IN_PHASE)
        model_set_clip_in_phase(&rig->subject->model, sprite, desc.clip);
    bool restarts = desc.clip != sprite->desc.clip;
    sprite->desc = desc;
    expect(rig, call_setter(rig->subject->store, sprite->handle, &desc, property));
    if (property == SEEK || restarts)
        model_seek(&rig->subject->model, sprite, restarts ? 0 : desc.seek);
}

static void set(rig *rig, model_sprite *sprite, property property) {
    sw_sprite_desc desc = sprite->desc;
    vary(rig, &desc, property);
    set_to(rig, sprite, desc, property);
}

void set_one(rig *rig, property property) {
    set(rig, pick(rig), property);
}

/* Half the time all get the same value, by replaying the same random numbers. */
void set_all(rig *rig, property property) {
    model *model = &rig->subject->model;
    bool alike = one_in(rig, 2) && property != POSITION && property != HIDDEN;
    uint64_t start = rig->random;
    for (int i = 0; i < model->count; i++) {
        rig->random = alike ? start : rig->random;
        set(rig, &model->sprites[i], property);
    }
}

static void make_unusual(rig *rig, sw_sprite_desc *desc, property property) {
    if (property == CLIP)
        desc->clip = SW_STILL(rig->step % 4 < 2 ? SOFT_FRAME : FAR_FRAME);
    else if (property == SCALE)
        desc->scale_x = desc->scale_y = 7;
    else
        vary(rig, desc, property);
}

void send_intruders(rig *rig) {
    static const property kinds[] = {CLIP, CLIP, CLIP, ALPHA, SCALE, ROTATION, HIDDEN, LAYER};
    rig->intrusion = kinds[below(rig, 8)];
    while (rig->intruder_count < MOST_INTRUDERS) {
        model_sprite *sprite = pick(rig);
        rig->intruders[rig->intruder_count++] = *sprite;
        sw_sprite_desc desc = sprite->desc;
        make_unusual(rig, &desc, rig->intrusion);
        set_to(rig, sprite, desc, rig->intrusion);
    }
}

/* Backward, since one sprite may have been picked twice. */
void recall_intruders(rig *rig) {
    while (rig->intruder_count) {
        const model_sprite *before = &rig->intruders[--rig->intruder_count];
        model_sprite *sprite = rig->subject->model.sprites;
        while (sprite->serial != before->serial)
            sprite++;
        set_to(rig, sprite, before->desc, rig->intrusion);
    }
}

static void write_row(sw_arrays rows, int row, unsigned fields, const sw_sprite_desc *desc) {
    if (fields & SW_FIELD_POSITION)
        rows.position[row] = (sw_vec2){desc->x, desc->y};
    if (fields & SW_FIELD_SCALE)
        rows.scale[row] = (sw_vec2){desc->scale_x, desc->scale_y};
    if (fields & SW_FIELD_ROTATION)
        rows.rotation[row] = desc->rotation;
    if (fields & SW_FIELD_COLOR)
        rows.color[row] = desc->color;
    if (fields & SW_FIELD_TRAITS)
        rows.traits[row] =
            (sw_traits){(int8_t)desc->layer, (uint8_t)desc->effect,
                        (uint8_t)(desc->flip_x * SW_FLIP_X | desc->flip_y * SW_FLIP_Y),
                        desc->hidden, (uint8_t)desc->blend};
    if (fields & SW_FIELD_PARAMS)
        rows.params[row] = desc->params;
}

void borrow_and_write(rig *rig, property property, bool every_row) {
    static const unsigned field_of[PROPERTIES] = {
        [POSITION] = SW_FIELD_POSITION, [SCALE] = SW_FIELD_SCALE,  [ROTATION] = SW_FIELD_ROTATION,
        [TINT] = SW_FIELD_COLOR,        [ALPHA] = SW_FIELD_COLOR,  [FLIP] = SW_FIELD_TRAITS,
        [HIDDEN] = SW_FIELD_TRAITS,     [LAYER] = SW_FIELD_TRAITS, [EFFECT] = SW_FIELD_TRAITS,
        [PARAMS] = SW_FIELD_PARAMS};
    model *model = &rig->subject->model;
    if (!model->count)
        add_one(rig);
    unsigned fields = field_of[property] | (one_in(rig, 4) ? 1U << below(rig, 6) : 0);
    sw_arrays rows = sw_sprites_borrow(rig->subject->store, fields);
    model_sort(model, SW_ORDER_CREATION);
    check_rows(rig, rows);
    if (one_in(rig, 3)) { /* the loan outlasts a setter, and shows what it set */
        set_one(rig, one_in(rig, 2) ? property : POSITION);
        check_rows(rig, rows);
    }
    int count = every_row ? rows.count : 1 + below(rig, 3);
    for (int i = 0; i < count && field_of[property]; i++) {
        model_sprite *sprite = every_row ? &model->sprites[i] : pick(rig);
        vary(rig, &sprite->desc, property);
        write_row(rows, (int)(sprite - model->sprites), fields, &sprite->desc);
    }
}

/* Sometimes it ends all additive blending, so that depth order can come back. */
void blend_some(rig *rig) {
    model *model = &rig->subject->model;
    bool ends = one_in(rig, 2), borrows = one_in(rig, 3);
    sw_arrays rows =
        borrows ? sw_sprites_borrow(rig->subject->store, SW_FIELD_TRAITS) : (sw_arrays){0};
    model_sort(model, SW_ORDER_CREATION);
    for (int row = 0; row < model->count; row++) {
        model_sprite *sprite = &model->sprites[row];
        if (!ends && !one_in(rig, 8))
            continue;
        sprite->desc.blend = ends || sprite->desc.blend ? SW_BLEND_OVER : SW_BLEND_ADD;
        if (rows.traits)
            rows.traits[row].blend = (uint8_t)sprite->desc.blend;
        else
            expect(rig,
                   sw_sprite_set_blend(rig->subject->store, sprite->handle, sprite->desc.blend));
    }
}

/* ---- Clips and the clock ---- */

void mark_a_frame(rig *rig) {
    const sw_atlas_info *info = sw_atlas_describe(rig->atlas);
    int clip = below(rig, info->clip_count), frame = below(rig, info->clips[clip].frame_count);
    uint32_t marks = one_in(rig, 5) ? 0 : 1U << below(rig, 32);
    expect(rig, sw_sprites_mark_frame(rig->subject->store, clip, frame, marks, NULL));
    rig->subject->model.marks[clip][frame] = marks;
}

/* The stores hear of it only when one of their sprites is to play it. */
void add_a_clip(rig *rig) {
    int count = sw_atlas_describe(rig->atlas)->clip_count;
    if (count == MODEL_CLIPS)
        return;
    const char name[] = {(char)('a' + count), '\0'};
    const int frames[] = {below(rig, SOFT_FRAME), below(rig, SOFT_FRAME), below(rig, SOFT_FRAME)};
    sw_clip clip = {name, 3, frames, (double[]){30, 75, 10}, count % 4, below(rig, 3)};
    expect(rig, sw_atlas_add_clip(rig->atlas, &clip, NULL) == count);
}

void step_clock(rig *rig) {
    static const sw_ticks steps[] = {
        0, 1, 5 * MILLISECOND, 50 * MILLISECOND, SW_TICKS_PER_SECOND / 60, 333 * MILLISECOND};
    model *model = &rig->subject->model;
    sw_ticks step = steps[below(rig, 6)];
    sw_sprites_advance(rig->subject->store, (double)step / SW_TICKS_PER_SECOND);
    model_set_time(model, model->time + step);
    check_events(rig);
}

void jump_clock(rig *rig) {
    model *model = &rig->subject->model;
    int most_ms = one_in(rig, 3) ? 4000000 : 1500;
    sw_ticks time = model->time + (sw_ticks)(below(rig, 2 * most_ms) - most_ms) * MILLISECOND;
    sw_sprites_set_time(rig->subject->store, time);
    model_set_time(model, time > 0 ? time : 0);
    check_events(rig);
}

void switch_playback(rig *rig) {
    model *model = &rig->subject->model;
    model->playback = model->playback == SW_PLAYBACK_CPU ? SW_PLAYBACK_SHADER : SW_PLAYBACK_CPU;
    sw_sprites_set_playback(rig->subject->store, model->playback);
}

/* ---- Atlases and shaders ---- */

void switch_atlas(rig *rig) {
    rig->atlas = rig->atlases[rig->atlas == rig->atlases[0]];
    for (int i = 0; i < 2; i++) {
        expect(rig, sw_sprites_set_atlas(rig->subjects[i].store, rig->atlas, NULL));
        expect(rig, sw_renderer_set_atlas(rig->renderers[i], rig->atlas, NULL));
        model_set_atlas(&rig->subjects[i].model, rig->atlas);
    }
}

static void give_folder(rig *rig, sw_renderer *renderer) {
    if (rig->folder_source >= 0)
        put_file("effects/in_folder.glsl", effect_sources[rig->folder_source]);
    expect(rig, sw_renderer_load_shaders(renderer, rig->folder_source >= 0 ? "." : NULL, NULL));
}

static void give_effect(rig *rig, sw_renderer *renderer) {
    char source[1024];
    snprintf(source, sizeof source,
             "#define HAS_INPUTS\nuniform sampler2D added_image;\n"
             "uniform vec3 added_pointer; //! pointer\n%s",
             effect_sources[rig->added_source]);
    expect(rig, sw_renderer_add_effect(renderer, "added", source, NULL) > 0);
}

static void give_uniform(rig *rig, sw_renderer *renderer) {
    expect(rig, sw_renderer_set_uniform(renderer, "scroll_speed", &rig->scroll_speed, 1, NULL));
}

static void give_inputs(rig *rig, sw_renderer *renderer) {
    int overall = sw_renderer_effect(renderer, effect_names[rig->overall]);
    expect(rig, sw_renderer_set_overall_effect(renderer, overall < 0 ? SW_EFFECT_NONE : overall));
    expect(rig, sw_renderer_set_image(renderer, "added_image", &rig->image.r, 1, 1, NULL));
    sw_renderer_set_pointer(renderer, rig->pointer.x, rig->pointer.y, false);
}

void change_inputs(rig *rig) {
    enum { ADDED = 3 }; /* which never goes */
    rig->overall = rig->overall ? 0 : ADDED;
    rig->image = (sw_color){(uint8_t)below(rig, 256), 0, (uint8_t)below(rig, 256), 255};
    rig->pointer = (sw_vec2){(float)below(rig, 64), (float)below(rig, 64)};
    for (int i = 0; i < 2; i++)
        give_inputs(rig, rig->renderers[i]);
}

sw_renderer *make_renderer(rig *rig, sw_renderer_desc desc) {
    desc.load_gl = canvas_loader();
    sw_renderer *renderer = sw_renderer_create(rig->atlas, &desc, NULL);
    expect(rig, renderer);
    if (rig->added_source >= 0)
        give_effect(rig, renderer);
    if (rig->folder_source >= 0)
        give_folder(rig, renderer);
    give_uniform(rig, renderer);
    if (rig->added_source >= 0)
        give_inputs(rig, renderer);
    return renderer;
}

void change_shaders(rig *rig) {
    bool is_first = rig->added_source < 0;
    int what = is_first ? 0 : below(rig, 5) / 2;
    if (what == 0)
        rig->added_source = (rig->added_source + 1) % SOURCES;
    else if (what == 1)
        rig->folder_source = below(rig, SOURCES + 1) - 1;
    else
        rig->scroll_speed = below(rig, 20);
    for (int i = 0; i < 2; i++)
        (what == 0 ? give_effect : what == 1 ? give_folder : give_uniform)(rig, rig->renderers[i]);
    for (int i = 0; is_first && i < 2; i++) /* as a fresh renderer now is */
        give_inputs(rig, rig->renderers[i]);
    /* An effect that is gone keeps its number, and its sprites. */
    for (int i = 0; i < EFFECTS; i++) {
        int number = sw_renderer_effect(rig->renderers[0], effect_names[i]);
        expect(rig, number == sw_renderer_effect(rig->renderers[1], effect_names[i]));
        expect(rig, number < 0 || !rig->effects[i] || number == rig->effects[i]);
        rig->effects[i] = number < 0 ? rig->effects[i] : number;
    }
}
