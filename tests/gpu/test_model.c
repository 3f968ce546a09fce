/* Random use of the whole interface. Every picture must equal the one that a fresh renderer draws
 * of a fresh store, filled from an independent model, so whatever is kept between draws is caught
 * if it goes stale.
 *
 * A seed settles everything. SW_MODEL_SEEDS=N runs N of them, from SW_MODEL_FIRST (default 0). */
#include "gpu/model_rig.h"
#include "support/folder.h"

#define BIT(property) (1U << (property))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum { DEFAULT_SEEDS = 16, MULTITUDE_EVERY = 17, EFFECTS_EVERY = 3, MOST_DRAWS = 4 };

/* ---- What happens between two draws ---- */

static property any_property(rig *rig) {
    for (;;) {
        property property = one_in(rig, 4) ? POSITION : below(rig, PROPERTIES);
        if (!(rig->world.banned & BIT(property)))
            return property;
    }
}

static void nothing(rig *rig) {
    (void)rig;
}

static void one_change(rig *rig) {
    int what = below(rig, 10);
    if (what == 0)
        add_one(rig);
    else if (what == 1)
        remove_one(rig);
    else if (what == 2)
        borrow_and_write(rig, any_property(rig), false);
    else
        set_one(rig, any_property(rig));
}

/* All of one kind, so that no other change sends the data along. */
static void one_property(rig *rig) {
    property property = any_property(rig);
    if (one_in(rig, 3))
        borrow_and_write(rig, property, false);
    else
        for (int i = 2 + below(rig, 6); i > 0; i--)
            set_one(rig, property);
}

/* Chance alone could leave a property out. */
static void next_property(rig *rig) {
    property property = rig->step % PROPERTIES;
    for (int i = 0; i < 20 && !(rig->world.banned & BIT(property)); i++)
        set_one(rig, property);
}

static void intruders(rig *rig) {
    (rig->intruder_count ? recall_intruders : send_intruders)(rig);
}

static void few_movers(rig *rig) {
    for (int i = 1 + below(rig, 4); i > 0; i--)
        set_one(rig, POSITION);
    if (one_in(rig, 2))
        step_clock(rig);
}

static void time_passes(rig *rig) {
    (one_in(rig, 3) ? jump_clock : step_clock)(rig);
}

static void marks_change(rig *rig) {
    for (int i = 0; i < 4; i++) {
        mark_a_frame(rig);
        for (int n = 0; n < 5; n++)
            set_one(rig, n % 2 ? CLIP_IN_PHASE : CLIP);
        time_passes(rig);
    }
}

static void new_clips(rig *rig) {
    add_a_clip(rig);
    for (int i = 0; i < 12; i++)
        set_one(rig, CLIP);
    step_clock(rig);
}

static void all_change(rig *rig) {
    if (one_in(rig, 2))
        borrow_and_write(rig, any_property(rig), true);
    else
        set_all(rig, any_property(rig));
}

static void many_changes(rig *rig) {
    for (int i = 0; i < 300; i++) {
        int what = below(rig, 100);
        if (what == 0)
            time_passes(rig);
        else if (what < 30)
            (what % 2 ? add_one : remove_one)(rig);
        else
            set_one(rig, any_property(rig));
    }
}

static void refill(rig *rig) {
    while (rig->subject->model.count < rig->world.count)
        add_one(rig);
}

static void churn(rig *rig) {
    int count = 1 + rig->world.count / (one_in(rig, 3) ? 2 : 50);
    for (int i = 0; i < count; i++)
        remove_one(rig);
    if (!one_in(rig, 4))
        refill(rig);
    if (one_in(rig, 2))
        step_clock(rig);
}

static void clear_or_refill(rig *rig) {
    if (rig->subject->model.count > 3)
        remove_all(rig);
    if (one_in(rig, 2))
        refill(rig);
    else if (one_in(rig, 2))
        add_one(rig);
}

