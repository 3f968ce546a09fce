/* Carries every sprite's place in its clip over to another atlas, or another way of playing. */
#include "sprites/retarget.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprites/label.h"
#include "sprites/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void start_over(sw_sprites *sprites) {
    sprites->timeline_version++;
    sw_store_record_all(sprites, SW_EVERY_FIELD);
}

void sw_sprites_set_playback(sw_sprites *sprites, sw_playback playback) {
    if (playback == sprites->playback || (unsigned)playback > SW_PLAYBACK_SHADER)
        return;
    sw_store_rebase(sprites);
    sprites->playback = playback;
    start_over(sprites);
}

static bool has_several_sheets(const sw_atlas *atlas) {
    return sw_atlas_sheet(atlas, 1) != NULL;
}

/* A lone sheet's names have no prefix, and among several they could find another sheet's. */
static int look_up(int (*find)(const sw_atlas *, const char *), const sw_atlas *from,
                   const char *name, const sw_atlas *to) {
    char whole[1024];
    bool joins_others = !has_several_sheets(from) && has_several_sheets(to) &&
                        snprintf(whole, sizeof whole, "%s/%s", sw_atlas_sheet(from, 0)->name,
                                 name) < (int)sizeof whole;
    int found = joins_others ? find(to, whole) : -1;
    return found >= 0 ? found : find(to, name);
}

/* For a clip or a frame, its own place is tried first, since several can share a name. */
static int namesake_clip(const sw_atlas *from, int clip, const sw_atlas *to) {
    const sw_atlas_info *info = sw_atlas_describe(to);
    const char *name = sw_atlas_describe(from)->clips[clip].name;
    bool stays = clip < info->clip_count && !strcmp(info->clips[clip].name, name);
    return stays ? clip : look_up(sw_atlas_clip, from, name, to);
}

static int namesake_frame(const sw_atlas *from, int frame, const sw_atlas *to) {
    const sw_atlas_info *info = sw_atlas_describe(to);
    const char *name = sw_atlas_describe(from)->frames[frame].name;
    bool stays = frame < info->frame_count && !strcmp(info->frames[frame].name, name);
    return stays ? frame : look_up(sw_atlas_frame, from, name, to);
}

static const sw_sheet_info *namesake_sheet(const char *name, int place, const sw_atlas *to) {
    const sw_sheet_info *sheet = sw_atlas_sheet(to, place);
    if (sheet && !strcmp(sheet->name, name))
        return sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(to, i)); i++)
        if (!strcmp(sheet->name, name))
            break;
    return sheet;
}

/* What has become of the sheet whose page the frame lies on, or else the first sheet. */
static const sw_sheet_info *own_sheet(const sw_atlas *from, int frame, const sw_atlas *to) {
    int page = sw_atlas_describe(from)->frames[frame].page, place = 0;
    const sw_sheet_info *was;
    while ((was = sw_atlas_sheet(from, place)) && page >= was->first_page + was->page_count)
        place++;
    const sw_sheet_info *is = was ? namesake_sheet(was->name, place, to) : NULL;
    return is ? is : sw_atlas_sheet(to, 0);
}

/* A lone sheet's frame whose name is gone was most likely renamed, so it keeps its number. Among
 * several sheets, that number may now be another's. */
static int successor_frame(const sw_atlas *from, int frame, const sw_atlas *to) {
    int found = namesake_frame(from, frame, to);
    if (found != SW_NO_FRAME)
        return found;
    bool alone = !has_several_sheets(from) && !has_several_sheets(to);
    return alone ? frame : own_sheet(from, frame, to)->first_frame;
}

static int successor_clip(const sw_atlas *from, int clip, const sw_atlas *to) {
    int found = namesake_clip(from, clip, to);
    if (found != SW_NO_CLIP)
        return found;
    return own_sheet(from, sw_atlas_describe(from)->clips[clip].frames[0], to)->first_clip;
}

static int successor(const sw_atlas *from, int clip, const sw_atlas *to) {
    if (clip >= SW_STILL(0))
        return SW_STILL(successor_frame(from, clip - SW_STILL(0), to));
    int found = successor_clip(from, sw_without_once(clip), to);
    return clip >= SW_ONCE(0) ? SW_ONCE(found) : found;
}

