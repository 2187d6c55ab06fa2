# Makes `animgraph_page`, a library that holds the viewer's page and the WebAssembly module as arrays of bytes, and the
# target `npm_package`. If Clang or esbuild is missing the arrays are empty, and `animgraph view` says what to install.

set(ANIMGRAPH_WASM_MODULE "" CACHE FILEPATH "The viewer.wasm of another build of this source, to use in place of a new one")
find_program(ANIMGRAPH_ESBUILD esbuild DOC "esbuild, which bundles the page's scripts" NO_CMAKE_FIND_ROOT_PATH)

set(viewer_module "")
if(ANIMGRAPH_VIEWER AND NOT ANIMGRAPH_ESBUILD)
    message(STATUS "animgraph: esbuild was not found (see docs/viewer.md), so `view` will not work")
elseif(ANIMGRAPH_VIEWER AND ANIMGRAPH_WASM_MODULE)
    set(viewer_module ${ANIMGRAPH_WASM_MODULE})
elseif(ANIMGRAPH_VIEWER)
    include(wasm.cmake)
    if(has_wasm)
        include(module/module.cmake)
        include(module/viewer/viewer.cmake)
    else()
        message(STATUS "animgraph: no Clang links for wasm32-wasi (see docs/viewer.md), so `view` will not work")
    endif()
endif()

if(viewer_module)
    include(libraries/libraries.cmake)
    file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
    file(GLOB_RECURSE package_sources CONFIGURE_DEPENDS package/*.js)
    set(scripts ${CMAKE_CURRENT_BINARY_DIR}/page/main.js ${CMAKE_CURRENT_BINARY_DIR}/page/worker.js)
    # The page brings the module's bytes, so it leaves out the package's own copy.
    add_custom_command(OUTPUT ${scripts}
        COMMAND ${ANIMGRAPH_ESBUILD} main.js worker.js --bundle --minify --format=iife --charset=utf8 --log-level=warning
            --outdir=${CMAKE_CURRENT_BINARY_DIR}/page --external:./embedded.js
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/page
        DEPENDS ${page_sources} ${package_sources}
        VERBATIM)
    set(page_parts ${page_sources} ${scripts} ${library_scripts} ${viewer_module})
endif()
add_custom_command(OUTPUT embedded.c
    COMMAND ${CMAKE_COMMAND} -DMODULE=${viewer_module} -DLIBRARIES=$<BOOL:${library_scripts}>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${page_parts}
    VERBATIM)
add_library(animgraph_page STATIC EXCLUDE_FROM_ALL embedded.c)
target_include_directories(animgraph_page PRIVATE .)

if(has_wasm)
    include(package/package.cmake)
    if(ANIMGRAPH_TESTS)
        include(${PROJECT_SOURCE_DIR}/tests/npm/golden.cmake)
    endif()
elseif(PROJECT_IS_TOP_LEVEL)
    add_custom_target(npm_package
        COMMAND ${CMAKE_COMMAND} -E echo "The npm package needs ANIMGRAPH_VIEWER and the viewer's tools: see docs/javascript.md"
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
endif()
