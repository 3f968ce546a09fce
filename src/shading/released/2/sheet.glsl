// The sprite-sheet port: cuts the sprite into a grid, and picks a cell from time alone.
// A sprite's params, where not 0: xy replace the grid, z multiplies the speed, w skips cells.

uniform ivec2 sheet_grid = ivec2(1);    //! integer 1 16 min 1
uniform float sheet_speed = 12.0;       //! slider 0.01 32
uniform bool sheet_unity_order = false; //! checkbox

// The cell is the same all over a sprite, so it is worked out once and not for each pixel.
vec4 prepare(Sprite s) {
    ivec2 grid = max(s.params.xy == vec2(0.0) ? sheet_grid : ivec2(s.params.xy), 1);
    float speed = sheet_speed * (s.params.z == 0.0 ? 1.0 : s.params.z);
    int cells = grid.x * grid.y;

    // The original takes ceil(t * speed) and counts rows from the bottom. Outside a branch, the two
    // calls share their arithmetic.
    int up = steps_ceil(speed, cells), down = steps_floor(speed, cells);
    int k = ((sheet_unity_order ? up : down) + int(abs(s.params.w))) % cells;
    int row = k / grid.x, column = k - row * grid.x;
    return vec4(column, sheet_unity_order ? row : grid.y - 1 - row, grid);
}

vec4 effect(Sprite s) {
    vec2 cell = s.prepared.xy, grid = s.prepared.zw;
    return lambert(sprite_texel_in_cell(s, (s.uv + cell) / grid, cell, grid) * s.color);
}
