// A palette shift: turns every hue by one angle, so one sheet gives several teams. Greys stay.
// params.x picks a sprite's team, from 1. While that is 0, teams are dealt at random and rotate.

uniform int palette_teams = 6;    //! integer 2 12 min 1
uniform float palette_rate = 0.1; //! slider 0 2

vec4 prepare(Sprite s) {
    float teams = float(palette_teams);
    float team = s.params.x != 0.0 ? s.params.x : floor((cycle(palette_rate) + s.random) * teams);
    float angle = radians(360.0) * team / teams;
    return vec4(cos(angle), sin(angle), 0.0, 0.0);
}

// Hue is the angle about the line from black to white, so this is a rotation about that line.
vec4 effect(Sprite s) {
    const vec3 axis = vec3(inversesqrt(3.0));
    vec4 own = sprite_texel(s, s.uv);
    vec3 grey = axis * dot(axis, own.rgb);
    vec3 turned = grey + (own.rgb - grey) * s.prepared.x + cross(axis, own.rgb) * s.prepared.y;
    return vec4(turned, own.a) * s.color;
}
