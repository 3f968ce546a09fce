# Somebody else's project, which .ci builds outside the checkout. RECIPE is a file that gives the
# target `game` its spriteswarm; the recipes are the CMake examples in docs/library.md.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

add_executable(game consumer.cpp)
include(${RECIPE})

if(TARGET spriteswarm_program OR TARGET spriteswarm_app OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "As a subproject, spriteswarm must add the library and change nothing else")
endif()
