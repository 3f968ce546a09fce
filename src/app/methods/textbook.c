/* Instanced sprites, the plain way. Each frame: update every sprite, sort them if asked to, fill an
 * array with a matrix, a UV rectangle and a colour for each, upload it, and draw it in one call. */
#include "app/methods/textbook.h"

#include "app/support/system.h"

#include <glad/gl.h>

#include <math.h>
#include <stdlib.h>

/* Four vertices, numbered 0 to 3, make the unit square; they need no buffer. */
static const char vertex_shader[] =
    "layout(location = 0) in mat4 transform;\n"
    "layout(location = 4) in vec4 uv_rect;\n"
    "layout(location = 5) in vec4 color;\n"
    "uniform mat4 view;\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    gl_Position = view * (transform * vec4(corner, 0.0, 1.0));\n"
    "    uv = corner * uv_rect.xy + uv_rect.zw;\n"
    "    tint = color;\n"
    "}\n";

static const char fragment_shader[] = "uniform sampler2D atlas;\n"
                                      "in vec2 uv;\n"
                                      "flat in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = texture(atlas, uv) * tint; }\n";

static void bounce(float *position, float *velocity, float steps, float size) {
    float next = *position + *velocity * steps;
    if (next < 0 || next > size)
        *velocity = -*velocity;
    else
        *position = next;
}

void textbook_update(textbook *book, double seconds) {
    if (seconds > 0)
        plain_scene_replace(book->scene, plain_scene_deal(book->scene, seconds));
    const plain_scene scene = *book->scene;
    float steps = (float)(seconds * 60);
    for (plain_sprite *sprite = scene.sprites; sprite < scene.sprites + scene.count; sprite++) {
        if (scene.moves) {
            bounce(&sprite->x, &sprite->velocity_x, steps, scene.script.world.x);
            bounce(&sprite->y, &sprite->velocity_y, steps, scene.script.world.y);
        }
        /* Floats add up a little short: the allowance lets a frame end on time. */
        sprite->elapsed += (float)seconds;
        while (sprite->elapsed + 1e-5F >= scene.frames[sprite->frame].seconds) {
            sprite->elapsed -= scene.frames[sprite->frame].seconds;
            sprite->frame = scene.frames[sprite->frame].next;
        }
    }
}

void textbook_cull(textbook *book, sw_vec2 low, sw_vec2 high) {
    const plain_scene scene = *book->scene;
    plain_sprite *shown = book->shown;
    for (const plain_sprite *sprite = scene.sprites; sprite < scene.sprites + scene.count;
         sprite++) {
        float reach =
            scene.frames[sprite->frame].reach * (fabsf(sprite->cosine) + fabsf(sprite->sine));
        if ((sprite->x + reach > low.x) & (sprite->x - reach < high.x) &
            (sprite->y + reach > low.y) & (sprite->y - reach < high.y))
            *shown++ = *sprite;
    }
    book->count = (int)(shown - book->shown);
}

/* qsort is not stable, so ties are settled here, or they would flicker. */
static int higher_first(const void *first, const void *second) {
    const plain_sprite *a = first, *b = second;
    if (a->layer != b->layer)
        return a->layer - b->layer;
    if (a->y != b->y)
        return a->y > b->y ? -1 : 1;
    return (int32_t)(a->created - b->created);
}

void textbook_sort(textbook *book) {
    qsort(book->shown, (size_t)book->count, sizeof(plain_sprite), higher_first);
}

void textbook_fill(textbook *book) {
    const plain_frame *frames = book->scene->frames;
    for (int i = 0; i < book->count; i++) {
        const plain_sprite *sprite = &book->shown[i];
        const plain_frame *frame = &frames[sprite->frame];
        const float *uv = frame->uv_rect;
        sw_vec2 right = {sprite->cosine * sprite->facing, sprite->sine * sprite->facing};
        sw_vec2 up = {-sprite->sine, sprite->cosine};
        float x = sprite->x + (frame->x * right.x + frame->y * up.x);
        float y = sprite->y + (frame->x * right.y + frame->y * up.y);
        sw_color color = sprite->color;
        float level = color.a * (1.0F / (255 * 255)); /* premultiplies */
        book->instances[i] = (textbook_instance){
            .transform = {right.x * frame->width, right.y * frame->width, 0, 0,
                          up.x * frame->height, up.y * frame->height, 0, 0, 0, 0, 1, 0, x, y, 0, 1},
            .uv_rect = {uv[0], uv[1], uv[2], uv[3]},
            .color = {color.r * level, color.g * level, color.b * level, color.a * (1.0F / 255)},
        };
    }
}

static void attach(GLuint program, GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    const char *parts[] = {GLSL_FIRST_LINES, source};
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint make_program(const char *vertex_source) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    return program;
}

static GLuint make_texture(const plain_scene *scene) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, scene->image_width, scene->image_height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, scene->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static void read_vec4s(unsigned count) {
    for (GLuint i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers */
        const void *offset = (const void *)(i * sizeof(float[4]));
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)(count * sizeof(float[4])),
                              offset);
        glVertexAttribDivisor(i, 1); /* move on once an instance, not once a vertex */
        glEnableVertexAttribArray(i);
    }
}

void textbook_start_with(textbook *book, const char *vertex_source, unsigned vec4s) {
    book->program = make_program(vertex_source);
    book->texture = make_texture(book->scene);
    glGenVertexArrays(1, &book->vertex_array);
    glBindVertexArray(book->vertex_array);
    glGenBuffers(1, &book->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, book->buffer);
    read_vec4s(vec4s);
}

void textbook_start(textbook *book) {
    textbook_start_with(book, vertex_shader, 6); /* four for the matrix */
}

void textbook_upload(const textbook *book) {
    glBindBuffer(GL_ARRAY_BUFFER, book->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(book->count * sizeof(textbook_instance)),
                 book->instances, GL_STREAM_DRAW);
}

void textbook_use(const textbook *book, const float view[16]) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); /* the image and colours are premultiplied */
    glUseProgram(book->program);
    glUniformMatrix4fv(glGetUniformLocation(book->program, "view"), 1, GL_FALSE, view);
    glBindTexture(GL_TEXTURE_2D, book->texture);
    glBindVertexArray(book->vertex_array);
}

void textbook_draw(const textbook *book, const float view[16]) {
    textbook_use(book, view);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, book->count);
}

void textbook_stop(textbook *book) {
    glUseProgram(0);
    glDeleteProgram(book->program);
    glDeleteTextures(1, &book->texture);
    glDeleteVertexArrays(1, &book->vertex_array);
    glDeleteBuffers(1, &book->buffer);
}
