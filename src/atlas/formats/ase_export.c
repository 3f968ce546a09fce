/* An export may hold several files, layers or tags one after another, and leave empty frames out.
 * Its tags and slices still count in each file's own frames, and nothing says whose they are. The
 * frames' names do: by default they are "TITLE (LAYER) #TAG NUMBER.aseprite", less the parts not
 * needed. */
#include "atlas/formats/json.h"
#include "atlas/formats/names.h"
#include "atlas/formats/tags.h"

#include "base/memory.h"
#include "base/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " _-.:/"

typedef struct span {
    const char *text;
    size_t length;
} span;

typedef struct frame_name {
    span stem; /* all before its number */
    span title, layer, tag;
    double number; /* or -1 */
    bool is_default;
} frame_name;

typedef struct exported {
    sw_loader *loader;
    sw_annotations *notes;
    sw_index tags_by_name, layers_by_name;
    frame_name *names; /* of each run's first frame */
    int files;
} exported;

static bool same(span a, span b) {
    return a.length == b.length && (!a.length || !memcmp(a.text, b.text, a.length));
}

static bool is_listed(const sw_index *names, span name) {
    return name.length && sw_index_find(names, name.text, name.length) >= 0;
}

static span trimmed(span name) {
    while (name.length && strchr(SEPARATORS, name.text[name.length - 1]))
        name.length--;
    return name;
}

/* Takes what follows " MARK" off the end of the title. */
static span take_part(frame_name *name, char mark, size_t closing) {
    const span title = name->title;
    for (size_t i = 1; i + closing < title.length; i++)
        if (title.text[i - 1] == ' ' && title.text[i] == mark) {
            name->title.length = i - 1;
            return (span){title.text + i + 1, title.length - i - 1 - closing};
        }
    return (span){NULL, 0};
}

/* Under another format of names, the longest end or start of the title that is in the list. */
static span take_listed(frame_name *name, const sw_index *names, bool at_end) {
    const span title = name->title;
    for (size_t length = SW_MIN(title.length, 256); length; length--) {
        const span part = {title.text + (at_end ? title.length - length : 0), length};
        if ((length == title.length ||
             strchr(SEPARATORS, at_end ? part.text[-1] : part.text[length])) &&
            is_listed(names, part)) {
            name->title = trimmed((span){title.text, at_end ? title.length - length : 0});
            return part;
        }
    }
    return (span){NULL, 0};
}

static frame_name split(const exported *all, const char *text) {
    const bool is_default = sw_path_ends_with(text, ".ase") || sw_path_ends_with(text, ".aseprite");
    const size_t end = sw_length_without_extension(text);
    size_t start = end;
    while (start && text[start - 1] >= '0' && text[start - 1] <= '9')
        start--;
    if (is_default && start && !strchr(SEPARATORS, text[start - 1])) /* "hit2" of one frame */
        start = end;
    frame_name name = {trimmed((span){text, start}), .number = start < end ? 0 : -1,
                       .is_default = is_default};
    for (size_t i = start; i < end; i++)
        name.number = name.number * 10 + (text[i] - '0');
    name.title = name.stem;
    name.tag = take_part(&name, '#', 0);
    if (!name.tag.text)
        name.tag = take_listed(&name, &all->tags_by_name, true);
    if (name.title.length && name.title.text[name.title.length - 1] == ')')
        name.layer = take_part(&name, '(', 1);
    else if (!is_default)
        name.layer = take_listed(&name, &all->layers_by_name, false);
    return name;
}

/* A run goes on while only its number changes, and that rises. */
static void find_runs(exported *all) {
    sw_annotations *notes = all->notes;
    const sw_atlas *atlas = all->loader->atlas;
    frame_name before = {.number = -1};
    for (int i = 0; i < atlas->info.frame_count; i++) {
        const frame_name name = split(all, atlas->frames[i].name);
        if (!i || !same(name.stem, before.stem) ||
            (name.number >= 0 && name.number <= before.number)) {
            all->files += !i || !same(name.title, before.title) || same(name.stem, before.stem);
            all->names[notes->run_count] = name;
            notes->runs[notes->run_count++] = (sw_run){i, .file = all->files - 1, .tag = -1};
        }
        notes->runs[notes->run_count - 1].count++;
        notes->numbers[i] = name.number;
        before = name;
    }
}

