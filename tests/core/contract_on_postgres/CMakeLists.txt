# Every test class that derives from Contract runs once more, with each of its stores on PostgreSQL.
file(GLOB files CONFIGURE_DEPENDS ../client/*_test.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} derives REGEX ": public Contract")
    if(derives)
        string(REGEX REPLACE ".*/(.+)_test.cpp" "\\1" name ${file})
        add_test(NAME test_client.${name}.postgresql COMMAND test_client ${name})
        set_tests_properties(test_client.${name}.postgresql PROPERTIES ENVIRONMENT LETO_TEST_STORE=postgresql)
    endif()
endforeach()

# So does each test of access.
file(GLOB files CONFIGURE_DEPENDS ../access/*_test.cpp)
foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/(.+)_test.cpp" "\\1" name ${file})
    add_test(NAME test_access.${name}.postgresql COMMAND test_access ${name})
    set_tests_properties(test_access.${name}.postgresql PROPERTIES ENVIRONMENT LETO_TEST_STORE=postgresql)
endforeach()
