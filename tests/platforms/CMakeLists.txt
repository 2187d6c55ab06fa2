# A small project with only the library and the tests of determinism, which tools/test builds for each platform.
cmake_minimum_required(VERSION 3.21)
project(animgraph_platforms LANGUAGES C)

# TWO_FILES is the folder of the amalgamation. It comes before flags.cmake, so that it gets only TWO_FILES_FLAGS.
if(TWO_FILES)
    set(animgraph_SOURCE_DIR ${PROJECT_SOURCE_DIR}/../..)
    include(../../tools/cmake/dependencies.cmake)
    add_library(animgraph STATIC ${TWO_FILES}/animgraph.c ${animgraph_cjson_file})
    add_library(animgraph::animgraph ALIAS animgraph)
    set_target_properties(animgraph PROPERTIES ARCHIVE_OUTPUT_DIRECTORY animgraph)
    target_compile_options(animgraph PRIVATE "SHELL:${TWO_FILES_FLAGS}" -Wall -Wextra -Wpedantic -Werror)
    target_include_directories(animgraph SYSTEM PRIVATE ${ANIMGRAPH_CGLM_INCLUDE_DIR})
    target_include_directories(animgraph INTERFACE ${animgraph_SOURCE_DIR}/include)
    target_link_libraries(animgraph PRIVATE ${animgraph_libraries})
endif()
include(../../tools/cmake/flags.cmake)
if(NOT TWO_FILES)
    add_subdirectory(../.. animgraph)
endif()
enable_testing()

file(GLOB sources CONFIGURE_DEPENDS ../support/golden_*.c ../support/random_*.c ../support/twins*.c)
add_library(support STATIC ${sources} ../support/buffer.c ../support/compare.c ../support/frames.c
    ../support/host.c ../support/trial.c)
target_include_directories(support PUBLIC .. ../../src)
target_link_libraries(support PUBLIC animgraph::animgraph)
target_compile_options(support PRIVATE -O0)

# The test and the program NAME, from NAME.c.
function(platform_test source)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

platform_test(../plain/golden.c)
platform_test(../plain/exchange.c)
platform_test(../plain/stack.c)
platform_test(host/paths.c)
set_tests_properties(stack PROPERTIES WORKING_DIRECTORY ${animgraph_SOURCE_DIR})
# Unless it is optimised itself, this test allows the extra stack that a build with -march may take.
if(TWO_FILES AND NOT TWO_FILES_FLAGS MATCHES -march)
    target_compile_options(stack PRIVATE -O1)
endif()

# WebAssembly has one floating-point mode, and WASI one locale.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    platform_test(../plain/float_modes.c)
endif()
if(WIN32)
    platform_test(host/locales.c)
elseif(NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_C_COMPILER_ID STREQUAL GNU
        AND NOT TWO_FILES)
    platform_test(host/locales.c)
    add_test(NAME make_locales COMMAND ${PROJECT_SOURCE_DIR}/host/make_locales.sh made-locales de_DE ps_AF)
    set_tests_properties(make_locales PROPERTIES FIXTURES_SETUP locales)
    set_tests_properties(locales PROPERTIES FIXTURES_REQUIRED locales ENVIRONMENT LOCPATH=made-locales)
endif()

if(TARGET animgraph_cli)
    add_test(NAME command COMMAND bash ${PROJECT_SOURCE_DIR}/windows_command.sh $<TARGET_FILE:animgraph_cli>
        WORKING_DIRECTORY ${animgraph_SOURCE_DIR})
endif()

# MSVC takes any intrinsic in any file.
function(compile_with flags pattern)
    file(GLOB files ${animgraph_SOURCE_DIR}/src/*/${pattern})
    set_property(SOURCE ${files} TARGET_DIRECTORY animgraph_objects APPEND PROPERTY COMPILE_OPTIONS ${flags})
endfunction()

if(AS_MSVC)
    compile_with("-include;${PROJECT_SOURCE_DIR}/as_msvc.h" *.c)
    compile_with(-mavx2 avx2.c)
    compile_with(-mavx512dq avx512.c)
    compile_with(-mxsave isa.c)
endif()

# run_on in tools/scripts/platforms.bash reads the command of the emulator from this file, one word on each line.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "\n" emulator)
file(WRITE ${PROJECT_BINARY_DIR}/emulator "${emulator}")