static void upheaval(rig *rig) {
    int what = below(rig, 4);
    if (what == 0)
        switch_playback(rig);
    else if (what == 1)
        time_passes(rig);
    else
        one_change(rig);
}

/* ---- Phases ---- */

typedef enum camera_work { STILL, PAN, SHAKE, ROAM } camera_work;

/* With SKIPS, each renderer has a camera, and misses frames that the other draws. */
typedef enum sharing { ALONE, TWO_VIEWS, TWO_RENDERERS, SKIPS, TWO_STORES } sharing;

typedef struct phase {
    const char *name;
    void (*change)(rig *);
    camera_work camera;
    sharing sharing;
    void (*first)(rig *); /* once, before its first picture */
} phase;

static const phase phases[] = {
    {"nothing changes", nothing, STILL, ALONE, nothing},
    {"only the camera pans", nothing, PAN, ALONE, nothing},
    {"only the camera roams", nothing, ROAM, ALONE, nothing},
    {"time passes", time_passes, STILL, ALONE, nothing},
    {"time passes under a pan", time_passes, PAN, ALONE, nothing},
    {"marks change", marks_change, STILL, ALONE, nothing},
    {"new clips", new_clips, STILL, TWO_STORES, nothing},
    {"one change", one_change, STILL, ALONE, nothing},
    {"one property", one_property, STILL, ALONE, nothing},
    {"one property, seen later", one_property, ROAM, ALONE, nothing},
    {"each property in turn", next_property, STILL, ALONE, nothing},
    {"intruders come and go", intruders, STILL, ALONE, nothing},
    {"intruders in two renderers", intruders, STILL, TWO_RENDERERS, nothing},
    {"few movers", few_movers, STILL, ALONE, nothing},
    {"few movers under a pan", few_movers, PAN, ALONE, nothing},
    {"all change", all_change, STILL, ALONE, nothing},
    {"many changes", many_changes, ROAM, ALONE, nothing},
    {"churn", churn, STILL, ALONE, nothing},
    {"clears", clear_or_refill, STILL, ALONE, nothing},
    {"playback changes", upheaval, STILL, ALONE, switch_playback},
    {"another atlas", one_change, STILL, ALONE, switch_atlas},
    {"other shaders", one_property, STILL, ALONE, change_shaders},
    {"only the shaders change", nothing, STILL, ALONE, change_shaders},
    {"only the atlas changes", nothing, STILL, ALONE, switch_atlas},
    {"only the inputs change", nothing, STILL, ALONE, change_inputs},
    {"blends change", blend_some, STILL, ALONE, nothing},
    {"two views", one_property, STILL, TWO_VIEWS, nothing},
    {"two renderers", one_property, STILL, TWO_RENDERERS, nothing},
    {"two renderers and churn", churn, PAN, TWO_RENDERERS, nothing},
    {"the camera shakes", few_movers, SHAKE, ALONE, nothing},
    {"skipped draws", one_change, SHAKE, SKIPS, nothing},
    {"skipped draws of one property", one_property, STILL, SKIPS, nothing},
    {"skipped draws of many changes", many_changes, STILL, SKIPS, nothing},
    {"skipped draws and churn", churn, PAN, SKIPS, nothing},
    {"two stores", one_change, STILL, TWO_STORES, nothing},
};

static void move_camera(rig *rig, camera_work work) {
    static const float zooms[] = {1, 1, 2, 3, 1.37F, 0.5F, 0.25F};
    camera *camera = rig->camera;
    if (work == PAN) {
        camera->x += (float)below(rig, 40) / 4 * (camera->x > (float)rig->world.side / 3 ? -9 : 1);
        camera->y += rig->step / 8 % 2 ? (float)(below(rig, 17) - 8) / 2 : 0;
    } else if (work == SHAKE) {
        camera->x += (float)(below(rig, 25) - 12) / 4;
        camera->y += (float)(below(rig, 25) - 12) / 4;
    } else if (work == ROAM && one_in(rig, 2)) {
        camera->zoom = zooms[below(rig, COUNT_OF(zooms))];
    } else if (work == ROAM) {
        camera->x = ((float)below(rig, rig->world.side) - (float)rig->world.side / 2) * 0.8F;
        camera->y = ((float)below(rig, rig->world.side) - (float)rig->world.side / 2) * 0.8F;
    }
}

