# Each test_NAME.py runs the built program. They need Pillow and NumPy, which on Debian belong to
# the system's Python, whatever other one comes first on the PATH.
find_program(SW_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^test_(.*)\\.py$" "program_\\1" name ${script})
  add_test(NAME ${name} COMMAND ${SW_TEST_PYTHON} -B -m unittest -v ${script}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "SPRITESWARM=$<TARGET_FILE:spriteswarm_program>;SPRITESWARM_SANITIZED=${SW_SANITIZE}")
endforeach()

sw_test(percentiles test_percentiles.c)
target_link_libraries(test_percentiles PRIVATE spriteswarm_app)

sw_test(program_ramp test_ramp.c)
target_link_libraries(test_program_ramp PRIVATE spriteswarm_app)

sw_test(program_scene_count test_scene_count.c)
target_link_libraries(test_program_scene_count PRIVATE spriteswarm_app)

sw_test(program_pinch test_pinch.c)
target_link_libraries(test_program_pinch PRIVATE spriteswarm_app)

# The tests preload these, to time a signal, to slow the machine and to do what Xvfb cannot.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(glfw3 3.3 QUIET)
  find_package(OpenGL QUIET COMPONENTS EGL)
  add_library(interrupt_shim MODULE interrupt_shim.c)
  sw_compile_options(interrupt_shim)
  add_library(clock_shim MODULE clock_shim.c)
  sw_compile_options(clock_shim)
  target_link_libraries(clock_shim PRIVATE ${CMAKE_DL_LIBS})
endif()
if(glfw3_FOUND)
  add_library(glfw_shim MODULE glfw_shim.c)
  sw_compile_options(glfw_shim)
  target_link_libraries(glfw_shim PRIVATE glfw ${CMAKE_DL_LIBS})
endif()
if(OpenGL_EGL_FOUND)
  add_library(egl_shim MODULE egl_shim.c)
  sw_compile_options(egl_shim)
  target_link_libraries(egl_shim PRIVATE ${CMAKE_DL_LIBS})
endif()
