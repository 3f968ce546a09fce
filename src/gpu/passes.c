/* The passes over a finished picture. Each step is one triangle, which reads the target of the step
 * before. The last of all draws where the host was drawing. */
#include "gpu/renderer.h"

#include "base/memory.h"

#include <string.h>

/* Each pass may need a copy after it, and so may the canvas before them. */
enum { MOST_DRAWS = SW_MAX_STACK * (SW_MAX_STEPS + 1) + 1 };

typedef struct draw {
    uint8_t pass, step; /* pass 0 copies */
    int shrinking;
    bool is_blocky;
} draw;

typedef struct chain {
    draw draws[MOST_DRAWS];
    int count;
} chain;

static sw_target_shape shape_of(const sw_renderer *renderer, int width, int height) {
    return (sw_target_shape){width, height, renderer->textures.has_floats ? GL_RGBA16F : GL_RGBA8,
                             1, 0};
}

bool sw_renderer_begin_picture(sw_renderer *renderer, int width, int height, sw_error *error) {
    sw_passes *passes = &renderer->passes;
    if (passes->is_begun)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "the last picture was not ended: call sw_renderer_end_picture");
    if (width < 1 || height < 1)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a picture is at least 1 x 1");
    const sw_gl *gl = renderer->gl;
    if (!gl)
        return passes->is_begun = true;
    sw_target_shape shape = shape_of(renderer, width, height);
    shape.depths = 1;
    const sw_host host = sw_renderer_save_host(renderer);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &passes->outer_framebuffer);
    passes->is_begun = sw_target_bind(&passes->canvas, gl, shape, error);
    if (!passes->is_begun)
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)passes->outer_framebuffer);
    sw_host_restore(&host);
    return passes->is_begun;
}

static const sw_program *program_for(sw_renderer *renderer, draw step, sw_error *error) {
    const sw_variant variant = {.is_pass = true, .pass = step.pass, .step = step.step};
    return sw_renderer_program(renderer, &variant, error);
}

static bool refuse_name(const sw_renderer *renderer, const char *name, size_t length,
                        sw_error *error) {
    const sw_shader_failure *failure;
    for (int i = 0; (failure = sw_renderer_shader_failure(renderer, i)); i++)
        if (failure->effect && !strncmp(failure->effect, SW_PASSES, strlen(SW_PASSES)) &&
            strlen(failure->effect) == strlen(SW_PASSES) + length &&
            !memcmp(failure->effect + strlen(SW_PASSES), name, length))
            return sw_fail(error, SW_ERROR_SHADER, "%s", failure->message);
    sw_set_error(error, SW_ERROR_ARGUMENT,
                 "there is no pass \"%.*s\"; the passes are:", (int)SW_MIN(length, 200), name);
    for (int i = 0; sw_renderer_pass_name(renderer, i); i++)
        sw_add_to_error(error, "%s %s", i ? "," : "", sw_renderer_pass_name(renderer, i));
    return false;
}

/* Adds all of its draws, or none. */
static bool add_pass(chain *list, sw_renderer *renderer, const char *name, size_t length,
                     sw_error *error) {
    const int number = sw_shader_set_find_pass(renderer->shaders, name, length);
    if (number < 0)
        return refuse_name(renderer, name, length, error);
    const sw_effect *pass = &renderer->shaders->effects[number];
    draw *next = list->draws + list->count;
    for (int i = 0; i < pass->step_count; i++, next++) {
        *next = (draw){(uint8_t)number, (uint8_t)i, pass->steps[i].shrinking, false};
        if (renderer->gl && !program_for(renderer, *next, error))
            return false;
    }
    if (next[-1].shrinking > 1)
        *next++ = (draw){.shrinking = 1};
    list->count = (int)(next - list->draws);
    return true;
}

/* Whatever fails is left out. */
static bool list_draws(chain *list, sw_renderer *renderer, const char *names, bool enlarges,
                       sw_error *error) {
    const draw enlargement = {.shrinking = 1, .is_blocky = true};
    bool whole = true;
    if (enlarges)
        list->draws[list->count++] = enlargement;
    for (int count = 0; names && *names; count++) {
        const size_t length = strcspn(names, "+");
        sw_error *first_error = whole ? error : NULL;
        whole &= count < SW_MAX_STACK ? add_pass(list, renderer, names, length, first_error)
                                      : sw_fail(first_error, SW_ERROR_LIMIT,
                                                "at most %d passes run in turn", SW_MAX_STACK);
        names += length + (names[length] == '+');
    }
    if (!list->count)
        list->draws[list->count++] = enlargement;
    return whole;
}

/* One that is not being read: by preference of that shape, and next one that this picture spares.
 */
static sw_target *spare_target(sw_passes *passes, sw_target_shape shape, const sw_target *latest,
                               const sw_target *first) {
    sw_target *best = NULL;
    int best_rank = -1;
    for (sw_target *next = passes->pool; next < passes->pool + SW_PASS_TARGETS; next++) {
        const int rank = !memcmp(&next->shape, &shape, sizeof shape)
                             ? 3
                             : (!next->framebuffer ? 2 : !next->was_used);
        if (next != latest && next != first && rank > best_rank) {
            best = next;
            best_rank = rank;
        }
    }
    return best;
}

