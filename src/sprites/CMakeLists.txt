target_sources(spriteswarm PRIVATE
  advance.c borrow.c compact.c cull.c draw_list.c entries.c family.c follow.c handles.c
  instances.c journal.c label.c lettering.c life.c
  kernels.c kernels_vector.c marks.c merge.c phase.c playhead.c queries.c retarget.c sizes.c
  snapshot.c sort.c sort_key.c spatial.c sprite.c store.c summary.c timeline.c view.c)

# The sort's loops are only a few instructions long, so counting and branching would be a third of it.
if(NOT MSVC)
  set_source_files_properties(sort.c TARGET_DIRECTORY spriteswarm PROPERTIES COMPILE_OPTIONS -funroll-loops)
  # Without this, GCC will not clamp floats in vectors.
  set_source_files_properties(spatial.c TARGET_DIRECTORY spriteswarm PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
endif()

# GCC keeps 32-byte vectors on Windows' stack, which it aligns only to 16 (GCC bug 54412).
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(kernels_vector.c TARGET_DIRECTORY spriteswarm
                              PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

if(SW_SIMDE_INCLUDE)
  target_include_directories(spriteswarm SYSTEM PRIVATE ${SW_SIMDE_INCLUDE})
  target_compile_definitions(spriteswarm PRIVATE SW_HAS_SIMDE)
endif()
