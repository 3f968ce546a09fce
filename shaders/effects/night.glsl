// Night, for --over or the N key: it turns the sky's light down to the moon's, and makes the lights
// flicker. The program adds a lantern at the pointer, and the village's lamps.

uniform float night_dusk = 1.0;                   //! slider 0 1
uniform vec3 night_moon = vec3(0.18, 0.24, 0.52); //! color
uniform float night_lamps = 1.0;                  //! slider 0 2
uniform float night_flicker = 0.15;               //! slider 0 1

// Multiplies what a light gives, and what any other sprite gets from the sky.
vec3 brightness(Sprite s) {
    if (!is_light())
        return mix(vec3(1.0), night_moon, night_dusk);
    vec2 waves = sin(radians(360.0) * (vec2(cycle(1.7), cycle(2.9)) + vec2(1.0, 7.0) * s.random));
    return vec3(night_dusk * night_lamps * (1.0 + night_flicker * waves.x * waves.y));
}
