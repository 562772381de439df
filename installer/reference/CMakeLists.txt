leto_add_library(leto_reference leto_cli leto_server)
leto_add_program(write_reference "$<LINK_LIBRARY:WHOLE_ARCHIVE,leto_cli_commands>" leto_reference)
set_target_properties(write_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# It runs once in a build, for a moment.
target_compile_options(leto_reference PRIVATE -O0)
