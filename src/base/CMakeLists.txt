# The plumbing that the library and the program both stand on.
include(${PROJECT_SOURCE_DIR}/third_party/utf8proc.cmake)
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
set(plumbing encoding.c error.c file.c memory.c path.c text.c convert_${system}.c system_${system}.c)
target_sources(spriteswarm PRIVATE ${plumbing} clock.c nearest.c reader.c workers.c thread_${system}.c)
if(APPLE) # elsewhere iconv is in the C library
  target_link_libraries(spriteswarm PRIVATE iconv)
endif()

# A static library brings it to the program. A shared one hides it, so src/app compiles it again.
list(TRANSFORM plumbing PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_property(TARGET spriteswarm APPEND PROPERTY SW_PLUMBING ${plumbing})
