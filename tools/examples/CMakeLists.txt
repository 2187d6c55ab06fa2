# The examples and the C in the docs are tests, so that they stay true. They see only the public headers.
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE animgraph::animgraph Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    animgraph_test(examples/${name} example_${name})
endforeach()

if(CMAKE_CROSSCOMPILING OR ANIMGRAPH_SANITIZE MATCHES thread)
    return()
endif()

animgraph_test(examples/mannequin python3 ${CMAKE_CURRENT_SOURCE_DIR}/make_mannequin.py --check)
animgraph_test(examples/mixamo_files python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/make_mixamo_files.py --check)

set(compile ${CMAKE_C_COMPILER} -std=c11 -Wall -Wextra -Wpedantic -Werror -I${PROJECT_SOURCE_DIR}/include)
if(ANIMGRAPH_SANITIZE)
    list(APPEND compile -fsanitize=${ANIMGRAPH_SANITIZE} -fno-sanitize-recover=all)
endif()
if(ANIMGRAPH_COVERAGE)
    list(APPEND compile --coverage)
endif()
if(NOT animgraph_cjson_file)
    set(cjson $<TARGET_FILE:cjson>)
endif()
animgraph_test(docs python3 ${PROJECT_SOURCE_DIR}/tests/docs/check_docs.py ${compile} {source} -o {program}
    $<TARGET_FILE:animgraph> ${cjson} -lm -Wl,-rpath,$<TARGET_FILE_DIR:animgraph>)
