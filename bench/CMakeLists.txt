add_executable(bench_extras extras.c)
sw_compile_options(bench_extras)
set_target_properties(bench_extras PROPERTIES OUTPUT_NAME extras)
target_link_libraries(bench_extras PRIVATE spriteswarm)

add_executable(bench_maps maps.c)
sw_compile_options(bench_maps)
set_target_properties(bench_maps PROPERTIES OUTPUT_NAME maps)
target_link_libraries(bench_maps PRIVATE spriteswarm $<$<BOOL:${UNIX}>:m>)

add_executable(looks looks.c)
sw_compile_options(looks)
target_link_libraries(looks PRIVATE spriteswarm_app)

# The SDL2 peer. It borrows the program's scene set-up, so that the workload is the very same.
find_package(SDL2 2.0.18 REQUIRED)
add_executable(peer_sdl2 peer_sdl2.c)
sw_compile_options(peer_sdl2)
target_link_libraries(peer_sdl2 PRIVATE spriteswarm_app SDL2::SDL2)

add_executable(export_swarm export_swarm.c)
sw_compile_options(export_swarm)
target_link_libraries(export_swarm PRIVATE spriteswarm_app)
