# Links animgraph-2d.wasm, the module without models, the search for warnings and the tools, at little over half its
# size. What it lacks become imports, for which lib/wasm.js raises an error.

set(objects_2d ${wasm_library_objects})
list(FILTER objects_2d EXCLUDE REGEX "/src_(check|gltf|model|pose)_[^/]*$")
# A rig without a model still calls these.
compile_wasm(objects_2d ${PROJECT_SOURCE_DIR}/src/model/build.c ${PROJECT_SOURCE_DIR}/src/model/describe.c
    ${PROJECT_SOURCE_DIR}/src/pose/rig.c)
compile_wasm(objects_2d module/cjson.c module/host.c module/layouts.c)
set(exports_2d ${exports})
list(FILTER exports_2d EXCLUDE REGEX "=ag_model_(create|combine|load_memory)$")

link_wasm(${CMAKE_CURRENT_BINARY_DIR}/animgraph-2d.wasm ${objects_2d}
    FLAGS -mexec-model=reactor -Wl,--export-dynamic,--max-memory=2147483648,--allow-undefined ${exports_2d})
