# A project of its own, since each test builds the library anew, as a user would. `tools/test install` runs it.
cmake_minimum_required(VERSION 3.21)
project(animgraph_install_tests LANGUAGES NONE)
enable_testing()

foreach(kind static shared)
    add_test(NAME install/${kind} COMMAND bash ${PROJECT_SOURCE_DIR}/installed.sh ${kind})
endforeach()
add_test(NAME install/subdirectory COMMAND bash ${PROJECT_SOURCE_DIR}/subdirectory.sh)
