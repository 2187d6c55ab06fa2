# Links `module`, the library as WebAssembly, which the npm package holds. It also sets
# `wasm_library_objects`, which the package's command is linked from too.

# The module runs only where there is SIMD, so it needs no portable kernels but the batch's, for the edges of a range.
set(no_portable_kernels -Dag_portable_kernels=ag_simd128_kernels -Dag_portable_pose_kernels=ag_simd128_pose_kernels)
file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/simd128.c)
file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
list(FILTER others EXCLUDE REGEX "/(blend/portable|pose/portable|sse2|avx2|avx512|neon|simd128)\\.c$")
set(wasm_library_objects "")
compile_wasm(wasm_library_objects ${kernels} FLAGS -Os)
# Without __OPTIMIZE__, AG_INLINE does not force inlining, which outside the kernels costs many bytes and saves little time.
compile_wasm(wasm_library_objects ${others} FLAGS ${no_portable_kernels} -U__OPTIMIZE__)

file(GLOB glue CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(objects ${wasm_library_objects})
compile_wasm(objects ${glue} FLAGS -Wno-missing-prototypes) # Only JavaScript calls the exported functions.
foreach(shared common/input/source common/json_writer common/scenario/player common/scenario/root_total
        common/scenario/step_log draw/blend_tree run/recorder)
    compile_wasm(objects ${PROJECT_SOURCE_DIR}/tools/cli/${shared}.c)
endforeach()

# The module exports every function of these headers. The others hold searches, which only the command needs.
set(exports malloc calloc realloc free)
foreach(name animgraph character crowd debug ik pose sprite)
    set(header ${PROJECT_SOURCE_DIR}/include/animgraph/${name}.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} declarations REGEX "^AG_API ")
    string(REGEX MATCHALL "ag_[a-z0-9_]+\\(" functions "${declarations}")
    list(APPEND exports ${functions})
endforeach()
list(TRANSFORM exports REPLACE "^([^(]+)\\(?$" "-Wl,--export=\\1")

# Within 2 GiB, every address is a positive number in JavaScript.
set(module ${CMAKE_CURRENT_BINARY_DIR}/animgraph.wasm)
set(module_flags -mexec-model=reactor -Wl,--export-dynamic,--max-memory=2147483648 ${exports})
link_wasm(${module} ${objects} FLAGS ${module_flags})
