// What sprite.vert hands to sprite.frag.

// A plain sprite needs only these,
VARYING vec2 v_atlas_uv;
flat VARYING vec4 v_atlas_bounds;
flat VARYING float v_page;
flat VARYING vec4 v_tint; // the colour, premultiplied

// and the driver drops the rest unless there are effects or edits.
VARYING vec2 v_uv;
flat VARYING vec4 v_uv_bounds;
flat VARYING vec4 v_color;
flat VARYING vec4 v_rect;
flat VARYING vec4 v_size_and_trim;
flat VARYING vec3 v_position_and_random;
flat VARYING vec4 v_params;
flat VARYING vec4 v_prepared;
flat VARYING int v_effect;
