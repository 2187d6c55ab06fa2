# The C programs of earlier releases still compile against today's headers, and print the same. A folder such as 0.1
# holds that release's examples and the programs of its docs, their graphs, and in NAME.txt what NAME.c printed when it
# was linked with that release. Never edit them: they stand for the code that users have written.
#
# A .txt file may change only for a deliberate fix that CHANGELOG.md lists, and each such change is named here:
# - 0.1/skeleton.txt has the left hand at 0.91 m, where 0.1 printed 0.90 m. The clip `wave` has no tracks for the left
#   arm. 0.1 held that arm straight, in its rest pose, but now the bent elbow of the layer below shows through.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(TRANSFORM programs REPLACE "\\.c$" "")
foreach(program ${programs})
    string(MAKE_C_IDENTIFIER compat_${program} target)
    add_executable(${target} ${program}.c)
    target_link_libraries(${target} PRIVATE animgraph::animgraph Threads::Threads m)
    animgraph_test(compat/${program} bash ${CMAKE_CURRENT_SOURCE_DIR}/prints_the_same.sh $<TARGET_FILE:${target}>
        ${CMAKE_CURRENT_SOURCE_DIR}/${program}.txt)
endforeach()
