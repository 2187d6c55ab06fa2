# The target `npm_golden` links the golden run without the library, which programs/golden.mjs supplies from the package.
# tools/web/CMakeLists.txt includes this, since the objects of one folder's rules cannot be used in another.

set(tests ${PROJECT_SOURCE_DIR}/tests)
file(GLOB sources CONFIGURE_DEPENDS ${tests}/support/golden_*.c ${tests}/support/random_*.c ${tests}/support/twins*.c)
set(objects "")
compile_wasm(objects ${sources} ${tests}/plain/golden.c ${tests}/support/buffer.c ${tests}/support/compare.c
    ${tests}/support/frames.c
    FLAGS -O0 -I${tests} -Dmain=golden_main -Wno-missing-prototypes
        -Dmalloc=shared_malloc -Dcalloc=shared_calloc -Drealloc=shared_realloc -Dfree=shared_free)
# The run calls this private part of the library directly.
compile_wasm(objects ${PROJECT_SOURCE_DIR}/src/gltf/meshopt_filters.c)
link_wasm(${CMAKE_CURRENT_BINARY_DIR}/golden.wasm ${objects}
    FLAGS -mexec-model=reactor -Wl,--export=golden_main,--import-memory,--allow-undefined,-z,stack-size=16777216)
add_custom_target(npm_golden DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/golden.wasm)
add_dependencies(npm_golden animgraph_page)
