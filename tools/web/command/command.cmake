# Adds the command to the npm package. It shares the library's objects with the package's module, and has cJSON, libyaml
# and meshoptimizer's decoders compiled in.

set(command_folder ${CMAKE_CURRENT_BINARY_DIR}/command)
set(ANIMGRAPH_YAML_SOURCE "" CACHE PATH "A folder with libyaml's source, for the npm package")
set(ANIMGRAPH_MESHOPTIMIZER_SOURCE "" CACHE PATH "A folder with meshoptimizer's source, for the npm package")
find_file(ANIMGRAPH_WASI_LICENCE wasi-libc/copyright PATHS /usr/share/doc
    DOC "wasi-libc's licences, for the npm package to carry" NO_CMAKE_FIND_ROOT_PATH)
find_file(ANIMGRAPH_CGLM_LICENCE NAMES libcglm-dev/copyright cglm/LICENSE PATHS /usr/share/doc /usr/share/licenses
    DOC "cglm's licence, for the npm package to carry" NO_CMAKE_FIND_ROOT_PATH)

# use_source(PACKAGE FOLDER FILE...) sets PACKAGE_folder, and PACKAGE_files to the files in it. Without a FOLDER, they come
# from Debian's source package.
macro(use_source package folder)
    set(${package}_folder "${folder}")
    if(NOT ${package}_folder)
        set(${package}_folder ${command_folder}/sources/${package})
    endif()
    set(${package}_files ${ARGN})
    list(TRANSFORM ${package}_files PREPEND ${${package}_folder}/)
    if("${folder}" STREQUAL "")
        list(APPEND packages_to_fetch ${package})
        list(APPEND files_to_fetch ${${package}_files})
    endif()
endmacro()

use_source(cjson "${ANIMGRAPH_CJSON_SOURCE}" cJSON.c LICENSE)
use_source(libyaml "${ANIMGRAPH_YAML_SOURCE}" src/api.c src/parser.c src/reader.c src/scanner.c License)
use_source(meshoptimizer "${ANIMGRAPH_MESHOPTIMIZER_SOURCE}" src/indexcodec.cpp src/vertexcodec.cpp LICENSE.md)
set(foreign_files ${cjson_files} ${libyaml_files} ${meshoptimizer_files})
if(packages_to_fetch)
    add_custom_command(OUTPUT ${files_to_fetch}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${command_folder}/sources
        COMMAND bash ${PROJECT_SOURCE_DIR}/tools/scripts/fetch_sources ${command_folder}/sources ${packages_to_fetch}
        COMMENT "Fetching Debian's sources for the npm package"
        VERBATIM)
endif()

set(command_objects ${wasm_library_objects})
set(foreign_sources ${foreign_files})
list(FILTER foreign_sources INCLUDE REGEX "\\.c(pp)?$")
# libyaml's own build would define its version, which the command never asks for.
compile_wasm(command_objects ${foreign_sources} FLAGS -w -O2 -fno-exceptions -DNDEBUG -DCJSON_HIDE_SYMBOLS
    -DMESHOPTIMIZER_NO_SIMD -I${libyaml_folder}/include -D_XOPEN_SOURCE=700
    -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0 "-DYAML_VERSION_STRING=\"\"")

# The library's file.c is compiled again, since here only Node knows whether paths are those of Windows.
list(FILTER command_objects EXCLUDE REGEX "/src_base_file_c\\.o$")
configure_file(${PROJECT_SOURCE_DIR}/src/base/file.c ${command_folder}/file.c COPYONLY)
file(GLOB_RECURSE own_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/cli/*.c)
list(FILTER own_sources EXCLUDE REGEX "/cli/(common/system/[^/]*|import/formats/escape\\.c)$")
list(APPEND own_sources command/escape.c command/system.c ${command_folder}/file.c ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
set(own_objects "")
compile_wasm(own_objects ${own_sources} FLAGS -U__OPTIMIZE__ -Wno-missing-prototypes
    -include ${CMAKE_CURRENT_LIST_DIR}/host.h -I${CMAKE_CURRENT_SOURCE_DIR} -DANIMGRAPH_HAS_YAML -DANIMGRAPH_HAS_MESHOPT
    -isystem ${libyaml_folder}/include -isystem ${meshoptimizer_folder}/src)
# These two include a fetched header.
foreach(object tools_cli_import_formats_unity_yaml_c.o tools_cli_common_input_files_c.o)
    add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${object} APPEND DEPENDS ${foreign_files})
endforeach()

# The stack is as large as a native program's.
link_wasm(${command_folder}/animgraph.wasm ${command_objects} ${own_objects} FLAGS -Wl,-z,stack-size=8388608)
add_to_package(${command_folder}/animgraph.wasm command/animgraph.wasm)
file(GLOB command_scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.js)
foreach(script ${command_scripts})
    add_to_package(${script} ${script})
endforeach()

add_custom_command(OUTPUT ${command_folder}/notices.txt
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${command_folder}/notices.txt -DcJSON=${cjson_folder}/LICENSE
        -Dlibyaml=${libyaml_folder}/License -Dmeshoptimizer=${meshoptimizer_folder}/LICENSE.md
        -Dcglm=${ANIMGRAPH_CGLM_LICENCE} -Dwasi-libc=${ANIMGRAPH_WASI_LICENCE} -P ${CMAKE_CURRENT_LIST_DIR}/notices.cmake
    DEPENDS ${CMAKE_CURRENT_LIST_DIR}/notices.cmake ${foreign_files}
    VERBATIM)
add_to_package(${command_folder}/notices.txt THIRD-PARTY-NOTICES.txt)
