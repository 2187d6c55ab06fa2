# A game that uses the installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

find_package(animgraph REQUIRED)

add_executable(as_c minimal.c)
add_executable(as_cpp minimal.cpp)
target_link_libraries(as_c PRIVATE animgraph::animgraph)
target_link_libraries(as_cpp PRIVATE animgraph::animgraph)
