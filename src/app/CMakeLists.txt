include(${PROJECT_SOURCE_DIR}/third_party/glfw.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/egl.cmake)

# All of the program but main, so that tests can run its parts.
add_library(spriteswarm_app STATIC)
sw_compile_options(spriteswarm_app)
file(GLOB sources CONFIGURE_DEPENDS *.c bench/*.c platform/*.c scenes/*.c workbench/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
target_sources(spriteswarm_app PRIVATE ${sources})
sw_embed(spriteswarm_app village_files ${PROJECT_SOURCE_DIR}/assets village.json village.png)
sw_glad(spriteswarm_app)
target_include_directories(spriteswarm_app PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(spriteswarm_app SYSTEM
  PUBLIC ${SW_GLAD_INCLUDE} PRIVATE ${SW_STB_INCLUDE} ${SW_CGLM_INCLUDE})
target_compile_definitions(spriteswarm_app PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(spriteswarm_app PUBLIC spriteswarm glfw $<$<BOOL:${UNIX}>:m>)
if(TARGET OpenGL::EGL)
  target_compile_definitions(spriteswarm_app PRIVATE HAVE_EGL)
  target_link_libraries(spriteswarm_app PRIVATE ${OPENGL_egl_LIBRARY})
endif()

add_executable(spriteswarm_program main.c)
sw_compile_options(spriteswarm_program)
set_target_properties(spriteswarm_program PROPERTIES
  OUTPUT_NAME spriteswarm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(spriteswarm_program PRIVATE spriteswarm_app)
