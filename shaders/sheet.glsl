// The sprite-sheet port: cuts the sprite into a grid, and picks a cell from time alone.
// A sprite's params, where not 0: xy replace the grid, z multiplies the speed, w skips cells.

//! lit
//! params 4

uniform ivec2 sheet_grid = ivec2(1);    //! integer 1 16 min 1
uniform float sheet_speed = 12.0;       //! slider 0.01 32
uniform bool sheet_unity_order = false; //! checkbox

// The sprite shows its frame at uv * window.xy + window.zw: here, at (uv + cell) / grid.
vec4 window(Sprite s) {
    ivec2 grid = max(s.params.xy == vec2(0.0) ? sheet_grid : ivec2(s.params.xy), 1);
    float speed = sheet_speed * (s.params.z == 0.0 ? 1.0 : s.params.z);
    int cells = grid.x * grid.y;

    // The original takes ceil(t * speed), and counts rows from the bottom.
    int up = steps_ceil(speed, cells), down = steps_floor(speed, cells);
    int k = ((sheet_unity_order ? up : down) + int(abs(s.params.w))) % cells;
    int row = k / grid.x, column = k - row * grid.x;
    return vec4(1, 1, column, sheet_unity_order ? row : grid.y - 1 - row) / vec4(grid, grid);
}