/* The index in `timeline`, which is made from `atlas`, of the track that takes this one's place. */
static int matching_track(const sw_sprites *sprites, const sw_track *track, const sw_atlas *atlas,
                          const sw_timeline *timeline) {
    int clip = successor(sprites->atlas, sw_timeline_clip(&sprites->timeline, track), atlas);
    const sw_track *found = sw_timeline_track(timeline, clip);
    return found ? (int)(found - timeline->tracks) : 0;
}

static void copy_marks(const sw_sprites *sprites, const sw_atlas *atlas, sw_timeline *timeline) {
    const sw_timeline *old = &sprites->timeline;
    for (int clip = 0; clip < old->clip_count; clip++) {
        const sw_track *track = &old->tracks[clip];
        int found = track->marked ? namesake_clip(sprites->atlas, clip, atlas) : SW_NO_CLIP;
        for (int i = track->first; found != SW_NO_CLIP && i < track->first + track->count; i++)
            if (old->cues[i].marks)
                sw_timeline_mark(timeline, found, old->cues[i].frame_in_clip, old->cues[i].marks);
    }
}

static void move_playheads(sw_sprites *sprites, const sw_timeline *old, const int *new_tracks) {
    sw_ticks elapsed = sprites->time - sprites->epoch;
    for (int row = 0; row < sprites->rows; row++) {
        sw_playhead playhead = sw_store_playhead(sprites, row);
        playhead.speed *= !sw_has_bit(sprites->holes, row);
        const sw_track *track =
            &sprites->timeline.tracks[new_tracks[old->keyframes[playhead.keyframe].track]];
        /* Moving by nothing brings the position within the new track. */
        sw_clip_time at = sw_track_move(track, sw_playhead_time(old, playhead, elapsed), 0, 0);
        sw_store_play(sprites, row, track, at, playhead.speed);
    }
}

bool sw_retarget_prepare(sw_retarget *move, const sw_sprites *sprites, const sw_atlas *atlas,
                         sw_error *error) {
    const sw_timeline *old = &sprites->timeline;
    *move = (sw_retarget){.atlas = atlas};
    if (!sw_lettering_copy_frames(sprites, atlas, error) ||
        !sw_timeline_build(&move->timeline, atlas, error) ||
        !(move->new_tracks = sw_allocate((size_t)old->track_count, sizeof(int), error)))
        return false;
    for (int i = 0; i < old->track_count; i++)
        move->new_tracks[i] = matching_track(sprites, &old->tracks[i], atlas, &move->timeline);
    copy_marks(sprites, atlas, &move->timeline);
    return true;
}

void sw_retarget_finish(sw_retarget *move, sw_sprites *sprites, bool commit) {
    sw_timeline unused = commit ? sprites->timeline : move->timeline;
    if (commit) {
        sw_lettering_follow_frames(sprites, move->atlas);
        sprites->atlas = move->atlas;
        sprites->timeline = move->timeline;
        move_playheads(sprites, &unused, move->new_tracks);
        start_over(sprites);
    }
    sw_timeline_free(&unused);
    free(move->new_tracks);
}

bool sw_sprites_set_atlas(sw_sprites *sprites, const sw_atlas *atlas, sw_error *error) {
    if (!atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a sprite store needs an atlas");
    sw_retarget move;
    bool ready = sw_retarget_prepare(&move, sprites, atlas, error);
    sw_retarget_finish(&move, sprites, ready);
    return ready;
}

const sw_track *sw_store_late_track(sw_sprites *sprites, int clip, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(sprites->atlas);
    bool is_still = clip >= SW_STILL(0);
    bool exists = is_still ? clip - SW_STILL(0) < info->frame_count
                           : clip >= 0 && sw_without_once(clip) < info->clip_count;
    if (clip == SW_STILL(SW_NO_FRAME))
        sw_set_error(error, SW_ERROR_ARGUMENT, "the atlas has no such frame");
    else if (!exists)
        sw_set_error(error, SW_ERROR_ARGUMENT, "the atlas has no such %s%s",
                     is_still ? "frame" : "clip",
                     clip == SW_NO_CLIP ? ": sw_atlas_clip did not know its name" : "");
    bool has_same_clips = info->clip_count == sprites->timeline.clip_count;
    if (!exists ||
        !(has_same_clips ? sw_timeline_add_stills(&sprites->timeline, sprites->atlas, error)
                         : sw_sprites_set_atlas(sprites, sprites->atlas, error)))
        return NULL;
    return sw_timeline_track(&sprites->timeline, clip);
}