/* The whole canvas, or one of its quarters. */
static sw_view view_of(const rig *rig, int quarter, bool lend_depth) {
    int side = quarter < 0 ? SIDE : SIDE / 2;
    const camera *camera = rig->camera;
    sw_view view = sw_view_2d(camera->x, camera->y, camera->zoom, side, side);
    view.x = quarter < 0 ? 0 : quarter % 2 * side;
    view.y = quarter < 0 ? 0 : quarter / 2 * side;
    view.lend_depth = lend_depth;
    view.y_down = rig->subject->model.order == SW_ORDER_Y_DOWN;
    if (view.y_down) {
        view.matrix[5] *= -1;
        view.matrix[13] *= -1;
    }
    return view;
}

static shot draw_fresh(rig *rig, sw_renderer *fresh, sw_sprites **stores, const sw_view *views,
                       int draws) {
    canvas_clear((sw_color){0, 0, 0, 0});
    for (int i = 0; i < draws; i++)
        expect(rig, sw_renderer_draw(fresh, stores[i], &views[i], NULL));
    return canvas_read();
}

static void compare(const rig *rig, const shot *got, const shot *wanted) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            sw_color a = got->at[y][x], b = wanted->at[y][x];
            if (!is_color(a, b.r, b.g, b.b, b.a))
                fail_msg("seed %u, step %d (%s): %d pixels differ; at %d, %d is %d %d %d %d and "
                         "not %d %d %d %d",
                         rig->seed, rig->step, rig->phase, count_differing(got, wanted, 0), x, y,
                         a.r, a.g, a.b, a.a, b.r, b.g, b.b, b.a);
        }
}

/* Nobody looks at these frames. */
static void draw_aside(rig *rig, const phase *phase, int renderer) {
    rig->camera = &rig->cameras[renderer];
    for (int frames = below(rig, 5); frames > 0; frames--) {
        phase->change(rig);
        sw_view view = view_of(rig, -1, true);
        view.x = SIDE;
        expect(rig, sw_renderer_draw(rig->renderers[renderer], rig->subject->store, &view, NULL));
    }
}

/* One draw over the canvas, or four in its quarters. Those are not read back in between, so a
 * buffer that is rewritten while the driver still needs it would show. Returns the pixels drawn. */
static int check_picture(rig *rig, const phase *phase, sw_renderer *fresh, int draws) {
    sw_sprites *stores[MOST_DRAWS];
    sw_view views[MOST_DRAWS];
    canvas_clear((sw_color){0, 0, 0, 0});
    for (int i = 0; i < draws; i++, rig->step++) {
        bool skips = phase->sharing == SKIPS;
        int turn = below(rig, 2), renderer = (phase->sharing == TWO_RENDERERS || skips) && turn;
        rig->subject = &rig->subjects[phase->sharing == TWO_STORES && turn];
        if (skips)
            draw_aside(rig, phase, !renderer);
        rig->camera = &rig->cameras[(phase->sharing == TWO_VIEWS || skips) && turn];
        move_camera(rig, phase->camera);
        phase->change(rig);
        views[i] = view_of(rig, draws > 1 ? i : -1, rig->step % 23 != 0);
        expect(rig,
               sw_renderer_draw(rig->renderers[renderer], rig->subject->store, &views[i], NULL));
        check_sprites(rig);
        bool ordered = rig->descs[renderer].ordering != SW_ORDERING_NONE;
        stores[i] =
            fresh_store(rig, ordered ? rig->subject->model.order : SW_ORDER_CREATION, fresh);
    }
    rig->step--;
    shot got = canvas_read(), wanted = draw_fresh(rig, fresh, stores, views, draws);
    compare(rig, &got, &wanted);
    for (int i = 0; i < draws; i++)
        sw_sprites_destroy(stores[i]);
    rig->step++;
    return count_covered(&wanted);
}

