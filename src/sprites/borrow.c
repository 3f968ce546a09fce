/* Many sprites at once: lends the store's columns and its threads. */
#include "sprites/store.h"

sw_arrays sw_sprites_borrow_sparse(sw_sprites *sprites, unsigned fields) {
    sw_store_finish_removals(sprites);
    sw_family_follow_all(sprites);
    sprites->unfollowed |= fields & SW_FIELDS;
    sw_store_record_all(sprites, fields & SW_FIELDS);
    sprites->lent |= fields & SW_FIELDS;
    sprites->blank_columns &= ~(fields & SW_FIELDS); /* the first columns match the fields' bits */
    return (sw_arrays){sprites->rows,   sprites->id,       sprites->position,
                       sprites->scale,  sprites->rotation, sprites->color,
                       sprites->traits, sprites->params,   sprites->user};
}

sw_arrays sw_sprites_borrow(sw_sprites *sprites, unsigned fields) {
    sw_store_compact(sprites);
    return sw_sprites_borrow_sparse(sprites, fields);
}

void sw_sprites_give_back(sw_sprites *sprites) {
    sprites->lent = 0;
}

void *sw_sprite_user_data(sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || !sprites->user)
        return NULL;
    return sprites->user + (size_t)row * sprites->column_sizes[SW_COLUMN_USER];
}

typedef struct range_job {
    sw_range_work *work;
    void *context;
} range_job;

static void run_range(void *context, sw_part part) {
    range_job *job = context;
    job->work(job->context, part.begin, part.end);
}

void sw_sprites_parallel_for(sw_sprites *sprites, int count, sw_range_work *work, void *context) {
    if (count > 0)
        sw_workers_run(sprites->workers, count, run_range, &(range_job){work, context});
}
