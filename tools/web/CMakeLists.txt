# Makes `animgraph_page`, a library that holds the viewer's page and its WebAssembly module as arrays of bytes. If Clang or
# esbuild is missing they are empty, and `animgraph view` says what to install.

set(ANIMGRAPH_WASM_MODULE "" CACHE FILEPATH "The viewer.wasm of another build of this source, to use in place of a new one")
find_program(ANIMGRAPH_WASM_CLANG NAMES clang clang-19 clang-18 clang-17 clang-16 clang-15 clang-14
    DOC "A Clang that can link for wasm32-wasi" NO_CMAKE_FIND_ROOT_PATH)
find_program(ANIMGRAPH_ESBUILD esbuild DOC "esbuild, which bundles the page's scripts" NO_CMAKE_FIND_ROOT_PATH)

set(target --target=wasm32-wasi)
set(link_flags ${target} -mexec-model=reactor -Wl,--export-dynamic,--strip-all,--compress-relocations
    -Wl,--stack-first,-z,stack-size=262144)
set(module ${ANIMGRAPH_WASM_MODULE})

# Clang is tried at each configuration until it works, so that packages which are installed later are found.
if(ANIMGRAPH_VIEWER AND NOT module AND ANIMGRAPH_WASM_CLANG AND NOT ANIMGRAPH_WASM_WORKS STREQUAL ANIMGRAPH_WASM_CLANG)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/trial.c "#include <stdio.h>\nint say(void) { return puts(\"\"); }\n")
    execute_process(COMMAND ${ANIMGRAPH_WASM_CLANG} ${link_flags} trial.c -o trial.wasm
        WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
    if(NOT failure)
        set(ANIMGRAPH_WASM_WORKS ${ANIMGRAPH_WASM_CLANG} CACHE INTERNAL "")
    endif()
endif()

function(build_module module)
    # These folders are searched after WASI's own, so that only cJSON's and cglm's headers come from the host.
    find_path(ANIMGRAPH_CJSON_INCLUDE_DIR cjson/cJSON.h DOC "The folder that holds cjson/cJSON.h")
    set(folders "$<TARGET_PROPERTY:animgraph_objects,INCLUDE_DIRECTORIES>")
    if(ANIMGRAPH_CJSON_INCLUDE_DIR)
        list(APPEND folders ${ANIMGRAPH_CJSON_INCLUDE_DIR})
    endif()
    set(flags ${target} -std=c11 -Oz -fno-fast-math -ffp-contract=off -fno-math-errno -fvisibility=hidden
        -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/tools/cli ${animgraph_warnings}
        -Wno-missing-prototypes) # Only JavaScript calls the exported functions.
    file(GLOB sources CONFIGURE_DEPENDS module/*.c ${PROJECT_SOURCE_DIR}/src/*/*.c)
    foreach(shared common/input/source common/json_writer common/scenario/player common/scenario/root_total
            common/scenario/step_log draw/blend_tree run/recorder)
        list(APPEND sources ${PROJECT_SOURCE_DIR}/tools/cli/${shared}.c)
    endforeach()
    foreach(source ${sources})
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${name} name)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
        add_custom_command(OUTPUT ${object}
            COMMAND ${ANIMGRAPH_WASM_CLANG} ${flags} "-idirafter$<JOIN:${folders},;-idirafter>" -MD -MF ${object}.d -c ${source} -o ${object}
            DEPENDS ${source}
            DEPFILE ${object}.d
            COMMENT "Building WebAssembly object ${name}.o"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND objects ${object})
    endforeach()
    add_custom_command(OUTPUT ${module}
        COMMAND ${ANIMGRAPH_WASM_CLANG} ${link_flags} ${objects} -o ${module}
        DEPENDS ${objects}
        COMMENT "Linking viewer.wasm"
        VERBATIM)
endfunction()

if(NOT ANIMGRAPH_VIEWER)
    set(module "")
elseif(NOT ANIMGRAPH_ESBUILD)
    message(STATUS "animgraph: esbuild was not found (see docs/viewer.md), so `view` will not work")
    set(module "")
elseif(NOT module AND ANIMGRAPH_WASM_WORKS STREQUAL ANIMGRAPH_WASM_CLANG)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/viewer.wasm)
    build_module(${module})
elseif(NOT module)
    message(STATUS "animgraph: no Clang links for wasm32-wasi (see docs/viewer.md), so `view` will not work")
endif()

if(module)
    file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/page.js)
    # esbuild names each file in a comment. Run from their folder, it puts no path of this machine into the page.
    add_custom_command(OUTPUT ${script}
        COMMAND ${ANIMGRAPH_ESBUILD} main.js --bundle --format=esm --charset=utf8 --log-level=warning --outfile=${script}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/page
        DEPENDS ${page_sources}
        VERBATIM)
    set(page_parts ${page_sources} ${script} ${module})
endif()
add_custom_command(OUTPUT embedded.c
    COMMAND ${CMAKE_COMMAND} -DSCRIPT=${script} -DMODULE=${module} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${page_parts}
    VERBATIM)
add_library(animgraph_page STATIC EXCLUDE_FROM_ALL embedded.c)
target_include_directories(animgraph_page PRIVATE .)
