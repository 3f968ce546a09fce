// What a pass is given. Each of its steps is one triangle over the whole picture.

#ifdef SW_VERTEX_STAGE
out vec2 sw_uv;

void sw_begin() {
    sw_uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * sw_uv - 1.0, 0.0, 1.0);
}
#else
#include <time>
#include <color>

in vec2 sw_uv;
out vec4 sw_pixel;

uniform sampler2D sw_picture, sw_first_picture;
uniform vec2 sw_size;    // of what is being drawn
uniform vec3 sw_pointer; // in its pixels, and the button

vec2 picture_size;

// GL's own would count from the framebuffer's corner, and a canvas may lie further in.
#define gl_FragCoord vec4(floor(sw_uv * sw_size) + 0.5, 0.0, 1.0)

// Light that was added over nothing has more colour than alpha.
vec4 sw_read(sampler2D from, vec2 uv) {
    vec4 color = textureLod(from, uv, 0.0);
    return straight(vec4(color.rgb, max(max(color.r, color.g), max(color.b, color.a))));
}

vec4 picture(vec2 uv) {
    return sw_read(sw_picture, uv);
}

vec4 first_picture(vec2 uv) {
    return sw_read(sw_first_picture, uv);
}

// For pasted files: see src/shading/pasted.c.
#define sw_iChannel0 sw_picture
vec3 sw_iResolution;
vec4 sw_iMouse;
float sw_iTime, sw_iTimeDelta;
int sw_iFrame;

void sw_begin() {
    picture_size = vec2(textureSize(sw_picture, 0));
    sw_iResolution = vec3(sw_size, 1.0);
    sw_iMouse = vec4(sw_pointer.xy, max(sw_pointer.xy, 1.0) * sw_pointer.z);
    sw_iTime = time;
    sw_iTimeDelta = 1.0 / 60.0;
    sw_iFrame = int(time * 60.0);
}
#endif
