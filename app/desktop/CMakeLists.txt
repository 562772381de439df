leto_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
leto_add_program(leto leto_shell)
