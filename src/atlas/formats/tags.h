/* Aseprite's tags and slices, which mean the same in its own files as in its JSON. Both count in
 * the frames of the file that was drawn, which an export may split up or leave out. */
#ifndef SW_ATLAS_FORMATS_TAGS_H
#define SW_ATLAS_FORMATS_TAGS_H

#include "atlas/loader.h"

typedef struct sw_tag {
    const char *name;
    double from, to; /* whole numbers, which may lie past the frames */
    sw_direction direction;
    int repeat;
    int file; /* of an export of several */
} sw_tag;

/* It holds from one frame to just before another. */
typedef struct sw_slice_key {
    const char *name;
    int slice, file;
    double from, until;
    double x, y, width, height;
    double pivot_x, pivot_y; /* from x and y, or NAN */
} sw_slice_key;

/* Frames of the sheet that come from one file, layer and tag, in their order there. */
typedef struct sw_run {
    int first, count;
    int file;
    int tag;            /* that it alone stands for, or -1 */
    const char *prefix; /* of its clips' names; NULL for none */
    int prefix_length;
    bool skips; /* some empty frames were left out */
} sw_run;

typedef struct sw_annotations {
    sw_tag *tags;
    sw_slice_key *keys; /* by slice, and then by frame */
    sw_run *runs;
    int tag_count, key_count, run_count;
    const double *durations; /* for each frame of the sheet */
    double *numbers;         /* likewise, its frame in its file; NULL if that is its place */
} sw_annotations;

/* ase_export.c: finds the runs and numbers from the frames' names, and whose each tag and slice is.
 * `layers` is their list, or NULL. The caller frees what it adds, even after a failure. */
struct cJSON;
bool sw_read_export_names(sw_loader *loader, sw_annotations *notes, const struct cJSON *layers);

/* Adds a clip for each tag, or `default` if that makes none; gives frames their pivots; and cuts
 * out the slices, if the sheet asks. With no runs, the sheet is one. */
bool sw_apply_annotations(sw_loader *loader, sw_annotations notes);

/* The place of the run's first frame whose number is at least that. */
int sw_place_in_run(const sw_annotations *notes, const sw_run *run, double number);

/* slices.c: `notes` has runs. */
bool sw_apply_pivots(sw_loader *loader, const sw_annotations *notes);
bool sw_cut_slices(sw_loader *loader, const sw_annotations *notes);

#endif
