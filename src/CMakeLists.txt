add_library(spriteswarm)
add_library(spriteswarm::spriteswarm ALIAS spriteswarm)
sw_compile_options(spriteswarm)
set_target_properties(spriteswarm PROPERTIES
  C_VISIBILITY_PRESET hidden DEFINE_SYMBOL SW_BUILDING_SHARED
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT EMSCRIPTEN)
  set_target_properties(spriteswarm PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_include_directories(spriteswarm
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(spriteswarm SYSTEM PRIVATE ${SW_STB_INCLUDE} ${SW_CGLM_INCLUDE})

if(NOT WIN32 AND NOT EMSCRIPTEN) # in a browser no thread starts, and the caller does all the work
  find_package(Threads REQUIRED)
  target_link_libraries(spriteswarm PRIVATE Threads::Threads m)
endif()

add_subdirectory(base)
add_subdirectory(atlas)
add_subdirectory(fonts)
add_subdirectory(texture)
add_subdirectory(sprites)
add_subdirectory(shading)
add_subdirectory(gpu)
add_subdirectory(maps)
add_subdirectory(reload)

# Generated sources are declared here, because CMake builds them only for targets of this folder.
set(shader_folder ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE shaders RELATIVE ${shader_folder} CONFIGURE_DEPENDS
     ${shader_folder}/*.vert ${shader_folder}/*.frag ${shader_folder}/*.glsl
     ${shader_folder}/effects/*.png)
list(FILTER shaders INCLUDE REGEX "^(effects/|passes/)?[A-Za-z0-9_-]+\\.[a-z]+$") # no editors' lock files
sw_embed(spriteswarm sw_embedded_shaders ${shader_folder} ${shaders})
foreach(kind library released)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/shading/${kind})
  file(GLOB_RECURSE texts RELATIVE ${folder} CONFIGURE_DEPENDS
       ${folder}/[a-z12]*.vert ${folder}/[a-z12]*.frag ${folder}/[a-z12]*.glsl
       ${folder}/night_*.png)
  sw_embed(spriteswarm sw_${kind}_shaders ${folder} ${texts})
endforeach()

# One table of GL functions for each renderer, and loaders that cannot clash with a host's glad.
sw_glad(spriteswarm --mx)
target_compile_definitions(spriteswarm PRIVATE
  gladLoadGLContext=sw_glad_load gladLoadGLContextUserPtr=sw_glad_load_with)
