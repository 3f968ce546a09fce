find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# sw_test(NAME SOURCES...) adds a cmocka program, test_NAME, which may use the library's insides.
function(sw_test name)
  add_executable(test_${name} ${ARGN})
  sw_compile_options(test_${name})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_include_directories(test_${name} SYSTEM PRIVATE ${SW_STB_INCLUDE})
  target_link_libraries(test_${name} PRIVATE spriteswarm PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(atlas)
add_subdirectory(program)
add_subdirectory(sprites)
add_subdirectory(gpu)
add_subdirectory(shading)
