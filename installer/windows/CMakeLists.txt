# Linked statically, since it also runs where no library of Leto's is installed.
add_executable(edit_path windows_edit_path.cpp)
target_link_options(edit_path PRIVATE $<$<BOOL:${MINGW}>:-municode -static>)

add_custom_target(installable ALL)
add_dependencies(installable letoctl edit_path)
install(TARGETS letoctl RUNTIME DESTINATION .)
if(LETO_DESKTOP)
    add_dependencies(installable leto)
    install(TARGETS leto RUNTIME DESTINATION .)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION manual)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
