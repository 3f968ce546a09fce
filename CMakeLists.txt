cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/spriteswarm.h version_line REGEX "define SW_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(spriteswarm VERSION ${version} LANGUAGES C
        DESCRIPTION "Animates very many sprites and draws them in one OpenGL call")

option(SW_PROGRAM "Build the spriteswarm program" ${PROJECT_IS_TOP_LEVEL})
option(SW_TESTS "Build the tests" OFF)
option(SW_WERROR "Treat warnings as errors" OFF)
set(SW_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(cmake/compile.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

add_subdirectory(src)
if(SW_PROGRAM)
  add_subdirectory(src/app)
endif()
if(SW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
