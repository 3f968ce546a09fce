include(${PROJECT_SOURCE_DIR}/third_party/cjson.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/expat.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/giflib.cmake)

target_sources(spriteswarm PRIVATE
  arena.c atlas.c clips.c decoder.c frames.c hints.c image.c index.c jpeg_check.c json.c load.c
  loader.c pages.c source.c)

# The formats.
target_sources(spriteswarm PRIVATE aseprite.c grid.c libgdx.c texturepacker.c)
if(SW_HAS_XML)
  target_sources(spriteswarm PRIVATE sparrow.c)
endif()
if(SW_HAS_GIF)
  target_sources(spriteswarm PRIVATE gif.c)
endif()
if(NOT SW_HAS_XML OR NOT SW_HAS_GIF)
  target_sources(spriteswarm PRIVATE left_out.c)
endif()

# stb_image declares functions that our choice of formats leaves out, and on a damaged file its
# JPEG arithmetic overflows.
if(NOT MSVC)
  set_property(SOURCE decoder.c TARGET_DIRECTORY spriteswarm APPEND PROPERTY COMPILE_OPTIONS
               -Wno-unused-function -fwrapv)
endif()