static double span_of(const sw_tag *tag) {
    return tag->to - tag->from + 1;
}

/* Whether each run is one tag's. Names in another format could also be those of a sheet that is not
 * split, so there the frames must be just as many as the tag's. Files may share a tag's name, and
 * list their tags in the order of their runs. */
static bool match_runs_to_tags(const exported *all) {
    const sw_annotations *notes = all->notes;
    int named = 0, untagged = 0;
    for (int i = 0, next = 0; i < notes->run_count; i++) {
        const span name = all->names[i].tag;
        if (!is_listed(&all->tags_by_name, name)) {
            untagged++;
            continue;
        }
        const bool is_next =
            next < notes->tag_count &&
            same(name, (span){notes->tags[next].name, strlen(notes->tags[next].name)});
        sw_run *run = &notes->runs[i];
        run->tag = is_next ? next : sw_index_find(&all->tags_by_name, name.text, name.length);
        next = run->tag + 1;
        named = SW_MAX(named, next);
        const bool is_marked = name.text > all->names[i].stem.text && name.text[-1] == '#';
        if (!is_marked && run->count != span_of(&notes->tags[run->tag]))
            return false;
        notes->tags[run->tag].file = run->file;
    }
    if (untagged) /* a file with no tags, among files whose tags are all there */
        return notes->tag_count && notes->run_count - untagged == notes->tag_count &&
               named == notes->tag_count;
    return named == notes->tag_count || all->names->is_default;
}

/* Aseprite sorts a file's tags by their first frame, and then the longer first. */
static bool starts_again(const sw_tag *tag) {
    return tag->from < tag[-1].from || (tag->from == tag[-1].from && tag->to >= tag[-1].to);
}

/* False, with all left to the first file, unless there is a list of tags for each. */
static bool deal_tags(const exported *all) {
    const sw_annotations *notes = all->notes;
    int lists = notes->tag_count > 0;
    for (int i = 1; i < notes->tag_count; i++)
        lists += starts_again(&notes->tags[i]);
    for (int i = 1; lists == all->files && i < notes->tag_count; i++)
        notes->tags[i].file = notes->tags[i - 1].file + starts_again(&notes->tags[i]);
    return all->files == 1 || !lists || lists == all->files;
}

/* Slices come in the files' order too, and files that go together have as many each. */
static void deal_slices(const exported *all) {
    const sw_annotations *notes = all->notes;
    const int slices = notes->key_count ? notes->keys[notes->key_count - 1].slice + 1 : 0;
    for (int i = 0; i < notes->key_count && slices % all->files == 0; i++)
        notes->keys[i].file = notes->keys[i].slice / (slices / all->files);
    if (slices % all->files)
        sw_warn(all->loader,
                "holds %d files without saying whose each slice is, so they count for "
                "the first; open the .aseprite files",
                all->files);
}

/* The default names count from 0 within the run, and show its gaps. Others may count from anywhere,
 * so they are believed only from 0, and if the tags reach past the frames that there are. */
static void number_run(const exported *all, sw_run *run, const frame_name *name,
                       double last_tagged) {
    double *numbers = all->notes->numbers + run->first;
    const double last = numbers[run->count - 1];
    const bool counts_from_1 = *numbers == 1 && last == run->count && last_tagged == last - 1 &&
                               run->tag < 0 && !name->layer.text;
    const bool is_believed = *numbers >= 0 && !counts_from_1 &&
                             (name->is_default || (!*numbers && last_tagged >= run->count));
    const sw_tag *tag = run->tag < 0 ? NULL : &all->notes->tags[run->tag];
    const double start = tag && (!is_believed || last < span_of(tag)) ? tag->from : 0;
    run->skips = is_believed && (last >= run->count || name->is_default);
    for (int i = 0; i < run->count; i++)
        numbers[i] = start + (is_believed ? numbers[i] : i);
}