static sw_renderer *fresh_renderer(rig *rig) {
    return make_renderer(rig, (sw_renderer_desc){.filter = rig->descs[0].filter,
                                                 .streaming = SW_STREAM_ORPHAN,
                                                 .ordering = SW_ORDERING_NONE});
}

/* ---- Worlds ---- */

enum {
    /* Any of these rules out ordering by depth. */
    BLENDS = BIT(ALPHA) | BIT(EFFECT),
    LOOKS = BIT(SCALE) | BIT(ROTATION) | BIT(TINT) | BIT(FLIP) | BIT(LAYER),
    PLAYS = BIT(CLIP) | BIT(SPEED) | BIT(SEEK),
};

static const struct {
    world world;
    int pictures; /* in each phase */
} plans[] = {
    /* Every sprite different. */
    {{250, 3 * SIDE / 2, 6, LOOKS | PLAYS | BLENDS | BIT(PARAMS) | BIT(HIDDEN), 0}, 4},
    /* All alike at first. */
    {{60, SIDE, 8, 0, BIT(EFFECT)}, 6},
    /* A dense, opaque heap. */
    {{900, SIDE, 8, BIT(TINT) | PLAYS, BLENDS}, 3},
    /* Mostly still, and mostly out of view. */
    {{4000, 7 * SIDE, 6, LOOKS | PLAYS, BLENDS}, 4},
    /* Plain at first, with effects to come. */
    {{300, 2 * SIDE, 6, LOOKS | BIT(PARAMS), 0}, 4},
};

/* Enough for the work to be split between threads. */
static const world multitude = {70000, 5 * SIDE, 2, BIT(TINT) | BIT(LAYER) | PLAYS, BIT(EFFECT)};

static void open_rig(rig *rig, unsigned seed, world world) {
    *rig = (struct rig){.seed = seed,
                        .phase = "setting up",
                        .random = seed * 0x9e3779b97f4a7c15U + 1,
                        .world = world,
                        .atlases = {make_atlas(world.cell, false), make_atlas(world.cell, true)},
                        .cameras = {{0, 0, 1}, {20.5F, -11, 2}},
                        .added_source = -1,
                        .folder_source = -1,
                        .scroll_speed = 7,
                        .effects = {SW_EFFECT_NONE, SW_EFFECT_SCROLL, SW_EFFECT_SHEET}};
    rig->atlas = rig->atlases[0];
    rig->camera = &rig->cameras[0];
    sw_filter filter = seed % 7 == 6 ? SW_FILTER_LINEAR : SW_FILTER_NEAREST;
    /* The first sixteen seeds meet each order with each ordering, and with each streaming. */
    for (unsigned i = 0; i < 2; i++) {
        rig->descs[i] = (sw_renderer_desc){.filter = filter,
                                           .streaming = (seed + 2 * (seed / 4) + seed / 16 + i) % 4,
                                           .ordering = (seed + i) % 4};
        if (canvas_is_es() && rig->descs[i].streaming == SW_STREAM_PERSISTENT)
            rig->descs[i].streaming = SW_STREAM_ORPHAN;
        rig->renderers[i] = make_renderer(rig, rig->descs[i]);
    }
    if (!(world.banned & BIT(EFFECT)))
        change_shaders(rig);
    for (int i = 1; i >= 0; i--) {
        sw_sprites_desc desc = {.order = (seed + seed / 4 + 1 + (unsigned)i) % 4, .threads = 3};
        desc.playback = one_in(rig, 3) ? SW_PLAYBACK_SHADER : SW_PLAYBACK_CPU;
        desc.kernel = one_in(rig, 3) ? SW_KERNEL_PORTABLE : SW_KERNEL_AUTO;
        rig->subject = &rig->subjects[i];
        *rig->subject = (subject){sw_sprites_create(rig->atlas, &desc, NULL),
                                  {rig->atlas, .order = desc.order, .playback = desc.playback}};
        expect(rig, rig->subject->store);
        refill(rig);
    }
}

