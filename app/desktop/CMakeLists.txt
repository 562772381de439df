leto_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
leto_add_program(leto leto_shell)
set_target_properties(leto PROPERTIES WIN32_EXECUTABLE ON MACOSX_BUNDLE ON
    MACOSX_BUNDLE_INFO_PLIST ${PROJECT_SOURCE_DIR}/installer/macos/Info.plist.in)
if(APPLE)
    set(icon ${PROJECT_SOURCE_DIR}/resources/icons/drawn/leto.icns)
    target_sources(leto PRIVATE ${icon})
    set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
endif()
