#include "app/methods/baseline.h"

#include "app/methods/batched.h"
#include "app/methods/floor.h"
#include "app/methods/per_sprite.h"
#include "app/scenes/swarm.h"
#include "base/memory.h"

#include <glad/gl.h>

#include <math.h>
#include <stdlib.h>

struct baseline {
    method method;
    bool draws;
    bool culls; /* only in a world that is larger than the picture */
    plain_scene scene;
    textbook book;
    sw_ticks time;
};

static bool make_arrays(baseline *baseline, scene *scene, sw_error *error) {
    textbook *book = &baseline->book;
    book->count = baseline->scene.count;
    baseline->culls = baseline->scene.moves && swarm_script(scene).workload == WORKLOAD_WORLD;
    book->shown = baseline->culls ? sw_allocate((size_t)book->count, sizeof(plain_sprite), error)
                                  : baseline->scene.sprites;
    book->instances = sw_allocate((size_t)book->count, sizeof(textbook_instance), error);
    return book->shown && book->instances;
}

baseline *baseline_create(const options *options, scene *scene, const sw_atlas *atlas,
                          sw_error *error) {
    baseline *baseline = sw_allocate(1, sizeof *baseline, error);
    if (!baseline)
        return NULL;
    *baseline = (struct baseline){options->method, .book.scene = &baseline->scene};
    if (!plain_scene_create(&baseline->scene, scene, atlas, error) ||
        !make_arrays(baseline, scene, error)) {
        baseline_destroy(baseline);
        return NULL;
    }
    baseline->scene.sorts &= options->ordering != SW_ORDERING_NONE;
    baseline->draws = !options->no_draw;
    baseline_take_over(baseline, scene);
    if (baseline->culls)
        textbook_cull(&baseline->book, scene->low, scene->high);
    textbook_fill(&baseline->book);
    if (baseline->draws && baseline->method == METHOD_TEXTBOOK)
        textbook_start(&baseline->book);
    else if (baseline->draws && baseline->method == METHOD_PER_SPRITE)
        per_sprite_start(&baseline->book);
    else if (baseline->draws && baseline->method == METHOD_FLOOR)
        floor_start(&baseline->book);
    else if (baseline->draws && !batched_start(&baseline->book, error)) {
        baseline_destroy(baseline);
        return NULL;
    }
    return baseline;
}

void baseline_destroy(baseline *baseline) {
    if (!baseline)
        return;
    if (baseline->draws) {
        textbook_stop(&baseline->book);
        glDeleteBuffers(1, &baseline->book.indices);
    }
    if (baseline->culls)
        free(baseline->book.shown);
    plain_scene_free(&baseline->scene);
    free(baseline->book.instances);
    free(baseline);
}

void baseline_take_over(baseline *baseline, scene *scene) {
    plain_scene_copy_sprites(&baseline->scene, scene);
    baseline->time = sw_sprites_describe(scene->sprites).time;
}

void baseline_hand_back(const baseline *baseline, scene *scene) {
    const plain_scene *plain = &baseline->scene;
    bool same_sprites = !workload_replaces_sprites(plain->script.workload);
    for (int i = 0; plain->moves && same_sprites && i < plain->count; i++) {
        const plain_sprite *from = &plain->sprites[i];
        sw_sprite sprite = sw_sprites_find(scene->sprites, from->id);
        sw_sprite_set_position(scene->sprites, sprite, from->x, from->y);
        *swarm_velocity(scene, sprite) = (sw_vec2){from->velocity_x, from->velocity_y};
    }
    sw_sprites_set_time(scene->sprites, baseline->time);
}

void baseline_step(baseline *baseline, scene *scene, double seconds) {
    baseline->time += llround(seconds * SW_TICKS_PER_SECOND);
    if (baseline->method == METHOD_FLOOR)
        return;
    textbook_update(&baseline->book, seconds);
    if (baseline->scene.moves)
        script_aim(&baseline->scene.script, scene);
}

sw_ticks baseline_time(const baseline *baseline) {
    return baseline->time;
}

/* The library moves its picture by a sliver of a pixel, so that no pixel's centre lies on a texel's
 * edge. To draw the same picture, a baseline must too. */
static sw_view nudged_like_the_library(sw_view view) {
    const float pixels = 5.0F / 2048;
    view.matrix[12] += pixels * 2 / (float)view.width;
    view.matrix[13] += pixels * 2 / (float)view.height;
    return view;
}

static void cull_to_view(textbook *book, const float matrix[16]) {
    sw_vec2 low = {(-1 - matrix[12]) / matrix[0], (-1 - matrix[13]) / matrix[5]};
    sw_vec2 high = {(1 - matrix[12]) / matrix[0], (1 - matrix[13]) / matrix[5]};
    textbook_cull(book, low, high);
}

sw_draw_stats baseline_draw(baseline *baseline, const sw_view *view) {
    textbook *book = &baseline->book;
    sw_draw_stats stats = {.ordering = SW_ORDERING_NONE, .streaming = SW_STREAM_ORPHAN};
    const bool is_batched = baseline->method == METHOD_BATCHED;
    if (baseline->method != METHOD_FLOOR) {
        double start = sw_now();
        if (baseline->culls)
            cull_to_view(book, view->matrix);
        if (baseline->scene.sorts) {
            textbook_sort(book);
            stats.ordering = SW_ORDERING_SORT;
        }
        double sorted = sw_now();
        if (is_batched)
            batched_fill(book, baseline->draws);
        else
            textbook_fill(book);
        if (baseline->draws && baseline->method == METHOD_TEXTBOOK)
            textbook_upload(book);
        stats.sort_ms = (sorted - start) * 1e3;
        stats.upload_ms = (sw_now() - sorted) * 1e3;
        stats.upload_bytes =
            (size_t)book->count * (is_batched ? BATCH_BYTES : sizeof(textbook_instance));
    }
    stats.sprites_drawn = book->count;
    stats.bytes =
        (size_t)baseline->scene.count * sizeof(plain_sprite) +
        (size_t)book->count * (sizeof(textbook_instance) + baseline->culls * sizeof(plain_sprite));
    if (!baseline->draws || view->width <= 0 || view->height <= 0)
        return stats;
    sw_view nudged = nudged_like_the_library(*view);
    glViewport(view->x, view->y, view->width, view->height);
    if (baseline->method == METHOD_PER_SPRITE)
        per_sprite_draw(book, nudged.matrix);
    else if (is_batched)
        batched_draw(book, nudged.matrix);
    else
        textbook_draw(book, nudged.matrix);
    stats.draw_calls = baseline->method == METHOD_PER_SPRITE ? book->count : 1;
    return stats;
}
