# The library, its headers, the command, a CMake package and a pkg-config file. The installed tree may be moved.
include(CMakePackageConfigHelpers)

install(TARGETS animgraph EXPORT animgraph)
install(DIRECTORY include/animgraph TYPE INCLUDE)
if(TARGET animgraph_cli)
    install(TARGETS animgraph_cli EXPORT animgraph)
endif()

# The command writes the schemas, so a cross build has them only if it can run that.
if(TARGET animgraph_cli AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    set(schemas animgraph.schema.json graph.schema.json scenario.schema.json)
    add_custom_command(OUTPUT ${schemas}
        COMMAND animgraph_cli schema -o animgraph.schema.json
        COMMAND animgraph_cli schema graph -o graph.schema.json
        COMMAND animgraph_cli schema scenario -o scenario.schema.json
        DEPENDS animgraph_cli
        VERBATIM)
    add_custom_target(animgraph_schemas ALL DEPENDS ${schemas})
    list(TRANSFORM schemas PREPEND ${PROJECT_BINARY_DIR}/)
    install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/animgraph)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/animgraph)
get_target_property(library_type animgraph TYPE)
set(needs_cjson OFF)
if(library_type STREQUAL STATIC_LIBRARY AND NOT animgraph_cjson_file)
    set(needs_cjson ON)
endif()
configure_file(tools/cmake/animgraph-config.cmake.in animgraph-config.cmake @ONLY)
# A game is compiled against the package that it finds, so a later minor version will do.
write_basic_package_version_file(animgraph-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT animgraph NAMESPACE animgraph:: FILE animgraph-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/animgraph-config.cmake ${PROJECT_BINARY_DIR}/animgraph-config-version.cmake
    tools/cmake/animgraph-functions.cmake DESTINATION ${package_folder})

# A static library's dependencies are public, so that `pkg-config --libs` links without --static.
if(needs_cjson)
    set(pc_requires libcjson)
endif()
if(library_type STREQUAL STATIC_LIBRARY)
    set(pc_libraries " -lm")
endif()
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
configure_file(tools/cmake/animgraph.pc.in animgraph.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/animgraph.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
endif()
