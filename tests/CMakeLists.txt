# Files are found by where they are, so a new test needs no line here. Every test runs from the repository's root.
#
#   FOLDER/*.c     one Criterion program, and the test FOLDER
#   plain/NAME.c   a program with its own main, for where Criterion does not run: TSan and other CPUs
#   cli/NAME.sh    a script that is given the path of the command; status 77 shows as skipped
#   fuzz/NAME.c    a fuzz target, and the test fuzz/NAME
#   compat/N/*.c   a program of the release N, which must still print the same
#   support/*.c    linked into the programs; *_assert.c, which use Criterion, only into its programs

find_package(Threads REQUIRED)

function(animgraph_test name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    # Without abort_on_error, Criterion lets a leak pass. It also passes when it has run nothing, or a teardown fails.
    # Each test is a short process, so a small quarantine is enough, and saves time.
    set(asan abort_on_error=1:quarantine_size_mb=16:malloc_context_size=10)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "ASAN_OPTIONS=${asan};UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1"
        FAIL_REGULAR_EXPRESSION "Tested: 0 ;during its setup or teardown"
        SKIP_RETURN_CODE 77
        TIMEOUT 300)
endfunction()

# The program `tests/test_NAME`, where a / in the name becomes _.
function(animgraph_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES;ARGUMENTS")
    string(REPLACE / _ target test_${name})
    add_executable(${target} ${program_SOURCES})
    target_include_directories(${target} PRIVATE .)
    target_link_libraries(${target} PRIVATE animgraph_objects Threads::Threads ${program_LIBRARIES})
    animgraph_test(${name} ${target} ${program_ARGUMENTS})
endfunction()

function(animgraph_support_library name)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} PRIVATE . $<TARGET_PROPERTY:animgraph_objects,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${name} PRIVATE ${animgraph_libraries})
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
set(assert_sources ${support_sources})
list(FILTER support_sources EXCLUDE REGEX "_assert\\.c$")
list(FILTER assert_sources INCLUDE REGEX "_assert\\.c$")
animgraph_support_library(test_support ${support_sources})

file(GLOB plain_sources CONFIGURE_DEPENDS plain/*.c)
foreach(source ${plain_sources})
    cmake_path(GET source STEM name)
    animgraph_test_program(plain/${name} SOURCES ${source} LIBRARIES test_support)
endforeach()

if(CMAKE_CROSSCOMPILING OR ANIMGRAPH_SANITIZE MATCHES thread)
    return()
endif()

add_subdirectory(compat)

find_package(PkgConfig REQUIRED)
pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
animgraph_support_library(test_assert ${assert_sources})
target_link_libraries(test_assert PRIVATE test_support PkgConfig::criterion)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites fuzz install plain support)
set(suites_with_samples gltf import)
foreach(suite ${suites})
    file(GLOB sources ${suite}/*.c)
    set(filter "")
    if(suite IN_LIST suites_with_samples)
        set(filter --filter "!(samples)/*")
    endif()
    animgraph_test_program(${suite} SOURCES ${sources} LIBRARIES test_assert test_support PkgConfig::criterion
        ARGUMENTS ${filter})
    # Optimising the tests costs more time than it saves, except for the property tests, which run many seeds.
    if(NOT suite STREQUAL property)
        target_compile_options(test_${suite} PRIVATE -O0)
    endif()
endforeach()
# The longest starts first, so that no core waits for it at the end.
set_tests_properties(property PROPERTIES COST 100)
target_link_libraries(test_import PRIVATE animgraph_import)
target_link_libraries(test_gltf PRIVATE animgraph_meshopt)
# The tests that need sample files run on their own, so that CTest shows when they are skipped.
foreach(suite ${suites_with_samples})
    animgraph_test(${suite}/samples test_${suite} --filter samples/* --verbose)
    set_tests_properties(${suite}/samples PROPERTIES SKIP_REGULAR_EXPRESSION "there is no ../shared/samples")
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
if(TARGET animgraph_cli)
    add_subdirectory(fuzz)
    foreach(script ${scripts})
        cmake_path(GET script STEM name)
        animgraph_test(cli/${name} bash ${script} $<TARGET_FILE:animgraph_cli>)
    endforeach()
endif()
