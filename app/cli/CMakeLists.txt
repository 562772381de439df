leto_add_library(leto_cli leto_client leto_compare leto_formats leto_lifecycle CLI11::CLI11)
add_subdirectory(commands)

# Commands register themselves, so nothing refers to their object files.
leto_add_program(letoctl "$<LINK_LIBRARY:WHOLE_ARCHIVE,leto_cli_commands>")