static void bind_picture(sw_units *units, const sw_gl *gl, GLint location, const sw_target *from,
                         GLint filter) {
    sw_units_bind(units, gl, location, from->textures[0]);
    if (location < 0)
        return;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

static bool submit(sw_renderer *renderer, draw step, const sw_target *latest,
                   const sw_target *first, sw_rect area, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    sw_passes *passes = &renderer->passes;
    const sw_program *program = program_for(renderer, step, error);
    if (!program || !sw_images_upload(renderer, program, error))
        return false;
    sw_renderer_note_use(renderer, program, program->variant.effects);
    gl->UseProgram(program->name);
    sw_units units = {.keeps_hosts = !renderer->desc.clobber_gl_state};
    bind_picture(&units, gl, program->inputs[SW_INPUT_PICTURE], latest,
                 step.is_blocky ? GL_NEAREST : GL_LINEAR);
    bind_picture(&units, gl, program->inputs[SW_INPUT_FIRST_PICTURE], first, GL_LINEAR);
    gl->Uniform2f(program->inputs[SW_INPUT_SIZE], (float)area.width, (float)area.height);
    const float pointer[] = {passes->pointer.x * (float)area.width,
                             passes->pointer.y * (float)area.height, renderer->pointer[2]};
    sw_renderer_feed(renderer, program, &units, pointer, area);
    if (!passes->vertex_array)
        gl->GenVertexArrays(1, &passes->vertex_array);
    gl->BindVertexArray(passes->vertex_array);
    sw_gl_prepare_to_draw(
        gl, &(sw_view){.x = area.x, .y = area.y, .width = area.width, .height = area.height},
        GL_NONE);
    gl->Disable(GL_BLEND);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    sw_units_give_back(&units, gl);
    renderer->stats.draw_calls++;
    return true;
}

static bool run(sw_renderer *renderer, const chain *list, sw_rect area, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    sw_passes *passes = &renderer->passes;
    sw_destination outer = sw_destination_leave(gl);
    outer.framebuffer = passes->outer_framebuffer;
    const sw_target *latest = &passes->canvas, *first = latest;
    bool going = true;
    for (const draw *step = list->draws; going && step < list->draws + list->count - 1; step++) {
        const sw_rect part = {0, 0, (area.width + step->shrinking - 1) / step->shrinking,
                              (area.height + step->shrinking - 1) / step->shrinking};
        const sw_target_shape shape = shape_of(renderer, part.width, part.height);
        sw_target *target = spare_target(passes, shape, latest, first);
        going = sw_target_bind(target, gl, shape, error) &&
                submit(renderer, *step, latest, first, part, error);
        target->was_used = true;
        latest = target;
        first = step[1].step ? first : target;
    }
    sw_destination_return(gl, outer);
    going = going && submit(renderer, list->draws[list->count - 1], latest, first, area, error);
    for (sw_target *each = passes->pool; each < passes->pool + SW_PASS_TARGETS; each++) {
        if (!each->was_used)
            sw_target_free(each, gl);
        each->was_used = false;
    }
    return going;
}

bool sw_renderer_end_picture(sw_renderer *renderer, const char *passes, int width, int height,
                             sw_error *error) {
    if (!renderer->passes.is_begun)
        return sw_fail(error, SW_ERROR_ARGUMENT, "no picture was begun");
    renderer->passes.is_begun = false;
    const sw_target_shape canvas = renderer->passes.canvas.shape;
    const int scale =
        renderer->gl ? SW_MAX(SW_MIN(width / canvas.width, height / canvas.height), 1) : 1;
    const sw_rect area = {(width - scale * canvas.width) / 2, (height - scale * canvas.height) / 2,
                          scale * canvas.width, scale * canvas.height};
    const sw_host host = sw_renderer_save_host(renderer);
    chain list = {.count = 0};
    bool done = list_draws(&list, renderer, passes, scale > 1, error);
    done &= !renderer->gl || run(renderer, &list, area, done ? error : NULL);
    sw_host_restore(&host);
    return done;
}

const char *sw_renderer_pass_name(const sw_renderer *renderer, int index) {
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const sw_effect *pass = &renderer->shaders->effects[number];
        if (pass->step_count && sw_effect_is_file(pass) && index-- == 0)
            return pass->name + strlen(SW_PASSES);
    }
    return NULL;
}

void sw_passes_free(sw_passes *passes, const sw_gl *gl) {
    sw_target_free(&passes->canvas, gl);
    for (int i = 0; i < SW_PASS_TARGETS; i++)
        sw_target_free(&passes->pool[i], gl);
    if (passes->vertex_array)
        gl->DeleteVertexArrays(1, &passes->vertex_array);
}
