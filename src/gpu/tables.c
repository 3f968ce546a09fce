#include "gpu/tables.h"

#include "base/error.h"
#include "base/memory.h"
#include "gpu/textures.h"

enum { UPLOADS_TO_SHRINK = 2, KEPT_BYTES = 32 << 20 };

void sw_tables_init(sw_tables *tables, const sw_gl *gl) {
    /* Most frames stage little and a few a great deal, so storage is asked for each time. A buffer
     * that cannot be mapped would only add a copy, so plain memory then takes its place. */
    gl = sw_dialect_of(gl)->maps_buffers ? gl : NULL;
    *tables = (sw_tables){.uploader = {.gl = gl, .streaming = SW_STREAM_ORPHAN}};
}

void sw_tables_free(sw_tables *tables, const sw_gl *gl) {
    for (sw_table *table = tables->each; table < tables->each + SW_TABLE_KINDS; table++) {
        sw_buffer_free(&table->staging, &tables->uploader);
        if (table->texture)
            gl->DeleteTextures(1, &table->texture);
    }
}

static size_t entry_size(sw_table_kind kind) {
    return (size_t)sw_entry_words(kind) * sizeof(uint32_t);
}

static bool stage(sw_tables *tables, sw_table_kind kind, const sw_snapshot *store, size_t *bytes) {
    sw_table *table = &tables->each[kind];
    bool afresh = !table->current || table->capacity != store->slot_capacity ||
                  sw_all_entries_changed(store, kind);
    table->capacity = store->slot_capacity;
    table->first = afresh ? 0 : store->first_new_slot;
    table->end = store->slot_count;
    size_t size = (size_t)(table->end - table->first) * entry_size(kind);
    /* Room for a whole table is not kept for the sake of a few entries. */
    table->small_uploads = afresh ? 0 : SW_MIN(table->small_uploads + 1, UPLOADS_TO_SHRINK + 1);
    if (table->small_uploads == UPLOADS_TO_SHRINK && table->staging.regions[0].size > KEPT_BYTES)
        sw_buffer_free(&table->staging, &tables->uploader);
    if (!size)
        return true;
    bool keeps;
    uint32_t *target = sw_buffer_map(&table->staging, &tables->uploader, size,
                                     (size_t)table->capacity * entry_size(kind), &keeps);
    if (!target)
        return false;
    sw_entries_write(store, kind, table->first, target);
    *bytes += size;
    return sw_buffer_unmap(&table->staging, &tables->uploader);
}

bool sw_tables_write(sw_tables *tables, const sw_snapshot *store, const bool needed[SW_TABLE_KINDS],
                     size_t *bytes, sw_error *error) {
    for (int kind = 0; kind < SW_TABLE_KINDS; kind++) {
        sw_table *table = &tables->each[kind];
        table->first = table->end = 0;
        if (needed[kind] && !stage(tables, kind, store, bytes))
            return sw_fail(error, SW_ERROR_MEMORY, "out of memory for the tables of %d sprites",
                           store->rows);
        table->current = needed[kind];
    }
    return true;
}

static bool upload(sw_table *table, sw_table_kind kind, const sw_gl *gl, sw_error *error) {
    bool is_wide = sw_entry_words(kind) > 1;
    GLenum format = is_wide ? GL_RGBA_INTEGER : GL_RED_INTEGER;
    sw_texture_prepare(gl, GL_TEXTURE_2D, &table->texture, 1);
    if (table->texture_capacity != table->capacity) {
        int rows = sw_table_rows((size_t)table->capacity);
        gl->TexImage2D(GL_TEXTURE_2D, 0, is_wide ? GL_RGBA32UI : GL_R32UI, SW_TABLE_WIDTH, rows, 0,
                       format, GL_UNSIGNED_INT, NULL);
        if (!sw_gl_texture_exists(gl, GL_TEXTURE_2D, rows))
            return sw_fail(error, SW_ERROR_MEMORY,
                           "the graphics driver has no room for this many sprites");
        table->texture_capacity = table->capacity;
    }
    /* A range is the end of one row, then whole rows, then the start of one. */
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, sw_buffer_name(&table->staging));
    for (int slot = table->first; slot < table->end;) {
        int x = slot % SW_TABLE_WIDTH, left = table->end - slot;
        int width = SW_MIN(left, SW_TABLE_WIDTH - x);
        int height = width == SW_TABLE_WIDTH ? left / SW_TABLE_WIDTH : 1;
        gl->TexSubImage2D(
            GL_TEXTURE_2D, 0, x, slot / SW_TABLE_WIDTH, width, height, format, GL_UNSIGNED_INT,
            sw_buffer_offset(&table->staging, (size_t)(slot - table->first) * entry_size(kind)));
        slot += width * height;
    }
    return true;
}

bool sw_tables_upload(sw_tables *tables, const sw_gl *gl, sw_error *error) {
    bool any = false, done = true;
    for (int kind = 0; kind < SW_TABLE_KINDS; kind++)
        any |= tables->each[kind].first < tables->each[kind].end;
    if (!any)
        return true;
    bool restores = !sw_dialect_of(gl)->stalls_on_unpack_queries;
    sw_unpack_state host = restores ? sw_gl_save_unpack_state(gl) : (sw_unpack_state){.buffer = 0};
    for (int kind = 0; done && kind < SW_TABLE_KINDS; kind++)
        if (tables->each[kind].first < tables->each[kind].end)
            done = upload(&tables->each[kind], kind, gl, error);
    if (restores)
        sw_gl_restore_unpack_state(gl, &host);
    return done;
}
