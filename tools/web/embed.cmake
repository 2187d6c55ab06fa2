# Writes embedded.c, which defines what embedded.h declares. SCRIPT and MODULE are paths. Without MODULE the
# command has no viewer.
cmake_policy(VERSION 3.21)

if(MODULE)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/page/page.html markup)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/page/page.css style)
    file(READ ${SCRIPT} script)
    string(CONFIGURE "${markup}" page @ONLY)
    string(HEX "${page}" page)
    file(READ ${MODULE} module HEX)
endif()

foreach(digits page module)
    string(REGEX REPLACE "(................................)" "\\1\n" ${digits} "${${digits}}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," ${digits} "${${digits}}")
endforeach()
file(WRITE embedded.c "#include \"embedded.h\"
const unsigned char embedded_page[] = {\n${page}0};
const unsigned char embedded_module[] = {\n${module}0};
const size_t embedded_module_size = sizeof embedded_module - 1;
")
