include(${PROJECT_SOURCE_DIR}/third_party/cjson.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/expat.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/giflib.cmake)
sw_optional_library(WEBP webp/demux.h libwebp-dev "WebP images are" webpdemux webp)
sw_optional_library(YAML yaml.h libyaml-dev "Unity's files are" yaml)
sw_optional_library(ZSTD zstd.h libzstd-dev "maps compressed with zstd are" zstd)

target_sources(spriteswarm PRIVATE
  additions.c arena.c atlas.c clips.c custom_clips.c finder.c frames.c glyphs.c index.c loader.c
  map_data.c pages.c formats/normals.c
  tiled/cells.c tiled/gaits.c tiled/guests.c tiled/map.c tiled/objects.c tiled/properties.c
  tiled/reader.c tiled/tileset.c tiled/tmx.c
  sheets/join.c sheets/list.c sheets/load_again.c sheets/sheet.c
  images/data_uri.c images/decoder.c images/image.c images/jpeg_check.c
  formats/apng.c formats/ase.c formats/ase_blend.c formats/ase_draw.c formats/ase_export.c
  formats/ase_read.c formats/aseprite.c formats/cells.c formats/cocos.c formats/flipbook.c
  formats/folder.c formats/foreign.c formats/godot.c formats/godot_files.c formats/godot_player.c
  formats/godot_text.c formats/grid.c formats/hints.c formats/json.c formats/left_out.c
  formats/libgdx.c formats/load.c formats/mirror.c formats/names.c formats/polygons.c
  formats/slices.c formats/sparrow.c formats/tags.c formats/texturepacker.c formats/tree.c)
if(SW_HAS_XML)
  target_sources(spriteswarm PRIVATE formats/xml.c)
endif()
if(SW_HAS_GIF)
  target_sources(spriteswarm PRIVATE formats/gif.c)
endif()
if(SW_HAS_WEBP)
  target_sources(spriteswarm PRIVATE formats/webp.c)
endif()
if(SW_HAS_YAML)
  target_sources(spriteswarm PRIVATE formats/unity.c)
  set_property(SOURCE formats/unity.c TARGET_DIRECTORY spriteswarm APPEND PROPERTY
               COMPILE_DEFINITIONS YAML_DECLARE_STATIC) # which matters only on Windows
endif()

# stb_image declares functions that our choice of formats leaves out, and on a damaged file its
# JPEG arithmetic overflows.
if(NOT MSVC)
  set_property(SOURCE images/decoder.c TARGET_DIRECTORY spriteswarm APPEND PROPERTY COMPILE_OPTIONS
               -Wno-unused-function -fwrapv)
endif()
