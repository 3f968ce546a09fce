// An outline: colours each empty texel that has a solid one near it.
// The margin widens the quad, to make room for the line around a frame that is full to its edge.

//! margin 3

uniform vec3 outline_color = vec3(1.0); //! color
uniform int outline_width = 1;          //! integer 1 3
uniform bool outline_corners = false;   //! checkbox

vec4 effect(Sprite s) {
    int width = clamp(outline_width, 0, 3);
    float nearby = 0.0;
    for (int y = -width; y <= width; y++) {
        int reach = outline_corners ? width : width - abs(y);
        for (int x = -reach; x <= reach; x++)
            nearby = max(nearby, sprite_texel(s, s.uv + vec2(x, y) / s.size).a);
    }

    // Faint texels, such as shadows, count as empty.
    vec4 own = sprite_texel(s, s.uv);
    return own.a < 0.5 && nearby >= 0.5 ? vec4(outline_color, s.color.a) : own * s.color;
}
