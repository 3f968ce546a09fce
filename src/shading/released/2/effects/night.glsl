// Night, for --over or the N key. Each texel is lit by the moon, by a lantern at the pointer, and
// by two maps of the world's lamps, which assets/art/night.py draws for the village.

uniform float night_dusk = 1.0;                    //! slider 0 1
uniform vec3 night_moon = vec3(0.16, 0.23, 0.5);   //! color
uniform float night_lamps = 1.0;                   //! slider 0 2
uniform float night_haze = 0.8;                    //! slider 0 2
uniform float night_flicker = 0.15;                //! slider 0 1
uniform float night_fireflies = 0.25;              //! slider 0 1
uniform vec3 night_lantern = vec3(1.0, 0.6, 0.28); //! color
uniform float night_reach = 0.16;                  //! slider 0.01 0.6 min 0.001
uniform vec3 night_pointer;                        //! pointer
uniform vec2 night_picture;                        //! resolution

// The maps repeat every so many world units. The village sets this; at 0 there are no lamps.
uniform vec2 night_map_size = vec2(0.0);
uniform sampler2D night_lights; //! image night_lights.png
uniform sampler2D night_glow;   //! image night_glow.png nearest

const float TURN = radians(360.0);

// The angles of two flickers, and of the fireflies' flight and wink.
vec4 prepare(Sprite s) {
    return TURN * vec4(cycle(1.7), cycle(2.9), cycle(0.11), cycle(0.3));
}

// A map's fourth number is what its alpha lacks, so an opaque image has none.
vec4 read_map(sampler2D map, vec2 world) {
    if (night_map_size.x <= 0.0)
        return vec4(0.0);
    vec4 texel = textureLod(map, world / night_map_size + 0.5, 0.0);
    return vec4(texel.rgb, 1.0 - texel.a);
}

// Light on the ground in rgb, and haze in a. The map holds their square roots.
vec4 lamplight(vec2 world) {
    vec4 root = read_map(night_lights, world);
    return 2.0 * night_lamps * root * root;
}

// Some cells of a grid hold one each, which wanders and winks.
float firefly(vec2 world, vec2 phase) {
    vec2 cell = floor(world / 24.0);
    vec3 luck = fract(cell.xyx * vec3(0.137, 0.291, 0.453) + cell.yxy * 0.719);
    luck = fract(luck * luck.yzx * 437.0);
    vec2 away = world - 24.0 * cell - 12.0 - 7.0 * sin(vec2(1.0, 2.0) * phase.x + TURN * luck.xy);
    float wink = max(sin(phase.y + TURN * luck.y), 0.0) * float(luck.z < night_fireflies);
    return wink * max(1.6 / (1.0 + dot(away, away)) - 0.06, 0.0);
}

vec4 effect(Sprite s) {
    vec4 own = sprite_texel(s, s.uv) * s.color;
    vec2 waves = sin(s.prepared.xy + s.world / 33.0);
    float flicker = 1.0 + night_flicker * waves.x * waves.y;

    // What stands up takes the light at its foot, and less of it further up.
    float height = max(s.world.y - s.position.y, 0.0);
    vec3 light = lamplight(s.world - vec2(0.0, height)).rgb / (1.0 + height * height / 300.0);

    // The lantern's reach is a share of the picture, so it suits any scene and zoom.
    float reach = night_reach * (1.0 + 0.5 * night_pointer.z) * night_picture.y;
    vec2 away = (s.world - night_pointer.xy) / (reach * fwidth(s.world));
    float lantern = max(1.0 - dot(away, away), 0.0);
    lantern *= lantern * lantern;
    light = (light + 1.7 * lantern * night_lantern) * flicker;

    // At night the eye sees less colour. Lamps that overlap level off.
    float grey = dot(own.rgb, vec3(0.3, 0.5, 0.2));
    vec3 color = mix(own.rgb, vec3(grey), 0.3);
    color *= night_moon / (1.0 + 2.5 * light.r) + 1.9 * light / (1.1 + light);
    color += night_haze * flicker * vec3(0.6, 0.3, 0.08) * (lamplight(s.world).a + 0.1 * lantern);
    if (night_map_size.x > 0.0 && light.r < 0.02)
        color += vec3(0.75, 1.0, 0.3) * firefly(floor(s.world), s.prepared.zw);

    // A window or a flame shines. The map has its height too, so whoever walks in front does not.
    vec4 glow = read_map(night_glow, s.world);
    vec3 shine = glow.rgb == vec3(1.0) ? 1.2 * own.rgb : glow.rgb;
    if (glow.a > 0.0 && abs(255.0 * glow.a - 0.5 - height) < 1.0)
        color = mix(color, shine, min(night_lamps, 1.0));
    return vec4(mix(own.rgb, color, night_dusk), own.a);
}
