leto_add_library(leto_search leto_checks)
target_include_directories(leto_search SYSTEM PRIVATE ${Re2_INCLUDE_DIRS})
