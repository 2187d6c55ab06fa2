# Compiler flags for all of animgraph's own targets. None reaches a project that adds or links it.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

if(MSVC)
    add_compile_options(/fp:precise /utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    return()
endif()

# These flags make the results the same on every platform. They come after a parent project's flags, and so override
# them. They are one SHELL group, since CMake would otherwise drop a flag that the parent has already given.
add_compile_options("SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno")
# The x87 unit, which is the default on 32-bit x86, computes with more bits than it stores.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    include(CheckSymbolExists)
    check_symbol_exists(__i386__ "" ANIMGRAPH_I386)
    if(ANIMGRAPH_I386)
        add_compile_options("SHELL:-msse2 -mfpmath=sse")
    endif()
endif()
# On Windows, GCC keeps AVX registers on a stack that it has not aligned for them.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-Wa,-muse-unaligned-vector-move ANIMGRAPH_UNALIGNED_MOVES)
    if(ANIMGRAPH_UNALIGNED_MOVES)
        add_compile_options(-Wa,-muse-unaligned-vector-move)
    endif()
endif()
# A shared library that is linked with fast maths turns on flush-to-zero in its host. No later flag undoes that for
# -Ofast, so these flags are removed.
string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configurations)
list(TRANSFORM configurations PREPEND CMAKE_C_FLAGS_)
foreach(flags CMAKE_C_FLAGS ${configurations})
    string(REPLACE -Ofast -O3 ${flags} "${${flags}}")
    string(REGEX REPLACE "-ffast-math|-funsafe-math-optimizations" "" ${flags} "${${flags}}")
endforeach()

set(animgraph_warnings "")
if(PROJECT_IS_TOP_LEVEL)
    set(animgraph_warnings
        -Wall -Wextra -Wpedantic -Wcast-qual -Wconversion -Wformat=2 -Wimplicit-fallthrough -Wmissing-prototypes
        -Wshadow -Wstrict-prototypes -Wundef -Wvla -Wwrite-strings)
endif()
if(ANIMGRAPH_WERROR)
    list(APPEND animgraph_warnings -Werror)
endif()
add_compile_options(${animgraph_warnings})
if(MINGW) # Its isinf and isfinite raise this warning for every double.
    add_compile_options(-Wno-float-conversion)
endif()

if(ANIMGRAPH_SANITIZE OR ANIMGRAPH_ASSERTS)
    add_compile_definitions(ANIMGRAPH_ASSERTS)
endif()
if(ANIMGRAPH_SANITIZE)
    add_compile_options(-fsanitize=${ANIMGRAPH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ANIMGRAPH_SANITIZE})
endif()
