include(${PROJECT_SOURCE_DIR}/third_party/freetype.cmake)

target_sources(spriteswarm PRIVATE bmfont.c builtin.c font.c outline.c typeset.c)
if(SW_HAS_FREETYPE)
  target_sources(spriteswarm PRIVATE freetype.c gpos.c)
  target_compile_definitions(spriteswarm PRIVATE SW_HAS_FREETYPE)
endif()
if(NOT MSVC)
  set_property(SOURCE builtin.c TARGET_DIRECTORY spriteswarm APPEND PROPERTY COMPILE_OPTIONS
               -Wno-unused-function)
endif()
