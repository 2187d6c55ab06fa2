# Links `viewer_module`, which is the games' module with what only the page needs: the parser's places, the checks of
# art, and rules. It uses `objects` and `module_flags` of module.cmake.

file(GLOB glue CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(viewer_objects ${objects})
compile_wasm(viewer_objects ${glue} FLAGS -Wno-missing-prototypes)
foreach(shared rule_words scenario/input_list)
    compile_wasm(viewer_objects ${PROJECT_SOURCE_DIR}/tools/cli/common/${shared}.c)
endforeach()

set(viewer_module ${CMAKE_CURRENT_BINARY_DIR}/viewer.wasm)
link_wasm(${viewer_module} ${viewer_objects} FLAGS ${module_flags} -Wl,--export=ag_rule_count)
