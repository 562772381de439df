file(GLOB top_pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
file(GLOB_RECURSE manual_pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS top_pages manual_pages)
    # docs/guides/undo.md is tested by docs.guides.undo, and README.md by docs.top.README.
    cmake_path(REMOVE_EXTENSION page LAST_ONLY OUTPUT_VARIABLE name)
    string(REPLACE / . name ${name})
    if(page IN_LIST top_pages)
        string(PREPEND name docs.top.)
    endif()
    add_test(NAME ${name}
        COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py ${PROJECT_SOURCE_DIR}/${page}
            ${PROJECT_BINARY_DIR}/bin)
endforeach()