static void close_rig(rig *rig) {
    for (int i = 0; i < 2; i++) {
        sw_renderer_destroy(rig->renderers[i]);
        sw_sprites_destroy(rig->subjects[i].store);
        free(rig->subjects[i].model.sprites);
    }
    sw_atlas_destroy(rig->atlases[0]);
    sw_atlas_destroy(rig->atlases[1]);
}

static void run(unsigned seed, world world, int pictures, int phase_count) {
    rig rig;
    open_rig(&rig, seed, world);
    int turns[COUNT_OF(phases)] = {0}, covered = 0;
    for (int i = 0; i < COUNT_OF(phases); i++) {
        int other = below(&rig, i + 1);
        turns[i] = turns[other];
        turns[other] = i;
    }
    sw_renderer *fresh = NULL;
    for (int i = 0; i < phase_count; i++) {
        const phase *phase = &phases[turns[i]];
        bool reshades = phase->first == change_shaders || phase->first == change_inputs;
        /* An opaque world stays so for a good while, to be ordered by depth. */
        if ((reshades && world.banned & BIT(EFFECT)) ||
            (phase->change == blend_some && world.banned & BIT(ALPHA) && i < phase_count / 2))
            continue;
        rig.phase = phase->name;
        rig.subject = &rig.subjects[0];
        if (rig.subject->model.count < world.count / 4)
            refill(&rig);
        /* With the renderer up to date, only `first` can make it look again. */
        if (phase->first != nothing) {
            rig.camera = &rig.cameras[0];
            sw_view view = view_of(&rig, -1, true);
            expect(&rig, sw_renderer_draw(rig.renderers[0], rig.subject->store, &view, NULL));
        }
        phase->first(&rig);
        /* Compiling is most of the cost, so one serves until the atlas or the shaders change. It
         * never meets the same store twice. */
        if (!fresh || phase->first == switch_atlas || reshades) {
            sw_renderer_destroy(fresh);
            fresh = fresh_renderer(&rig);
        }
        int draws = phase->first == nothing && one_in(&rig, 4) ? MOST_DRAWS : 1;
        int count = phase->change == next_property ? PROPERTIES : pictures;
        for (int picture = 0; picture < count; picture++)
            covered += check_picture(&rig, phase, fresh, draws);
        recall_intruders(&rig);
    }
    expect(&rig, covered > 100 * pictures * phase_count); /* blank pictures would prove nothing */
    sw_renderer_destroy(fresh);
    close_rig(&rig);
}

static unsigned setting(const char *name, unsigned otherwise) {
    const char *text = getenv(name);
    return text ? (unsigned)strtoul(text, NULL, 10) : otherwise;
}

TEST(every_picture_is_that_of_a_fresh_store_and_renderer) {
    unsigned first = setting("SW_MODEL_FIRST", 0), seeds = setting("SW_MODEL_SEEDS", DEFAULT_SEEDS);
    enter_folder();
    for (unsigned seed = first; seed < first + seeds; seed++) {
        int plan = (int)(seed % COUNT_OF(plans));
        world world = plans[plan].world;
        if (seed / COUNT_OF(plans) % EFFECTS_EVERY) { /* each set of effects costs a compile */
            world.varied &= ~BIT(EFFECT);
            world.banned |= BIT(EFFECT);
        }
        run(seed, world, plans[plan].pictures, COUNT_OF(phases));
        if (seed % MULTITUDE_EVERY == 0)
            run(seed, multitude, 2, 10);
    }
    leave_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_is_that_of_a_fresh_store_and_renderer),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
