add_library(gpu_test_canvas STATIC canvas.c)
sw_compile_options(gpu_test_canvas)
target_include_directories(gpu_test_canvas PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gpu_test_canvas PUBLIC spriteswarm_app PkgConfig::CMOCKA)
get_target_property(app_definitions spriteswarm_app COMPILE_DEFINITIONS)
if(HAVE_EGL IN_LIST app_definitions) # which gives the tests a context of OpenGL ES
  set(SW_TESTS_HAVE_ES ON CACHE INTERNAL "")
  target_include_directories(gpu_test_canvas SYSTEM PRIVATE ${OPENGL_EGL_INCLUDE_DIR})
  target_compile_definitions(gpu_test_canvas PRIVATE HAVE_EGL)
else()
  set(SW_TESTS_HAVE_ES OFF CACHE INTERNAL "")
endif()

# sw_test_on_es(NAME [VARIABLE=VALUE...]) runs that test again as NAME_es, on OpenGL ES 3.0.
function(sw_test_on_es name)
  if(SW_TESTS_HAVE_ES)
    add_test(NAME ${name}_es COMMAND test_${name})
    set_tests_properties(${name}_es PROPERTIES
      TIMEOUT 600 ENVIRONMENT "SW_TEST_ES=1;MESA_GLES_VERSION_OVERRIDE=3.0;${ARGN}")
  endif()
endfunction()

foreach(topic picture camera shortcuts draw_list uploads guest shaders art pick reload defaults light)
  sw_test(gpu_${topic} test_${topic}.c)
  target_link_libraries(test_gpu_${topic} PRIVATE gpu_test_canvas)
endforeach()

sw_test(gpu_model test_model.c model.c model_changes.c model_checks.c)
target_link_libraries(test_gpu_model PRIVATE gpu_test_canvas)
sw_test(gpu_model_families test_model_families.c family_model.c)
target_link_libraries(test_gpu_model_families PRIVATE gpu_test_canvas)

# It counts our own calls for memory, and not the driver's.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  sw_test(gpu_memory test_memory.c ../atlas/heap.c)
  target_link_libraries(test_gpu_memory PRIVATE gpu_test_canvas)
  target_compile_definitions(test_gpu_memory PRIVATE HEAP_WRAPPED)
  target_link_options(test_gpu_memory PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

  sw_test(gpu_identity test_identity.c)
  target_link_libraries(test_gpu_identity PRIVATE gpu_test_canvas)
  target_link_options(test_gpu_identity PRIVATE LINKER:--wrap=clock_gettime)
endif()

# The renderer chooses other shortcuts on a GPU, which it tells by the driver's name. So each test
# above that meets them runs again with Mesa going by another.
get_directory_property(names TESTS)
list(REMOVE_ITEM names gpu_shaders gpu_reload gpu_identity)
foreach(name IN LISTS names)
  add_test(NAME ${name}_as_gpu COMMAND test_${name})
  set_tests_properties(${name}_as_gpu PROPERTIES
    TIMEOUT 600 ENVIRONMENT "force_gl_renderer=FakeGPU;SW_TEST_AS_GPU=1")
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  sw_test(gpu_coarse_times test_coarse_times.c)
  target_link_options(test_gpu_coarse_times PRIVATE LINKER:--wrap=stat)
endif()

sw_test_on_es(gpu_picture)
sw_test_on_es(gpu_light)
sw_test_on_es(gpu_model SW_MODEL_SEEDS=2 force_gl_renderer=FakeGPU SW_TEST_AS_GPU=1)
