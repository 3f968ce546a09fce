// What the library hands from one stage to the other. WebGL counts all that are declared, and may
// have room for only 15 vectors, so each program declares just those that it reads.

flat SW_VARYING vec4 sw_bounds; // the least and the greatest uv that a pixel may read
flat SW_VARYING float sw_page;

// Some quad shows a window, or more than the stored part of its frame.
#if SW_PARTS
flat SW_VARYING vec4 sw_period; // uv repeats: from xy, every zw
flat SW_VARYING vec4 sw_slack;  // further than xy below the bounds or zw above, the frame is clear
#endif

#if SW_HAS_EFFECTS
flat SW_VARYING int sw_effect;
#endif

#if SW_LIT_PORTS
flat SW_VARYING float sw_ceiling; // 0 if the sprite is lit, and 1 if not
#endif

#if SW_PASSES_SPRITE
SW_VARYING vec2 sw_uv;
flat SW_VARYING uvec4 sw_frame; // s.rect, s.size and s.trim, at 16 bits each
flat SW_VARYING vec4 sw_position_random_id, sw_sprite_color, sw_sprite_params;
#endif

#if SW_PASSES_SPRITE && SW_WINDOWS
flat SW_VARYING vec4 sw_uv_to_atlas;
#endif

#if SW_PASSES_SPRITE && SW_PREPARES
flat SW_VARYING vec4 sw_prepared_0;
#endif
