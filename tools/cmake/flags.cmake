# Compiler flags for all of animgraph's own targets. None reaches a project that adds or links it.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

if(MSVC)
    add_compile_options(/fp:precise /utf-8)
    return()
endif()

# The same bits everywhere. These follow a parent project's flags, and so win; as one group, CMake drops none of them
# for being a repeat.
add_compile_options("SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno")
# Linked with fast maths, a shared library would turn on flush-to-zero in its host. No later flag undoes -Ofast there.
string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configurations)
list(TRANSFORM configurations PREPEND CMAKE_C_FLAGS_)
foreach(flags CMAKE_C_FLAGS ${configurations})
    string(REPLACE -Ofast -O3 ${flags} "${${flags}}")
    string(REGEX REPLACE "-ffast-math|-funsafe-math-optimizations" "" ${flags} "${${flags}}")
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wcast-qual -Wconversion -Wformat=2 -Wimplicit-fallthrough -Wmissing-prototypes
        -Wshadow -Wstrict-prototypes -Wundef -Wvla -Wwrite-strings)
endif()
if(ANIMGRAPH_WERROR)
    add_compile_options(-Werror)
endif()

if(ANIMGRAPH_SANITIZE)
    add_compile_options(-fsanitize=${ANIMGRAPH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ANIMGRAPH_SANITIZE})
endif()
