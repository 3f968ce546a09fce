/* Marked frames. A step finds those that a sprite moves into (sw_track_marks). A clip's first frame
 * is not moved into when the clip starts, so its marks wait here for the next step. */
#include "base/error.h"
#include "sprites/store.h"

bool sw_sprites_mark_frame(sw_sprites *sprites, int clip, int frame_in_clip, uint32_t marks,
                           sw_error *error) {
    if (clip >= SW_STILL(0))
        return sw_fail(error, SW_ERROR_ARGUMENT, "only a clip's frames can be marked, not a still");
    if (!sw_store_find_track(sprites, clip, error))
        return false;
    clip = sw_without_once(clip);
    const sw_clip *listed = &sw_atlas_describe(sprites->atlas)->clips[clip];
    if (frame_in_clip < 0 || frame_in_clip >= listed->frame_count)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "cannot mark frame %d of clip \"%.200s\": its frames are 0 to %d",
                       frame_in_clip, listed->name, listed->frame_count - 1);
    if (!sw_store_add_column(sprites, SW_COLUMN_MARKS, sizeof(sw_marks), error))
        return false;
    sw_timeline_mark(&sprites->timeline, clip, frame_in_clip, marks);
    return true;
}

uint32_t sw_sprite_marks_entered(const sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    return row >= 0 && sprites->events[row] & SW_EVENT_MARKED ? sprites->marks[row].entered : 0;
}

void sw_store_note_start(sw_sprites *sprites, int row, sw_clip_time at) {
    uint32_t marks = at.time <= 0 ? sprites->timeline.cues[sprites->keyframe[row]].marks : 0;
    sprites->marks[row].waiting = marks;
    sprites->has_waiting_marks |= marks != 0;
}

void sw_store_enter_waiting_marks(sw_sprites *sprites) {
    for (int row = 0; row < sprites->rows; row++) {
        sw_marks *marks = &sprites->marks[row];
        if (!marks->waiting)
            continue;
        if (sprites->playback == SW_PLAYBACK_CPU) {
            bool moved_into_others = sprites->events[row] & SW_EVENT_MARKED;
            marks->entered = marks->waiting | (moved_into_others ? marks->entered : 0);
            sprites->events[row] |= SW_EVENT_MARKED;
            sprites->has_events = true;
        }
        marks->waiting = 0;
    }
    sprites->has_waiting_marks = false;
}
