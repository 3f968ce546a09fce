/* One frame. sw_renderer_draw, at the end, is the whole of it. */
#include "gpu/plan.h"
#include "gpu/submit.h"

/* Writes the instance data that has changed. In a dry run it goes to plain memory. */
static bool write_changes(sw_renderer *renderer, const sw_snapshot *snapshot, const sw_plan *plan,
                          size_t *bytes, sw_error *error) {
    sw_textures *textures = &renderer->textures;
    if (snapshot->new_timeline && !sw_textures_list_rects(textures, snapshot->timeline, error))
        return false;
    const sw_uv_rect *rects = plan->variant.shader_playback ? NULL : textures->rects;
    return sw_streams_write(&renderer->streams, &renderer->uploader, snapshot, &renderer->list,
                            rects, bytes, error) &&
           sw_tables_write(&renderer->tables, snapshot, plan->tables, bytes, error);
}

static double lap_ms(double *since) {
    double start = *since;
    *since = sw_now();
    return (*since - start) * 1e3;
}

bool sw_renderer_rehearse(sw_renderer *renderer, sw_sprites *sprites, const sw_plan *plan,
                          sw_error *error) {
    sw_view view = sw_view_2d(0, 0, 1, 1, 1);
    view.width = view.height = 0;
    sw_bookmark_clear(&renderer->bookmark);
    const sw_snapshot snapshot = sw_sprites_snapshot(sprites, &renderer->bookmark);
    size_t bytes = 0;
    bool done = sw_draw_list_update(&renderer->list, &snapshot, &plan->list, error) &&
                write_changes(renderer, &snapshot, plan, &bytes, error) &&
                sw_submit_tables(renderer, &snapshot, error) &&
                sw_submit_draw(renderer, &snapshot, plan, &view, error);
    sw_bookmark_clear(&renderer->bookmark);
    return done;
}

bool sw_renderer_draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                      sw_error *error) {
    sw_draw_stats *stats = &renderer->stats;
    *stats = (sw_draw_stats){0};
    if (!sprites || !view || sw_sprites_atlas(sprites) != renderer->textures.atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a draw needs a view, and sprites made from the renderer's own atlas");
    if (view->width <= 0 || view->height <= 0 || !sw_sprites_describe(sprites).count)
        return true;
    if (!sw_renderer_follow_atlas(renderer, error))
        return false;
    const sw_host host = sw_host_save(renderer); /* the caller's GL state, if it is to be kept */
    double clock = sw_now();

    /* 1. What has the store changed since this renderer last drew it? */
    const sw_snapshot snapshot = sw_sprites_snapshot(sprites, &renderer->bookmark);

    /* 2. Which shortcuts are safe, and which program goes with them? */
    const sw_plan plan = sw_plan_frame(renderer, &snapshot, view);
    renderer->variant = plan.variant;
    stats->ordering = plan.ordering;

    /* 3. Which sprites are drawn, and in what order? */
    bool done = sw_draw_list_update(&renderer->list, &snapshot, &plan.list, error);
    stats->sprites_drawn = renderer->list.sprites;
    stats->sort_ms = lap_ms(&clock);

    /* 4. Send what has changed. */
    done = done && write_changes(renderer, &snapshot, &plan, &stats->upload_bytes, error);
    stats->upload_ms = lap_ms(&clock);

    /* 5. Draw, in one call. */
    if (renderer->gl) {
        done = done && sw_submit_tables(renderer, &snapshot, error);
        stats->upload_ms += lap_ms(&clock);
        if (done && stats->sprites_drawn) {
            done = sw_submit_draw(renderer, &snapshot, &plan, view, error);
            stats->draw_calls = done ? 1 : 0;
        }
    }
    sw_host_restore(&host);

    if (!done) /* some of the changes may not have arrived */
        sw_bookmark_clear(&renderer->bookmark);
    return done;
}
