# A game whose build checks its graphs, and generates a header from one of them.
cmake_minimum_required(VERSION 3.21)
project(checked LANGUAGES C)

if(ANIMGRAPH_URL)
    include(fetch.cmake)
else()
    find_package(animgraph REQUIRED)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE animgraph::animgraph)
animgraph_add_header(game GRAPH art/door.json PREFIX GATE)
animgraph_check_graphs(check_graphs PATHS scenarios STRICT ALLOW marker-mismatch EXCLUDE drafts MIN_COVERAGE 100)
