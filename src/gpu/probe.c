#include "gpu/probe.h"

#include "base/memory.h"
#include "gpu/interface.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef GLuint cell[4];

static bool list_uniforms(sw_probe *probe, const sw_gl *gl, GLuint program, sw_error *error) {
    GLint count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    probe->items = sw_allocate((size_t)count, sizeof(sw_probed), error);
    for (int i = 0; probe->items && i < count; i++) {
        sw_probed *item = &probe->items[probe->count];
        GLint elements = 0;
        GLsizei length = 0;
        GLenum type = GL_NONE;
        gl->GetActiveUniform(program, (GLuint)i, sizeof item->name, &length, &elements, &type,
                             item->name);
        item->type = sw_interface_type(type);
        if (!item->type || !item->type->rows || !length)
            continue;
        if (item->name[length - 1] == ']') {
            *strrchr(item->name, '[') = '\0';
            item->elements = elements;
        }
        item->first_cell = probe->cells;
        probe->cells += elements * item->type->columns;
        probe->count++;
    }
    return probe->items != NULL;
}

/* What a probe sets, beyond what a draw does. */
static const GLenum pack_settings[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                       GL_PACK_SKIP_PIXELS};
typedef struct destination {
    GLint draw_framebuffer, read_framebuffer, renderbuffer, pack_buffer;
    GLint packing[SW_COUNT_OF(pack_settings)];
    GLboolean scissors;
} destination;

static destination save_destination(const sw_gl *gl) {
    destination saved = {.scissors = gl->IsEnabled(GL_SCISSOR_TEST)};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved.draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved.read_framebuffer);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &saved.renderbuffer);
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &saved.pack_buffer);
    for (int i = 0; i < SW_COUNT_OF(pack_settings); i++)
        gl->GetIntegerv(pack_settings[i], &saved.packing[i]);
    return saved;
}

static void set_destination(const sw_gl *gl, const destination *to) {
    (to->scissors ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)to->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)to->read_framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)to->renderbuffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)to->pack_buffer);
    for (int i = 0; i < SW_COUNT_OF(pack_settings); i++)
        gl->PixelStorei(pack_settings[i], to->packing[i]);
}

static void draw_and_read(const sw_gl *gl, GLuint program, const sw_probe *probe, cell *cells) {
    const sw_view view = {.width = SW_PROBE_WIDTH, .height = sw_probe_height(probe)};
    const destination hosts = save_destination(gl);
    GLuint framebuffer, renderbuffer, vertex_array;
    gl->GenFramebuffers(1, &framebuffer);
    gl->GenRenderbuffers(1, &renderbuffer);
    gl->GenVertexArrays(1, &vertex_array);
    set_destination(gl, &(destination){(GLint)framebuffer, (GLint)framebuffer, (GLint)renderbuffer,
                                       .packing = {4}});
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32UI, view.width, view.height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                renderbuffer);
    sw_gl_prepare_to_draw(gl, &view, GL_NONE);
    gl->Disable(GL_BLEND);
    gl->UseProgram(program);
    gl->BindVertexArray(vertex_array);
    gl->DrawArrays(GL_POINTS, 0, view.width * view.height);
    gl->ReadPixels(0, 0, view.width, view.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, cells);
    set_destination(gl, &hosts);
    gl->DeleteVertexArrays(1, &vertex_array);
    gl->DeleteRenderbuffers(1, &renderbuffer);
    gl->DeleteFramebuffers(1, &framebuffer);
}

static double number_from(GLuint bits, sw_scalar scalar) {
    GLfloat real;
    memcpy(&real, &bits, sizeof real);
    return scalar == SW_FLOAT ? (double)real : (scalar == SW_INT ? (double)(GLint)bits : bits);
}

/* The program must be in use. */
static void hand_out(const sw_gl *gl, GLuint program, sw_uniform_table *uniforms,
                     const sw_probed *item, cell *cells) {
    const sw_glsl_type *type = item->type;
    for (int element = 0; element < SW_MAX(item->elements, 1); element++) {
        cell *columns = cells + item->first_cell + (ptrdiff_t)element * type->columns;
        double values[16] = {0};
        for (int n = 0; n < type->columns * type->rows; n++)
            values[n] = number_from(columns[n / type->rows][n % type->rows], type->scalar);
        char name[sizeof item->name + 16];
        snprintf(name, sizeof name, item->elements ? "%s[%d]" : "%s", item->name, element);
        sw_uniform_entry *entry = sw_uniform_table_lookup(uniforms, name);
        if (!entry)
            sw_program_set(gl, gl->GetUniformLocation(program, name), type, values);
        else if (!sw_uniform_table_knows_initial(uniforms, sw_word(name)))
            sw_uniform_set_initial(entry, values);
    }
}

bool sw_probe_initials(const sw_program *program, const sw_gl *gl, sw_shader_set *set,
                       sw_error *error) {
    sw_probe probe = {.items = NULL};
    sw_program prober = {.name = 0};
    cell *cells = NULL;
    if (list_uniforms(&probe, gl, program->name, error) &&
        sw_program_link(&prober, gl, set, &program->variant, &probe, error))
        cells = sw_allocate((size_t)sw_probe_height(&probe), SW_PROBE_WIDTH * sizeof(cell), error);
    bool done = cells != NULL;
    if (done) {
        const sw_host host = sw_host_save(gl);
        draw_and_read(gl, prober.name, &probe, cells);
        gl->UseProgram(program->name);
        for (int i = 0; i < probe.count; i++)
            hand_out(gl, program->name, &set->uniforms, &probe.items[i], cells);
        sw_host_restore(&host);
    }
    sw_program_free(&prober, gl);
    free(probe.items);
    free(cells);
    return done;
}
