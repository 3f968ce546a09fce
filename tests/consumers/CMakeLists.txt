# Somebody else's project, which .ci builds outside the checkout. RECIPE is a file that gives a
# target `game` its spriteswarm; the recipes are the CMake examples in docs/library.md. EXAMPLES may
# name a copy of examples/, to be built with the same library.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

add_executable(consumer consumer.cpp)
file(READ ${RECIPE} recipe)
string(REPLACE "(game " "(consumer " recipe "${recipe}") # the examples have a `game` too
cmake_language(EVAL CODE "${recipe}")

if(TARGET spriteswarm_program OR TARGET spriteswarm_app OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "As a subproject, spriteswarm must add the library and change nothing else")
endif()
if(EXAMPLES)
  add_subdirectory(${EXAMPLES} examples)
endif()
