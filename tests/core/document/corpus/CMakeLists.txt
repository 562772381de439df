leto_add_test_program(document_editor leto_document)

foreach(name real_files suites awkward_values)
    add_test(NAME document.${name}
        COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py $<TARGET_FILE:document_editor>)
    set_tests_properties(document.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800)
endforeach()
