# The target `npm_package`, which gathers the package's files in npm/package and packs them. It needs neither Node nor npm.

find_program(ANIMGRAPH_GZIP gzip DOC "gzip, which compresses the npm package's module" NO_CMAKE_FIND_ROOT_PATH)
set(package_folder ${CMAKE_CURRENT_BINARY_DIR}/npm/package)
set(package_paths "")

# add_to_package(FILE PATH) copies a source or a generated file to PATH within the package.
function(add_to_package file path)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    add_custom_command(OUTPUT ${package_folder}/${path}
        COMMAND ${CMAKE_COMMAND} -E copy ${file} ${package_folder}/${path}
        DEPENDS ${file}
        COMMENT "Copying ${path} into the npm package"
        VERBATIM)
    set(package_paths ${package_paths} ${path} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
    ${CMAKE_CURRENT_LIST_DIR}/*.js ${CMAKE_CURRENT_LIST_DIR}/*.ts ${CMAKE_CURRENT_LIST_DIR}/*.md)
foreach(script ${scripts})
    add_to_package(${CMAKE_CURRENT_LIST_DIR}/${script} ${script})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/package.json.in package.json @ONLY)
add_to_package(${CMAKE_CURRENT_BINARY_DIR}/package.json package.json)

# add_module(NAME SCRIPT) adds NAME.wasm, and lib/SCRIPT.js, which holds the same compressed.
macro(add_module name script)
    add_custom_command(OUTPUT ${script}.js
        COMMAND ${ANIMGRAPH_GZIP} -9 --no-name --keep --force ${name}.wasm
        COMMAND ${ANIMGRAPH_ESBUILD} ${name}.wasm.gz --loader:.gz=base64 --format=esm --log-level=warning --outfile=${script}.js
        DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.wasm
        VERBATIM)
    add_to_package(${CMAKE_CURRENT_BINARY_DIR}/${name}.wasm ${name}.wasm)
    add_to_package(${CMAKE_CURRENT_BINARY_DIR}/${script}.js lib/${script}.js)
endmacro()

include(${CMAKE_CURRENT_SOURCE_DIR}/module/2d.cmake)
add_module(animgraph embedded)
add_module(animgraph-2d embedded-2d)

include(${CMAKE_CURRENT_SOURCE_DIR}/command/command.cmake OPTIONAL)

set(tarball ${PROJECT_BINARY_DIR}/animgraph-${PROJECT_VERSION}.tgz)
list(TRANSFORM package_paths PREPEND package/ OUTPUT_VARIABLE members)
list(TRANSFORM package_paths PREPEND ${package_folder}/ OUTPUT_VARIABLE files)
add_custom_command(OUTPUT ${tarball}
    COMMAND ${CMAKE_COMMAND} -E chdir npm ${CMAKE_COMMAND} -E tar czf ${tarball} ${members}
    DEPENDS ${files}
    VERBATIM)
add_custom_target(npm_package DEPENDS ${tarball})
# Both need the module, and Make would otherwise build it for each at the same time.
add_dependencies(npm_package animgraph_page)
