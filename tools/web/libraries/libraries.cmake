# Bundles each library from npm that the page uses into a script of its own, and lists those in `library_scripts`.
# tools/scripts/install_libraries installs the packages. Without them the page works, and says what it lacks.

set(ANIMGRAPH_NODE_MODULES "" CACHE PATH "The node_modules with the page's libraries, if not that of install_libraries")
find_path(animgraph_node_modules .package-lock.json NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    PATHS ${ANIMGRAPH_NODE_MODULES} $ENV{ANIMGRAPH_BUILD_DIR}/libraries/node_modules
        ${PROJECT_SOURCE_DIR}/build/libraries/node_modules)
set(library_scripts "")
if(NOT animgraph_node_modules)
    message(STATUS "animgraph: the page will lack CodeMirror and three.js, until tools/scripts/install_libraries has run")
    return()
endif()

foreach(library codemirror three)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/libraries/${library}.js)
    add_custom_command(OUTPUT ${script}
        COMMAND ${CMAKE_COMMAND} -DESBUILD=${ANIMGRAPH_ESBUILD} -DPACKAGES=${animgraph_node_modules}
            -DLIBRARY=${library} -DOUTPUT=${script} -P ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake
        DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${library}.js ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake
            ${animgraph_node_modules}/.package-lock.json
        VERBATIM)
    list(APPEND library_scripts ${script})
endforeach()
