# A project of its own, since these tests build the library as a user would. `tools/test install` runs it, and gives it
# PREFIX, an install of the static library, and CJSON_SOURCE, TWO_FILES, WASM_MODULE and NPM_PACKAGE. To save time,
# only what tests optimisation is optimised.
cmake_minimum_required(VERSION 3.21)
project(animgraph_install_tests LANGUAGES NONE)
enable_testing()

add_test(NAME install/sources COMMAND bash ${PROJECT_SOURCE_DIR}/sources.sh ${CJSON_SOURCE})
add_test(NAME install/packages COMMAND bash ${PROJECT_SOURCE_DIR}/packages.sh ${WASM_MODULE})
add_test(NAME install/fetched COMMAND bash ${PROJECT_SOURCE_DIR}/fetched.sh ${CJSON_SOURCE})
add_test(NAME install/two_files COMMAND bash ${PROJECT_SOURCE_DIR}/two_files.sh ${TWO_FILES} ${CJSON_SOURCE})
add_test(NAME install/npm COMMAND bash ${PROJECT_SOURCE_DIR}/npm.sh ${NPM_PACKAGE} ${PREFIX}/bin/animgraph)
add_test(NAME install/static COMMAND bash ${PROJECT_SOURCE_DIR}/static.sh ${PREFIX})
