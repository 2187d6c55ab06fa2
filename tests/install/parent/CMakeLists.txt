# A game that builds the library as a part of itself.
cmake_minimum_required(VERSION 3.21)
project(parent LANGUAGES C)

if(FAST_MATHS)
    add_compile_options(-ffast-math -ffp-contract=fast)
endif()
add_subdirectory(${ANIMGRAPH_SOURCE} animgraph)

get_directory_property(targets DIRECTORY ${ANIMGRAPH_SOURCE} BUILDSYSTEM_TARGETS)
get_directory_property(folders DIRECTORY ${ANIMGRAPH_SOURCE} SUBDIRECTORIES)
if(NOT targets STREQUAL "animgraph_objects;animgraph" OR folders)
    message(FATAL_ERROR "Got more than the library: ${targets} ${folders}")
endif()
if(CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "The library chose the game's build type")
endif()

foreach(program minimal sweep)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE animgraph::animgraph)
endforeach()
