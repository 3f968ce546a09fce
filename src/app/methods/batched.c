#include "app/methods/batched.h"

#include "app/support/system.h"
#include "base/memory.h"

#include <glad/gl.h>

#include <stdlib.h>

_Static_assert(BATCH_BYTES <= sizeof(textbook_instance), "the vertices borrow that array");

static const char vertex_shader[] = "layout(location = 0) in vec4 place_and_uv;\n"
                                    "layout(location = 1) in vec4 color;\n"
                                    "uniform mat4 view;\n"
                                    "out vec2 uv;\n"
                                    "flat out vec4 tint;\n"
                                    "void main() {\n"
                                    "    gl_Position = view * vec4(place_and_uv.xy, 0.0, 1.0);\n"
                                    "    uv = place_and_uv.zw;\n"
                                    "    tint = color;\n"
                                    "}\n";

/* The indices never change, so they are sent once. */
bool batched_start(textbook *book, sw_error *error) {
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    const size_t count = (size_t)book->scene->count * 6;
    uint32_t *indices = sw_allocate(count, sizeof *indices, error);
    if (!indices)
        return false;
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    textbook_start_with(book, vertex_shader, 0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(batch_vertex), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers */
    const void *color = (const void *)offsetof(batch_vertex, color);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(batch_vertex), color);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glGenBuffers(1, &book->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, book->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
    return true;
}

static uint8_t times(uint8_t level, uint8_t alpha) {
    return (uint8_t)((level * alpha + 127) / 255);
}

static void write_vertices(const textbook *book, batch_vertex *restrict vertices) {
    const plain_frame *frames = book->scene->frames;
    const plain_sprite *sprite = book->shown, *end = sprite + book->count;
    for (; sprite < end; sprite++, vertices += 4) {
        const plain_frame *frame = &frames[sprite->frame];
        const float *uv = frame->uv_rect;
        const sw_color own = sprite->color;
        sw_color color = {times(own.r, own.a), times(own.g, own.a), times(own.b, own.a), own.a};
        sw_vec2 right = {sprite->cosine * sprite->facing, sprite->sine * sprite->facing};
        sw_vec2 up = {-sprite->sine, sprite->cosine};
        float x = sprite->x + (frame->x * right.x + frame->y * up.x);
        float y = sprite->y + (frame->x * right.y + frame->y * up.y);
        right = (sw_vec2){right.x * frame->width, right.y * frame->width};
        up = (sw_vec2){up.x * frame->height, up.y * frame->height};
        vertices[0] = (batch_vertex){x, y, uv[2], uv[3], color};
        vertices[1] = (batch_vertex){x + right.x, y + right.y, uv[2] + uv[0], uv[3], color};
        vertices[2] = (batch_vertex){x + up.x, y + up.y, uv[2], uv[3] + uv[1], color};
        vertices[3] = (batch_vertex){x + right.x + up.x, y + right.y + up.y, uv[2] + uv[0],
                                     uv[3] + uv[1], color};
    }
}

void batched_fill(textbook *book, bool draws) {
    const GLsizeiptr size = (GLsizeiptr)book->count * BATCH_BYTES;
    void *mapped = NULL;
    if (draws)
        glBindBuffer(GL_ARRAY_BUFFER, book->buffer);
    if (draws && size && !IN_BROWSER) {
        glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
        mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, size,
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    }
    write_vertices(book, mapped ? mapped : (void *)book->instances);
    if (mapped)
        glUnmapBuffer(GL_ARRAY_BUFFER);
    else if (draws)
        glBufferData(GL_ARRAY_BUFFER, size, book->instances, GL_STREAM_DRAW);
}

void batched_draw(const textbook *book, const float view[16]) {
    textbook_use(book, view);
    glDrawElements(GL_TRIANGLES, 6 * book->count, GL_UNSIGNED_INT, NULL);
}
