foreach(name Files Completion)
    string(TOLOWER ${name} test)
    add_test(NAME installer.${test} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/installed.py ${name})
    set_tests_properties(installer.${test} PROPERTIES
        ENVIRONMENT "LETO_BUILD=${PROJECT_BINARY_DIR};LETO_CMAKE=${CMAKE_COMMAND}")
endforeach()
