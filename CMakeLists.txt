cmake_minimum_required(VERSION 3.21)

# The version is written only in the public header.
file(STRINGS include/animgraph/animgraph.h version REGEX "^#define AG_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(animgraph VERSION ${version} DESCRIPTION "An animation graph runtime" LANGUAGES C)

option(ANIMGRAPH_CLI "Build the animgraph command" ${PROJECT_IS_TOP_LEVEL})
option(ANIMGRAPH_VIEWER "Give the command its viewer, if the tools for WebAssembly are found" ${PROJECT_IS_TOP_LEVEL})
option(ANIMGRAPH_INSTALL "Add animgraph's files to `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
option(ANIMGRAPH_TESTS "Build the tests and the examples (needs Criterion)" OFF)
option(ANIMGRAPH_COVERAGE "Count the library's branches for gcov" OFF)
option(ANIMGRAPH_WERROR "Treat warnings as errors" OFF)
option(ANIMGRAPH_ASSERTS "Check the invariants of the library, as every build with a sanitizer does" OFF)
set(ANIMGRAPH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_SHARED_LIBS "Build a shared library" OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
endif()

include(GNUInstallDirs)
include(tools/cmake/flags.cmake)
include(tools/cmake/dependencies.cmake)

# The command and the tests link these objects, since they use functions that a shared library hides.
file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
add_library(animgraph_objects OBJECT ${sources} ${animgraph_cjson_file})
target_include_directories(animgraph_objects PUBLIC include src)
target_include_directories(animgraph_objects SYSTEM PUBLIC ${ANIMGRAPH_CGLM_INCLUDE_DIR})
target_link_libraries(animgraph_objects PUBLIC ${animgraph_libraries})
set_target_properties(animgraph_objects PROPERTIES
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
if(BUILD_SHARED_LIBS)
    target_compile_definitions(animgraph_objects PRIVATE AG_BUILD_SHARED)
endif()
if(ANIMGRAPH_COVERAGE)
    target_compile_options(animgraph_objects PRIVATE --coverage)
    link_libraries(--coverage)
endif()

add_library(animgraph $<TARGET_OBJECTS:animgraph_objects>)
add_library(animgraph::animgraph ALIAS animgraph)
target_include_directories(animgraph PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(animgraph PRIVATE ${animgraph_libraries})
# A new minor version may change the size of a struct, so a program must be built again for it.
set_target_properties(animgraph PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# The importers are a library of their own, so that tests can give them bytes from memory.
file(GLOB_RECURSE import_sources CONFIGURE_DEPENDS tools/cli/import/formats/*.c)
if(ANIMGRAPH_CLI OR ANIMGRAPH_TESTS)
    add_library(animgraph_import STATIC EXCLUDE_FROM_ALL ${import_sources})
    target_include_directories(animgraph_import PRIVATE include src PUBLIC tools/cli)
    target_link_libraries(animgraph_import PRIVATE ${animgraph_libraries})
    # Without libyaml all else still works, and importing from Unity says what to install.
    find_path(ANIMGRAPH_YAML_INCLUDE_DIR yaml.h DOC "The folder that holds libyaml's yaml.h")
    find_library(ANIMGRAPH_YAML_LIBRARY yaml DOC "libyaml, for importing from Unity")
    if(ANIMGRAPH_YAML_INCLUDE_DIR AND ANIMGRAPH_YAML_LIBRARY)
        target_compile_definitions(animgraph_import PRIVATE ANIMGRAPH_HAS_YAML)
        target_include_directories(animgraph_import SYSTEM PRIVATE ${ANIMGRAPH_YAML_INCLUDE_DIR})
        target_link_libraries(animgraph_import PRIVATE ${ANIMGRAPH_YAML_LIBRARY})
    else()
        message(STATUS "animgraph: libyaml was not found (Debian: libyaml-dev), so Unity's files cannot be read")
    endif()

    # The library never links meshoptimizer. The command and the tests pass its decoder in, as a game does.
    add_library(animgraph_meshopt INTERFACE)
    if(NOT TARGET meshoptimizer AND NOT TARGET meshoptimizer::meshoptimizer)
        find_package(meshoptimizer CONFIG QUIET)
    endif()
    if(TARGET meshoptimizer OR TARGET meshoptimizer::meshoptimizer)
        target_compile_definitions(animgraph_meshopt INTERFACE ANIMGRAPH_HAS_MESHOPT)
        target_link_libraries(animgraph_meshopt INTERFACE
            $<IF:$<TARGET_EXISTS:meshoptimizer>,meshoptimizer,meshoptimizer::meshoptimizer>)
    else()
        message(STATUS "animgraph: meshoptimizer was not found (Debian: libmeshoptimizer-dev), so the command cannot "
            "read compressed animations")
    endif()
endif()

if(ANIMGRAPH_CLI)
    # This library is the command without its main function, so that the fuzzers can run it.
    file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS tools/cli/*.c)
    list(FILTER cli_sources EXCLUDE REGEX "/cli/(main\\.c$|import/formats/)")
    add_library(animgraph_commands STATIC EXCLUDE_FROM_ALL ${cli_sources})
    target_include_directories(animgraph_commands PRIVATE include src PUBLIC tools/cli)
    add_subdirectory(tools/web)
    target_link_libraries(animgraph_commands PRIVATE animgraph_import animgraph_meshopt animgraph_page ${animgraph_libraries})
    add_executable(animgraph_cli tools/cli/main.c)
    target_link_libraries(animgraph_cli PRIVATE animgraph_objects animgraph_commands)
    set_target_properties(animgraph_cli PROPERTIES OUTPUT_NAME animgraph EXPORT_NAME cli)
    # Without extensions, what POSIX adds to the headers of ISO C stays undeclared, as it is for MSVC.
    set_target_properties(animgraph_cli animgraph_commands animgraph_import PROPERTIES C_EXTENSIONS OFF)
    if(MSVC) # Its linker makes the resource itself.
        target_sources(animgraph_cli PRIVATE tools/cli/common/system/windows.manifest)
    elseif(WIN32)
        enable_language(RC)
        target_sources(animgraph_cli PRIVATE tools/cli/common/system/windows.rc)
    endif()
    if(WIN32)
        target_link_libraries(animgraph_commands PRIVATE shlwapi)
    endif()
    add_executable(animgraph::cli ALIAS animgraph_cli)
endif()
include(tools/cmake/animgraph-functions.cmake)

if(PROJECT_IS_TOP_LEVEL)
    include(tools/cmake/amalgamation.cmake)
endif()

if(ANIMGRAPH_INSTALL)
    include(tools/cmake/install.cmake)
endif()

if(ANIMGRAPH_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools/examples)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT ANIMGRAPH_SANITIZE MATCHES thread)
    add_subdirectory(tools/examples/sprite_game)
    add_subdirectory(tools/examples/skinned_game)
endif()