/* Files' clips keep their own names, and layers' are told apart. */
static void name_runs(const exported *all, bool is_split) {
    const sw_annotations *notes = all->notes;
    double last_tagged = -1;
    bool has_layers = false;
    for (int i = 0; i < notes->tag_count; i++)
        last_tagged = fmax(last_tagged, notes->tags[i].to);
    for (int i = 1; i < notes->run_count; i++)
        has_layers |= !same(all->names[i].layer, all->names->layer);
    for (int i = 0; i < notes->run_count; i++) {
        number_run(all, &notes->runs[i], &all->names[i], last_tagged);
        span prefix = has_layers ? all->names[i].layer : (span){NULL, 0};
        if (is_split && notes->runs[i].tag < 0) {
            prefix = all->names[i].stem;
            notes->runs[i].file = all->files;
        }
        notes->runs[i].prefix = prefix.text;
        notes->runs[i].prefix_length = (int)prefix.length;
    }
}

/* Whether the runs are whole files or layers, and not just names that change along one. */
static bool are_runs_apart(const exported *all) {
    const sw_annotations *notes = all->notes;
    bool has_layers = true, has_files = true, fits = true;
    for (int i = 0, tag = 0; i < notes->run_count; i++) {
        const frame_name *name = &all->names[i];
        has_layers &= name->layer.text != NULL;
        has_files &= name->is_default && !name->tag.text;
        fits &=
            name->number >= 0 && (!i || name->number <= notes->numbers[notes->runs[i].first - 1]);
        for (; tag < notes->tag_count && notes->tags[tag].file == notes->runs[i].file; tag++)
            fits &= notes->tags[tag].to < notes->runs[i].count;
    }
    return notes->run_count == 1 || has_layers || has_files || (fits && notes->tag_count > 1);
}

static void make_sense(exported *all) {
    sw_annotations *notes = all->notes;
    find_runs(all);
    bool is_split = match_runs_to_tags(all), is_dealt = true;
    if (!is_split) {
        for (int i = 0; i < notes->run_count; i++)
            notes->runs[i].tag = -1;
        for (int i = 0; i < notes->tag_count; i++)
            notes->tags[i].file = 0;
        is_dealt = deal_tags(all);
    }
    const bool are_apart = is_split || are_runs_apart(all);
    if (are_apart && is_dealt) {
        deal_slices(all);
        name_runs(all, is_split);
        return;
    }
    if (are_apart)
        sw_warn(all->loader,
                "seems to hold several files or layers, but does not say whose its tags "
                "are, so they count from the first frame; open the .aseprite files");
    for (int i = 0; i < notes->tag_count; i++)
        notes->tags[i].file = 0;
    free(notes->numbers);
    notes->numbers = NULL;
    notes->run_count = 0;
}

bool sw_read_export_names(sw_loader *loader, sw_annotations *notes, const cJSON *layers) {
    const size_t count = (size_t)loader->atlas->info.frame_count;
    exported all = {.loader = loader, .notes = notes};
    bool ready = (notes->runs = sw_allocate(count, sizeof(sw_run), loader->error)) &&
                 (notes->numbers = sw_allocate(count, sizeof(double), loader->error)) &&
                 (all.names = sw_allocate(count, sizeof(frame_name), loader->error)) &&
                 sw_index_reserve(&all.tags_by_name, notes->tag_count, loader->error) &&
                 sw_index_reserve(&all.layers_by_name, cJSON_GetArraySize(layers), loader->error);
    for (int i = 0; ready && i < notes->tag_count; i++)
        sw_index_add(&all.tags_by_name, notes->tags[i].name, strlen(notes->tags[i].name), i);
    for (const cJSON *layer = ready && layers ? layers->child : NULL; layer; layer = layer->next) {
        const char *name = sw_json_string(layer, "name");
        if (name)
            sw_index_add(&all.layers_by_name, name, strlen(name), 0);
    }
    if (ready)
        make_sense(&all);
    free(all.names);
    free(all.tags_by_name.slots);
    free(all.layers_by_name.slots);
    return ready;
}
