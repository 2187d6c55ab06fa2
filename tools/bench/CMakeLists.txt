# A project of its own, so that the benchmark calls an installed library as a game does. tools/bench/run builds it.
cmake_minimum_required(VERSION 3.21)
project(animgraph_bench LANGUAGES C)

find_package(animgraph REQUIRED)
find_package(Threads REQUIRED)

# With flags.cmake, these are the flags that baseline.h names, and no others from the environment: no LTO.
set(CMAKE_BUILD_TYPE "")
set(CMAKE_C_FLAGS "-O2 -g")
include(../cmake/flags.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench ${sources})
# As a system header, baseline.h raises no warnings.
target_include_directories(bench SYSTEM PRIVATE .)
target_link_libraries(bench PRIVATE animgraph::animgraph Threads::Threads m)
