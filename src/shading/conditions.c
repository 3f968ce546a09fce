/* Takes the preprocessor through each stage and each effect, as the assembler joins their files. */
#include "shading/conditions.h"

#include "base/memory.h"
#include "shading/preprocess.h"

#include <stdlib.h>
#include <string.h>

typedef struct walk {
    sw_shader_files *sources;
    sw_preprocessor *preprocessor;
    sw_liveness *visited; /* how surely each file is in */
} walk;

static void visit(const walk *at, int index) {
    sw_shader_file *file = &at->sources->files[index];
    sw_liveness here = sw_preprocessor_liveness(at->preprocessor);
    if (at->visited[index] >= here)
        return;
    at->visited[index] = here;
    int directives = 0, includes = 0;
    file->liveness[0] = SW_MAX(file->liveness[0], here);
    for (sw_token line = sw_token_before(file->code); (line = sw_directive_after(line)).length;) {
        sw_preprocessor_obey(at->preprocessor, line);
        if (includes < file->include_count && file->includes[includes].line <= line.line) {
            int included = file->includes[includes++].file;
            if (included >= 0)
                visit(at, included);
        }
        here = sw_preprocessor_liveness(at->preprocessor);
        directives++;
        file->liveness[directives] = SW_MAX(file->liveness[directives], here);
    }
}

/* An effect goes into both stages, so it cannot be sure of either's macros. */
static void doubt_main_macros(const walk *at) {
    for (int i = 0, end = sw_shader_files_end(at->sources, 0); i < end; i++) {
        const sw_declarations *declared = &at->sources->files[i].declared;
        for (int n = 0; n < declared->count; n++)
            if (declared->items[n].kind == SW_DECLARES_MACRO)
                sw_preprocessor_doubt(at->preprocessor, declared->items[n].name);
    }
}

static bool walk_from(sw_shader_files *sources, int file, sw_error *error) {
    walk at = {sources, sw_preprocessor_create(error),
               sw_allocate((size_t)sources->count, sizeof(sw_liveness), error)};
    bool done = at.preprocessor && at.visited;
    if (done && sources->files[file].owner != SW_EFFECT_NONE)
        doubt_main_macros(&at);
    if (done)
        visit(&at, file);
    sw_preprocessor_destroy(at.preprocessor);
    free(at.visited);
    return done;
}

static bool allocate_liveness(sw_shader_file *file, sw_error *error) {
    size_t directives = 0;
    for (sw_token line = sw_token_before(file->code); (line = sw_directive_after(line)).length;)
        directives++;
    file->liveness = sw_allocate(directives + 1, sizeof *file->liveness, error);
    return file->liveness != NULL;
}

bool sw_conditions_evaluate(sw_shader_set *set, sw_error *error) {
    sw_shader_files *sources = &set->sources;
    bool done = true;
    for (int i = 0; done && i < sources->count; i++)
        done = allocate_liveness(&sources->files[i], error);
    for (int stage = 0; done && stage < SW_STAGES; stage++)
        done = walk_from(sources, set->roots[stage], error);
    for (int part = 0; done && part < SW_PARTS; part++)
        done = walk_from(sources, set->parts[part], error);
    for (int number = 0; done && number < SW_MAX_EFFECTS; number++)
        if (sw_effect_is_file(&set->effects[number]))
            done = walk_from(sources, set->effects[number].file, error);
    return done;
}
