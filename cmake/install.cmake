# What `cmake --install` writes. The result works from any prefix, and may be moved afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spriteswarm)
set(generated ${PROJECT_BINARY_DIR}/generated)
get_target_property(library_type spriteswarm TYPE)
get_property(system_libraries TARGET spriteswarm PROPERTY SW_SYSTEM_LIBRARIES)
string(COMPARE EQUAL ${library_type} STATIC_LIBRARY is_static)

install(TARGETS spriteswarm EXPORT spriteswarm INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/include/spriteswarm.h TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples shaders TYPE DOC)

if(SW_PROGRAM)
  if(NOT is_static)
    file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET spriteswarm_program APPEND PROPERTY INSTALL_RPATH
                 $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library})
  endif()
  install(TARGETS spriteswarm_program)
endif()

install(EXPORT spriteswarm NAMESPACE spriteswarm:: FILE spriteswarm-targets.cmake
        DESTINATION ${package_folder})
configure_file(cmake/spriteswarm-config.cmake.in ${generated}/spriteswarm-config.cmake @ONLY)
write_basic_package_version_file(${generated}/spriteswarm-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/spriteswarm-config.cmake ${generated}/spriteswarm-config-version.cmake
        DESTINATION ${package_folder})

set(pc_needs "")
foreach(name IN LISTS system_libraries)
  string(APPEND pc_needs " -l${name}")
endforeach()
if(SW_HAS_XML)
  string(APPEND pc_needs " -lexpat")
endif()
if(SW_HAS_GIF)
  string(APPEND pc_needs " -lgif")
endif()
if(SW_HAS_FREETYPE)
  string(APPEND pc_needs " -lfreetype")
endif()
if(APPLE)
  string(APPEND pc_needs " -liconv")
endif()
if(NOT WIN32)
  string(APPEND pc_needs " -lm -pthread")
endif()
# With only a static library to link, its needs must not wait for `pkg-config --static`.
if(NOT is_static)
  string(PREPEND pc_needs "\nLibs.private:")
endif()
file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/spriteswarm.pc.in ${generated}/spriteswarm.pc @ONLY)
install(FILES ${generated}/spriteswarm.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
