# `cpack` makes a tarball and, where dpkg-shlibdeps can work out its Depends, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(SW_SHLIBDEPS dpkg-shlibdeps)
if(SW_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The spriteswarm authors" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_VENDOR "The spriteswarm authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A C library for games, and a program built on it: a demo, a shader workbench\nand a benchmark.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build[^/]*/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(SW_PROGRAM)
  # These are opened at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, fonts-dejavu-core")
endif()
if(NOT BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libcjson-dev, libexpat1-dev, libfreetype-dev, libgif-dev, libutf8proc-dev, libwebp-dev, libyaml-dev, libzstd-dev") # to link against it
endif()

include(CPack)
