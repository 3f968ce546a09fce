add_library(spriteswarm)
add_library(spriteswarm::spriteswarm ALIAS spriteswarm)
sw_compile_options(spriteswarm)
set_target_properties(spriteswarm PROPERTIES
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL SW_BUILDING_SHARED
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(spriteswarm
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(spriteswarm SYSTEM PRIVATE ${SW_STB_INCLUDE} ${SW_CGLM_INCLUDE})

find_package(Threads REQUIRED)
target_link_libraries(spriteswarm PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)

add_subdirectory(base)
add_subdirectory(atlas)
